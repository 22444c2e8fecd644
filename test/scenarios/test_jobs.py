"""Training jobs: where they run, how they end, and what they may touch."""

import contextlib
import os
import select
import shutil
import subprocess
import tempfile
import time
import uuid
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from signal import SIGKILL, pidfd_send_signal

import pytest
from psycopg import errors

QUICK = "CALL hypgen.train_word2vec('lit', 'v', dimensions => 8, epochs => 1{})"
ENDLESS = "CALL hypgen.train_word2vec('lit', 'v', dimensions => 8, epochs => 1000000{})"
NO_WAIT = ", wait => false"
VECTORS = "SELECT md5(string_agg(v::text, '' ORDER BY is_entity, term)) FROM v"
LATEST = "SELECT {} FROM hypgen.jobs ORDER BY id DESC LIMIT 1"
WORKERS = "SELECT count(*) FROM pg_stat_activity WHERE backend_type = 'hypgen job'"
# Records who wrote the vectors.
WITNESS = """
    CREATE TABLE v (model text, before int, is_entity bool, term text, input real[], output real[],
                    pid int DEFAULT pg_backend_pid(), writer name DEFAULT current_user)"""


def prepare(database):
    database.rows("CREATE EXTENSION IF NOT EXISTS hypgen")
    database.add_papers(300)
    database.rows("CREATE MATERIALIZED VIEW lit AS SELECT * FROM hypgen.corpus('papers')")
    return database


@pytest.fixture
def db(database):
    return prepare(database)


@pytest.fixture
def session(db):
    """A test that would hang fails instead."""
    return db.connect(options="-c statement_timeout=60s", application_name="direct")


@pytest.fixture
def new_role(db):
    """Makes roles that cannot log in, may read the corpus and may create tables."""
    made = []

    def make():
        made.append(f"role_{uuid.uuid4().hex}")
        db.rows(f"CREATE ROLE {made[-1]}; GRANT SELECT ON lit TO {made[-1]}")
        db.rows(f"GRANT CREATE ON SCHEMA public TO {made[-1]}")
        return made[-1]

    yield make
    db.rows(f"DROP OWNED BY {', '.join(made)} CASCADE; DROP ROLE {', '.join(made)}")


def value(connection, query):
    return connection.execute(query).fetchone()[0]


def eventually(database, query, expected=True):
    deadline = time.monotonic() + 60
    while (found := database.rows(query)) != [(expected,)]:
        assert time.monotonic() < deadline, f"{query} gives {found}"
        time.sleep(0.02)


def await_training(database):
    eventually(database, LATEST.format("state = 'running' AND progress > 0"))


def ran_in(connection):
    return value(connection, "SELECT bool_and(pid = pg_backend_pid()) FROM v")


def test_a_worker_trains_and_its_warnings_reach_the_caller(db, session):
    db.rows(WITNESS + "; INSERT INTO papers (id) VALUES ('undated')")
    heard = []
    session.add_notice_handler(lambda notice: heard.append(notice.severity_nonlocalized))
    session.execute(QUICK.format("").replace("'lit'", "'papers'"))
    assert ran_in(session) is False
    assert heard.count("WARNING") == 1
    assert db.rows(LATEST.format("state, progress, target, parameters -> 'dimensions'")) == [
        ("done", 1, "public.v", 8)
    ]
    assert db.value(WORKERS) == 0


def test_the_workers_error_is_the_callers(db, session):
    with pytest.raises(errors.InvalidParameterValue, match="no paper") as caught:
        session.execute(QUICK.format(", before => 1900"))
    assert db.rows(LATEST.format("state, error")) == [("failed", caught.value.diag.message_primary)]
    with pytest.raises(errors.InvalidParameterValue, match="no paper"):
        session.execute("SELECT hypgen.wait()")


@pytest.mark.parametrize(
    "script",
    [
        "BEGIN; REFRESH MATERIALIZED VIEW lit; {}; COMMIT",
        "DO $$BEGIN REFRESH MATERIALIZED VIEW lit; {}; END$$",
        "DO $$BEGIN {}; EXCEPTION WHEN division_by_zero THEN END$$",
        "BEGIN ISOLATION LEVEL SERIALIZABLE; {}; COMMIT",
    ],
)
def test_the_caller_trains_where_a_worker_would_hang(db, session, script):
    db.rows(WITNESS)
    session.execute(script.format(QUICK.format("")))
    assert ran_in(session) is True
    assert db.value(LATEST.format("state")) == "done"


