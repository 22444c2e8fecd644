"""Runs the code of docs/recipes.md as it is written, and checks what each recipe promises."""

import json
import os
import re
import sys
import time

import psycopg
import pytest
from psycopg.conninfo import conninfo_to_dict

from servers import PROJECT, run

SECTIONS = dict(re.findall(r"^#+ (.*)\n((?:(?!#+ ).*\n)*)", (PROJECT / "docs/recipes.md").read_text(), re.M))
TOP_TEN = "SELECT name, score FROM hypgen.predict('lit', 'thermoelectric', 10)"


def code(heading, language):
    blocks = re.findall(rf"^```{language}\n(.*?)^```", SECTIONS[heading], re.M | re.S)
    assert blocks
    return "".join(blocks)


def prepare(database):
    database.add_papers(2000)
    database.psql(code("Recipes", "sql"))
    return database


def add_paper(database, title):
    database.rows("INSERT INTO papers VALUES (md5(%s), 2016, %s)", [title, title])


def confirm_best_prediction(database):
    best = database.value("SELECT name FROM predictions WHERE property = 'thermoelectric' AND rank = 1")
    add_paper(database, f"A new thermoelectric: {best}")
    return best


@pytest.fixture
def lit(database):
    return prepare(database)


@pytest.fixture
def watched(lit):
    lit.psql(code("Refresh every night", "sql"))
    return lit


def test_refresh_blocks_no_reader_and_shows_all_at_once(watched):
    state = """
        SELECT (SELECT md5(string_agg(l::text, '' ORDER BY segment)) FROM lit l),
               (SELECT md5(string_agg(v::text, '' ORDER BY v::text)) FROM lit_vectors v),
               (SELECT md5(string_agg(p::text, '' ORDER BY p::text)) FROM predictions p)"""
    reader = watched.connect(options="-c lock_timeout=1s")
    old, top = reader.execute(state).fetchone(), reader.execute(TOP_TEN).fetchall()
    confirm_best_prediction(watched)

    writer = watched.connect(autocommit=False)
    writer.execute("CALL refresh_predictions()")
    assert reader.execute(state).fetchone() == old
    assert reader.execute(TOP_TEN).fetchall() == top
    writer.commit()
    assert all(a != b for a, b in zip(old, reader.execute(state).fetchone(), strict=True))


def test_failed_refresh_changes_nothing(watched):
    top = watched.rows(TOP_TEN)
    confirm_best_prediction(watched)
    watched.rows("INSERT INTO watchlist VALUES ('thermoelectric', 'no such method')")
    with pytest.raises(psycopg.Error, match="no such method"):
        watched.rows("CALL refresh_predictions()")
    assert watched.rows(TOP_TEN) == top


def test_pg_cron_runs_the_refresh(new_cluster):
    cluster = new_cluster()
    if not cluster.database.rows("SELECT 1 FROM pg_available_extensions WHERE name = 'pg_cron'"):
        pytest.skip("pg_cron is not installed")
    cluster.configure(shared_preload_libraries="pg_cron", **{"cron.host": cluster.folder})
    database = cluster.database
    database.rows("CREATE EXTENSION hypgen")
    prepare(database).psql(code("Refresh every night", "sql") + code("Refresh every night", "pgsql"))
    best = confirm_best_prediction(database)
    assert database.value("SELECT nodename FROM cron.job") == str(cluster.folder)

    # The same job, at a time that a test can wait for.
    database.rows("SELECT cron.alter_job(jobid, '@reboot') FROM cron.job")
    cluster.pg_ctl("restart")
    outcome = "SELECT status, return_message FROM cron.job_run_details WHERE end_time IS NOT NULL"
    deadline = time.monotonic() + 120
    while not database.rows(outcome) and time.monotonic() < deadline:
        time.sleep(0.1)
    assert database.rows(outcome) == [("succeeded", "CALL")]
    assert (best,) not in database.rows("SELECT name FROM predictions WHERE property = 'thermoelectric'")


def test_what_is_new(watched):
    listed = "SELECT name FROM {} WHERE property = 'thermoelectric'"
    watched.psql(code("What is new", "sql"))
    watched.rows("UPDATE seen SET since = since - interval '2 days'")
    assert watched.rows("TABLE newcomers") == watched.rows("TABLE came_true") == []

    old = set(watched.rows(listed.format("predictions")))
    best = confirm_best_prediction(watched)
    watched.rows("CALL refresh_predictions()")
    entered = set(watched.rows(listed.format("predictions"))) - old
    assert entered
    assert set(watched.rows(listed.format("newcomers"))) == entered
    assert watched.rows(listed.format("came_true")) == [(best,)]


