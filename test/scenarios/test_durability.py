"""Stored values give the same answers after dumps, upgrades, copies and crashes, and on a standby."""

import os
import shutil
import signal
from concurrent.futures import ThreadPoolExecutor

import psycopg
import pytest
from psycopg.conninfo import make_conninfo

from catalog import answers, questions, stock, train, training
from servers import OLDER, Database, run

# The view has the first name, so only its dependencies can put it last in a dump.
KEPT = """
    CREATE MATERIALIZED VIEW a_forecast AS
        SELECT method, p.*
        FROM hypgen.methods, hypgen.predict('lit', 'ferromagnetic', 5, method, 2012, 'vectors') p;
    CREATE TABLE copied AS TABLE lit;
    CREATE TABLE sets AS
        SELECT venue, hypgen.author_agg(author, year) AS authors
        FROM papers, unnest(hypgen.split_authors(authors)) author GROUP BY venue"""


def keep(database):
    """Stores one value of every kind, and returns the statements that read them."""
    database.rows(KEPT)
    return [
        *questions(database),
        *questions(database, every_method=False, corpus="'copied'"),
        "SELECT * FROM a_forecast ORDER BY method, rank",
        "SELECT venue, authors, hypgen.author_count(authors) FROM sets ORDER BY venue",
    ]


def answers_and_warnings(database, statements):
    connection = database.connect()
    heard = []
    connection.add_notice_handler(lambda notice: heard.append(notice.message_primary))
    return answers(connection, statements), set(heard)


@pytest.mark.parametrize("form", ["plain", "parallel"])
def test_dump_and_restore(stocked, new_database, tmp_path, form):
    statements = keep(stocked)
    restored = new_database()
    if form == "plain":
        restored.psql(run("pg_dump", stocked.conninfo))
    else:
        run("pg_dump", "-Fd", "-j4", "--no-sync", "-f", tmp_path / "dump", stocked.conninfo)
        run("pg_restore", "-j4", "--exit-on-error", "-d", restored.conninfo, tmp_path / "dump")
    assert answers_and_warnings(restored, statements) == answers_and_warnings(stocked, statements)


def test_an_owner_who_is_no_superuser_restores_a_dump(stocked, new_cluster):
    server = new_cluster().database
    server.psql(
        "CREATE ROLE keeper LOGIN; CREATE DATABASE kept OWNER keeper; \\c kept\nCREATE EXTENSION hypgen"
    )
    restored = Database(make_conninfo(server.conninfo, dbname="kept", user="keeper"))
    dump = run("pg_dump", "--no-owner", "--no-comments", stocked.conninfo)
    restored.psql(dump.replace("CREATE SCHEMA hypgen;", ""))
    provenance = "SELECT * FROM hypgen.provenance ORDER BY 1"
    assert restored.rows(provenance) == stocked.rows(provenance) != []


def test_logical_replication_of_all_tables(new_cluster):
    publisher, subscriber = stock(new_cluster(wal_level="logical").database), stock(new_cluster().database)
    jobs = "SELECT * FROM hypgen.job ORDER BY id"
    own_jobs = subscriber.rows(jobs)
    publisher.rows("CREATE PUBLICATION everything FOR ALL TABLES")
    subscriber.rows("TRUNCATE papers, vectors, hypgen.provenance")
    subscriber.rows(f"CREATE SUBSCRIPTION s CONNECTION $${publisher.conninfo}$$ PUBLICATION everything")
    subscriber.wait_until("SELECT bool_and(srsubstate = 'r') FROM pg_subscription_rel")
    publisher.rows("UPDATE hypgen.job SET error = 'theirs'; DELETE FROM hypgen.job WHERE id = 1")
    publisher.rows("DELETE FROM hypgen.provenance WHERE binary_links")
    train(publisher, seed=2)
    publisher.rows("DELETE FROM papers")
    subscriber.wait_until("SELECT count(*) = 0 FROM papers")
    assert subscriber.rows(jobs) == own_jobs
    for table in ["vectors", "hypgen.provenance"]:
        rows = f"SELECT t::text FROM {table} t ORDER BY 1"
        assert subscriber.rows(rows) == publisher.rows(rows)
    subscriber.rows("SET session_replication_role = replica; " + training(subscriber)[0])
    assert len(subscriber.rows(jobs)) == len(own_jobs) + 1


