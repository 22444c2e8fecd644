"""hypgen-load --dictionary, on dictionaries as people save them."""

import json

import pytest

from loading import workbook

ROWS = [
    ("Aspirin", "ASA", "drug", True),
    ("Aspirin", "acetylsalicylic acid", "drug", True),
    ("Butadiene", "1,3-butadiene", "monomer", False),
    ("Iron", None, None, None),
]
LONG = """entity,alias,kind,case_sensitive
Aspirin,ASA,drug,true
Aspirin,acetylsalicylic acid,drug,true
Butadiene,"1,3-butadiene",monomer,false
Iron,,,
"""
WIDE = [
    ["ID", "Preferred name", "Synonym 1", "Synonym 2", "Category", "Match case?"],
    [1, "Aspirin", "ASA", "acetylsalicylic acid", "drug", True],
    [2, "Butadiene", None, "1,3-butadiene", "monomer", False],
    [3, "Iron"],
]
SPELLINGS = {
    "a row an alias": LONG,
    "UTF-16": LONG.replace("\n", "\r\n").encode("utf-16"),
    "merged cells": LONG.replace("Aspirin,acet", ",acet"),
    "from Markdown": f"```csv\n{LONG}```\n",
    "repeated rows": LONG + LONG,
    "semicolons, title, yes and no": "My terms\n\n"
    'Drug;Synonyms;Type;Case-Sensitive\nAspirin;"ASA; acetylsalicylic acid";drug;Yes\n'
    "Butadiene;1,3-butadiene;monomer;NO\n;;;\nIron;NA;NA;NA\n",
    "tabs and commas": "aliases\tname\tclass\tcase sensitive\nASA, acetylsalicylic acid\tAspirin\tdrug\t1\n"
    "1,3-butadiene\tButadiene\tmonomer\t0\n\tIron\t\t\n",
    "printed lists": "label|altLabels|type|matchCase\nAspirin|['ASA', 'acetylsalicylic acid']|drug|True\n"
    "Butadiene|['1,3-butadiene']|monomer|False\nIron|[]||\n",
    "workbook": workbook([["About"]], WIDE),
    "dashes": LONG.replace("Iron,,,", "Iron,-,,"),
    "JSON": json.dumps([dict(zip(WIDE[0], row, strict=False)) for row in WIDE[1:]], indent=1),
    "JSON lines": "\n".join(json.dumps(dict(zip(WIDE[0], row, strict=False))) for row in WIDE[1:]),
}


def load(loader, content, *options, table="dictionary"):
    assert loader.run("--dictionary", *loader.write([content]), *options) == 0, loader.messages
    return loader.database.rows(f'SELECT * FROM {table} ORDER BY entity COLLATE "C", alias COLLATE "C"')


@pytest.mark.parametrize("spelling", SPELLINGS)
def test_spellings_give_the_same_dictionary(loader, spelling):
    assert load(loader, SPELLINGS[spelling]) == ROWS


@pytest.mark.parametrize(
    "content",
    [
        "Iron\n\n# a comment\nNO\nProtein, Dietary\n",
        'Drug name\nIron\nNO\n"Protein, Dietary"\nIron\n',
        workbook([["Iron"], ["NO"], ["Protein, Dietary"]]),
        "- Iron\n* NO\n3. Protein, Dietary\n",
        '```json\n// mine\n["Iron", "NO", "Protein, Dietary"]\n```',
    ],
    ids=["text", "one column", "workbook", "bullets", "JSON"],
)
def test_a_list_of_names(loader, content):
    names = [("Iron", None), ("NO", True), ("Protein, Dietary", None)]
    assert load(loader, content) == [(name, None, None, case_sensitive) for name, case_sensitive in names]


def test_short_aliases_are_not_found_in_ordinary_words(loader):
    rows = load(loader, '{"Nitric oxide": ["NO"], "Arsenic": "As", "Iron": ["Fe2+", "rust"]}')
    assert [(alias, case_sensitive) for _, alias, _, case_sensitive in rows] == [
        ("As", True),
        ("Fe2+", None),
        ("rust", None),
        (None, None),
        ("NO", True),
    ]


def test_loading_again_adds_nothing_but_takes_corrections(loader):
    assert load(loader, LONG, "-t", "drugs", table="drugs") == ROWS
    assert load(loader, "Iron\n", "-t", "drugs", table="drugs") == ROWS
    corrected = load(loader, LONG.replace("Iron,,", "Iron,,metal"), "-t", "drugs", table="drugs")
    assert corrected == [*ROWS[:3], ("Iron", None, "metal", None)]
    assert "0 new, 1 updated" in loader.messages


def test_a_corpus_takes_it(loader):
    papers, names = loader.write(["title,year\nASA and iron but no asa,2020\n", LONG])
    assert loader.run(papers, "--dictionary", names) == 0, loader.messages
    loader.database.psql(
        "CREATE VIEW lit AS SELECT * FROM hypgen.corpus('papers', dictionary => 'dictionary')"
    )
    assert loader.database.rows("SELECT lower(entity) FROM hypgen.entities('lit') ORDER BY 1") == [
        ("aspirin",),
        ("iron",),
    ]


BAD = {
    'line 4: cannot read "maybe" as yes or no': LONG.replace("false", "maybe"),
    "line 2: the row has 5 fields": LONG.replace("ASA", "ASA,AAS"),
    "several columns: add a header row": "Aspirin,ASA\nParacetamol,APAP\n",
    "seem to hold several columns": "Aspirin: ASA\nAPAP => Paracetamol\nIron, Fe, ferrum\nZinc\n",
    "give each entity a list": '{"drugs": [{"name": "Aspirin"}]}',
    "bad JSON": '["a", ' * 30_000,
    "found no entities": "entity,alias\n",
}


@pytest.mark.parametrize("message", BAD)
def test_names_what_is_wrong(loader, message):
    assert loader.run("--dictionary", *loader.write([BAD[message]])) == 1
    assert message in loader.messages
