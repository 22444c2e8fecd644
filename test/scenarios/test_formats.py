"""What an earlier version stored or installed works with this one."""

import struct
from pathlib import Path

import psycopg
import pytest

from catalog import answers, questions, stock, train
from servers import PROJECT

FIXTURES = sorted((PROJECT / "test" / "fixtures").glob("*[0-9].sql"))
RANKER = "SELECT entity, score FROM hypgen.predict('{}', 'qubit', NULL)"
# Every object of the extension, with its definition, comment and rights.
DEFINITIONS = """
    SELECT pg_describe_object(classid, objid, 0), obj_description(objid, classid::regclass::name),
           CASE WHEN prokind <> 'a' THEN pg_get_functiondef(p.oid) END, proparallel, proacl::text,
           relacl::text, pg_get_viewdef(c.oid), reloptions,
           (SELECT array_agg((attname, atttypid::regtype, attnotnull) ORDER BY attnum)::text
            FROM pg_attribute WHERE attrelid = c.oid AND NOT attisdropped),
           (SELECT (aggtransfn, aggfinalfn, aggcombinefn)::text FROM pg_aggregate WHERE aggfnoid = p.oid),
           (SELECT (typinput, typreceive, typstorage, typalign)::text FROM pg_type WHERE oid = objid)
    FROM pg_depend LEFT JOIN pg_proc p ON p.oid = objid LEFT JOIN pg_class c ON c.oid = objid
    WHERE deptype = 'e' AND refobjid = (SELECT oid FROM pg_extension WHERE extname = 'hypgen')
    ORDER BY 1"""


def assert_recorded_answers(database):
    recorded = database.rows("TABLE answers")
    assert recorded
    for query, answer in recorded:
        assert database.value(f"SELECT array_agg(r)::text FROM ({query}) r") == (answer or "missing"), query


def test_this_version_has_a_fixture(database):
    version = database.value("SELECT extversion FROM pg_extension WHERE extname = 'hypgen'")
    assert version in [fixture.stem for fixture in FIXTURES], "run scripts/write-fixture"


@pytest.mark.parametrize("fixture", FIXTURES, ids=lambda fixture: fixture.stem)
def test_stored_values_are_read_after_an_update(database, new_database, fixture):
    updated = new_database()
    updated.rows(f"CREATE EXTENSION hypgen VERSION '{fixture.stem}'")
    updated.psql(fixture.read_text())
    views = dict(enumerate(questions(updated, every_method=False)))
    for number, query in views.items():
        updated.rows(f"CREATE VIEW view_{number} AS {query}")
    updated.rows("ALTER EXTENSION hypgen UPDATE")
    assert updated.rows(DEFINITIONS) == database.rows(DEFINITIONS)
    assert_recorded_answers(updated)
    train(updated, min_keyword_papers=1)
    answers(updated.connect(), questions(updated) + [f"TABLE view_{number}" for number in views])


@pytest.fixture
def fitted(database):
    """A corpus of format 1 that holds a fitted ranker and item neighbours."""
    database.psql((PROJECT / "test" / "fixtures" / "0.1.0-ranker.sql").read_text())
    return database


def copy_without(database, sections):
    """Copies that corpus to `wiped`, with zeroes for these sections, so that reading them fails."""
    [(header,), (body,)] = database.rows("SELECT data::bytea FROM lit ORDER BY segment")
    lengths = [length for (length,) in struct.iter_unpack("<Q", header[24:])]
    assert all(lengths[section] for section in sections)
    stored = [length + 8 * -(-length // 8192) for length in lengths]
    start, end = 8 + sum(stored[: sections.start]), 8 + sum(stored[: sections.stop])
    database.rows("CREATE TABLE wiped AS SELECT * FROM lit WHERE segment = 0")
    database.rows(
        "INSERT INTO wiped VALUES (1, %s::bytea::text::hypgen.segment)",
        [body[:start] + bytes(end - start) + body[end:]],
    )


def test_format_1_keeps_its_answers_and_its_neighbours(fitted):
    assert_recorded_answers(fitted)
    assert fitted.value("SELECT value FROM hypgen.corpus_info('lit') WHERE item = 'format version'") == "1"
    copy_without(fitted, range(70, 72))
    with pytest.raises(psycopg.errors.DataCorrupted):
        fitted.rows(
            "SELECT hypgen.predict('wiped', 'film', method => 'item_cf', options => '{\"min_papers\": 1}')"
        )


def test_an_outdated_ranker_is_fitted_again_and_a_notice_says_so_once(fitted):
    copy_without(fitted, range(61, 70))
    fitted.rows("CREATE TABLE fresh AS SELECT * FROM hypgen.corpus('papers')")
    connection = fitted.connect()
    notices = []
    connection.add_notice_handler(lambda notice: notices.append(notice.message_primary))
    fresh = dict(connection.execute(RANKER.format("fresh")).fetchall())
    assert fresh and not notices
    old = dict(connection.execute(RANKER.format("lit")).fetchall())
    connection.execute(RANKER.format("lit"))
    assert len([notice for notice in notices if "another version of hypgen" in notice]) == 1
    assert old == dict(fitted.rows(RANKER.format("wiped")))
    assert old == pytest.approx(fresh)


def test_an_update_script_runs_under_stored_values(new_cluster):
    """A made-up next version, which also shows that DEFINITIONS notices a difference."""
    database = stock(new_cluster().database)
    statements = questions(database, every_method=False)
    expected = answers(database.connect(), statements)
    definitions = database.rows(DEFINITIONS)
    version = database.value("SELECT extversion FROM pg_extension WHERE extname = 'hypgen'")
    shared = database.value("SELECT setting FROM pg_config WHERE name = 'SHAREDIR'")
    script = Path(shared) / "extension" / f"hypgen--{version}--next.sql"
    script.write_text("ALTER FUNCTION hypgen.predict ROWS 7;")
    try:
        script.chmod(0o644)
        database.rows("ALTER EXTENSION hypgen UPDATE TO next")
    finally:
        script.unlink()
    assert len([row for row in database.rows(DEFINITIONS) if row not in definitions]) == 1
    assert answers(database.connect(), statements) == expected


@pytest.mark.parametrize(
    "query",
    [
        "SELECT set_byte(data::bytea, 4, 99)::text::hypgen.segment FROM lit",
        "SELECT set_byte(hypgen.author_set_send(hypgen.author_agg(1)), 0, 99)::text::hypgen.author_set",
    ],
)
def test_a_later_format_is_refused_by_its_number(stocked, query):
    with pytest.raises(psycopg.DatabaseError, match="version 99"):
        stocked.rows(query)
