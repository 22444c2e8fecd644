"""Yearwise social density, against SciPy on matrices built beforehand."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from bench.harness import Bench
from bench.questions import prepare
from bench.results import Result, compare

MEMORY = 5
OURS = "SELECT name, score FROM hypgen.predict('lit', %s, 50, 'ysd', %s)"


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
    authors = bench.value("SELECT max(author) + 1 FROM plain.byline")
    entities = bench.value("SELECT max(entity) + 1 FROM plain.entity")
    window = f"year BETWEEN {first} AND {before - 1}"
    year, author, entity = table(
        f"SELECT year - {first}, author, entity FROM plain.entity_author WHERE {window}"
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
            f"SELECT year - {first}, author FROM plain.community WHERE {window} AND property = %s",
            wanted,
        )
        cells = (np.zeros_like(year), year * authors + author)
        matrices.community[wanted] = sparse.csr_array((np.ones(len(year)), cells), (1, rows))
        matrices.community_sizes[wanted] = np.bincount(year, minlength=MEMORY)
        (matrices.candidates[wanted],) = table(
            "SELECT e.entity FROM hypgen.predict('lit', %s, NULL, 'random', %s) p "
            "JOIN plain.entity e ON e.key = p.entity",
            wanted,
            before,
        )
    return matrices


def run(bench: Bench) -> Iterator[Result]:
    before = prepare(bench)[0].cut_off
    matrices = build_matrices(bench, before)
    properties = [wanted for wanted in bench.properties if len(matrices.candidates[wanted])]
    for wanted in properties:
        ours = [score for _, score in bench.execute(OURS, wanted, before)]
        np.testing.assert_allclose(ours, matrices.predict(wanted), rtol=1e-9)
    yield compare(
        "`predict` by `ysd`",
        lambda: [bench.execute(OURS, wanted, before) for wanted in properties],
        {"SciPy": lambda: [matrices.predict(wanted) for wanted in properties]},
        len(properties),
    )
