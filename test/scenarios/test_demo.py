"""scripts/demo, each time in a cluster of its own."""

import re

from servers import PROJECT, run

DEMO = PROJECT / "scripts" / "demo"


def test_synthetic_papers_say_so_and_beat_chance():
    output = run(DEMO, "DATA=", "PROPERTY=")
    assert "SYNTHETIC" in output
    assert float(re.search(r"^ sd .* ([0-9.]+)$", output, re.MULTILINE)[1]) > 0.7


def test_too_few_papers_of_ones_own(tmp_path):
    (tmp_path / "my papers.csv").write_text("Title;Year;Authors\nThermoelectric SnTe;2014;Wei Chen\n")
    output = run(DEMO, "DATA=my papers.csv", cwd=tmp_path)
    assert "SYNTHETIC" not in output
    assert "Load more papers" in output
    assert "Wei Chen" in (PROJECT / "build" / "report.html").read_text()
