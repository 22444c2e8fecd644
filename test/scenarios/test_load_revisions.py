"""What hypgen-load makes of a paper's versions and sources, in any order and on tables made before."""

import json
import random

import pytest

from loading import ids, table


def pubmed(*records):
    return f"<PubmedArticleSet>{''.join(records)}</PubmedArticleSet>"


def article(pmid, title, year=2014, headings=(), chemicals=(), version=1, revised=2015, kind="Letter"):
    listed = "".join(
        f"<MeshHeading><DescriptorName>{name}</DescriptorName></MeshHeading>" for name in headings
    )
    substances = "".join(
        f"<Chemical><NameOfSubstance>{name}</NameOfSubstance></Chemical>" for name in chemicals
    )
    return f"""<PubmedArticle><MedlineCitation><PMID Version="{version}">{pmid}</PMID>
        <DateRevised><Year>{revised}</Year><Month>01</Month><Day>02</Day></DateRevised>
        <Article><Journal><JournalIssue><PubDate><Year>{year}</Year></PubDate></JournalIssue></Journal>
        <ArticleTitle>{title}</ArticleTitle><ELocationID EIdType="doi">10.1/{pmid}</ELocationID>
        <AuthorList><Author><LastName>Chen</LastName><ForeName>Wei</ForeName></Author></AuthorList>
        <PublicationTypeList><PublicationType>{kind}</PublicationType></PublicationTypeList></Article>
        <ChemicalList>{substances}</ChemicalList><MeshHeadingList>{listed}</MeshHeadingList>
        </MedlineCitation></PubmedArticle>"""


def deletion(pmid):
    return f'<DeleteCitation><PMID Version="1">{pmid}</PMID></DeleteCitation>'


def openalex(number, title, year=2014, **more):
    authors = [{"author": {"id": "https://openalex.org/A7", "display_name": "Wei Chen"}}]
    work = {"id": f"https://openalex.org/W{number}", "doi": f"10.1/{number}", "title": title}
    return json.dumps(work | {"publication_year": year, "authorships": authors} | more) + "\n"


def counted(loader):
    return loader.database.value("SELECT value::int FROM hypgen.corpus_info('papers') WHERE item = 'papers'")


@pytest.mark.parametrize("seed", range(2))
def test_the_order_of_loading_changes_nothing(loader, seed):
    chance = random.Random(seed)

    def some():
        return [(number, chance.randrange(2012, 2016)) for number in chance.sample(range(1, 30), 20)]

    def terms():
        return chance.sample(["tin", "lead", "zinc"], chance.randrange(3))

    files = [
        pubmed(
            *(
                article(n, f"Part {n}" + "." * age, year, terms(), terms(), revised=2015 + age)
                for n, year in some()
            )
        )
        for age in range(3)
    ]
    files += [
        table(
            *(
                f"{source.format(n)}|{year}|PART {n}|Chen W|10.1/{n}|By {source}|{'; '.join(terms())}"
                for n, year in some()
            )
        )
        for source in ("wos:{}", "")
    ]
    files += ["".join(openalex(n, f"Part {n}", year) for n, year in some()), pubmed(deletion(3), deletion(4))]

    def loaded(commands):
        loader.database.rows("DROP TABLE IF EXISTS papers")
        return [loader.load(*command) for command in commands][-1]

    def without_ids(papers):
        return {paper["doi"]: paper | {"id": None} for paper in papers}

    expected = loaded([files])
    assert len(expected) == len(without_ids(expected)) > 25
    chance.shuffle(files)
    assert loaded([files]) == expected
    chance.shuffle(files)
    papers = loaded([files[:1], files[1:3], files[3:5], files[5:]])
    assert len(papers) == len(expected) and without_ids(papers) == without_ids(expected)
    assert loader.load(*files) == papers


