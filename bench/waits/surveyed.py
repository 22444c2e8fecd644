"""The rows that the surveys measure too, here for every property."""

from collections.abc import Iterator
from dataclasses import replace

from bench import question_peers, questions
from bench.harness import Bench
from bench.results import Result
from bench.survey import JOINED_ROWS, Call, portable
from bench.topics import blocks

SECONDS = 2
QUESTIONS = ("`trends`", "`predict_properties`", "`evidence`", "`discoverers`", "`report`", "`mentions`")
BLOCKS = {"`materials(body)`": "`materials` of {:,} abstracts", "`cosine`": "`cosine` of {:,} pairs"}
SCORES = Call(
    f"`score` by `ysd`, in a join of {JOINED_ROWS:,} rows",
    "SELECT row, hypgen.score('lit', entity, property, 'ysd', {t}) FROM pairs",
    portable(question_peers.SCORES_IN_JOIN),
)


def run(bench: Bench) -> Iterator[Result]:
    arguments, survey = questions.prepare(bench)
    calls = {call.what: call for call in (*questions.FUNCTIONS, *blocks.CALLS)}
    yield survey.against_peers(SCORES, [arguments.common], {}, SECONDS)
    for what in QUESTIONS:
        yield survey.against_peers(calls[what], arguments.each_property, questions.LIKE_PEERS, SECONDS)
    for what, label in BLOCKS.items():
        call = replace(calls[what], what=label.format(JOINED_ROWS))
        yield blocks.prepare(bench).against_peers(call, [blocks.WHOLE], {}, SECONDS)
