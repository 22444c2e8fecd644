"""Large input works, input past a limit is refused, and no work goes long without looking for a cancel."""

import os
import resource
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import psycopg
import pytest
from psycopg import errors

from catalog import FULL, SANITIZED, answers, questions, routines, stock, training

# Units that make the parsers look ahead or back.
AWKWARD = [
    "a",
    "A",
    "1",
    "(",
    "Bi2",
    "Fe ",
    "{",
    "$_",
    "\\a",
    "<a ",
    "<math>",
    "&",
    "-",
    "A. ",
    ", ",
    "é",
    "de ",
]
HUGE_PAPERS = """
    INSERT INTO papers (id, year, title, abstract, authors)
    SELECT 'huge' || paper, 2011, 'Ferromagnetic ' || CASE paper WHEN 1 THEN 'Lu2V2O7' ELSE 'films' END,
           (SELECT left(string_agg(abstract, ' '), 1000000) FROM papers, generate_series(1, 2)),
           (SELECT string_agg('A. Mc' || translate(md5(i::text), '0123456789', 'ghijklmnop'), '; ')
            FROM generate_series(paper * 1000, paper * 1000 + 4999) i)
    FROM generate_series(1, 3) paper;
    REFRESH MATERIALIZED VIEW lit"""


@pytest.fixture
def capped(stocked):
    return stocked.connect(options="-c hypgen.max_memory=512MB -c statement_timeout=60s")


def cpu_seconds(connection):
    """Of the backend's main thread. Unlike the clock, it does not depend on what else the machine does."""
    pid = connection.info.backend_pid
    user, system = Path(f"/proc/{pid}/task/{pid}/stat").read_text().rpartition(")")[2].split()[11:13]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


def test_papers_with_5000_authors_and_1_mb_of_text(stocked, capped):
    capped.execute(HUGE_PAPERS)
    [(authors,)] = capped.execute("SELECT value::int FROM hypgen.corpus_info('lit') WHERE item = 'authors'")
    assert authors > 7000
    for statement in training(stocked):
        capped.execute(statement)
    counts = answers(capped, [f"SELECT count(*) FROM ({statement}) q" for statement in questions(stocked)])
    assert max(counts.values()) > [(5000,)]


def text_calls(database):
    """Of each function of one text, t. That is no date, so parse_year is told what to give instead."""
    names = [
        routine.name for routine in routines(database) if (routine.kind, routine.types) == ("f", ["text"])
    ]
    return [f"hypgen.{name}(t{', 0' * (name == 'parse_year')})" for name in names]


def test_no_text_takes_quadratic_time(stocked, capped):
    """A megabyte of any of these would then take hours, and meet the timeout."""
    calls = text_calls(stocked)
    for unit in AWKWARD:
        capped.execute(f"""
            CREATE OR REPLACE VIEW awkward AS
            SELECT 1 AS id, 2000 AS year, t, t AS title
            FROM repeat('{unit}', {1000000 // len(unit)}) t""")
        capped.execute(f"SELECT num_nulls({', '.join(calls)}) FROM awkward")
        assert capped.execute("SELECT value FROM hypgen.corpus_info('awkward') LIMIT 1").fetchone() == ("1",)


