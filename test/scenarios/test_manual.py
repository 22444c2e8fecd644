"""The manual's links lead somewhere, its reference agrees with the catalog, and its results are checked."""

import re

import pytest

from examples import check_page
from servers import PROJECT

PAGES = [PROJECT / "README.md", *PROJECT.glob("docs/*.md")]

# Those that no type, aggregate or trigger is built from.
PUBLIC_ROUTINES = """
    SELECT proname, array_to_string(ARRAY(
        SELECT name FROM unnest(proargnames, proargmodes) AS argument (name, mode) WHERE mode = 't'), ', ')
    FROM pg_proc p
    WHERE pronamespace = 'hypgen'::regnamespace AND proname <> 'job_status' AND NOT EXISTS (
        SELECT FROM pg_depend
        WHERE refclassid = 'pg_proc'::regclass AND refobjid = p.oid
          AND classid IN ('pg_proc'::regclass, 'pg_type'::regclass, 'pg_trigger'::regclass))
"""


def test_links_lead_to_files():
    links = [
        (page, target)
        for page in PAGES
        for target in re.findall(r"\]\((?!https?:)([^)#\s]+\.\w+)", page.read_text())
    ]
    assert len(links) > 30
    assert [(page.name, target) for page, target in links if not (page.parent / target).exists()] == []


def test_readme_lists_every_page():
    readme = (PROJECT / "README.md").read_text()
    assert [page.name for page in PROJECT.glob("docs/*.md") if f"(docs/{page.name})" not in readme] == []


def test_reference_has_every_routine_and_its_columns(database):
    reference = (PROJECT / "docs/reference.md").read_text()
    routines = database.rows(PUBLIC_ROUTINES)
    assert len(routines) > 40
    assert [name for name, _ in routines if not re.search(rf"[` ]{name}\(", reference)] == []
    assert [name for name, columns in routines if columns and f"`{columns}`" not in reference] == []


def test_a_wrong_output_fails_until_it_is_refreshed(new_database, tmp_path):
    text = "```sql\nSELECT 1;\n```\n\n```sql\nSELECT count(*) FROM papers;\n```\n"
    text += "\n```output\n{}\n```\n\nProse.\n"
    page = tmp_path / "page.md"
    page.write_text(text.format(" count\n-------\n  4999"))
    with pytest.raises(AssertionError, match=r"-  4999\s+\+  5000"):
        check_page(page, new_database(), tmp_path)
    check_page(page, new_database(), tmp_path, refresh=True)
    assert page.read_text() == text.format(" count\n-------\n  5000")
    check_page(page, new_database(), tmp_path)


def test_an_output_that_would_go_unchecked_fails(new_database, tmp_path):
    page = tmp_path / "page.md"
    page.write_text("```sql\nSELECT 1;\n```\n\nProse.\n\n```output\n2\n```\n")
    with pytest.raises(AssertionError, match="follows no sql block"):
        check_page(page, new_database(), tmp_path)
