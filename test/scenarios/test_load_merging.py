"""Which records hypgen-load takes for one paper, and how it treats the database."""

import random
import re
import subprocess
from concurrent.futures import ThreadPoolExecutor, wait

import pytest

from loading import Loader, ids, table
from servers import PROJECT, run


@pytest.mark.parametrize(
    ("first", "second", "expected"),
    [
        ("pmid:1|2014|Films|Chen W|10.1/a", "wos:2|2015|FILMS.|Wei, Chen|doi:10.1/A", ["pmid:1"]),
        ("pmid:1|2014|Films|Chen W|10.1/a", "wos:2|2014||Chen W|10.1/a", ["pmid:1"]),
        ("pmid:1|2014|Films: a review|Chen W|10.1/a", "wos:2|2014|Films|Chen W|10.1/a", ["pmid:1"]),
        ("pmid:1|2014|Films|Chen W|10.1/a", "wos:2|2014|RETRACTED: Films|Chen W|10.1/a", ["pmid:1"]),
        (
            "pmid:1|2014|Néel order in α-Fe<sub>2</sub>O3|Ødegård K",
            "wos:2|2014|NEEL ORDER IN ALPHA-FE2O3|ODEGARD, K",
            ["pmid:1"],
        ),
        ("pmid:1|2014|Films|Chen W|10.1/a", "wos:2|2014|Wires|Chen W|10.1/a", ["pmid:1", "wos:2"]),
        ("pmid:1|2014|Films: tin|Chen W|10.1/a", "wos:2|2014|Films: lead|Chen W|10.1/a", ["pmid:1", "wos:2"]),
        ("a|2014|Films|Chen W|10.1/a", "b|2014|Wires|Li X|10.1/a", ["a", "b"]),
        ("pmid:1|2014|[Thin films].|Smith JA", "wos:2|2014|THIN-FILMS|Smith, John A.|10.1/a", ["pmid:1"]),
        ("pmid:1|2014|Films|Chen W", "mine|2014|Films|Wei Chen", ["mine"]),
        ("mine|2014|Films|Wei Chen", "pmid:1|2014|Films|Chen W", ["mine"]),
        ("a|2014|Films|Chen W|10.1/a", "b|2014|Films|Chen W|10.1/a", ["a"]),
        ("a|2014|Films|Chen W", "b|2014|Films|Chen W", ["a", "b"]),
        ("pmid:1|2014|Reply|Chen W", "pmid:2|2014|Reply|Chen W", ["pmid:1", "pmid:2"]),
        ("pmid:1|2014|Talk|Chen W|10.1/a", "pmid:2|2014|Poster|Li X|10.1/a", ["pmid:1", "pmid:2"]),
        ("pmid:1|2014|Films|Chen W|10.1/a", "wos:2|2014|Films|Chen W|10.1/b", ["pmid:1", "wos:2"]),
        ("pmid:1|2014|Films|Chen W", "wos:2|2015|Films|Chen W", ["pmid:1", "wos:2"]),
        ("pmid:1|2014|Films|Chen W", "wos:2|2014|Films|Li X", ["pmid:1", "wos:2"]),
        ("pmid:1|2014|Films I|Chen W", "wos:2|2014|Films II|Chen W", ["pmid:1", "wos:2"]),
        ("pmid:1|2014|薄膜|Chen W", "wos:2|2014|晶体|Chen W", ["pmid:1", "wos:2"]),
        ("pmid:1|2014||Chen W", "wos:2|2014||Chen W", ["pmid:1", "wos:2"]),
    ],
)
def test_two_exports(loader, first, second, expected):
    loader.load(table(first))
    papers = loader.load(table(second))
    assert ids(papers) == expected
    assert loader.load(table(second), table(first)) == papers


def test_ids_in_one_file_stay_apart(loader):
    assert ids(loader.load(table("a|2014|Films|Chen W|10.1/a", "b|2014|Films|Chen W|10.1/a"))) == ["a", "b"]


def test_a_row_takes_only_one_of_two_namesakes(loader):
    papers = loader.load(
        table("pmid:1|2014|Reply|Chen W"), table("wos:1|2014|Reply|Chen W", "wos:2|2014|Reply|Chen W")
    )
    assert ids(papers) == ["pmid:1", "wos:2"]


