"""Every procedure, method and question: stored and live, warm and in a new connection, alone and joined."""

from collections.abc import Iterator
from functools import partial

from bench.harness import Bench
from bench.questions import FUNCTIONS, LIKE_PEERS, TRAINING, Arguments, methods, prepare
from bench.results import Profile, Result, Row, attempt, seconds_of
from bench.survey import Call, counted

LIVE = {"corpus": "'live'"}
JOINED = {"corpus": "p.corpus", "x": "p.entity", "y": "p.property"}
# A live call takes about as long as the build. All of them together get this many budgets.
LIVE_BUDGETS = 60
# The first rows of their joins do the work of all, so stopping early would say little.
SHARING = ("`score`", "`predict_properties`")
SHARING_BUDGETS = 25


def training(bench: Bench, call: str, arguments: Arguments) -> Result:
    stored = seconds_of(bench.job(call.format_map(arguments.common)))
    what = f"`{call.split('.')[1].split('(')[0]}`" + (", one epoch" if "epochs" in call else "")
    if bench.build_seconds + stored > 10 * bench.settings.budget:
        return Result(what, stored, "building the corpus", bench.build_seconds)
    live = seconds_of(bench.job(call.format_map(arguments.common | LIVE)))
    return Result(what, stored, "the same, live", live)


def run(bench: Bench) -> Iterator[Row]:
    arguments, survey = prepare(bench)
    bench.execute(f"CREATE VIEW live AS {bench.build}")
    for call in TRAINING:
        yield attempt(call, partial(training, bench, call, arguments))
    time_for_live = LIVE_BUDGETS * survey.budget

    def profile(call: Call) -> Profile:
        nonlocal time_for_live
        first = survey.first([call.query.format_map(variant) for variant in arguments.variants])
        warm = survey.against_peers(call, arguments.variants, LIKE_PEERS, survey.budget)
        live = joined = None
        if time_for_live > 0:
            live = seconds_of(
                partial(survey.ours, counted(call.query.format_map(arguments.variants[0] | LIVE)))
            )
            time_for_live -= live
        time_for_join = survey.budget * (SHARING_BUDGETS if call.what.startswith(SHARING) else 1)
        if warm.ours < time_for_join:
            joined = survey.joined("pairs", call.query.format_map(arguments.common | JOINED), time_for_join)
        return Profile(warm, first, live, joined)

    yield from survey.profiles(FUNCTIONS + methods(bench), profile)
