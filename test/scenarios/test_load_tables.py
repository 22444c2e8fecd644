"""hypgen-load on CSV and TSV, as people and programs save them."""

import csv
import datetime
import io
import random
import unicodedata

import pytest

from loading import workbook

ROWS = [
    ["id", "year", "title", "abstract", "authors", "keywords", "doi"],
    [
        "007",
        "2012",
        '"Néel" order',
        'A 5" wafer, cut',
        "Müller, Karl; Chen, Wei",
        "Type 2, Adult; spin",
        "10.1/a",
    ],
    ["b", "2013", "Films \\. wires", "", "", "", ""],
]
PAPERS = [
    {"id": "007", "year": 2012, "title": '"Néel" order', "abstract": 'A 5" wafer, cut'}
    | {"authors": ["Müller, Karl", "Chen, Wei"], "keywords": ["Type 2, Adult", "spin"]}
    | {"entities": None, "venue": None, "doi": "10.1/a"},
    {"id": "b", "year": 2013, "title": "Films \\. wires"}
    | dict.fromkeys(["abstract", "authors", "keywords", "entities", "venue", "doi"]),
]


def saved(rows, **dialect):
    file = io.StringIO()
    csv.writer(file, **{"lineterminator": "\n"} | dialect).writerows(rows)
    return file.getvalue()


def with_cell(column, value):
    row = [value if name == column else cell for name, cell in zip(*ROWS[:2], strict=True)]
    return saved([ROWS[0], row, ROWS[2]])


SPELLINGS = {
    "plain": saved(ROWS),
    "all quoted": saved(ROWS, quoting=csv.QUOTE_ALL),
    "semicolons": "sep=;\n" + saved(ROWS, delimiter=";"),
    "tabs": saved(ROWS, delimiter="\t"),
    "tabs without quoting": "\n".join("\t".join(row) for row in ROWS),
    "old Mac": saved(ROWS, lineterminator="\r"),
    "title and empty rows": "My papers, by title\n\n"
    + saved([ROWS[0], [], ROWS[1], ["  "], ROWS[2], [""] * 7]),
    "other headings": saved(
        [[" ID", "Publication_Year ", "Title", "ABSTRACT", "Author", *ROWS[0][5:]], *ROWS[1:]]
    ),
    "other columns": saved([[str(number), *reversed(row), ""] for number, row in enumerate(ROWS)]),
    "R's missing values": saved([[cell or "NA" for cell in row] for row in ROWS]),
    "one missing value": saved([*ROWS[:2], [*ROWS[2][:4], "nan", "", ""]]),
    "quoted missing values": saved([*ROWS[:2], [*ROWS[2][:5], "\\N", ""]], quoting=csv.QUOTE_ALL),
    "padded": saved([[f" {cell} " for cell in row] for row in ROWS]),
    "two files joined": saved(ROWS[:2]) + "\ufeff" + saved(ROWS),
    "decomposed": unicodedata.normalize("NFD", saved(ROWS)).replace(" order", "\xa0order\0"),
    "date": with_cell("year", "31/01/2012"),
    "thousands": with_cell("year", "2,012"),
    "total": saved([*ROWS, ["Total", *[""] * 6]]),
    "compact date": with_cell("year", "20120131"),
    "year with a point": with_cell("year", "2012.0"),
    "DOI as a link": with_cell("doi", "https://doi.org/10.1/A"),
    "pandas list": with_cell("authors", "['Müller, Karl', 'Chen, Wei']"),
    "PostgreSQL array": with_cell("keywords", '{"Type 2, Adult",spin}'),
    "workbook": workbook(
        [["Notes"]],
        [
            ["My papers"],
            [],
            ROWS[0],
            [ROWS[1][0], datetime.date(2012, 1, 31), *ROWS[1][2:]],
            ["b", 2013.0, ROWS[2][2]],
        ],
    ),
    "quotes that are not doubled": saved(ROWS, quoting=csv.QUOTE_ALL)
    .replace('""Néel""', '"Néel"')
    .replace('5""', '5"'),
    "pipes": with_cell("keywords", "Type 2, Adult|spin|"),
}


@pytest.mark.parametrize("spelling", SPELLINGS)
def test_spellings_give_the_same_papers(loader, spelling):
    assert loader.load(SPELLINGS[spelling]) == PAPERS