@pytest.mark.parametrize("scope", ["LOCAL", "SESSION"])
def test_a_call_in_a_do_block_keeps_the_role(db, session, new_role, scope):
    role = new_role()
    db.rows(f"{WITNESS}; GRANT ALL ON v TO {role}")
    session.execute(
        f"DO $$BEGIN SET {scope} ROLE {role}; {QUICK.format('')}; ASSERT current_user = '{role}'; END$$"
    )
    assert db.rows("SELECT DISTINCT writer FROM v") == [(role,)]
    assert ran_in(session) is (scope == "LOCAL")


def test_temporary_tables(db, session):
    db.rows(WITNESS)
    session.execute("CREATE TEMP TABLE mine AS TABLE papers")
    session.execute(QUICK.format("").replace("'lit'", "'mine'"))
    assert ran_in(session) is True
    session.execute(QUICK.format("").replace("'v'", "'pg_temp.w'"))
    assert value(session, "SELECT count(*) FROM w") == value(session, "SELECT count(*) FROM v")
    with pytest.raises(errors.FeatureNotSupported):
        session.execute(QUICK.format(NO_WAIT).replace("'lit'", "'mine'"))


def test_a_background_job_starts_at_commit_or_never(db, session):
    with session.transaction(force_rollback=True):
        session.execute(QUICK.format(NO_WAIT))
        assert value(session, LATEST.format("state")) == "queued"
        with pytest.raises(errors.ActiveSqlTransaction):
            session.execute("SELECT hypgen.wait()")
    with session.transaction():
        with session.transaction(force_rollback=True):
            session.execute(QUICK.format(NO_WAIT))
        session.execute(QUICK.format(NO_WAIT))
        assert value(session, "SELECT hypgen.cancel()") is True
    eventually(db, WORKERS, 0)
    assert db.rows("SELECT state, to_regclass('v') FROM hypgen.jobs") == [("cancelled", None)]

    with session.transaction():
        session.execute("DELETE FROM papers WHERE year > 2010; REFRESH MATERIALIZED VIEW lit")
        session.execute(QUICK.format(NO_WAIT))
    assert value(session, "SELECT hypgen.wait()") == "done"
    assert db.rows("SELECT DISTINCT before FROM v") == [(2011,)]


def test_lock_timeout_limits_the_job_but_not_its_wait_for_the_commit(db, session):
    session.execute("SET lock_timeout = '20ms'")
    with session.transaction():
        session.execute(QUICK.format(NO_WAIT))
        time.sleep(0.3)
    eventually(db, WORKERS, 0)
    assert db.value(LATEST.format("state")) == "done"
    db.connect().execute("BEGIN; LOCK v")
    with pytest.raises(errors.LockNotAvailable):
        session.execute(QUICK.format(""))


def test_a_running_job_shows_progress_and_holds_nothing(db, session):
    session.execute(ENDLESS.format(NO_WAIT))
    await_training(db)
    eventually(db, LATEST.format("speed > 0 AND time_left > '1 min' AND progress < 1"))
    pid = db.value(LATEST.format("pid"))
    assert db.value("SELECT backend_xmin IS NULL FROM pg_stat_activity WHERE pid = %s", [pid])
    session.execute("REFRESH MATERIALIZED VIEW lit")
    assert value(session, "SELECT hypgen.cancel()") is True
    assert value(session, "SELECT hypgen.cancel()") is False
    assert value(session, "SELECT hypgen.wait()") == "cancelled"


