"""Caches never go stale, readers never see half a corpus, and memory stays flat."""

import contextlib
import itertools
import random
import re
import subprocess
from pathlib import Path

import psycopg
import pytest

from catalog import FULL, SANITIZED, answers, questions, routines, train

# The corpus `changing` holds all papers, or two in three.
CHANGING = """
    CREATE TABLE edition AS SELECT true AS whole;
    CREATE VIEW chosen AS SELECT papers.* FROM papers, edition WHERE whole OR id::int % 3 > 0;
    CREATE MATERIALIZED VIEW changing AS SELECT * FROM hypgen.corpus('chosen');
    CREATE UNIQUE INDEX ON changing (segment)"""
FLIP = "UPDATE edition SET whole = NOT whole; "
REFRESH = FLIP + "REFRESH MATERIALIZED VIEW changing"
REFRESH_CONCURRENTLY = FLIP + "REFRESH MATERIALIZED VIEW CONCURRENTLY changing"


@pytest.fixture
def statements(stocked):
    stocked.rows(CHANGING)
    return questions(stocked, corpus="'changing'")


def test_no_stale_answer_survives_a_change(stocked, statements):
    reader = stocked.connect()
    previous = answers(reader, statements)
    for change in [
        REFRESH,
        REFRESH_CONCURRENTLY,
        "DROP MATERIALIZED VIEW changing; CREATE TABLE changing AS "
        """SELECT * FROM hypgen.corpus('papers', options => '{"since": 2000}')""",
        "TRUNCATE changing; INSERT INTO changing TABLE lit",
        "UPDATE vectors SET input = output, output = input; DELETE FROM changing;"
        + FLIP
        + "INSERT INTO changing SELECT * FROM hypgen.corpus('chosen')",
    ]:
        stocked.rows(change)
        expected = answers(stocked.connect(), statements)
        assert answers(reader, statements) == expected != previous, change
        previous = expected
    # The cached pointers now lead nowhere, and this connection has read only a part.
    partly = stocked.connect()
    partly.execute("SELECT count(*) FROM hypgen.keywords('changing')")
    stocked.rows("VACUUM FULL changing")
    assert answers(partly, statements) == previous


@pytest.mark.parametrize("refresh", [REFRESH, REFRESH_CONCURRENTLY])
def test_no_stale_answer_survives_a_rollback(stocked, statements, refresh):
    connection = stocked.connect()
    old = answers(connection, statements)
    with connection.transaction():
        with connection.transaction(force_rollback=True):
            connection.execute(refresh + "; UPDATE vectors SET input = output, output = input")
            assert answers(connection, statements) != old
        assert answers(connection, statements) == old


def test_a_snapshot_keeps_its_corpus_through_a_concurrent_refresh(stocked, statements):
    old = answers(stocked.connect(), statements)
    reader = stocked.connect()
    reader.execute("BEGIN ISOLATION LEVEL REPEATABLE READ; SELECT count(*) FROM hypgen.keywords('changing')")
    stocked.rows(REFRESH_CONCURRENTLY)
    stocked.rows("VACUUM changing")
    assert answers(reader, statements) == old


def test_a_procedure_sees_its_own_changes(stocked, statements):
    stocked.rows("""
        DO $$
        DECLARE
            scores float8[];
        BEGIN
            FOR i IN 1..4 LOOP
                scores[i] := hypgen.score('changing', 'SrTiO3', 'ferromagnetic', 'popularity');
                UPDATE edition SET whole = NOT whole;
                REFRESH MATERIALIZED VIEW changing;
                IF i = 2 THEN COMMIT; END IF;
            END LOOP;
            ASSERT scores[1] <> scores[2] AND scores[1:2] = scores[3:4], scores;
        END $$""")


def digest_query(statement):
    return f"SELECT md5(concat(array_agg(answer))) AS digest FROM ({statement}) answer"


def digests(database, statements):
    return [rows[0][0] for rows in answers(database.connect(), map(digest_query, statements)).values()]


