"""The administrator's limits hold, though the library is loaded only after a client has had its say."""

import psycopg
import pytest

LIMITS = {"hypgen.max_memory": "64MB", "hypgen.max_threads": "1", "hypgen.max_jobs": "0"}
GREEDY = "-c hypgen.max_memory=100GB -c HYPGEN.max_threads=9 --hypgen.max-jobs=9"
# The planner cannot see the call of hypgen in it, so the library is loaded wherever this first runs.
CREATE_LIMITS = f"""
    CREATE FUNCTION limits() RETURNS text[] LANGUAGE plpgsql PARALLEL SAFE AS $$ BEGIN
        PERFORM hypgen.formula('H2O');
        RETURN ARRAY[{", ".join(f"current_setting('{name}')" for name in LIMITS)}];
    END $$"""


@pytest.fixture
def cluster(new_cluster):
    cluster = new_cluster()
    cluster.database.rows(f"CREATE EXTENSION hypgen; CREATE ROLE analyst LOGIN; {CREATE_LIMITS}")
    return cluster


def limits_of_analyst(cluster, options, prelude, parallel):
    version = int(cluster.database.value("SHOW server_version_num"))
    force = "debug_parallel_query" if version >= 160000 else "force_parallel_mode"
    with psycopg.connect(cluster.database.conninfo, user="analyst", options=options) as connection:
        connection.execute(f"SET {force} = {parallel}; {prelude}")
        [(limits,)] = connection.execute("SELECT limits()")
    return dict(zip(LIMITS, limits, strict=True))


def assert_limits(cluster, expected):
    sets = "".join(f"SET {name} = 9;" for name in LIMITS)
    for options, prelude in [("", ""), (GREEDY, ""), ("", sets), (GREEDY, sets)]:
        for parallel in [False, True]:
            assert limits_of_analyst(cluster, options, prelude, parallel) == expected


def test_a_client_gets_the_limits_of_the_highest_source(cluster):
    assert_limits(cluster, {"hypgen.max_memory": "4GB", "hypgen.max_threads": "4", "hypgen.max_jobs": "4"})
    cluster.configure(**LIMITS)
    assert_limits(cluster, LIMITS)

    cluster.database.psql("LOAD 'hypgen'; ALTER SYSTEM SET hypgen.max_memory = '65MB'")
    cluster.pg_ctl("restart")
    assert_limits(cluster, LIMITS | {"hypgen.max_memory": "65MB"})

    cluster.pg_ctl("restart", "-o", "-c hypgen.max_memory=66MB --hypgen.max-threads=2")
    cluster.database.rows("ALTER ROLE postgres SET hypgen.max_memory = '1TB'")
    cluster.database.rows("ALTER DATABASE template1 SET hypgen.max_memory = '1TB'")
    expected = LIMITS | {"hypgen.max_memory": "66MB", "hypgen.max_threads": "2"}
    assert_limits(cluster, expected)

    scopes = ["ROLE ALL", "DATABASE postgres", "ROLE analyst", "ROLE analyst IN DATABASE postgres"]
    for megabytes, scope in enumerate(scopes, 67):
        cluster.database.rows(f"ALTER {scope} SET hypgen.max_memory = '{megabytes}MB'")
        assert_limits(cluster, expected | {"hypgen.max_memory": f"{megabytes}MB"})

    cluster.database.rows("GRANT SET ON PARAMETER hypgen.max_memory TO analyst")
    assert limits_of_analyst(cluster, GREEDY, "", False) == expected | {"hypgen.max_memory": "100GB"}


def test_a_worker_has_the_limits_of_its_caller(stocked):
    stocked.psql("""
        SELECT current_database() AS name \\gset
        ALTER DATABASE :name SET hypgen.max_memory = '16MB';
        CREATE ROLE greedy LOGIN; GRANT SELECT ON lit TO greedy; GRANT ALL ON vectors TO greedy""")
    connection = stocked.connect(user="greedy", options="-c hypgen.max_memory=100GB")
    connection.execute("CALL hypgen.train_word2vec('lit', 'vectors', dimensions => 2000, wait => false)")
    with pytest.raises(psycopg.errors.OutOfMemory, match="16 MB"):
        connection.execute("SELECT hypgen.wait(id) FROM hypgen.jobs")
