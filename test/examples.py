"""A page's examples. An `output` block holds what psql prints for the `sql` block before it."""

import difflib
import re

BLOCK = re.compile(r"^ *```sql\n(.*?)^ *```\n(?:\n*```output\n(.*?)^```$)?", re.M | re.S)
MARK = "-- next block --"
START = rf"\pset format aligned \pset tuples_only off \pset footer off \encoding UTF8 \echo '{MARK}'"


def script_of(page):
    """Blanks all other lines, so that psql's line numbers are the page's."""
    script = ""
    for block in BLOCK.finditer(page):
        script += "\n" * (page.count("\n", 0, block.start()) - script.count("\n")) + f"{START}\n{block[1]}"
    return script


def with_results(page, database, folder):
    """Runs the sql blocks in one session, on 5,000 generated papers. Returns the page with true outputs."""
    blocks = list(BLOCK.finditer(page))
    assert page.count("```output") == sum(b[2] is not None for b in blocks), "an output follows no sql block"
    script = script_of(page)
    database.add_papers(5000)
    if "CREATE EXTENSION hypgen" not in script:
        database.rows("CREATE EXTENSION hypgen")
    _, *results = database.psql(script, cwd=folder).split(f"{MARK}\n")
    for block, result in reversed(list(zip(blocks, results, strict=True))):
        if block[2] is not None:
            printed = "".join(f"{line.rstrip()}\n" for line in result.rstrip().splitlines())
            page = page[: block.start(2)] + printed + page[block.end(2) :]
    return page


def check_page(path, database, folder, refresh=False):
    written = path.read_text()
    true = with_results(written, database, folder)
    if refresh:
        path.write_text(true)
    else:
        difference = "".join(difflib.unified_diff(written.splitlines(True), true.splitlines(True)))
        assert not difference, f"{difference}\nIf that is right: HYPGEN_REFRESH=1 scripts/test docs"
