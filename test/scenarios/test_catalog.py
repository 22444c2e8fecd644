"""What holds for every function of the extension."""

import psycopg
import pytest

from catalog import answers, questions, routines

LONG = "repeat('Bi2Te3 (a, ', 100000)"
NUMBERS = ["0", "-1", "1", "2147483647", "-2147483648"]
FLOATS = ["0", "-1", "'NaN'", "'Infinity'", "'-Infinity'", "1e308", "1e-308"]
VECTORS = ["'{}'", "'{NULL}'", "'{0}'", "'{0,0}'", "'{NaN,1}'", "'{Infinity,-Infinity}'", "'{3e38,3e38}'"]
VECTORS += ["'{{1,2},{3,4}}'", "'[-5:-4]={1,2}'", "array_fill(1, '{100000}')"]
EXTREMES = {
    "text": ["''", "' '", "'|*|'", "'%s%n\\'", "'''\"'", "'a.b.c.d'", "U&'\\+10FFFF\\0301'", LONG],
    "cstring": ["''", "'\\x'", "'\\x01'", "'\\x48474353'", "'\\x4847435301000000'"],
    "integer": NUMBERS,
    "bigint": [*NUMBERS, "9223372036854775807", "'-9223372036854775808'"],
    "double precision": FLOATS,
    "boolean": ["true", "false"],
    "uuid": [],
    "real[]": VECTORS,
    "double precision[]": VECTORS,
    "text[]": ["'{}'", "'{NULL}'", "'{\"\"}'", "'{{sd},{sd}}'", f"ARRAY[{LONG}]"],
    "integer[]": ["'{}'", "'{NULL}'", "'{0,-1,2147483647,-2147483648}'", "'{{2012},{2012}}'"],
    "jsonb": ["'null'", "'[]'", "'1'", "'{\"\": 1}'", f"jsonb_build_object({LONG}, 1)"],
    "regclass": ["0", "4294967295", "'pg_class'", "'papers_pkey'", "'odd.nothing'", "'odd.unfilled'"]
    + [
        "'odd.composite'",
        "'odd.sequence'",
        "'odd.types'",
        "'odd.nulls'",
        "'odd.no_papers'",
        "'odd.one_paper'",
    ],
    "hypgen.author_set": ["(SELECT hypgen.author_agg(1) WHERE false)", "(SELECT hypgen.author_agg(1))"],
    "hypgen.segment": [],
}
OPTION_VALUES = [
    "null",
    "0",
    "-1",
    "1",
    "0.5",
    "1e-300",
    "1e400",
    "2147483647",
    '"NaN"',
    '""',
    "[]",
    "[[1]]",
    "{}",
]
ODD_RELATIONS = """
    CREATE SCHEMA odd;
    CREATE TABLE odd.nothing ();
    CREATE MATERIALIZED VIEW odd.unfilled AS TABLE lit WITH NO DATA;
    CREATE TYPE odd.composite AS (id int, year int);
    CREATE SEQUENCE odd.sequence;
    CREATE VIEW odd.types AS
        SELECT p AS id, p AS year, p AS title, ARRAY[p] AS authors, p AS paper_id, p AS author, p AS term,
               p AS is_entity, p AS entity, p AS alias, p AS model, p AS before, p AS input, p AS output
        FROM (VALUES (point(1, 2))) v (p);
    CREATE TABLE odd.nulls AS SELECT * FROM (SELECT) s LEFT JOIN lit ON false LEFT JOIN vectors ON false;
    CREATE VIEW odd.no_papers AS TABLE papers LIMIT 0;
    CREATE VIEW odd.one_paper AS SELECT 1 AS id, 2011 AS year, 'Ferromagnetic SrTiO3' AS title"""


@pytest.fixture
def session(stocked):
    connection = stocked.connect()
    connection.execute("SET hypgen.max_memory = '256MB'; SET client_min_messages = error")
    return connection