def test_pgbench_sees_the_old_corpus_or_the_new(stocked, statements, tmp_path):
    # Each statement depends on one thing that changes: the corpus, or the vectors of one model.
    by_vectors = tuple(
        f"\"method\" => '{name}'"
        for (name,) in stocked.rows("SELECT method FROM hypgen.methods WHERE needs_vectors")
    )
    statements = questions(stocked, every_method=False, corpus="'changing'", vectors="'frozen'")
    statements += [s for s in questions(stocked) if "predict(" in s and any(map(s.__contains__, by_vectors))]
    stocked.rows("CREATE TABLE frozen AS TABLE vectors")
    old = digests(stocked, statements)
    stocked.rows(REFRESH)
    train(stocked, seed=2)
    new = digests(stocked, statements)
    assert old != new

    command = ["pgbench", "-n", "-c16", f"-T{60 if FULL else 4}", "-Mprepared"]
    for number, (statement, *allowed) in enumerate(zip(statements, old, new, strict=True)):
        script = tmp_path / f"{number}.sql"
        script.write_text(f"SELECT 1 / (digest IN {tuple(allowed)})::int FROM ({digest_query(statement)}) d;")
        command.append(f"-f{script}")
    with subprocess.Popen(
        [*command, f"{stocked.conninfo} options=-cclient_min_messages=error"],
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    ) as bench:
        stocked.wait_until("SELECT count(*) >= 16 FROM pg_stat_activity WHERE application_name = 'pgbench'")
        for seed in itertools.cycle([1, 2]):
            stocked.rows(REFRESH_CONCURRENTLY)
            stocked.rows(REFRESH)
            train(stocked, seed=seed)
            stocked.rows("VACUUM changing, vectors")
            if bench.poll() is not None:
                break
        output = bench.stdout.read()
    assert bench.returncode == 0, output
    assert int(re.search(r"actually processed: (\d+)", output)[1]) >= 16


def private_kilobytes(connection):
    status = Path(f"/proc/{connection.info.backend_pid}/status").read_text()
    return int(re.search(r"RssAnon:\s*(\d+)", status)[1])


def varied_calls(database):
    """An endless, seeded stream of statements, of which about a quarter fail."""
    draw = random.Random(1)
    known = routines(database)
    blocks = [r.call_with(None, None) for r in known if r.volatility == "i"]
    asked = [r for r in known if r.is_question and r.name not in ("mentions", "keywords")]
    methods = [f"'{name}'" for (name,) in database.rows("SELECT method FROM hypgen.methods")]
    words = [f"'{word}'" for (word,) in database.rows("SELECT term FROM hypgen.keywords('lit') LIMIT 200")]
    mistakes = [{"corpus": "'broken'"}, {"corpus": "'repeated'"}, {"property": "'*'"}, {"k": "-1"}]
    mistakes += [{"options": "'{\"min_papers\": -1}'"}, {"vectors": "'lit'"}]
    while True:
        given = {"property": draw.choice([*words, "'unheardof'"]), "before": draw.randrange(1990, 2020)}
        given |= {"method": draw.choice(methods), "methods": "'{sd}'", "k": 3}
        given |= {"corpus": draw.choices(["'lit'", "'second'", "'few'"], [10, 10, 1])[0]}
        yield draw.choice(asked).ask(**given | (draw.choice(mistakes) if draw.random() < 0.3 else {}))
        yield draw.choice(blocks)


@pytest.mark.skipif(SANITIZED, reason="a sanitizer holds on to freed memory")
def test_memory_stays_flat(stocked):
    stocked.rows("""
        DELETE FROM papers WHERE id::int % 4 > 0;
        REFRESH MATERIALIZED VIEW lit;
        CREATE TABLE second AS TABLE lit;
        CREATE TABLE broken AS SELECT * FROM lit WHERE segment = 0;
        CREATE VIEW few AS TABLE papers LIMIT 10;
        CREATE VIEW repeated AS SELECT 1 AS id, year, title FROM few""")
    connection = stocked.connect(prepare_threshold=None)
    connection.execute("SET hypgen.cache_size = '512kB'; SET client_min_messages = error")
    connection.execute("SET log_min_messages = fatal")
    calls = varied_calls(stocked)

    def kilobytes_after(count):
        for statement in itertools.islice(calls, count):
            with contextlib.suppress(psycopg.DatabaseError):
                connection.execute(statement)
        return private_kilobytes(connection)

    # The heap reaches its full size in steps, the last of which a short run may meet late.
    sizes = [kilobytes_after(5000 if FULL else 300) for _ in range(20)]
    assert min(sizes[-5:]) - max(sizes[:5]) < (1024 if FULL else 4096), sizes
