"""How costs grow from a tenth of the papers to all of them. The parts are the functions that `run` lists."""

import importlib
import re
import statistics
import subprocess
import time
from collections.abc import Iterator
from contextlib import ExitStack
from functools import partial

from bench.harness import Bench, memory, rows, write_papers
from bench.questions import FUNCTIONS, TRAINING, Arguments, methods
from bench.results import Result, Row, attempt, median_seconds, seconds_of, survive
from bench.survey import PATIENCE, Call, asking

MOST_GROWTH = 12
GROWTH = f"{MOST_GROWTH} times a tenth's"
# What a question costs does not depend on how well its vectors are trained.
LESS_WORDS = {"less_words": ", sample => 1e-7"}
VECTORS = {"vectors": "'scaled'"}
CLIENT_SECONDS = 5
DEFAULT_EPOCHS = 5
BLOCKS_READ = """
    SELECT sum(pg_stat_get_xact_blocks_fetched(oid)) * current_setting('block_size')::int FROM pg_class
    WHERE relkind IN ('r', 'm', 't') AND relname NOT IN (
        SELECT 'pg_toast_' || oid FROM pg_class WHERE relnamespace = 'pg_catalog'::regnamespace)
    AND relnamespace <> 'pg_catalog'::regnamespace"""


def timed_peak(bench: Bench, statement: str) -> tuple[float, int]:
    start = time.perf_counter()
    peak = bench.peak_memory(statement)
    return time.perf_counter() - start, peak


def build(small: Bench, large: Bench) -> Iterator[Row]:
    def measure(bench: Bench) -> tuple[float, int]:
        return timed_peak(bench, f"CREATE TEMP TABLE built AS {bench.build}")

    tenth = statistics.median(measure(small)[0] for _ in range(3))
    seconds, peak = measure(large)
    yield Result("build the corpus", seconds, GROWTH, MOST_GROWTH * tenth)
    yield Result("its peak memory", peak, "its source text", large.text_bytes, unit="bytes")


def queries(small: Bench, large: Bench) -> Iterator[Row]:
    arguments = {bench: Arguments(bench) for bench in (small, large)}
    for bench, own in arguments.items():
        for training in TRAINING:
            bench.execute(training.format_map(own.common | LESS_WORDS | VECTORS))

    def warm(bench: Bench, call: Call) -> float:
        variants = [variant | VECTORS for variant in arguments[bench].variants]
        with bench.new_connection(PATIENCE) as connection:
            job = asking(partial(rows, connection), call.query, variants)
            return median_seconds(job, rounds=200, patience=bench.settings.budget)[0] / len(variants)

    def growth(call: Call) -> Result:
        return Result(f"{call.what}, warm", warm(large, call), GROWTH, MOST_GROWTH * warm(small, call))

    for call in FUNCTIONS + methods(large):
        if call.what != "`predict_links`":
            yield attempt(call.what, partial(growth, call))


def bytes_read(bench: Bench, query: str) -> int:
    """Of table pages outside the catalog, by a connection's first query."""
    with bench.connect() as connection, connection.transaction():
        rows(connection, query)
        return int(rows(connection, BLOCKS_READ)[0][0])


def reading(_: Bench, large: Bench) -> Iterator[Row]:
    ask = f"SELECT * FROM hypgen.predict('{large.corpus}', '{{}}', method => 'ysd')"
    read = max(bytes_read(large, ask.format(wanted)) for wanted in large.properties)
    what = "the most that a first `ysd` call reads"
    yield Result(what, read, "5% of the stored corpus", large.corpus_bytes / 20, unit="bytes")


def connections(_: Bench, large: Bench) -> Iterator[Row]:
    for method in ("ysd", "ranker"):
        with ExitStack() as stack:
            held = [stack.enter_context(large.connect()) for _ in range(50)]
            for i, connection in enumerate(held):
                wanted = large.properties[i % len(large.properties)]
                rows(
                    connection, f"SELECT * FROM hypgen.predict('{large.corpus}', %s, 50, %s)", wanted, method
                )
            private = sum(memory(connection, "RssAnon") for connection in held)
        what = f"fifty connections that have asked for `{method}`"
        yield Result(what, private, "fifty copies of the corpus", 50 * large.corpus_bytes, unit="bytes")


def clients(_: Bench, large: Bench) -> Iterator[Row]:
    script = large.scratch / "pgbench.sql"
    script.write_text(
        f"\\set i random(1, {len(large.properties)})\n"
        f"SELECT * FROM hypgen.predict('{large.corpus}', (ARRAY{large.properties})[:i]);\n"
    )

    def seconds_a_call(count: int) -> float:
        command = [
            "pgbench",
            "-n",
            f"-c{count}",
            f"-j{count}",
            f"-T{CLIENT_SECONDS}",
            f"-f{script}",
            large.database,
        ]
        printed = subprocess.run(command, check=True, capture_output=True, text=True).stdout
        return 1 / float(re.findall(r"tps = ([\d.]+)", printed)[0])

    yield Result("a `predict`, with two pgbench clients", seconds_a_call(2), "one", seconds_a_call(1))


def whole_job(small: Bench, large: Bench) -> Iterator[Row]:
    """The stored corpus holds the ranker's fit."""
    cut_off = Arguments(large).cut_off
    training, peak = timed_peak(large, f"CALL hypgen.train_word2vec('lit', 'whole_job', {cut_off})")
    model = large.value("SELECT 4 * sum(cardinality(input) + cardinality(output)) FROM whole_job")
    limit = "1.5 times the model, and 500 MB"
    yield Result("peak memory of `train_word2vec`", peak, limit, 1.5 * model + 500e6, unit="bytes")
    backtest = seconds_of(
        large.job(
            "SELECT * FROM hypgen.backtest('lit', %s, %s, '{ranker,embedding}', vectors => 'whole_job')",
            large.properties,
            [cut_off],
        )
    )
    what = (
        f"corpus and ranker ({large.build_seconds:.0f} s), word2vec ({training:.0f} s), and a backtest"
        f" of both on {len(large.properties)} properties ({backtest:.0f} s)"
    )
    total = large.build_seconds + training + backtest
    yield Result(what, total, "15 minutes", 900)

    word2vec = importlib.import_module("bench.waits.word2vec")
    tokens = word2vec.write_tokens(small, cut_off)
    epoch = seconds_of(partial(word2vec.train_gensim, tokens, set()))
    peer = f"gensim's training alone, estimated as {10 * DEFAULT_EPOCHS} times an epoch on a tenth"
    yield Result("the same", total, peer, 10 * DEFAULT_EPOCHS * epoch)


def run(large: Bench) -> Iterator[Row]:
    if large.settings.data:
        raise ValueError("scale needs generated papers: give SIZE")
    csv = write_papers(large.scratch / "tenth.csv", large.value("SELECT count(*) FROM papers") // 10)
    small = Bench(csv, large.settings, f"{large.database}_tenth")
    for part in (build, queries, reading, connections, clients, whole_job):
        if re.search(large.settings.only, part.__name__):
            yield from survive(part.__name__, part(small, large))
