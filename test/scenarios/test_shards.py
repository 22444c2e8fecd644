"""The aggregates over a table that is partitioned across two postgres_fdw shards."""

import pytest

COLUMNS = "(shard int, entity text, author text, year int, score float8, label bool)"
ROWS = """
    SELECT i % 2 AS shard, 'e' || i % 7 AS entity, chr(65 + i % 23) || '. Sm' || chr(97 + i % 19) AS author,
           2000 + i % 5 AS year, (i % 31)::float8 AS score, i % 3 = 0 AS label
    FROM generate_series(1, 3000) i"""


@pytest.fixture
def sharded(connection, new_database):
    connection.execute(f"""
        CREATE EXTENSION postgres_fdw;
        CREATE TABLE whole AS {ROWS};
        CREATE TABLE sharded {COLUMNS} PARTITION BY LIST (shard);
        SET enable_partitionwise_aggregate = on""")
    for number in range(2):
        shard = new_database().connect()
        shard.execute(f"CREATE EXTENSION hypgen; CREATE TABLE part {COLUMNS}")
        connection.execute(f"""
            CREATE SERVER shard{number} FOREIGN DATA WRAPPER postgres_fdw OPTIONS (
                host '{shard.info.host}', port '{shard.info.port}', dbname '{shard.info.dbname}',
                extensions 'hypgen');
            CREATE USER MAPPING FOR CURRENT_USER SERVER shard{number} OPTIONS (user '{shard.info.user}');
            CREATE FOREIGN TABLE part{number} PARTITION OF sharded FOR VALUES IN ({number})
                SERVER shard{number} OPTIONS (table_name 'part')""")
    connection.execute("INSERT INTO sharded SELECT * FROM whole; ANALYZE sharded")
    return connection


def shards_that_run(connection, query, aggregate):
    plan = connection.execute(f"EXPLAIN VERBOSE {query}").fetchall()
    return sum("Remote SQL" in line and f"hypgen.{aggregate}(" in line for (line,) in plan)


@pytest.mark.parametrize("arguments", ["author", "author, year", "year", "year, year"])
def test_author_sets_are_made_on_the_shards(sharded, arguments):
    merged = f"""
        SELECT entity, hypgen.author_union_agg(authors)
        FROM (SELECT entity, hypgen.author_agg({arguments}) AS authors FROM sharded GROUP BY entity, shard) s
        GROUP BY entity ORDER BY entity"""
    single = f"SELECT entity, hypgen.author_agg({arguments}) FROM whole GROUP BY entity ORDER BY entity"
    assert shards_that_run(sharded, merged, "author_agg") == 2
    assert sharded.execute(merged).fetchall() == sharded.execute(single).fetchall()


def test_metrics_are_computed_on_the_shards(sharded):
    query = """
        SELECT shard, hypgen.auroc(score, label), hypgen.precision_at(score, label, 50),
               hypgen.average_precision(score, label)
        FROM {} GROUP BY shard ORDER BY shard"""
    for aggregate in ("auroc", "precision_at", "average_precision"):
        assert shards_that_run(sharded, query.format("sharded"), aggregate) == 2
    assert (
        sharded.execute(query.format("sharded")).fetchall()
        == sharded.execute(query.format("whole")).fetchall()
    )


def test_a_corpus_reads_the_shards(sharded):
    for table in ["sharded", "whole"]:
        sharded.execute(f"""
            CREATE VIEW {table}_papers AS
            SELECT concat_ws(' ', entity, author, year, score) AS id,
                   year, author AS authors, entity AS entities
            FROM {table}""")
    query = "SELECT * FROM hypgen.corpus('{}_papers')"
    assert (
        sharded.execute(query.format("sharded")).fetchall()
        == sharded.execute(query.format("whole")).fetchall()
    )
    assert sharded.execute("SELECT count(*) FROM hypgen.mentions('sharded_papers')").fetchone() == (3000,)