@pytest.mark.parametrize("method", ["word2vec('lit', 'v', epochs", "mf('lit', 'v', iterations"])
@pytest.mark.parametrize(
    ("signal", "whom", "in_caller", "state"),
    [
        ("cancel", "caller", False, "cancelled"),
        ("terminate", "caller", False, "cancelled"),
        ("cancel", "worker", False, "cancelled"),
        ("terminate", "worker", False, "lost"),
        ("cancel", "caller", True, "done"),
        ("terminate", "caller", True, "done"),
    ],
)
def test_stopping_leaves_the_old_vectors(db, session, method, signal, whom, in_caller, state):
    session.execute(QUICK.format(""))
    old, bystander, caller = db.value(VECTORS), db.connect(), session.info.backend_pid
    extra = ", min_keyword_papers => 0" if method.startswith("mf") else ""
    with ThreadPoolExecutor() as pool:
        call = pool.submit(
            session.execute, "BEGIN; " * in_caller + f"CALL hypgen.train_{method} => 100000000{extra})"
        )
        if in_caller:
            time.sleep(0.3)
        else:
            await_training(db)
        db.rows(
            f"SELECT pg_{signal}_backend(%s)",
            [caller if whom == "caller" else db.value(LATEST.format("pid"))],
        )
        with pytest.raises(errors.OperationalError, match=f"{signal[:-1]}.* due to"):
            call.result()
    eventually(db, WORKERS, 0)
    assert db.value(LATEST.format("state")) == state
    # A crash would have ended this connection.
    assert value(bystander, VECTORS) == old


def test_an_error_while_writing_leaves_the_old_vectors(db, session):
    session.execute(QUICK.format(""))
    old = db.value(VECTORS)
    db.rows("""
        CREATE FUNCTION fill_disk() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RAISE disk_full; END';
        CREATE TRIGGER no_room BEFORE INSERT ON v FOR EACH ROW WHEN (new.is_entity)
        EXECUTE FUNCTION fill_disk()""")
    with pytest.raises(errors.DiskFull):
        session.execute(QUICK.format(", seed => 2"))
    assert (db.value(VECTORS), db.value(LATEST.format("state"))) == (old, "failed")


@pytest.fixture
def small_disk():
    with tempfile.TemporaryDirectory(dir="/tmp") as folder:
        if subprocess.run(["mount", "-t", "tmpfs", "-o", "size=2m", "hypgen", folder]).returncode != 0:
            pytest.skip("only root can mount a small disk")
        yield Path(folder)
        subprocess.run(["umount", "--lazy", folder], check=True)


def test_a_full_disk_leaves_the_old_vectors(small_disk, new_cluster):
    cluster = new_cluster()
    db = prepare(cluster.database)
    os.chown(small_disk, cluster.data.stat().st_uid, -1)
    db.rows(f"CREATE TABLESPACE small LOCATION '{small_disk}'")
    session = db.connect(options="-c default_tablespace=small")
    session.execute(QUICK.format(""))
    old = db.value(VECTORS)
    with pytest.raises(errors.DiskFull):
        session.execute(QUICK.format("").replace("=> 8", "=> 500"))
    assert value(session, VECTORS) == old
    assert (db.value(LATEST.format("state")), db.value(WORKERS)) == ("failed", 0)


def test_waiting_for_a_job_that_waits_for_us_is_a_deadlock(db, session):
    db.rows(WITNESS)
    starter = db.connect()
    session.execute("BEGIN; SET LOCAL deadlock_timeout = '50ms'; LOCK v")
    starter.execute(QUICK.format(NO_WAIT))
    with pytest.raises(errors.DeadlockDetected):
        session.execute("SELECT hypgen.wait(max(id)) FROM hypgen.jobs")
    session.execute("ROLLBACK")


def test_jobs_on_one_target_never_mix(db, session):
    with session.transaction():
        for dimensions, min_count in [(4, 1), (5, 20), (6, 5)]:
            session.execute(
                "CALL hypgen.train_word2vec('lit', 'v', epochs => 1, wait => false,"
                f" dimensions => {dimensions}, min_count => {min_count})"
            )
    assert session.execute("SELECT hypgen.wait(id) FROM hypgen.jobs").fetchall() == [("done",)] * 3
    assert db.value("SELECT count(DISTINCT cardinality(input)) FROM v") == 1

    session.execute("BEGIN ISOLATION LEVEL REPEATABLE READ; SELECT FROM v")
    db.rows(QUICK.format(""))
    with pytest.raises(errors.SerializationFailure):
        session.execute(QUICK.format(""))
    session.execute("ROLLBACK")


