"""Reading the papers: the tokeniser and the corpus build, against PostgreSQL's own text search."""

from collections.abc import Iterator

from bench import machine
from bench.harness import Bench
from bench.results import Result, median_seconds

TEXT = "concat_ws(' ', title, abstract)"
TO_TSVECTOR = f"SELECT sum(length(to_tsvector('english', {TEXT}))) FROM papers"
BUILD = (
    "CREATE MATERIALIZED VIEW built AS SELECT * FROM hypgen.corpus('papers'); DROP MATERIALIZED VIEW built"
)


def run(bench: Bench) -> Iterator[Result]:
    tokenize, live, build, peer = median_seconds(
        bench.job(f"SELECT sum(cardinality(hypgen.tokenize({TEXT}))) FROM papers"),
        bench.job("SELECT count(*) FROM hypgen.corpus_info('papers')"),
        bench.job(BUILD),
        bench.job(TO_TSVECTOR),
        rounds=3,
        patience=20,
    )
    yield Result("`tokenize` all titles and abstracts, one core", tokenize, "`to_tsvector`", peer, target=10)
    yield Result("build a live corpus, all cores", live, "`to_tsvector`", peer, target=5)
    yield Result("build, fit the ranker and store, all cores", build, "`to_tsvector`", peer, target=3)
    yield machine.reading_floor(build, bench.text_bytes)

    text, stored = bench.text_bytes, bench.corpus_bytes
    yield Result("size of the stored corpus", stored, "its source text", text, target=1, unit="bytes")
    peak = bench.peak_memory(BUILD)
    yield Result(
        "peak memory of the build", peak, "400 MB or the text", max(400e6, text), target=1, unit="bytes"
    )
