"""R is never held dense: as floats, 100,000 entities by 20,000 keywords would take 8 GB."""

import re
import time
from pathlib import Path

import psycopg
import pytest

# Each entity has two papers, and each keyword about 150.
PAPERS = """
    CREATE TABLE papers AS
    SELECT id, 2000 + id % 10 AS year, ARRAY['e' || id / 2] AS entities,
           ARRAY(SELECT 'k' || abs(hashint4(id * 15 + i) % 20000) FROM generate_series(1, 15) i) AS keywords
    FROM generate_series(0, 199999) id"""
OPTIONS = """options => '{"min_papers": 2}'"""


def test_large_graph_takes_little_memory(database):
    database.rows(PAPERS)
    database.rows("CREATE MATERIALIZED VIEW lit AS SELECT * FROM hypgen.corpus('papers')")
    assert database.value("SELECT count(*) FROM hypgen.entities('lit') WHERE papers >= 2") == 100_000
    assert database.value("SELECT count(*) FROM hypgen.keywords('lit') WHERE papers > 100") >= 19_990

    connection = database.connect()
    methods = ["preferential_attachment", "user_cf", "user_mp", "item_cf", "item_mp"]
    calls = [f"predict('lit', 'k1', 20, '{method}', {OPTIONS})" for method in methods]
    for call in [*calls, f"predict_links('lit', 20, {OPTIONS})"]:
        assert connection.execute(f"SELECT count(*) FROM hypgen.{call} WHERE score > 0").fetchone() == (20,)

    status = Path(f"/proc/{connection.info.backend_pid}/status").read_text()
    assert int(re.search(r"VmHWM:\s*(\d+) kB", status)[1]) < 500_000


def test_comparing_all_rows_can_be_cancelled(database):
    # With so few keywords, nearly every row shares some with every other.
    database.rows(PAPERS.replace("% 20000", "% 50"))
    database.rows("CREATE MATERIALIZED VIEW lit AS SELECT * FROM hypgen.corpus('papers')")
    connection = database.connect(options="-c statement_timeout=500ms")
    start = time.monotonic()
    with pytest.raises(psycopg.errors.QueryCanceled):
        connection.execute("SELECT hypgen.predict('lit', 'k1', 20, 'user_cf')")
    assert time.monotonic() - start < 2
