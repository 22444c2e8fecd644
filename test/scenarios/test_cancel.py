"""Long work stops within a second, and leaves the connection and the server usable."""

import time
from concurrent.futures import ThreadPoolExecutor

import psycopg
import pytest

QUESTION = "SELECT count(*) FROM hypgen.predict('lit', 'thermoelectric', 3, 'sd')"
LONG_WORK = {
    "many papers": "SELECT count(*) FROM hypgen.corpus('endless')",
    "huge abstracts": "SELECT count(*) FROM hypgen.corpus('verbose')",
    "huge bylines": "SELECT count(*) FROM hypgen.corpus('crowded')",
    "backtest": """
        SELECT count(*) FROM hypgen.backtest('lit', array_fill('thermoelectric'::text, '{100000}'), '{2012}',
                                             '{sd,transition}', options => '{"over": "coauthors"}')""",
    "classifier": """
        SELECT count(*) FROM generate_series(1, 10000) k,
            hypgen.predict('lit', 'thermoelectric', k, 'ysd_classifier', options => '{"memory": 1000}')""",
}


@pytest.fixture
def start(database):
    """Runs a statement until it is well under way. Gives its connection, and a future of its error."""
    database.add_papers(3000)
    database.rows("""
        CREATE MATERIALIZED VIEW lit AS SELECT * FROM hypgen.corpus('papers');
        CREATE VIEW endless AS
            SELECT generate_series(1, 10000) || '/' || id AS id, year, title, authors FROM papers;
        CREATE VIEW "verbose" AS SELECT id, year, repeat(abstract, 20000) AS abstract FROM papers;
        CREATE VIEW crowded AS SELECT id, year, repeat(authors || '; ', 50000) AS authors FROM papers""")

    def run(statement, setup=""):
        connection = database.connect(options="-c statement_timeout=20s")
        connection.execute(setup)
        outcome = pool.submit(connection.execute, statement)
        time.sleep(0.4)
        assert not outcome.done(), outcome.exception()
        return connection, outcome

    with ThreadPoolExecutor() as pool:
        yield run


def test_cancel(start):
    for name, statement in LONG_WORK.items():
        connection, outcome = start(statement)
        connection.cancel()
        assert isinstance(outcome.exception(timeout=1), psycopg.errors.QueryCanceled), name
        assert connection.execute(QUESTION).fetchone() == (3,)


@pytest.mark.parametrize("setup", ["", "SELECT FROM hypgen.corpus('papers'); CREATE TEMP TABLE t ()"])
def test_terminating_a_threaded_build_spares_other_connections(start, connection, setup):
    """A temporary table adds an exit callback, which runs before that of an earlier build."""
    builder, outcome = start(LONG_WORK["huge abstracts"], setup)
    ended = connection.execute("SELECT pg_terminate_backend(%s, 1000)", [builder.info.backend_pid]).fetchone()
    assert ended == (True,)
    assert "administrator command" in str(outcome.exception(timeout=1))
    assert connection.execute(QUESTION).fetchone() == (3,)
