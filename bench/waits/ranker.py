"""The default method and `surprise`. Nothing else gives their answers, so the peers work out `ysd`."""

import subprocess
import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from bench import question_peers as plain
from bench.harness import Bench, rows
from bench.questions import prepare, question
from bench.results import Result, compare
from bench.survey import asking

BASELINE = Path("../shared/baseline.sql")
BASELINE_TABLES = """
    CREATE VIEW mention AS SELECT paper_id, entity FROM hypgen.mentions('lit');
    CREATE VIEW authorship AS
    SELECT id AS paper_id, author::text FROM plain.byline JOIN plain.paper USING (paper);
    CREATE VIEW property_mention AS
    SELECT id AS paper_id, property FROM plain.about JOIN plain.paper USING (paper)"""
# Each cut-off but the stored one costs a connection a fit.
REFITS = 3


def against_baseline(
    bench: Bench, latest: list[dict[str, str]], earlier: list[dict[str, str]]
) -> Iterator[Result]:
    bench.execute(BASELINE_TABLES)
    subprocess.run(["psql", "-Xq", "-v", "ON_ERROR_STOP=1", "-f", str(BASELINE)], check=True)
    ours, theirs = (
        "SELECT * FROM hypgen.predict('lit', {y}, before => {t})",
        "SELECT * FROM baseline.ysd({y}, {t})",
    )
    peer = "`baseline.sql`: `ysd`"
    engine = partial(rows, bench.connection)
    yield compare(
        "`predict`", asking(engine, ours, latest), {peer: asking(engine, theirs, latest)}, len(latest), 5
    )
    for what, variants in (
        ("in a new connection", latest),
        ("at another cut-off, which it fits", earlier[:REFITS]),
    ):
        our_calls, their_calls = ([query.format_map(v) for v in variants] for query in (ours, theirs))
        yield bench.compare_first_calls(f"the same, {what}", our_calls, peer, their_calls)


def backtest(bench: Bench) -> Result:
    arguments, survey = prepare(bench)
    years = list(range(arguments.cut_off - 2, arguments.cut_off + 1))
    trials = [variant | {"t": str(year)} for variant in arguments.each_property for year in years]
    properties = ", ".join(variant["y"] for variant in arguments.each_property)
    ours = f"SELECT * FROM hypgen.backtest('lit', ARRAY[{properties}], ARRAY{years}, ARRAY['ranker'])"
    peers = {
        f"{name}: `ysd`": asking(engine, plain.BACKTEST, trials) for name, engine in survey.engines.items()
    }
    what = f"`backtest` of all properties at {len(years)} cut-offs, with their fits"
    return compare(what, partial(bench.first_call, ours), peers, patience=10)


def run(bench: Bench) -> Iterator[Result]:
    arguments, survey = prepare(bench)
    # A cut-off after the last paper is the stored one.
    after_all = {"t": str(bench.value("SELECT max(year) + 1 FROM papers"))}
    latest = [variant | after_all for variant in arguments.each_property]
    if BASELINE.exists():
        yield from against_baseline(bench, latest, arguments.each_property)
    else:
        print(f"There is no {BASELINE}, so its rows are left out.", file=sys.stderr)
    for method in ("ranker", "surprise"):
        call = question("predict", f"'lit', {{y}}, 50, '{method}'", plain.PREDICT["ysd"], "`ysd`", how=method)
        yield survey.against_peers(call, latest, {}, budget=3)
    yield backtest(bench)