@pytest.mark.parametrize("form", ["text", "csv", "binary"])
def test_copy(stocked, form):
    statements = keep(stocked)
    expected = answers_and_warnings(stocked, statements)
    cursor = stocked.connect().cursor()
    for table in ["copied", "sets", "vectors"]:
        with cursor.copy(f"COPY {table} TO STDOUT (FORMAT {form})") as copy:
            data = b"".join(bytes(block) for block in copy)
        cursor.execute(f"TRUNCATE {table}")
        with cursor.copy(f"COPY {table} FROM STDIN (FORMAT {form})") as copy:
            copy.write(data)
    assert answers_and_warnings(stocked, statements) == expected


def test_pg_upgrade(new_cluster):
    """Across major versions under scripts/test-on 17 and 18, and otherwise within this one."""
    old, new = new_cluster(older=True), new_cluster()
    versions = [cluster.database.value("SHOW server_version_num") for cluster in (old, new)]
    assert (versions[0] < versions[1]) == bool(OLDER)
    statements = keep(stock(old.database))
    expected = answers_and_warnings(old.database, statements)
    old.pg_ctl("stop")
    new.pg_ctl("stop")
    [programs] = (old.folder / "root").rglob("pg_ctl")
    [new_programs] = (new.folder / "root").rglob("pg_ctl")
    folders = ["-b", programs.parent, "-B", new_programs.parent, "-d", old.data, "-D", new.data]
    new.script("tool", "pg_upgrade", *folders, "-Upostgres", "-N")
    new.pg_ctl("start")
    assert answers_and_warnings(new.database, statements) == expected
    new.database.rows("REFRESH MATERIALIZED VIEW lit; REFRESH MATERIALIZED VIEW a_forecast")
    train(new.database)
    assert answers_and_warnings(new.database, statements) == expected


def test_crashes_during_refresh_and_training(new_cluster):
    cluster = new_cluster()
    database = stock(cluster.database)
    statements = keep(database)
    expected = answers_and_warnings(database, statements)
    # Each of these stops for good once it has written, and before it commits.
    database.rows("""
        CREATE FUNCTION stall() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN PERFORM pg_sleep(1000); END';
        CREATE TRIGGER stall AFTER INSERT ON vectors FOR EACH ROW EXECUTE FUNCTION stall()""")
    refresh = "DELETE FROM papers WHERE year < 2000; REFRESH MATERIALIZED VIEW {} lit; SELECT pg_sleep(1000)"
    stalled = "FROM pg_stat_activity WHERE wait_event = 'PgSleep'"

    def stop_immediately():
        cluster.pg_ctl("restart", "-m", "immediate")

    def kill_the_writer():
        os.kill(database.value(f"SELECT pid {stalled}"), signal.SIGKILL)

    changes = [refresh.format(""), refresh.format("CONCURRENTLY"), *training(database, seed=2)[:1]]
    for change in changes:
        for crash in [stop_immediately, kill_the_writer]:
            with ThreadPoolExecutor() as pool:
                writer = pool.submit(database.rows, change)
                database.wait_until(f"SELECT EXISTS (SELECT {stalled})")
                bystander = database.connect()
                crash()
                assert isinstance(writer.exception(), psycopg.Error)
            with pytest.raises(psycopg.OperationalError):
                bystander.execute("SELECT pg_sleep(100)")
            database.wait_until("SELECT true")
            assert answers_and_warnings(database, statements) == expected, (change, crash)


def test_a_standby_answers_everything_and_sees_each_refresh(new_cluster):
    primary = stock(new_cluster().database)
    standby = new_cluster()
    standby.pg_ctl("stop")
    settings = (standby.data / "postgresql.conf").read_text()
    shutil.rmtree(standby.data)
    standby.script("tool", "pg_basebackup", "-D", standby.data, "-d", primary.conninfo, "-R", "-N", "-cfast")
    (standby.data / "postgresql.conf").write_text(settings)
    standby.pg_ctl("start")
    reader = standby.database.connect()
    statements = questions(primary) + questions(primary, every_method=False, corpus="'papers'")
    previous = None
    for seed, how in enumerate(["", "CONCURRENTLY", ""]):
        primary.rows(f"DELETE FROM papers WHERE id::int % 9 = {seed}; REFRESH MATERIALIZED VIEW {how} lit")
        train(primary, seed=seed)
        written = primary.value("SELECT pg_current_wal_lsn()")
        standby.database.wait_until(f"SELECT pg_last_wal_replay_lsn() >= '{written}'")
        expected = answers(primary.connect(), statements)
        assert answers(reader, statements) == expected != previous
        previous = expected
    for statement in training(primary):
        with pytest.raises(psycopg.errors.ReadOnlySqlTransaction):
            reader.execute(statement)
