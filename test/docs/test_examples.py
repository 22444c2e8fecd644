"""Each page's sql blocks run, and print what its output blocks say. HYPGEN_REFRESH=1 rewrites those."""

import os

import pytest

from examples import check_page, script_of
from servers import PROJECT

PAGES = [str(page.relative_to(PROJECT)) for page in [*PROJECT.glob("README.md"), *PROJECT.glob("docs/*.md")]]


@pytest.mark.parametrize("page", sorted(PAGES))
def test_page(page, new_database, tmp_path):
    if not script_of((PROJECT / page).read_text()):
        pytest.skip("no sql blocks")
    check_page(PROJECT / page, new_database(), tmp_path, refresh=bool(os.environ.get("HYPGEN_REFRESH")))