def test_settings_cap_jobs_and_memory(db, session):
    db.rows(WITNESS)
    session.execute("SET hypgen.max_jobs = 1")
    session.execute(ENDLESS.format(NO_WAIT))
    with pytest.raises(errors.ConfigurationLimitExceeded):
        session.execute(QUICK.format(NO_WAIT))
    session.execute(QUICK.format(""))
    assert ran_in(session) is True
    session.execute("SELECT hypgen.cancel(id) FROM hypgen.jobs")

    session.execute("SET hypgen.max_memory = '8MB'")
    with pytest.raises(errors.OutOfMemory, match=r"needs about \d+ MB .* 8 MB"):
        session.execute("CALL hypgen.train_word2vec('lit', 'v', dimensions => 2000, min_count => 1)")


def test_openblas_starts_no_thread_in_a_backend(session):
    session.execute("BEGIN; CALL hypgen.train_mf('lit', 'v', min_keyword_papers => 2); COMMIT")
    process = Path(f"/proc/{session.info.backend_pid}")
    assert "Threads:\t1\n" in (process / "status").read_text()


def test_a_job_has_the_callers_role_and_no_more(db, session, new_role):
    role = new_role()
    db.rows(WITNESS.replace("TABLE v", "TABLE theirs"))
    session.execute(f"SET ROLE {role}")
    session.execute(QUICK.format(""))
    assert db.value("SELECT relowner::regrole::text FROM pg_class WHERE oid = 'v'::regclass") == role
    for old, new in [("'lit'", "'papers'"), ("'v'", "'theirs'"), ("'v'", "'hypgen.v'")]:
        with pytest.raises(errors.InsufficientPrivilege):
            session.execute(QUICK.format("").replace(old, new))

    # The worker has logged in as a superuser.
    session.execute("""
        CREATE FUNCTION leave_role() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RESET ROLE; RETURN NULL; END';
        CREATE TRIGGER at_once AFTER DELETE ON v EXECUTE FUNCTION leave_role()""")
    with pytest.raises(errors.InsufficientPrivilege):
        session.execute(QUICK.format(""))
    session.execute("""
        DROP TRIGGER at_once ON v;
        CREATE CONSTRAINT TRIGGER at_commit AFTER INSERT ON v INITIALLY DEFERRED
        FOR EACH ROW EXECUTE FUNCTION leave_role()""")
    with pytest.raises(errors.InsufficientPrivilege):
        session.execute(QUICK.format(""))


def test_a_worker_that_cannot_connect_is_not_taken_for_a_lack_of_workers(db, session):
    db.rows(WITNESS)
    session.execute("BEGIN; CREATE ROLE uncommitted SUPERUSER; SET ROLE uncommitted")
    with pytest.raises(errors.ObjectNotInPrerequisiteState, match="could not connect"):
        session.execute(QUICK.format(NO_WAIT))
    session.execute("ROLLBACK")


def test_row_security_sees_the_callers_settings(db, session, new_role):
    role = new_role()
    db.rows(f"""
        ALTER TABLE papers ENABLE ROW LEVEL SECURITY;
        CREATE POLICY early ON papers USING (year < current_setting('app.until')::int);
        GRANT SELECT ON papers TO {role}""")
    session.execute(f"SET SESSION AUTHORIZATION {role}; SET app.until = 2009")
    session.execute(QUICK.format("").replace("'lit'", "'papers'"))
    assert db.rows("SELECT DISTINCT before FROM v") == [(2009,)]


def test_jobs_are_private(db, session, new_role):
    other = db.connect()
    session.execute(f"SET ROLE {new_role()}")
    other.execute(f"SET ROLE {new_role()}")
    session.execute(ENDLESS.format(NO_WAIT))
    job = value(session, LATEST.format("id"))
    assert other.execute("SELECT FROM hypgen.jobs").fetchall() == []
    assert other.execute(f"SELECT FROM hypgen.job_status({job})").fetchall() == []
    for function in ["cancel", "wait"]:
        with pytest.raises(errors.UndefinedObject):
            other.execute(f"SELECT hypgen.{function}({job})")
    with pytest.raises(errors.InsufficientPrivilege):
        other.execute("TABLE hypgen.job")
    assert value(session, "SELECT hypgen.cancel()") is True


