"""hypgen shares its process with other extensions, and loads whichever OpenBLAS the system has."""

from pathlib import Path

import pytest
from psycopg import errors

from servers import PROJECT, run


@pytest.mark.parametrize("year", ["year", "year / (id <> '900')::int"])
def test_an_exit_callback_may_be_added_while_threads_run(new_cluster, year):
    """Extensions add one when a query first loads them. So does pg_backup_start."""
    database = new_cluster().database
    database.rows("CREATE EXTENSION hypgen")
    database.add_papers(1000)
    database.rows(f"""
        CREATE VIEW hooked AS SELECT id, {year} AS year, title, abstract FROM papers
        WHERE (SELECT pg_backup_start('test', true)) IS NOT NULL""")
    connection = database.connect()
    count = "SELECT count(*) FROM hypgen.entities('{}')"
    if year == "year":
        found = connection.execute(count.format("hooked")).fetchall()
        assert found == database.rows(count.format("papers"))
    else:
        with pytest.raises(errors.DivisionByZero):
            connection.execute(count.format("hooked"))
    pid = connection.info.backend_pid
    assert "Threads:\t1\n" in Path(f"/proc/{pid}/status").read_text()
    bystander = database.connect()
    connection.close()
    database.wait_until(f"SELECT NOT EXISTS (SELECT FROM pg_stat_activity WHERE pid = {pid})")
    bystander.execute("SELECT")


@pytest.mark.parametrize("build", ["openmp", "serial"])
def test_other_builds_of_openblas(build, monkeypatch):
    [folder] = Path("/usr/lib").glob(f"*/openblas-{build}")
    run("make", "-s", "-C", PROJECT, "build/unit/test_als")
    monkeypatch.setenv("LD_LIBRARY_PATH", str(folder))
    run(PROJECT / "build/unit/test_als")
