"""Each way to install the last commit, into a private copy of the server, and a newcomer's first queries."""

import json
import os
import re
import zipfile
from pathlib import Path

import psycopg
import pytest

from servers import PROJECT, run

PG_CONFIG = os.environ.get("PG_CONFIG", "pg_config")
BINDIR = Path(run(PG_CONFIG, "--bindir").strip())
VERSION = re.search("default_version = '(.*)'", (PROJECT / "hypgen.control").read_text())[1]

needs_git = pytest.mark.skipif(not (PROJECT / ".git").exists(), reason="releases are made from a checkout")
needs_debian = pytest.mark.skipif(
    not BINDIR.is_relative_to("/usr/lib/postgresql"), reason="the package is for Debian's PostgreSQL"
)


def make(folder, *arguments):
    """Builds without optimisation, which takes a third of the time."""
    run("make", "-s", f"-j{os.cpu_count()}", "-C", folder, *arguments, env=os.environ | {"COPT": "-O0 -g0"})


def from_package(scratch, root):
    make(PROJECT, "deb", f"RELEASE_DIR={scratch}")
    [package] = scratch.glob("*.deb")
    assert run("dpkg-deb", "--field", package, "Version").strip() == VERSION
    assert {"libopenblas0", "libstemmer0d", "python3-psycopg"} <= set(
        re.split("[, ]", run("dpkg-deb", "--field", package, "Depends"))
    )
    assert f"/usr/bin/hypgen-load hypgen-load {BINDIR}/" in run("dpkg-deb", "--info", package, "postinst")
    assert "/usr/local" not in run("dpkg-deb", "--contents", package)
    run("dpkg-deb", "--extract", package, root)


def from_archive(scratch, root):
    make(PROJECT, "dist", f"RELEASE_DIR={scratch}")
    archive = scratch / f"hypgen-{VERSION}.zip"
    assert f"hypgen-{VERSION}/META.json" in zipfile.ZipFile(archive).namelist()
    run("unzip", "-q", archive, "-d", scratch)
    make(scratch / archive.stem, "install", f"DESTDIR={root}")


def from_git(scratch, root):
    run("git", "clone", "-q", "--depth=1", PROJECT.as_uri(), scratch / "clone")
    make(scratch / "clone", "install", f"DESTDIR={root}")


@pytest.fixture
def bare_cluster(new_cluster):
    cluster = new_cluster()
    make(PROJECT, "uninstall", f"DESTDIR={cluster.folder / 'root'}")
    return cluster


def test_meta_has_the_version_and_what_pgxn_requires():
    meta = json.loads((PROJECT / "META.json").read_text())
    assert {"name", "abstract", "maintainer", "license", "meta-spec"} <= meta.keys()
    assert meta["version"] == meta["provides"]["hypgen"]["version"] == VERSION
    assert (PROJECT / meta["provides"]["hypgen"]["file"]).is_file()


def test_uninstall_leaves_nothing(bare_cluster):
    root = bare_cluster.folder / "root"
    # The server's own path may have that word in it.
    assert [
        path for path in root.rglob("*hypgen*") if "/" / path.relative_to(root) not in BINDIR.parents
    ] == []
    shared = bare_cluster.database.value("SELECT setting FROM pg_config WHERE name = 'SHAREDIR'")
    if not Path(shared).is_relative_to(bare_cluster.folder):
        pytest.skip("this server does not read its copy of the installation")
    with pytest.raises(psycopg.Error, match="hypgen"):
        bare_cluster.database.rows("CREATE EXTENSION hypgen")


@needs_git
@pytest.mark.parametrize("install", [pytest.param(from_package, marks=needs_debian), from_archive, from_git])
def test_first_five_minutes(install, bare_cluster, tmp_path):
    root, database = bare_cluster.folder / "root", bare_cluster.database
    install(tmp_path, root)
    database.rows("CREATE EXTENSION hypgen")
    papers = run(PROJECT / "build" / "generate", 3000)
    run(f"{root}{BINDIR}/hypgen-load", "-d", database.conninfo, input=papers, cwd=tmp_path)

    live = database.rows("SELECT * FROM hypgen.predict('papers', 'thermoelectric')")
    database.rows("CREATE MATERIALIZED VIEW lit AS SELECT * FROM hypgen.corpus('papers')")
    assert len(live) == 50
    assert database.rows("SELECT * FROM hypgen.predict('lit', 'thermoelectric')") == live
    assert len(database.rows("SELECT * FROM hypgen.predict('lit', 'thermoelectric | Seebeck', 20)")) == 20

    database.rows("CREATE TABLE gaps AS SELECT name AS formula, 1.5 AS band_gap FROM hypgen.entities('lit')")
    lead_free = database.rows("""
        SELECT p.name, p.score, g.band_gap
        FROM hypgen.predict('lit', 'multiferroic', k => NULL, options => '{"max_papers": 30}') p
        JOIN gaps g ON hypgen.formula(g.formula) = p.entity
        WHERE 'Pb' <> ALL (hypgen.elements(p.entity)) ORDER BY p.rank LIMIT 20""")
    assert len(lead_free) == 20
    assert not any("Pb" in name for name, _, _ in lead_free)

    assert database.rows("SELECT * FROM hypgen.evidence('lit', %s, 'thermoelectric')", [live[0][2]])
    database.rows("CALL hypgen.train_word2vec('lit', 'lit_vectors', before => 2014, epochs => 1)")
    backtest = database.rows("""
        SELECT method, auroc
        FROM hypgen.backtest('lit', '{thermoelectric,ferroelectric}', '{2014}', vectors => 'lit_vectors')""")
    # Between them, these use the trained vectors and OpenBLAS.
    assert {"embedding", "ysd_classifier"} <= {method for method, auroc in backtest if auroc is not None}
