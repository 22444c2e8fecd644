"""hypgen-load on real exports."""

import csv

import pytest

from servers import SHARED_DATA

EXPORTS = SHARED_DATA / "exports"


def index():
    if not EXPORTS.is_dir():
        return [pytest.param(None, marks=pytest.mark.skip("there is no ../shared/data"))]
    lines = (EXPORTS / "index.tsv").read_text().splitlines()
    return [
        pytest.param(row, id=row["file"])
        for row in csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE)
    ]


@pytest.mark.parametrize("export", index())
def test_loads_with_the_figures_of_the_index(loader, export):
    assert loader.run(EXPORTS / export["file"]) == 0, loader.messages
    assert f"({export['format']}): {export['records']} read" in loader.messages
    papers = loader.papers()
    assert len(papers) == int(export["records"])
    assert (int(export["first_year"]), int(export["first_author_count"])) in [
        (paper["year"], len(paper["authors"] or []))
        for paper in papers
        if (paper["title"] or "").startswith(export["first_title_start"])
    ]


def test_loading_everything_twice_changes_nothing(loader, shared_data):
    files = sorted(EXPORTS.glob("*/*"))
    assert loader.run(*files) == 0, loader.messages
    papers = loader.papers()
    assert loader.run(*files) == 0, loader.messages
    assert loader.papers() == papers


def test_a_real_corpus_loads_as_copy_reads_it(loader, shared_data):
    file = shared_data / "medline-drugs.csv.gz"
    assert loader.run(file) == 0, loader.messages
    differences = loader.database.psql(f"""
        CREATE TABLE copied (id text, year int, title text, authors text, keywords text);
        \\copy copied FROM PROGRAM 'zcat "{file}"' CSV HEADER
        SELECT count(*) FROM copied c FULL JOIN papers p USING (id)
        WHERE (c.year, c.title, nullif(c.keywords, 'NA'))
              IS DISTINCT FROM (p.year, p.title, array_to_string(p.keywords, '; '))""")
    assert differences == "0\n"