def fault_of(session, statement, may_be_long=False):
    """None if the statement gives a result or a proper error."""
    session.execute(f"SET statement_timeout = '{'0.3s' if may_be_long else '60s'}'")
    try:
        session.execute(statement)
    except psycopg.Error as error:
        assert not session.broken, f"crashed: {statement}"
        if error.sqlstate in ("XX000", "42883") or (error.sqlstate == "57014" and not may_be_long):
            return f"{statement}: {error}"
    return None


def test_every_question_has_an_answer(stocked, session):
    statements = questions(stocked)
    for (method,) in stocked.rows("SELECT method FROM hypgen.methods"):
        assert any(f"\"method\" => '{method}'" in statement for statement in statements)
    assert [query for query, rows in answers(session, statements).items() if not rows] == []
    answers(session, questions(stocked, every_pair=True))


def test_functions_that_read_relations_are_stable_and_stay_in_the_leader(database):
    mislabelled = """
        SELECT proname FROM pg_proc
        WHERE pronamespace = 'hypgen'::regnamespace
          AND (prosecdef OR proleakproof OR prokind = 'f' AND 'regclass'::regtype = ANY (proargtypes)
                                            AND (provolatile, proparallel) <> ('s', 'r'))"""
    assert database.rows(mislabelled) == []


def test_extreme_arguments(stocked, session):
    session.execute(ODD_RELATIONS)
    faults = []
    # Training goes last, since it replaces the vectors.
    for routine in sorted(routines(stocked), key=lambda routine: routine.kind):
        for place, type_name in enumerate(routine.types):
            for value in ["NULL", *EXTREMES[type_name]]:
                faults.append(fault_of(session, routine.call_with(place, value), routine.kind == "p"))
    assert list(filter(None, faults)) == []


def valid_options(session, routine, **given):
    with pytest.raises(psycopg.errors.InvalidParameterValue) as caught:
        session.execute(routine.ask(**given, options="'{\"?\": 1}'"))
    return (caught.value.diag.message_hint or "").partition(": ")[2].rstrip(".").split(", ")


def test_extreme_options(stocked, session):
    readers = [(routine, {}) for routine in routines(stocked) if "options" in routine.names]
    [predict] = [routine for routine, _ in readers if routine.name == "predict"]
    readers += [
        (predict, {"method": f"'{name}'"}) for (name,) in stocked.rows("SELECT method FROM hypgen.methods")
    ]
    faults = []
    for routine, given in readers:
        for option in valid_options(session, routine, **given):
            for value in OPTION_VALUES:
                statement = routine.ask(**given, options=f"'{{\"{option}\": {value}}}'")
                faults.append(fault_of(session, statement, may_be_long=value == "2147483647"))
    assert list(filter(None, faults)) == []


@pytest.mark.parametrize(
    "damage",
    [
        "DELETE FROM copied",
        "DELETE FROM copied WHERE segment = 0",
        "DELETE FROM copied WHERE segment = 1",
        "INSERT INTO copied TABLE copied",
        "UPDATE copied SET segment = -segment",
        "UPDATE copied SET data = NULL WHERE segment = 1",
        "UPDATE copied SET data = substr(data::bytea, 1, 30)::text::hypgen.segment WHERE segment = 0",
        "UPDATE copied SET data = substr(data::bytea, 1, 9000)::text::hypgen.segment WHERE segment = 1",
        "UPDATE copied SET data = set_byte(data::bytea, 30, 255)::text::hypgen.segment WHERE segment = 0",
        "UPDATE copied SET data = set_byte(data::bytea, 9, 255)::text::hypgen.segment WHERE segment = 1",
        """UPDATE copied SET data = o.data FROM hypgen.corpus('papers', options => '{"since": 1}') o
           WHERE (o.segment, copied.segment) = (1, 1)""",
    ],
)
def test_a_damaged_corpus_is_an_error_even_if_it_was_cached(stocked, session, damage):
    statements = questions(stocked, every_method=False, corpus="'copied'")
    session.execute("CREATE TABLE copied AS TABLE lit")
    answers(session, statements)
    session.execute(damage)
    for statement in statements:
        with pytest.raises(psycopg.errors.DataCorrupted):
            session.execute(statement)
