"""Inputs that once gave wrong answers: each row of expected.tsv loads a file, if any, and asks a question."""

import csv
from pathlib import Path

import pytest

FAULTS = Path(__file__).parents[1] / "cases" / "faults"
LINES = (FAULTS / "expected.tsv").read_text().splitlines()


@pytest.mark.parametrize(
    "case", list(csv.DictReader(LINES, delimiter="\t", quoting=csv.QUOTE_NONE)), ids=lambda case: case["kind"]
)
def test_gives_the_right_value(loader, case):
    if case["file"] != "-":
        assert loader.run(FAULTS / case["file"]) == 0, loader.messages
    assert loader.database.psql(case["query"]).splitlines()[-1] == case["expected"]
