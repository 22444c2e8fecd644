"""The default method's speed, against plain SQL for `ysd` and a pass of PostgreSQL's own text search."""

from collections.abc import Iterator

from bench.harness import Bench
from bench.results import Result, median_seconds
from bench.topics.corpus import TO_TSVECTOR
from bench.topics.social_density import BASELINE, CUT_OFFS, PLAIN_SQL, prepare_baseline

# It takes the baseline's arguments. A cut-off after the last paper is the stored one.
OURS = "SELECT name, score FROM hypgen.predict('lit', %s, before => %s)"


def predictions(bench: Bench) -> Iterator[Result]:
    before = bench.value("SELECT max(year) + 1 FROM papers")
    questions = [(wanted, before) for wanted in bench.properties]

    warm, plain = median_seconds(
        bench.asker(OURS, questions), bench.asker(PLAIN_SQL, questions, replan=True), rounds=9
    )
    peer = "`ysd` in plain SQL"
    yield Result(f"default `predict`, {len(questions)} properties, warm", warm, peer, plain, target=1)
    cold, plain_cold = bench.first_calls(questions, OURS, PLAIN_SQL)
    yield Result("the same, each in a new connection", cold, peer, plain_cold)
    yield Result("the same", cold, f"3 times {peer}, warm", 3 * plain, target=1)


def backtest(bench: Bench, corpus: str) -> None:
    """In a new connection, which has to fit every cut-off."""
    with bench.connect() as connection:
        query = "SELECT count(*) FROM hypgen.backtest(%s, %s, %s::int[], '{ranker}')"
        connection.execute(query, (corpus, bench.properties, list(CUT_OFFS)))


def run(bench: Bench) -> Iterator[Result]:
    if prepare_baseline(bench):
        yield from predictions(bench)
    else:
        print(f"`predict` is skipped, since there is no {BASELINE}")
    corpus = bench.corpus
    ours, theirs = median_seconds(lambda: backtest(bench, corpus), bench.job(TO_TSVECTOR), rounds=3)
    what = f"`backtest` of {len(bench.properties)} properties at {len(CUT_OFFS)} cut-offs, with their fits"
    yield Result(what, ours, "`to_tsvector`", theirs, target=1)