@pytest.mark.parametrize("one_command", [True, False])
@pytest.mark.parametrize("doi", ["", "10.1/a"])
@pytest.mark.parametrize(
    ("records", "expected"),
    [
        (["pmid:1", "wos:1", "wos:2"], ["pmid:1", "wos:2"]),
        (["mine", "wos:1", "wos:2"], ["mine", "wos:2"]),
        (["pmid:1", "wos:1", "mine", "pmid:2", "wos:2"], ["mine", "pmid:2"]),
    ],
)
def test_namesakes_in_separate_files_stay_apart(loader, records, expected, doi, one_command):
    files = [table(f"{record}|2014|Reply|Chen W|{doi}") for record in records]
    for command in [files] if one_command else [[file] for file in files]:
        papers = loader.load(*command)
    assert ids(papers) == expected
    assert loader.load(*reversed(files)) == papers


def test_a_joined_record_is_known_by_its_id(loader):
    loader.load(table("pmid:1|2014|Films|Chen W"), table("wos:1|2014|Films|Chen W"))
    [paper] = loader.load(table("wos:1|2015|Thin films|Chen W||Text"))
    assert (paper["title"], paper["abstract"]) == ("Films", "Text")


def test_joined_ids_do_not_outlive_their_paper(loader):
    films, wires = "2014|Films|Chen W", "2014|Wires|Li X"
    loader.load(table(f"1|{films}"), table(f"wos:1|{films}"))
    loader.database.rows("DROP TABLE papers")
    assert ids(loader.load(table(f"1|{wires}"), table(f"wos:1|{films}", f"wos:2|{wires}"))) == ["1", "wos:1"]
    assert loader.database.rows("SELECT other_id, id FROM hypgen_ids_of_papers WHERE other_id <> id") == [
        ("wos:2", "1")
    ]
    loader.database.rows("UPDATE papers SET title = 'Dots', authors = '{Kumar A}' WHERE id = '1'")
    assert ids(loader.load(table(f"wos:2|{wires}"))) == ["1", "wos:1", "wos:2"]


def test_a_role_that_may_only_write_the_table(loader):
    loader.load(table("pmid:1|2014|Reply|Chen W"))
    role = loader.database.value("SELECT current_database()")
    loader.database.rows(f"CREATE ROLE {role} LOGIN; GRANT SELECT, INSERT, UPDATE ON papers TO {role}")
    files = [table(f"wos:{number}|2014|Reply|Chen W") for number in (1, 2)]
    assert ids(loader.load(*files, options=["-U", role])) == ["pmid:1", "wos:2"]
    assert "hypgen_ids_of_papers" in loader.messages


def test_records_without_ids(loader):
    rows = [
        "|2014|Reply|Chen W||To Li",
        "|2014|REPLY.|Chen W||To Li",
        "|2014|Reply|Chen W||To Kumar",
        "||Undated",
    ]
    papers = loader.load(table(*rows))
    assert sorted(paper["abstract"] or "" for paper in papers) == ["", "To Kumar", "To Li"]
    assert ids(loader.load(table(*reversed(rows)))) == ids(papers)


def test_papers_that_share_a_doi_stay_apart(loader):
    films, wires, dots = (f"|2014|{title}|Chen W|10.1/a" for title in ("Films", "Wires", "Dots"))
    loader.load(table(wires, films))
    loader.load(table(dots))
    papers = loader.load(table(f"{wires}|Long", dots), table(f"wos:1{films}|Thin"))
    assert papers[0]["id"] == "doi:10.1/a"
    assert {paper["title"]: paper["abstract"] for paper in papers} == {
        "Films": "Thin",
        "Wires": "Long",
        "Dots": None,
    }
    assert len(papers) == 3


def test_other_sources_fill_in_and_the_own_source_corrects(loader):
    loader.load(table("pmid:1|2015|Film|Chen W|10.1/a||tin"))
    [paper] = loader.load(table("wos:1|2014|FILM|Chen W|10.1/a|Text|TIN; lead"))
    assert [paper[name] for name in ("year", "title", "abstract")] == [2014, "Film", "Text"]
    [paper] = loader.load(table("pmid:1|2015|Films|Chen W|||tin"))
    assert [paper[name] for name in ("title", "abstract", "keywords")] == ["Films", "Text", ["tin", "lead"]]