@pytest.fixture
def new_pooled_client(db, session):
    """Connects through PgBouncer in transaction mode, where all clients share one backend."""
    info = session.info
    with tempfile.TemporaryDirectory(dir="/tmp") as folder:
        settings = Path(folder) / "pgbouncer.ini"
        settings.write_text(
            f"[databases]\npooled = host={info.host} port={info.port} dbname={info.dbname} user={info.user}\n"
            f"[pgbouncer]\nunix_socket_dir = {folder}\nlisten_port = 6432\nauth_type = any\n"
            "pool_mode = transaction\ndefault_pool_size = 1\n"
        )
        # It refuses to run as root.
        user = "nobody" if os.geteuid() == 0 else None
        shutil.chown(folder, user or os.geteuid())
        with subprocess.Popen(["/usr/sbin/pgbouncer", "-q", settings], user=user) as pooler:
            while pooler.poll() is None and not (Path(folder) / ".s.PGSQL.6432").exists():
                time.sleep(0.02)
            yield lambda **more: db.connect(
                host=folder, port=6432, dbname="pooled", prepare_threshold=None, **more
            )
            pooler.terminate()


@pytest.mark.parametrize("name", ["", "app", "x" * 63])
def test_behind_a_pooler_each_client_has_its_own_latest_job(db, new_pooled_client, name):
    first, second = (new_pooled_client(application_name=name) for _ in range(2))
    # PgBouncer leaves a client that has no name with that of the one before.
    idle = new_pooled_client(application_name=name or "idle")
    first.execute(QUICK.format(NO_WAIT))
    second.execute(ENDLESS.format(NO_WAIT))
    assert len({value(client, "SELECT pg_backend_pid()") for client in [first, second, idle]}) == 1
    assert [value(client, "SELECT hypgen.latest_job()") for client in [first, second, idle]] == [1, 2, None]
    with pytest.raises(errors.ObjectNotInPrerequisiteState, match="no job"):
        idle.execute("SELECT hypgen.cancel()")
    assert value(first, "SELECT hypgen.wait()") == "done"
    assert value(first, "SELECT hypgen.cancel()") is False
    assert value(second, "SELECT hypgen.cancel(hypgen.latest_job())") is True
    assert db.rows("SELECT id, state FROM hypgen.jobs ORDER BY id") == [(1, "done"), (2, "cancelled")]
    first.execute(QUICK.format(""))
    assert value(first, "SELECT hypgen.latest_job()") is None
    assert "hypgen" not in value(first, "SHOW application_name")


@pytest.mark.parametrize("name", ["", "app"])
@pytest.mark.parametrize("default_name", ["", "pool"])
def test_a_nameless_client_cannot_cancel_its_predecessors_job(db, new_pooled_client, name, default_name):
    db.rows(f"ALTER DATABASE {db.value('SELECT current_database()')} SET application_name = '{default_name}'")
    owner, nameless = new_pooled_client(application_name=name), new_pooled_client()
    with owner.transaction():
        owner.execute(ENDLESS.format(NO_WAIT))
        assert value(owner, "SELECT hypgen.cancel()") is True
    owner.execute(ENDLESS.format(NO_WAIT))
    with pytest.raises(errors.ObjectNotInPrerequisiteState):
        nameless.execute("SELECT hypgen.cancel()")
    assert value(owner, f"SELECT hypgen.cancel({'' if default_name else 2})") is True


def test_the_target_follows_the_callers_search_path_and_encoding(db):
    db.rows('CREATE SCHEMA "Odd one"')
    session = db.connect(client_encoding="LATIN1")
    session.execute('SET search_path = "Odd one", public')
    session.execute(QUICK.format("").replace("'v'", """'"é; v"'"""))
    assert db.value('SELECT count(*) > 0 FROM "Odd one"."é; v"')
    with pytest.raises(errors.InvalidParameterValue, match="mentions zzé"):
        session.execute("CALL hypgen.train_deepwalk('lit', 'v', property => 'zzé')")