def test_join_finds_other_spellings(database):
    database.psql("""
        CREATE TABLE papers AS
        SELECT row_number() OVER () AS id, year, title
        FROM generate_series(2010, 2012) year,
             unnest('{Thermoelectric Bi2Te3, Pure SnSe, Pure PbTe, Pure SrTiO3}'::text[]) title
    """)
    database.psql(code("Recipes", "sql") + code("Join a table of materials", "sql"))
    assert database.rows("SELECT name, formula FROM lead_free_semiconductors") == [("SnSe", "SeSn")]


def test_openalex(database):
    database.psql(f"""
        CREATE SCHEMA openalex;
        CREATE TABLE openalex.works (id text, title text, publication_year int, is_retracted bool,
                                     is_paratext bool, abstract_inverted_index json);
        CREATE TABLE openalex.works_primary_locations (work_id text, source_id text);
        CREATE TABLE openalex.works_authorships (work_id text, author_position text, author_id text,
                                                 institution_id text, raw_affiliation_string text);
        INSERT INTO openalex.works VALUES
            ('W1', 'Phonons', 2010, false, false,
             '{json.dumps({"oxide": [11], "very": list(range(10)), "zinc": [10]})}'),
            ('W2', 'Thermoelectric PbTe', 2011, NULL, NULL, 'null'),
            ('W3', 'Retracted SnSe', 2011, true, false, NULL);
        INSERT INTO openalex.works_primary_locations VALUES ('W1', 'S1');
        INSERT INTO openalex.works_authorships (work_id, author_id, institution_id)
        VALUES ('W1', 'A5000000001', 'I1'), ('W1', 'A5000000001', 'I2'), ('W1', NULL, NULL),
               ('W2', 'A5000000001', NULL), ('W2', 'A5000000002', NULL), ('W3', 'A5000000003', NULL)""")
    database.psql(code("Read an OpenAlex snapshot", "pgsql"))
    assert sorted(database.rows("SELECT paper_id, entity FROM hypgen.mentions('openalex_lit')")) == [
        ("W1", "ZnO"),
        ("W2", "PbTe"),
    ]
    density = database.value("SELECT hypgen.score('openalex_lit', 'ZnO', 'thermoelectric', 'sd')")
    assert density == pytest.approx(1 / 3)


def test_mesh(database):
    database.psql("""
        CREATE TABLE drugs AS SELECT unnest('{Metformin,Aspirin}'::text[]) AS drug;
        CREATE TABLE medline AS
        SELECT row_number() OVER () AS id, year, 'A trial' AS title, '{Doe J}'::text[] AS authors, keywords
        FROM generate_series(2000, 2002) year,
             (VALUES ('{Metformin,"Diabetes Mellitus, Type 2"}'::text[]), ('{Aspirin,Stroke}')) k (keywords)
    """)
    printed = database.psql(code("Drugs and diseases from MeSH", "pgsql"))
    assert [line.split("|")[1] for line in printed.splitlines()] == ["Aspirin"]


def test_dictionary(database):
    database.rows("CREATE TABLE papers (id text, year int, title text)")
    for title in ("Carbon Nanotubes on ZnO", "A CNT in IRMOF-1", "The cnt counter"):
        add_paper(database, title)
    database.psql(code("Use your own dictionary", "sql"))
    found = database.rows("SELECT kind, papers FROM hypgen.entities('own_lit') WHERE kind <> 'element'")
    assert sorted(found) == [("compound", 1), ("framework", 1), ("nanostructure", 2)]


@pytest.mark.parametrize(("language", "command"), [("Python", [sys.executable]), ("R", ["Rscript"])])
def test_clients(lit, language, command):
    script = code(f"Read results from {language}", language.lower())
    variables = os.environ | {"PGDATABASE": conninfo_to_dict(lit.conninfo)["dbname"]}
    expected = [f"{name} {score:.4f}" for name, score in lit.rows(TOP_TEN)]
    assert len(expected) == 10
    assert run(*command, "-", input=script, env=variables).splitlines() == expected