def test_the_users_edits_outlast_another_source(loader):
    loader.load(table("pmid:1|2014|Films|Chen W"), table("wos:1|2014|Films|Chen W"))
    loader.database.rows("UPDATE papers SET year = 2016")
    [paper] = loader.load(table("wos:1|2014|Films|Chen W||Text"))
    assert (paper["year"], paper["abstract"]) == (2016, "Text")


def test_a_stump_overwrites_nothing(loader):
    papers = loader.load(
        table("1|2014|Superconducting films|Chen W, Kumar A||They are thermoelectric.|tin; bismuth")
    )
    assert loader.load("id,year,authors,keywords\n1,2014,Chen W; Ku,tin; bis\n") == papers
    assert loader.load("id,title\n1,Supercond\n", "id,abstract\n1,They are therm\n") == papers
    assert loader.load("id,abstract\n1,They are") == papers


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("1|2014||Chen W|||tin", "1|2014||Li X|||lead"),
        ("1|2014||Chen W||On tin films.", "1|2014||Chen W||Lead wires conduct."),
        ("1|2014|||||tin", "1|2014|||||lead"),
        ("1|2014|Films|Chen W", "1|2015||Li X||Lead wires conduct."),
        ("1|2014|Phonons in SnSe", "1|2014|Strain in GeTe"),
        ("1|2014|Films|Chen W|10.1/book", "1|2014|Wires|Li X|10.1/book"),
    ],
)
def test_two_files_that_count_from_one(loader, first, second):
    refusal = 'line 2: the id "1" already names a different paper'
    assert f"2, {refusal}" in loader.refusal(table(first), table(second))
    loader.load(table(first))
    assert refusal in loader.refusal(table(second))


def test_corrections_without_titles(loader):
    loader.load(table("1|2014||Chen W||On tin films.|tin"))
    [paper] = loader.load(table("1|2015||Chen W||On tin films."), "id,keywords\n1,lead\n")
    assert (paper["year"], paper["keywords"]) == (2015, ["lead"])


def test_own_ids_take_corrections_but_no_other_paper(loader):
    loader.load(table("1|2014|Flims|Chen W|||tin"))
    [paper] = loader.load(table("1|2014|Films|Chen W|||lead"))
    assert (paper["title"], paper["keywords"]) == ("Films", ["lead"])
    assert 'line 2: the id "1" already names a different paper' in loader.refusal(table("1|2014|Wires|Li X"))


@pytest.mark.parametrize("seed", range(3))
def test_random_exports_give_one_row_a_paper(loader, seed):
    chance = random.Random(seed)
    files, exported = [], set()
    for source in chance.choices(["pmid:{}", "wos:{}", "own{}", ""], k=8):
        numbers = chance.sample(range(60), 25)
        exported.update(numbers)
        doi = ["", "10.1/{}"]
        files.append(
            table(
                *(
                    f"{source}|2014|Part {{}}|Chen W|{chance.choice(doi)}".replace("{}", str(n))
                    for n in numbers
                )
            )
        )
    for _ in range(2):
        assert sorted(paper["title"] for paper in loader.load(*files)) == sorted(
            f"Part {n}" for n in exported
        )


def test_a_failed_load_changes_nothing(loader):
    good, bad = table("b|2015|Wires"), table("c|soon|Dots")
    assert "2, line 2" in loader.refusal(good, bad)
    assert loader.database.value("SELECT to_regclass('papers')") is None
    papers = loader.load(table("a|2014|Films"))
    loader.refusal(good, bad)
    assert loader.run("1", "absent") == 1
    assert "absent: No such file" in loader.messages
    assert loader.papers() == papers


def test_loads_at_the_same_time_add_each_paper_once(loader):
    files = loader.write(
        [table(*(f"{source}:{n}|2014|Part {n}|Chen W" for n in range(2000))) for source in ("pmid", "wos")]
    )
    with ThreadPoolExecutor() as pool:
        assert list(pool.map(loader.run, files)) == [0, 0]
    assert len(loader.papers()) == 2000


@pytest.mark.parametrize("name", ["known", 'public."My {table}; 100%"'])
def test_table_names_are_read_as_in_sql(loader, name):
    for row in ("pmid:1|2014|Films", "wos:1|2014|Wires", "wos:2|2014|Films", "wos:3|2014|Films"):
        assert loader.run("--table", name, stdin=table(row).encode()) == 0, loader.messages
    assert loader.database.value(f"SELECT count(*) FROM {name}") == 3