def test_the_latest_version_wins_with_the_earliest_year(loader):
    loader.load(pubmed(article(1, "Revised", 2015, ["tin"], version=2)))
    [paper] = loader.load(pubmed(article(1, "First", 2014, ["lead"], revised=2020)))
    assert [paper[name] for name in ("title", "year", "keywords")] == ["Revised", 2014, ["tin"]]
    [paper] = loader.load(table("pmid:1|2016|Corrected"))
    assert [paper[name] for name in ("title", "year", "keywords")] == ["Corrected", 2016, ["tin"]]


@pytest.mark.parametrize(
    "other",
    [
        "Lens ID,Title,Publication Year,Author/s,Keywords,PMID\n0-1,FILMS,2015,W Chen,zinc,1\n",
        "PMID,Title,Authors,Publication Year,NIHMS ID\n1,FILMS,Chen W.,2015,\n",
        "TY  - JOUR\nDB  - Ovid MEDLINE(R)\nID  - 1\nT1  - FILMS\nY1  - 2015//\nKW  - zinc\nER  - \n",
        "@article{a, title = {FILMS}, year = 2015, keywords = {zinc}, pmid = {1}}",
    ],
    ids=["Lens", "PubMed's CSV", "Ovid", "BibTeX"],
)
def test_a_record_that_only_cites_a_pmid_yields_to_pubmed(loader, other):
    own = pubmed(article(1, "Films", 2014, ["tin"]))
    expected = loader.load(own)
    assert loader.load(other) == expected
    loader.database.rows("DROP TABLE papers")
    assert loader.load(other, own) == expected


def test_a_revised_record_loses_only_its_own_headings(loader):
    loader.load(pubmed(article(1, "Films", 2014, ["tin", "lead", "zinc"], ["Water"])))
    loader.load(table("wos:1|2014|Films|Chen W|||zinc"))
    [paper] = loader.load(pubmed(article(1, "Films", 2014, ["tin"], revised=2016)))
    assert (paper["keywords"], paper["entities"]) == (["tin", "zinc"], None)


def test_deleted_and_retracted_papers_keep_their_rows_and_stop_counting(loader):
    loader.load(pubmed(*(article(pmid, f"Part {pmid}") for pmid in range(1, 5)), deletion(9)))
    assert counted(loader) == 4
    papers = loader.load(
        pubmed(deletion(1), article(2, "Part 2", kind="Retracted Publication"), article(9, "Part 9")),
        openalex(3, "RETRACTED: Part 3", is_retracted=True),
    )
    assert [(paper["title"], paper["retracted"]) for paper in papers] == [
        (f"Part {pmid}", pmid != 4 or None) for pmid in (1, 2, 3, 4, 9)
    ]
    assert counted(loader) == 1


def test_a_false_retraction_is_withdrawn(loader):
    false, mended = (
        openalex(1, "Films", is_retracted=year == 2023, updated_date=str(year)) for year in (2023, 2024)
    )
    own = "id,year,title,retracted\n1,2014,Wires,{}\n"
    loader.load(false, own.format("yes"))
    for files in ([mended, own.format("no")], [false]):
        assert [bool(paper["retracted"]) for paper in loader.load(*files)] == [False, False]


def test_xml_saved_as_utf_16_under_its_old_declaration(loader):
    text = '<?xml version="1.0" encoding="UTF-8"?>' + pubmed(article(1, "Néel"))
    assert loader.load(text.encode("utf-16"))[0]["title"] == "Néel"


def test_a_retraction_that_cannot_be_written_stops_the_load(loader):
    loader.load(table("pmid:1|2014|Films|Chen W"))
    role = loader.database.value("SELECT current_database()")
    loader.database.rows(f"CREATE ROLE {role} LOGIN; GRANT SELECT, INSERT, UPDATE ON papers TO {role}")
    refusal = loader.refusal(pubmed(deletion(1)), options=["-U", role])
    loader.database.rows(refusal.splitlines()[-2])
    assert loader.load(pubmed(deletion(1)), options=["-U", role])[0]["retracted"]