@pytest.mark.parametrize(
    ("statement", "error", "message"),
    [
        (
            "CREATE VIEW v AS SELECT 'big' AS id, 2000 AS year, repeat('a ', 34000000) AS title;"
            "SELECT * FROM hypgen.corpus('v')",
            errors.ProgramLimitExceeded,
            'paper "big"',
        ),
        (
            "CREATE VIEW v AS SELECT generate_series(1, 1000000000) AS id, 2000 AS year, 'Bi2Te3' AS title;"
            "SET LOCAL hypgen.max_memory = '32MB'; SELECT * FROM hypgen.corpus('v')",
            errors.OutOfMemory,
            "32 MB",
        ),
        (
            "SET LOCAL hypgen.max_memory = '8MB';"
            "SELECT hypgen.author_agg(i) FROM (SELECT generate_series(1, 1000000000) i) s",
            errors.OutOfMemory,
            "8 MB",
        ),
        (
            "CREATE VIEW v AS TABLE papers;"
            "CREATE OR REPLACE VIEW v AS SELECT papers.* FROM hypgen.entities('v'), papers;"
            "SELECT * FROM hypgen.corpus('v')",
            errors.StatementTooComplex,
            "nested too deeply|stack depth",
        ),
        ("SELECT * FROM hypgen.predict('lit', repeat('a', 10001))", errors.ProgramLimitExceeded, "10000"),
    ],
    ids=["paper", "corpus", "aggregate", "recursion", "property"],
)
def test_refusal_past_a_limit(capped, statement, error, message):
    with pytest.raises(error, match=message):
        capped.execute(statement)
    assert capped.execute("SELECT count(*) FROM hypgen.predict('papers', 'ferromagnetic', 3)").fetchone() == (
        3,
    )
    assert len(os.listdir(f"/proc/{capped.info.backend_pid}/task")) == 1 or SANITIZED


@pytest.mark.parametrize(
    "call",
    [
        "auroc(i, true)",
        "auroc_se(i, true)",
        "average_precision(i, true)",
        "precision_at(0, true, 1)",
        "author_agg(i::text, 2000)",
        "author_union_agg((SELECT hypgen.author_agg(j) FROM generate_series(i, i + 1) j))",
        "centroid(array_fill(1, '{2000}'))",
    ],
)
def test_the_states_of_aggregates_count_against_the_limit(connection, call):
    """In one state or in many. The division fails a query that gets to its last row."""
    connection.execute("SET hypgen.max_memory = '1MB'; SET work_mem = '1GB'; SET enable_sort = off")
    rows = "FROM (SELECT generate_series(1, 200000) i) s WHERE 1 / (200000 - i) >= 0"
    for groups in ["GROUP BY i"] + ([] if "centroid" in call else [""]):
        with pytest.raises(errors.OutOfMemory, match="1 MB"):
            connection.execute(f"SELECT hypgen.{call} {rows} {groups}")
    # What has failed, and each group that is done, counts no longer.
    connection.execute("SET enable_sort = on; SET enable_hashagg = off")
    groups = f"SELECT hypgen.{call} FROM generate_series(1, 100000) i GROUP BY i % 100"
    assert len(connection.execute(groups).fetchall()) == 100


@pytest.mark.skipif(SANITIZED, reason="the sanitizers need unlimited address space")
@pytest.mark.parametrize("build", ["pthread", "openmp", "serial"])
def test_a_lack_of_address_space_is_an_error(new_cluster, monkeypatch, build):
    """As under vm.overcommit_memory = 2. OpenBLAS would try for ever to map its buffers."""
    [folder] = Path("/usr/lib").glob(f"*/openblas-{build}")
    monkeypatch.setenv("LD_LIBRARY_PATH", str(folder))
    database = new_cluster().database
    database.rows("CREATE EXTENSION hypgen")
    database.add_papers(1000)
    train = "BEGIN; CALL hypgen.train_mf('papers', 'v', iterations => 3, min_keyword_papers => 2); COMMIT"
    outcomes = []
    for megabytes in range(100, 700, 50):
        connection = database.connect()
        pid = connection.info.backend_pid
        pages = int(Path(f"/proc/{pid}/statm").read_text().split()[0])
        limit = pages * resource.getpagesize() + (megabytes << 20)
        connection.execute(f"COPY (SELECT LIMIT 0) TO PROGRAM 'prlimit --pid {pid} --as={limit}: --cpu=30'")
        try:
            outcomes.append(connection.execute(train).statusmessage)
        except errors.OutOfMemory as error:
            outcomes.append(str(error))
            connection.execute("ROLLBACK")
            connection.execute(f"COPY (SELECT LIMIT 0) TO PROGRAM 'prlimit --pid {pid} --as=unlimited:'")
            connection.execute(train)
        assert str(folder) in Path(f"/proc/{pid}/maps").read_text()
    assert "OpenBLAS" in outcomes[0]
    assert outcomes[-1] == "BEGIN"