def test_a_table_of_another_shape_gets_the_statement_that_converts_it(loader):
    loader.database.rows("""
        CREATE TABLE papers (id int PRIMARY KEY, year text, title text, authors text, keywords text);
        INSERT INTO papers VALUES (1, '2014', 'Films', 'Wei Chen, Xin Li', 'Type 2, Adult; tin');
        CREATE MATERIALIZED VIEW lit AS SELECT * FROM hypgen.corpus('papers')""")
    export = table("pmid:1|2014|Films|Chen W|10.1/a")
    loader.database.rows(re.search("ALTER TABLE.*", loader.refusal(export))[0])
    [paper] = loader.load(export)
    assert [paper[name] for name in ("id", "authors", "keywords", "doi")] == [
        "1",
        ["Wei Chen", "Xin Li"],
        ["Type 2, Adult", "tin"],
        "10.1/a",
    ]


def test_an_ordinary_role_can_load(loader, new_database):
    role = loader.database.value("SELECT current_database()")
    loader.database.rows(f"CREATE ROLE {role} LOGIN; GRANT CREATE ON SCHEMA public TO {role}")
    assert ids(loader.load(table("a|2014|Films"), options=["-U", role])) == ["a"]

    bare = Loader(new_database(), loader.folder)
    assert "have a superuser run CREATE EXTENSION" in bare.refusal(
        table("a|2014|Films"), options=["-U", role]
    )
    assert ids(bare.load(table("a|2014|Films"))) == ["a"]


@pytest.mark.parametrize("encoding", ["LATIN1", "SQL_ASCII"])
def test_other_database_encodings(new_database, tmp_path, encoding):
    loader = Loader(new_database(f"TEMPLATE template0 ENCODING {encoding} LOCALE 'C'"), tmp_path)
    loader.database.conninfo += " client_encoding=UTF8"
    [paper] = loader.load(
        table("pmid:1|2014|Néel order|Müller K"), table("wos:1|2014|Néel order.|Müller, Karl")
    )
    assert paper["title"] == "Néel order"


def test_make_installs_and_uninstalls_the_command(tmp_path):
    make = ["make", "-s", "-C", PROJECT, f"DESTDIR={tmp_path}", "LOADER_LINKDIR=/on/path"]
    run(*make, "install")
    assert "pubmed-xml" in run(tmp_path / "on/path/hypgen-load", "--help")
    run(*make, "uninstall")
    assert [path for path in tmp_path.rglob("*") if not path.is_dir()] == []


def test_the_file_is_read_no_faster_than_the_server_takes_it(database):
    """Or a slow server would leave the whole file in the loader's memory."""
    command = ["hypgen-load", "-d", database.conninfo]
    rows = table(*(f"{number}|2014|{'x' * 1000}" for number in range(20_000))).encode()
    with database.connect() as holder, ThreadPoolExecutor() as pool:
        holder.execute("""
            CREATE FUNCTION passes() RETURNS boolean LANGUAGE sql
            AS 'SELECT true FROM pg_advisory_xact_lock(1)';
            CREATE FUNCTION hold_up_staging() RETURNS event_trigger LANGUAGE plpgsql AS $$ BEGIN
                IF to_regclass('pg_temp.incoming') IS NOT NULL THEN
                    ALTER TABLE pg_temp.incoming ADD CHECK (passes());
                END IF;
            END $$;
            CREATE EVENT TRIGGER hold_up ON ddl_command_end WHEN TAG IN ('CREATE TABLE')
            EXECUTE FUNCTION hold_up_staging();
            SELECT pg_advisory_lock(1)""")
        with subprocess.Popen(command, stdin=subprocess.PIPE) as process:
            writing = pool.submit(process.stdin.write, rows)
            database.wait_until(
                "SELECT count(*) > 0 FROM pg_locks WHERE locktype = 'advisory' AND NOT granted"
            )
            read_ahead = wait([writing], timeout=1).done
            holder.execute("SELECT pg_advisory_unlock(1)")
            writing.result()
    assert not read_ahead
    assert database.value("SELECT count(*) FROM papers") == 20_000
