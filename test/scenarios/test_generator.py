import csv
import io
import subprocess

import pytest

from servers import PROJECT, run

GENERATE = PROJECT / "build" / "generate"


def test_the_seed_decides_the_papers():
    assert run(GENERATE, 300, 7) == run(GENERATE, 300, 7) != run(GENERATE, 300, 8)


@pytest.mark.parametrize("count", [0, 1, 1234])
def test_writes_as_many_papers_as_asked(count):
    papers = list(csv.DictReader(io.StringIO(run(GENERATE, count))))
    assert [int(paper["id"]) for paper in papers] == list(range(1, count + 1))
    assert all(1992 <= int(paper["year"]) <= 2016 and paper["authors"] for paper in papers)


def test_holds_what_the_manual_asks_about(database):
    database.add_papers(5000)
    for term in ["thermoelectric", "Seebeck", "ferroelectric", "spin liquid", "SnTe", "SrTiO3"]:
        assert database.value("SELECT count(*) FROM papers WHERE strpos(abstract, %s) > 0", [term]) >= 5


@pytest.mark.parametrize("arguments", [[], ["many"], ["-1"], ["10", "x"]])
def test_refuses_bad_arguments(arguments):
    result = subprocess.run([GENERATE, *arguments], capture_output=True, text=True)
    assert (result.returncode, result.stdout) == (2, "")
    assert "usage" in result.stderr
