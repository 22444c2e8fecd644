"""Ranking by `embedding` against exact cosines in pgvector, if the server has it."""

import sys
from collections.abc import Iterator

from bench.harness import Bench
from bench.results import Result, compare

# The peer's best case: only entities that could be candidates, and the known links worked out beforehand.
PREPARE = """
    CREATE EXTENSION vector;
    CREATE TABLE outputs AS
    SELECT entity, output::vector(200) FROM hypgen.entities('{corpus}') JOIN ranked ON term = entity
    WHERE is_entity AND papers >= 3 AND kind <> 'element';
    CREATE TABLE inputs AS SELECT term, input::vector(200) FROM ranked WHERE NOT is_entity;
    CREATE TABLE known AS
    SELECT entity FROM outputs
    EXCEPT SELECT entity FROM hypgen.predict('{corpus}', '{word}', NULL, 'popularity');
    CREATE INDEX ON inputs (term);
    ANALYZE outputs, inputs, known"""
PLAIN = """
    SELECT entity FROM outputs WHERE entity NOT IN (TABLE known)
    ORDER BY output <=> (SELECT input FROM inputs WHERE term = (hypgen.tokenize('{word}'))[1]) LIMIT 50"""
OURS = "SELECT entity FROM hypgen.predict('{corpus}', '{word}', 50, 'embedding', vectors => 'ranked')"


def run(bench: Bench) -> Iterator[Result]:
    if not bench.execute("SELECT 1 FROM pg_available_extensions WHERE name = 'vector'"):
        print("pgvector: skipped, since this server lacks it; see docs/training.md", file=sys.stderr)
        return
    prepare, plain, ours = (
        sql.format(corpus=bench.corpus, word=bench.properties[0]) for sql in (PREPARE, PLAIN, OURS)
    )
    bench.execute(f"CALL hypgen.train_word2vec('{bench.corpus}', 'ranked', epochs => 1)")
    bench.execute(prepare)
    assert set(bench.execute(ours)) == set(bench.execute(plain))
    yield compare(
        "`predict` with `embedding`, warm", bench.job(ours), "pgvector", bench.job(plain), rounds=200
    )