BAD = {
    'line 2: cannot read a year in "40939"': with_cell("year", "40939"),
    'line 2: cannot read a year in "31/01/12"': with_cell("year", "31/01/12"),
    "line 4: the row has 8 fields": saved(ROWS) + "c,2014,Films, wires,,,,",
    "line 4: the row has 3 fields": saved(ROWS) + "c,2014,Fil",
    "line 2: ',' expected": saved(ROWS[:1]) + 'c,2014,"Films,,,,\nd,2014,"Wires",,,,',
    "line 4: unexpected end of data": saved(ROWS) + 'c,2014,"Films,,,,\n',
    'line 3: the id "b" also names a different paper at line 2': with_cell("id", "b"),
    "line 2: the id": with_cell("id", "x" * 3000),
    'line 1: two columns are named "title"': "id,title,Title\n",
    "save a spreadsheet as CSV": b"PK\3\4\x14\0\0\0\x08\0\xb7xl/workbook.xml",
    "needs a header row": saved(ROWS[1:]),
}


@pytest.mark.parametrize("message", BAD)
def test_names_the_bad_row(loader, message):
    assert message in loader.refusal(BAD[message])


VENDORS = {
    "Cochrane": "CENTRAL ID,Author(s),Title,Source,Year,Keywords\n"
    'CN-1,"Okoye, A; McMeer, J",Films,Trials,2020,"*Aspirin [*therapeutic use, toxicity]; Humans"',
    "EBSCO": "longDBName,title,publicationDate,contributors,source,subjects\n"
    'MEDLINE,Films,20200301,"Okoye, Ada ; McMeer, Jan",Trials,Aspirin/*toxicity ; Humans',
    "Embase": "Title,Author Names,Source title,Publication Year,Emtree Drug Index Terms,Author Keywords,PUI\n"
    'Films,"Okoye A., McMeer J.",Trials,2020,"Aspirin (adverse drug reaction, drug therapy), Humans",,L1',
    "Embase, fields by row": '"SEARCH QUERY"\n"-----"\n"aspirin"\n\n"TITLE","Films"\n'
    '"AUTHOR NAMES","Okoye A.","McMeer J."\n"SOURCE TITLE","Trials"\n"PUBLICATION YEAR","2020"\n'
    '"EMTREE DRUG INDEX TERMS","Aspirin (drug therapy)"\n"EMTREE MEDICAL INDEX TERMS","Humans"\n\n' * 2,
    "EBSCOhost": "Article Title,Author,Journal Title,Publication Date,Subjects,PLink\n"
    'Films,"Okoye, Ada; McMeer, Jan",Trials,Mar2020,Aspirin; Humans,',
    "Ovid": "ORN,DB,UI,TI,AU,JN,MH,YR,PT\n"
    '1,Ovid MEDLINE(R),5,Films,"Okoye A\n\nMcMeer J",Trials,"*Aspirin/tu [Therapeutic Use]\n\nHumans",2020,',
    "OpenAlex": "id,display_name,publication_year,authorships.author.display_name,authorships.author.id,"
    "primary_location.source.display_name,mesh.descriptor_name\n"
    "https://openalex.org/W1,<i>Films</i>,2020,Ada Okoye|Jan McMeer,None|https://openalex.org/A2,Trials,"
    "Aspirin|Aspirin|Humans",
    "ProQuest": "Title,StoreId,Authors,pubdate,pubtitle,subjectTerms\n"
    'Films,1,"Okoye, Ada;McMeer, Jan",Mar 2020,Trials,Aspirin;Humans',
    "Springer": "Item Title,Publication Title,Item DOI,Authors,Publication Year,Keywords\n"
    "Films,Trials,10.1/a,Ada OkoyeJan McMeer,2020,Aspirin;Humans",
    "Zotero": "Key,Publication Year,Author,Title,Publication Title,Abstract Note,Manual Tags,Automatic Tags\n"
    'K1,2020,"Okoye, Ada; McMeer, Jan",Films,Trials,,Aspirin,Humans',
}


@pytest.mark.parametrize("vendor", VENDORS)
def test_vendors_columns(loader, vendor):
    loader.load(VENDORS[vendor])
    assert loader.database.rows(
        "SELECT year, title, venue, keywords, ARRAY(SELECT hypgen.author_key(unnest(authors))) FROM papers"
    ) == [(2020, "Films", "Trials", ["Aspirin", "Humans"], ["okoye a", "mcmeer j"])]


