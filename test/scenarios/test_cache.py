"""The cache gives way, shows its size, and spares a join from working anything out for each row."""

import contextlib
import re
from pathlib import Path

import pytest
from psycopg import errors

from catalog import SANITIZED, answers, questions

MB = 1 << 20


def held(connection):
    query = "SELECT total_bytes FROM pg_backend_memory_contexts WHERE name = 'hypgen'"
    return connection.execute(query).fetchone()[0]


def resident(connection):
    status = Path(f"/proc/{connection.info.backend_pid}/status").read_text()
    return int(re.search(r"RssAnon:\s*(\d+)", status)[1]) << 10


@pytest.fixture
def genes(database):
    """A corpus `lit` in which the scores of one property take 240 kB."""
    database.rows("""
        CREATE TABLE papers AS
            SELECT g AS id, 2000 + g % 10 AS year, ARRAY['gene' || g % 30000] AS entities,
                   ARRAY['topic' || g % 97] AS keywords,
                   ARRAY(SELECT g * k % 8999 FROM generate_series(1, 20) k) AS authors
            FROM generate_series(1, 60000) g;
        CREATE MATERIALIZED VIEW lit AS SELECT * FROM hypgen.corpus('papers')""")
    return database


def test_one_budget_holds_everything(stocked):
    connection = stocked.connect()
    statements = [*questions(stocked, every_method=False), "SELECT hypgen.tokenize(abstract) FROM papers"]
    statements.append("SELECT * FROM hypgen.predict('lit', 'ferromagnetic', 3, 'embedding', NULL, 'vectors')")
    expected = answers(connection, statements)
    assert held(connection) > MB
    for kilobytes in [300, 0]:
        connection.execute(f"SET hypgen.cache_size = {kilobytes}")
        assert held(connection) < (kilobytes + 1) << 10
        assert answers(connection, statements) == expected
        assert held(connection) < (kilobytes + 1) << 10


@pytest.mark.skipif(SANITIZED, reason="a sanitizer holds on to freed memory")
def test_what_is_held_is_shown_and_is_given_back(genes):
    connection = genes.connect()
    connection.execute("SELECT * FROM hypgen.corpus_info('lit')")
    at_first = resident(connection)
    work = "SELECT count(*) FROM generate_series(2005, 2010) y, hypgen.predict('lit', 'topic1', 1, 'sd', y)"
    connection.execute(work)
    assert held(connection) > (resident(connection) - at_first) / 2 > 2 * MB
    connection.execute("SET hypgen.cache_size = 0")
    for statement in [work, "SELECT count(*) FROM hypgen.corpus('papers')"]:
        connection.execute(statement)
        assert resident(connection) < at_first + 4 * MB


def test_a_call_that_fits_in_a_new_connection_fits_in_a_warm_one(genes):
    def fits(connection, megabytes):
        connection.execute(f"SET hypgen.max_memory = {megabytes}")
        try:
            connection.execute("SELECT * FROM hypgen.predict('lit', 'topic1', 1, 'sd', 2001)")
        except errors.OutOfMemory:
            return False
        return True

    least = next(megabytes for megabytes in range(1, 20) if fits(genes.connect(), megabytes))
    warm = genes.connect()
    # It reads the same sections, but for all years.
    warm.execute("SELECT * FROM hypgen.predict('lit', 'topic1', 1, 'sd')")
    assert held(warm) > least * MB
    assert fits(warm, least)


def test_giving_way_changes_no_answer(stocked):
    statements = questions(stocked)
    connection = stocked.connect()
    expected = answers(connection, statements)
    assert held(connection) > 3 * MB
    connection.execute("SET hypgen.cache_size = '1GB'; SET hypgen.max_memory = '3MB'")
    answered = 0
    for statement in statements:
        with contextlib.suppress(errors.OutOfMemory):
            assert answers(connection, [statement])[statement] == expected[statement]
            answered += 1
        assert held(connection) <= 3 * MB
    assert answered > len(statements) / 2


def test_a_join_may_cycle_through_more_properties_than_fit(genes):
    """Each time that a property with a misspelt half is scored, a warning says so."""
    join = """
        SELECT hypgen.score('lit', 'gene' || g / 80, 'topic' || g % 80 || ' | unheardof', 'sd')
        FROM generate_series(0, 80 * 20 - 1) g"""

    def run(max_memory):
        connection, warnings = genes.connect(), []
        connection.add_notice_handler(warnings.append)
        connection.execute(f"SET hypgen.max_memory = '{max_memory}'")
        scores = connection.execute(join).fetchall()
        assert connection.execute("SELECT count(*) FROM pg_ls_tmpdir()").fetchone() == (0,)
        return scores, len(warnings)

    expected, scorings = run("128MB")
    assert scorings == 80
    assert len(set(expected)) > 2
    scores, scorings = run("32MB")
    assert scores == expected
    assert 80 < scorings <= 160


def test_a_cursor_outlives_a_refresh(stocked):
    connection = stocked.connect()
    score = "hypgen.score('lit', 'SrTiO3', 'ferromagnetic', {})"
    connection.execute("BEGIN")
    connection.execute(
        f"DECLARE c CURSOR FOR SELECT {score.format('m')} FROM unnest('{{popularity,sd}}'::text[]) m"
    )
    connection.execute("FETCH c; DELETE FROM papers WHERE id::int % 4 = 0; REFRESH MATERIALIZED VIEW lit")
    fetched = connection.execute("FETCH c").fetchone()
    assert fetched == connection.execute("SELECT " + score.format("'sd'")).fetchone()


def test_a_live_corpus_is_built_once_for_each_setting_of_a_statement(stocked):
    stocked.rows("""
        CREATE SEQUENCE builds;
        CREATE VIEW counted AS SELECT * FROM papers WHERE id::int <= 50 AND (SELECT nextval('builds')) > 0;
        CREATE TABLE written (n int);
        CREATE FUNCTION write(n int) RETURNS int LANGUAGE sql AS 'INSERT INTO written VALUES (n) RETURNING n';
        CREATE FUNCTION score(n int) RETURNS float8 LANGUAGE plpgsql STABLE
            AS $$ BEGIN RETURN hypgen.score('counted', 'C', 'spin', 'popularity', 3000 + n); END $$""")
    connection = stocked.connect(options="-c client_min_messages=error -c hypgen.cache_size=0")

    def builds(statement):
        connection.execute("SELECT setval('builds', 1)")
        connection.execute(statement)
        return connection.execute("SELECT currval('builds') - 1").fetchone()[0]

    rows = "FROM generate_series(1, 6) n"
    # The first of these loads the library in mid-query.
    for _ in range(2):
        assert builds(f"SELECT score(write(n)) {rows}") == 1
    assert builds(f"WITH unread AS (INSERT INTO written SELECT score(n) {rows}) SELECT 1") == 1
    assert builds(f"BEGIN; DECLARE c CURSOR FOR SELECT score(n) {rows}; FETCH c; FETCH c; COMMIT") == 1
    assert builds(f"SELECT score(length(set_config('app.parity', (n % 2)::text, true))) {rows}") == 2
    # Each expression of a volatile function is a statement, even if nothing that we can see has changed.
    expression = "s := hypgen.score('counted', 'C', 'spin', 'popularity')"
    assert builds(f"DO $$ DECLARE s float8; BEGIN FOR n IN 1..3 LOOP {expression}; END LOOP; END $$") == 3