@pytest.mark.parametrize("forms", [("paperId", "corpusId"), ("corpusId", "both"), ("both", "corpusId")])
def test_both_ids_of_semantic_scholar(loader, forms):
    known = {"paperId": {"paperId": "f" * 40}, "corpusId": {"corpusId": 7}}
    known["both"] = known["paperId"] | known["corpusId"]
    for form in forms:
        papers = loader.load(
            json.dumps(known[form] | {"title": "Thin films" if form == "both" else "Films", "year": 2014})
        )
    assert len(papers) == 1


def test_author_ids_go_to_the_names_that_win(loader):
    [paper] = loader.load(openalex(1, "Films"), table("pmid:1|2014|Films|Li X, Chen W|10.1/1"))
    assert (paper["authors"], paper["author_ids"]) == (["Li X", "Chen W"], [None, "openalex:A7"])


def test_tables_of_the_first_release_in_a_publication(loader):
    loader.database.rows("""
        CREATE TABLE papers (id text PRIMARY KEY, year int, title text, abstract text, authors text[],
                             keywords text[], entities text[], venue text, doi text);
        INSERT INTO papers (id, year, title, authors, keywords)
        VALUES ('pmid:1', 2014, 'Films', '{Chen W}', '{tin,zinc}'), ('mine', 2014, 'Wires', '{Li X}', NULL);
        CREATE TABLE hypgen_ids_of_papers (other_id text, id text, title_key text);
        INSERT INTO hypgen_ids_of_papers
        VALUES ('wos:1', 'pmid:1', md5('2014 films chen w')), ('wos:2', 'mine', md5('2014 wires li x'));
        CREATE VIEW every AS SELECT * FROM papers;
        CREATE MATERIALIZED VIEW lit AS SELECT * FROM hypgen.corpus('papers');
        CREATE PUBLICATION everything FOR ALL TABLES""")
    wires, films = loader.load(
        pubmed(article(1, "Films", 2014, ["tin"], kind="Retracted Publication")),
        table("wos:2|2014|Long wires|Li X||Text"),
    )
    assert (wires["abstract"], films["keywords"], films["retracted"]) == ("Text", ["tin", "zinc"], True)
    assert ids(loader.load(table("wos:1|2014|Thin films"), openalex(1, "Films"))) == ["mine", "pmid:1"]


def test_a_new_side_table_in_a_publication(loader):
    loader.database.rows("CREATE PUBLICATION everything FOR ALL TABLES")
    for revised in (2015, 2016):
        [paper] = loader.load(pubmed(article(1, f"Films of {revised}", revised=revised)))
    assert paper["title"] == "Films of 2016"


def test_the_rows_read_grow_no_faster_than_the_files(loader):
    def rows_read(files):
        name = f"papers_{files}"
        rows = [
            table(
                *(f"{('pmid', 'wos')[file % 2]}:{file}.{n}|2014|Part {file}.{n}|Chen W" for n in range(100))
            )
            for file in range(files)
        ]
        loader.database.rows(f"""
            CREATE TABLE {name} (id text, year int, title text, abstract text, authors text[],
                                 keywords text[], entities text[], venue text, doi text);
            CREATE OR REPLACE FUNCTION note_scans() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
                INSERT INTO scans SELECT TG_TABLE_NAME, sum(seq_tup_read) FROM pg_stat_xact_user_tables;
                RETURN NULL;
            END $$;
            CREATE TRIGGER note AFTER INSERT ON {name} EXECUTE FUNCTION note_scans()""")
        assert loader.run("--table", name, *loader.write(rows)) == 0, loader.messages
        return loader.database.value(f"SELECT max(scans) FROM scans WHERE name = '{name}'")

    loader.database.rows("CREATE TABLE scans (name text, scans bigint)")
    assert 0 < rows_read(40) < 12 * rows_read(4)