MATHML = "<mml:math><mml:msub><mml:mi>MgB</mml:mi><mml:mn>2</mml:mn></mml:msub></mml:math>"
UNTIDY = [
    ["201403", "P<sub>r</sub> of BaTiO<sub>3</sub>", "Okoye, A., Hale Jr., R.", '["heat flow", null]'],
    ["2,015", f"Gaps of{MATHML}under strain", "['Garcia Lopez, Ana', 'M&uuml;ller, K.']", "['\\beta phase']"],
    ["May 2016", "TiO<sub>2 </sub>on La<sub>1-x</sub>Sr<sub>x</sub>MnO<sub>3</sub>", "Wu YH", "a b|c d"],
    ["2016", "C<sub>60</sub>, Fe<sup>3+</sup> &amp; Sb$_{2}$Te$_3$ &lt;i&gt;films&lt;/i&gt;", "", "{spin}"],
    ["n.d.", "Phonons in SnSe", "Ruiz, M.", ""],
]


@pytest.mark.parametrize("extra", ["Notes", "Lens ID"], ids=["stored as it is", "made readable"])
def test_a_loaded_file_and_a_plain_table_give_the_same_corpus(loader, extra):
    rows = [[str(number), *row] for number, row in enumerate(UNTIDY)]
    loader.load(saved([["id", "year", "title", "authors", "keywords", extra], *([*row, ""] for row in rows)]))
    with loader.database.connect() as connection:
        connection.execute("CREATE TABLE plain (id text, year text, title text, authors text, keywords text)")
        connection.cursor().executemany("INSERT INTO plain VALUES (%s, %s, %s, %s, %s)", rows)
    for question in ("mentions('%s')", "discovery_authors('%s', 'strain|heat flow|spin')"):
        query = f"SELECT * FROM hypgen.{question}"
        loaded, plain = (set(loader.database.rows(query % table)) for table in ("papers", "plain"))
        assert loaded == plain
        assert len(plain) >= 4


@pytest.mark.parametrize("ids", ["{NULL,a:1,a:1}", ";a:1;a:1", '[null, "a:1", "a:1"]'])
def test_author_ids_keep_their_places(loader, ids):
    rows = [["id", "year", "title", "authors", "author_ids"], ["1", "2020", "Films", "Wu Y; Li W; Li W", ids]]
    assert loader.load(saved(rows))[0]["author_ids"] == [None, "a:1", "a:1"]


def test_only_a_column_of_pmids_gives_pmids(loader):
    papers = loader.load("work_id,title\n7,Films\n", "PMID,title\n8,Wires\n9.0,Dots\n")
    assert [paper["id"] for paper in papers] == ["7", "pmid:8", "pmid:9"]


def test_a_header_alone_is_an_empty_export(loader):
    assert loader.load(saved(ROWS[:1])) == []
    assert loader.load(saved(ROWS), saved(ROWS[:1])) == PAPERS


def test_long_fields_and_line_breaks(loader):
    abstract = "word\n\\.\n" * 150_000 + "end"
    assert loader.load(with_cell("abstract", abstract))[0]["abstract"] == abstract


def test_missing_values_are_not_shared_ones(loader):
    papers = loader.load("title,year,doi\nOne,NA,NA\nTwo,n.d.,NA\n")
    assert [(paper["year"], paper["doi"]) for paper in papers] == [(None, None)] * 2
    assert 'no column is named "authors"' in loader.messages


@pytest.mark.parametrize("delimiter", [",", ";", "\t"])
def test_random_cells_come_back_as_written(loader, delimiter):
    chance = random.Random(1)
    rows = [
        [
            f"{number:04}",
            "2000",
            *("".join(chance.choices('ab"é, ;\t\\', k=chance.randrange(5))) for _ in "123"),
        ]
        for number in range(3000)
    ]
    papers = loader.load(saved([["id", "year", "title", "abstract", "venue"], *rows], delimiter=delimiter))
    read = [[paper[name] or "" for name in ("id", "title", "abstract", "venue")] for paper in papers]
    assert read == [[row[0], *(cell.strip() for cell in row[2:])] for row in rows]