def test_statement_timeout_stops_each_function(stocked):
    connection = stocked.connect(options="-c statement_timeout=50ms")
    stocked.rows(
        "CREATE VIEW endless AS SELECT generate_series(1, 1000000000) AS id, 2000 AS year, 'Bi2Te3' AS title"
    )
    for statement in questions(stocked, every_method=False, corpus="'endless'"):
        before = cpu_seconds(connection)
        with pytest.raises(errors.QueryCanceled):
            connection.execute(statement)
        assert cpu_seconds(connection) - before < 1, statement


def longest_deaf_spell(cluster, connection, statement, seconds):
    """
    The most CPU time between two looks for an interrupt. A backend answers pg_log_backend_memory_contexts
    exactly where it would answer a cancel, and then goes on, so one run probes that many seconds of work.
    """
    longest = 0
    with ThreadPoolExecutor() as pool, psycopg.connect(cluster.database.conninfo, autocommit=True) as prober:
        work = pool.submit(connection.execute, statement)
        enough = cpu_seconds(connection) + seconds
        while not work.done() and cpu_seconds(connection) < enough:
            logged, asked = cluster.log.stat().st_size, cpu_seconds(connection)
            prober.execute("SELECT pg_log_backend_memory_contexts(%s)", [connection.info.backend_pid])
            while cluster.log.stat().st_size == logged and not work.done():
                time.sleep(0.005)
            longest = max(longest, cpu_seconds(connection) - asked)
            time.sleep(0.02)
        if not work.done():
            connection.cancel()
        assert isinstance(work.exception(), errors.QueryCanceled | None)
    return longest


@pytest.mark.skipif(SANITIZED, reason="a sanitizer makes everything slower")
def test_every_long_loop_looks_for_a_cancel(new_cluster):
    papers = int(os.environ.get("HYPGEN_PAPERS", 100000 if FULL else 3000))
    cluster = new_cluster(log_min_messages="log", log_checkpoints="off", autovacuum="off", jit="off")
    database = stock(cluster.database)
    database.rows(
        "CREATE TABLE small AS TABLE lit; DROP TABLE papers CASCADE; ALTER TABLE small RENAME TO lit"
    )
    database.add_papers(papers)
    database.rows("CREATE TABLE whole AS SELECT left(string_agg(abstract, ' '), 50000000) AS t FROM papers")
    rows = f"FROM (SELECT generate_series(1, {papers * 10}) i) s"
    needed = [
        "DROP TABLE lit; CREATE MATERIALIZED VIEW lit AS SELECT * FROM hypgen.corpus('papers')",
        # Within a transaction, the caller trains.
        *(f"BEGIN; {statement}; COMMIT" for statement in training(database, threads=2)),
    ]
    statements = [
        *needed,
        *(f"SELECT count(*) FROM ({statement}) q" for statement in questions(database, every_pair=FULL)),
        *(f"SELECT {call} IS NULL FROM whole" for call in text_calls(database)),
        f"SELECT hypgen.jaccard(a, a) FROM (SELECT hypgen.author_agg(i, 2000 + i % 9) a {rows}) s",
        f"SELECT hypgen.auroc_se(random(), i % 2 = 0), hypgen.average_precision(random(), i % 2 = 0) {rows}",
    ]
    connection = database.connect()
    spells = {
        statement: longest_deaf_spell(cluster, connection, statement, 600 if statement in needed else 1.2)
        for statement in statements
    }
    print(
        *(f"{spells[statement]:.2f} s {statement}" for statement in sorted(spells, key=spells.get)), sep="\n"
    )
    assert {statement: spell for statement, spell in spells.items() if spell >= 1} == {}
