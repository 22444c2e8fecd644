"""The benchmarks leave nothing out, and their results reach the page. No time is judged here."""

import sys

import pytest

from bench import questions, results, survey
from bench.topics import blocks
from servers import PROJECT, run

# Less the parts of types, aggregates and views.
PUBLIC = """
    SELECT oid::regprocedure::text FROM pg_proc p
    WHERE pronamespace = 'hypgen'::regnamespace
      AND NOT EXISTS (SELECT FROM pg_depend WHERE refobjid = p.oid AND refclassid = 'pg_proc'::regclass)"""
ARGUMENTS = {
    "corpus": "'papers'",
    "vectors": "'papers'",
    "x": "'x'",
    "y": "'y'",
    "t": "2014",
    "options": "'{}'",
    "links": "'any'",
}


def test_every_function_is_timed(database):
    """A view of a timed call depends on the very overloads that it runs, so they drop out of PUBLIC."""
    database.add_papers(10)
    database.rows(f"CREATE SCHEMA blocks; SET search_path = blocks, public; {blocks.TABLES}")
    assert len(database.rows(PUBLIC)) > 30
    predict = questions.predict("ysd", needs_vectors=False)
    queries = [call.query for call in (*questions.FUNCTIONS, predict, *blocks.CALLS)]
    for number, query in enumerate([*queries, "SELECT * FROM hypgen.corpus('papers')"]):
        query = query.format_map(blocks.WHOLE if "{corpus}" not in query else ARGUMENTS)
        database.rows(f"CREATE VIEW timed_{number} AS SELECT 1 FROM ({query}) q")
    untimed = [name for (name,) in database.rows(PUBLIC)]
    assert [name for name in untimed if f"CALL {name.split('(')[0]}(" not in str(questions.TRAINING)] == []


def test_the_survey_times_every_method(database):
    command = ["-m", "bench", "questions", "blocks", "--size=1000", "--budget=0.001"]
    printed = run(sys.executable, *command, cwd=PROJECT)
    for (method,) in database.rows("SELECT method FROM hypgen.methods"):
        assert f"| `predict` by `{method}` |" in printed


def test_a_run_replaces_the_figures_of_the_page(tmp_path):
    page = tmp_path / "benchmarks.md"
    page.write_text("# Benchmarks\n\n## Figures\n\n| old |\n\n## Method\n\nKept.\n")
    run(sys.executable, "-m", "bench", "--size=300", "--only=loading", f"--page={page}", cwd=PROJECT)
    head, figures, method = page.read_text().split("\n## ")
    assert (head, method) == ("# Benchmarks\n", "Method\n\nKept.\n")
    assert figures.startswith("Figures\n\n300 papers (generated)")
    assert "| `hypgen-load` of a CSV file |" in figures and "| old |" not in figures


def test_a_failure_becomes_a_row():
    def topic():
        yield results.Result("first", 1, "peer", 3)
        raise RuntimeError("the peer disagrees")

    assert [row.row() for row in results.survive("the rest", topic())] == [
        "| first | 1.00 s | peer | 3.00 s | 3.0x |",
        "| the rest | FAILED | RuntimeError: the peer disagrees |",
    ]


@pytest.mark.parametrize("theirs", [[(0.5,), (0.26,)], [(0.5,)], [(0.5,), (None,)]])
def test_a_peer_with_other_values_is_refused(theirs):
    survey.check([(0.25,), (0.5,)], [(0.5,), (0.250001,)], "peer")
    with pytest.raises((RuntimeError, ValueError)):
        survey.check([(0.25,), (0.5,)], theirs, "peer")
