"""Building the corpus, against PostgreSQL's own text search."""

from collections.abc import Iterator

from bench.harness import Bench
from bench.results import Result, compare

TO_TSVECTOR = "SELECT sum(length(to_tsvector('english', concat_ws(' ', title, abstract)))) FROM papers"


def run(bench: Bench) -> Iterator[Result]:
    build = bench.job(f"CREATE MATERIALIZED VIEW built AS {bench.build}; DROP MATERIALIZED VIEW built")
    peers = {"`to_tsvector`: one core": bench.job(TO_TSVECTOR)}
    yield compare("build and store the corpus", build, peers, patience=20)
    yield Result("its size", bench.corpus_bytes, "its text", bench.text_bytes, unit="bytes")