def test_restarts_slots_and_standbys(new_cluster):
    cluster = new_cluster()
    db = prepare(cluster.database)
    db.rows(WITNESS)
    db.rows(QUICK.format(""))
    old = db.value(VECTORS)
    for mode in ["fast", "immediate"]:
        db.rows(ENDLESS.format(NO_WAIT))
        await_training(db)
        cluster.pg_ctl("-m", mode, "restart")
        assert (db.value(LATEST.format("state")), db.value(VECTORS), db.value(WORKERS)) == ("lost", old, 0)
    with pytest.raises(errors.ObjectNotInPrerequisiteState, match="lost"):
        db.rows("SELECT hypgen.wait(max(id)) FROM hypgen.jobs")

    cluster.configure(max_worker_processes=0)
    session = db.connect()
    session.execute(QUICK.format(""))
    assert ran_in(session) is True
    with pytest.raises(errors.ConfigurationLimitExceeded):
        session.execute(QUICK.format(NO_WAIT))

    (cluster.data / "standby.signal").touch()
    cluster.pg_ctl("restart")
    with pytest.raises(errors.ReadOnlySqlTransaction, match="during recovery"):
        db.rows(QUICK.format(""))
    assert db.value(
        "SELECT count(*) > 0 FROM hypgen.predict('lit', 'magnetic', method => 'embedding', vectors => 'v')"
    )


def test_a_job_ends_with_the_postmaster(new_cluster):
    """While it lives, it holds the shared memory, and the server cannot start again."""
    cluster = new_cluster()
    db = prepare(cluster.database)
    db.rows(ENDLESS.format(NO_WAIT))
    await_training(db)
    worker = os.pidfd_open(db.value(LATEST.format("pid")))
    os.kill(int((cluster.data / "postmaster.pid").read_text().split()[0]), SIGKILL)
    ended, _, _ = select.select([worker], [], [], 20)
    if not ended:
        pidfd_send_signal(worker, SIGKILL)
    os.close(worker)
    # It refuses until its other processes have gone too.
    for _ in range(100):
        with contextlib.suppress(AssertionError):
            cluster.pg_ctl("start")
            break
        time.sleep(0.1)
    assert ended
    assert db.value(LATEST.format("state")) == "lost"


def test_a_long_text_streams_through_a_temporary_file(db, session):
    """Its 40 million words take 80 MB."""
    call = """CALL hypgen.train_deepwalk('lit', 'v', walks => 400000, length => 100, alpha => 1000,
                                         dimensions => 4, epochs => 1, sample => 1e-7)"""
    session.execute("SET temp_file_limit = '1MB'")
    with pytest.raises(errors.ConfigurationLimitExceeded):
        session.execute(call)
    session.execute("RESET temp_file_limit")
    session.execute(call)
    assert db.value("SELECT count(*) FROM v WHERE hypgen.dot(output, output) > 0") > 0
    assert db.value("SELECT count(*) FROM pg_ls_tmpdir()") == 0


def test_pg_cron(new_cluster):
    """pg_cron 1.4 starts jobs on the minute, or at start-up."""
    cluster = new_cluster()
    db = prepare(cluster.database)
    if not db.rows("SELECT 1 FROM pg_available_extensions WHERE name = 'pg_cron'"):
        pytest.skip("pg_cron is not installed")
    cluster.configure(shared_preload_libraries="pg_cron", **{"cron.host": cluster.folder})
    db.rows("CREATE EXTENSION pg_cron")
    for command in [QUICK.format(""), "REFRESH MATERIALIZED VIEW lit; " + QUICK.format(", before => 2010")]:
        db.rows("SELECT cron.schedule('@reboot', %s)", [command])
    for runs, in_workers in [(2, "off"), (4, "on")]:
        cluster.configure(**{"cron.use_background_workers": in_workers})
        eventually(db, "SELECT count(*) FROM cron.job_run_details WHERE status = 'succeeded'", runs)
        assert db.value("SELECT count(*) FROM hypgen.jobs WHERE state = 'done'") == runs
