"""Yearwise social density, against plain SQL on precomputed tables and SciPy on matrices built beforehand."""

import subprocess
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from bench.harness import Bench
from bench.results import Result, median_seconds

BASELINE = Path("../shared/baseline.sql")
CUT_OFFS = (2012, 2013, 2014)
MEMORY = 5
OURS = "SELECT name, score FROM hypgen.predict('lit', %s, 50, 'ysd', %s)"
PLAIN_SQL = "SELECT name, score FROM baseline.ysd(%s, %s)"


def prepare_baseline(bench: Bench) -> bool:
    """Gives baseline.ysd the same entities, authors and properties as the corpus has."""
    if not BASELINE.exists():
        return False
    if bench.value("SELECT to_regnamespace('baseline') IS NULL"):
        bench.execute(
            f"CREATE TABLE mention AS SELECT paper_id, entity FROM hypgen.mentions('{bench.corpus}')"
        )
        bench.execute("""
            CREATE TABLE authorship AS
            SELECT DISTINCT id AS paper_id, author
            FROM papers, unnest(hypgen.split_authors(authors)) name, hypgen.author_key(name) author
            WHERE author IS NOT NULL""")
        bench.execute(
            """
            CREATE TABLE property_mention AS
            WITH p AS MATERIALIZED (
                SELECT id, hypgen.tokenize(title) || hypgen.tokenize(abstract) AS terms FROM papers
            ), y AS MATERIALIZED (
                SELECT property, (hypgen.tokenize(property))[1] AS term FROM unnest(%s::text[]) property
            )
            SELECT DISTINCT id AS paper_id, property FROM p, unnest(terms) term JOIN y USING (term)""",
            bench.properties,
        )
        subprocess.run(["psql", "-Xq", "-v", "ON_ERROR_STOP=1", "-f", str(BASELINE)], check=True)
    return True


@dataclass
class Matrices:
    """One cut-off. Rows are (year, author), and columns (year, entity) for the pairs that occur."""

    incidence: sparse.csr_array
    column_year: NDArray[np.intp]
    column_entity: NDArray[np.intp]
    column_size: NDArray[np.float64]
    community: dict[str, sparse.csr_array]
    community_sizes: dict[str, NDArray[np.intp]]
    candidates: dict[str, NDArray[np.intp]]
    entity_count: int

    def predict(self, wanted: str) -> NDArray[np.float64]:
        shared = self.community[wanted] @ self.incidence
        columns = shared.indices
        sizes = self.column_size[columns] + self.community_sizes[wanted][self.column_year[columns]]
        scores = np.bincount(self.column_entity[columns], shared.data / sizes, self.entity_count)
        scores = scores[self.candidates[wanted]]
        best = np.argpartition(-scores, min(50, len(scores) - 1))[:50]
        return -np.sort(-scores[best])


def build_matrices(bench: Bench, before: int) -> Matrices:
    def table(query: str, *parameters: object) -> NDArray[np.intp]:
        return (
            np.array(bench.execute(query, *parameters), dtype=np.intp)
            .reshape(-1, query.split("FROM")[0].count(",") + 1)
            .T
        )

    first = before - MEMORY
    authors = bench.value("SELECT max(author) + 1 FROM baseline.byline")
    entities = bench.value("SELECT max(entity) + 1 FROM baseline.entity")
    window = f"year BETWEEN {first} AND {before - 1}"
    year, author, entity = table(
        f"SELECT year - {first}, author, entity FROM baseline.entity_author WHERE {window}"
    )
    pairs, column = np.unique(year * entities + entity, return_inverse=True)
    rows = MEMORY * authors
    incidence = sparse.csr_array(
        (np.ones(len(column)), (year * authors + author, column)), (rows, len(pairs))
    )
    matrices = Matrices(
        incidence, pairs // entities, pairs % entities, incidence.sum(axis=0), {}, {}, {}, entities
    )
    for wanted in bench.properties:
        year, author = table(
            f"SELECT year - {first}, author FROM baseline.property_author WHERE {window} AND property = %s",
            wanted,
        )
        cells = (np.zeros_like(year), year * authors + author)
        matrices.community[wanted] = sparse.csr_array((np.ones(len(year)), cells), (1, rows))
        matrices.community_sizes[wanted] = np.bincount(year, minlength=MEMORY)
        (matrices.candidates[wanted],) = table(
            "SELECT e.entity FROM hypgen.predict('lit', %s, NULL, 'random', %s) p "
            "JOIN baseline.entity e ON e.name = p.entity",
            wanted,
            before,
        )
    return matrices


def run(bench: Bench) -> Iterator[Result]:
    if not prepare_baseline(bench):
        print(f"skipped, since there is no {BASELINE}")
        return
    matrices = {before: build_matrices(bench, before) for before in CUT_OFFS}
    questions = [(wanted, CUT_OFFS[i % len(CUT_OFFS)]) for i, wanted in enumerate(bench.properties)]
    questions = [(wanted, before) for wanted, before in questions if len(matrices[before].candidates[wanted])]
    for wanted, before in questions:
        ours = [score for _, score in bench.execute(OURS, wanted, before)]
        np.testing.assert_allclose(ours, matrices[before].predict(wanted), rtol=1e-9)

    what = f"`predict` with `ysd`, {len(questions)} properties"
    warm, plain = median_seconds(
        bench.asker(OURS, questions), bench.asker(PLAIN_SQL, questions, replan=True), rounds=9
    )
    yield Result(f"{what}, warm", warm, "plain SQL", plain, target=50)

    warm, empty, product = median_seconds(
        bench.asker(OURS, questions),
        bench.asker("SELECT %s::text, %s::int", questions),
        lambda: [matrices[before].predict(wanted) for wanted, before in questions],
        rounds=51,
    )
    yield Result("the same, less an empty SQL call", warm - empty, "SciPy sparse product", product, target=2)

    cold, plain = bench.first_calls(questions, OURS, PLAIN_SQL)
    yield Result("the same, each in a new connection", cold, "plain SQL", plain, target=2)
