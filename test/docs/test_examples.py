"""Runs the sql blocks of each page of the manual, in order, in one psql session."""

import pytest

from servers import PROJECT

PAGES = [str(page.relative_to(PROJECT)) for page in [*PROJECT.glob("README.md"), *PROJECT.glob("docs/*.md")]]


def sql_lines(page):
    """Blanks all other lines, so that psql's line numbers are the page's."""
    inside = False
    for line in page.splitlines():
        is_fence = line.strip().startswith("```")
        yield line if inside and not is_fence else ""
        if is_fence:
            inside = line.strip() == "```sql"


@pytest.mark.parametrize("page", sorted(PAGES))
def test_page(page, new_database, tmp_path):
    script = "\n".join(sql_lines((PROJECT / page).read_text()))
    if not script.strip():
        pytest.skip("no sql blocks")
    database = new_database()
    database.add_papers(5000)
    if "CREATE EXTENSION hypgen" not in script:
        database.rows("CREATE EXTENSION hypgen")
    database.psql(script, cwd=tmp_path)
