"""Kim and Segev's methods in NumPy, SciPy and plain SQL.

They get every advantage: single precision, numbers for names, and no care for ties.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from bench.harness import Bench

Floats = NDArray[np.float32]

NEIGHBORS = 10
ALPHA = np.float32(2.4)
SIGMA = np.float32(0.01)
TINY = np.float32(1e-30)


def unit_rows(vectors: Floats) -> Floats:
    units: Floats = vectors / (np.sqrt(np.einsum("ij,ij->i", vectors, vectors)) + TINY)[:, None]
    return units


def neighbor_weights(vectors: Floats) -> sparse.csr_array:
    """The cosines of each row with itself and its nearest, scaled to a sum of 1."""
    units = unit_rows(vectors)
    cosines = units @ units.T
    ids = np.argpartition(cosines, -NEIGHBORS - 1, axis=1)[:, -NEIGHBORS - 1 :]
    weights = np.take_along_axis(cosines, ids, axis=1)
    weights /= weights.sum(axis=1, keepdims=True) + TINY
    starts = np.arange(0, ids.size + 1, NEIGHBORS + 1)
    return sparse.csr_array((weights.ravel(), ids.ravel(), starts), cosines.shape)


def margins(rows: sparse.csr_array) -> tuple[Floats, Floats]:
    """Each row's mean and popularity."""
    sums = rows.sum(axis=1)
    return sums / np.maximum(np.diff(rows.indptr), 1).astype(np.float32), np.log(np.maximum(sums, 1))


def top(scores: Floats, k: int) -> Floats:
    best = np.argpartition(scores, -k)[-k:]
    return np.sort(scores[best])[::-1]


class Matrix:
    """R in every layout that helps, with the neighbours of each column."""

    def __init__(self, rows: sparse.csr_array) -> None:
        self.columns: Floats = rows.T.toarray(order="C")
        self.units = unit_rows(rows.toarray())
        self.sparse_units = sparse.csr_array(self.units)
        _, self.popularities = margins(rows)
        neighbors = neighbor_weights(self.columns)
        self.nearest = neighbors.indices.reshape(-1, NEIGHBORS + 1)
        self.weights = neighbors.data.reshape(-1, NEIGHBORS + 1)

    def item_mp(self, column: int) -> Floats:
        scores = (self.weights[column] @ self.columns[self.nearest[column]] + SIGMA) * self.popularities
        scores[self.columns[column] > 0] = -np.inf
        return top(scores, 50)


@dataclass
class Graph:
    """The papers of each row of R, and the columns of each paper."""

    papers: sparse.csr_array
    keywords: sparse.csr_array

    def count(self) -> sparse.csr_array:
        return self.papers @ self.keywords

    def best_links(self, method: str) -> Floats:
        rows = self.count()
        means, popularities = margins(rows)
        if method == "user_mp":
            dense = rows.toarray()
            weights = neighbor_weights(dense)
            scores = weights @ dense
            scores += (means - weights @ means)[:, None]
            unlinked = dense == 0
            scores *= unlinked
            scores += np.maximum(ALPHA, 1e-6 - scores.min(axis=0))
            scores *= popularities[:, None]
        else:
            dense = rows.T.toarray(order="C")
            scores = neighbor_weights(dense) @ dense
            unlinked = dense == 0
            scores += SIGMA
            scores *= popularities
        scores *= unlinked
        floor = np.partition(scores.max(axis=1), -300)[-300] if len(scores) > 300 else 0
        return top(scores[scores >= floor], 300)


# With so high a min_shared nothing is linked, so any entity gets every column.
TERMS = """
    SELECT DISTINCT property COLLATE "C"
    FROM hypgen.predict_properties('lit', (SELECT min(entity) FROM hypgen.entities('lit')), NULL,
                                   'preferential_attachment', options => '{"min_shared": 2000000000}')
    ORDER BY 1"""

PAPERS = """
    WITH x AS (SELECT entity, row_number() OVER (ORDER BY entity) - 1 AS number
               FROM hypgen.entities('lit') WHERE papers >= 2)
    SELECT array_agg(number), array_agg(entity), hypgen.tokenize(min(title)) || hypgen.tokenize(min(abstract))
    FROM hypgen.mentions('lit') JOIN x USING (entity) JOIN papers ON id = paper_id GROUP BY id"""


def incidence(lists: list[list[int]]) -> sparse.csr_array:
    starts = np.cumsum([0, *map(len, lists)], dtype=np.int32)
    ids = np.array([number for numbers in lists for number in numbers], dtype=np.int32)
    return sparse.csr_array((np.ones(len(ids), np.float32), ids, starts))


def load_papers(bench: Bench) -> tuple[Graph, list[str]]:
    """Returns the terms of the columns too."""
    terms = [term for (term,) in bench.execute(TERMS.replace("'lit'", f"'{bench.corpus}'"))]
    columns = {term: column for column, term in enumerate(terms)}
    papers = bench.execute(PAPERS)
    keywords = [
        sorted(columns[term] for term in set(text) - set(own) if term in columns) for _, own, text in papers
    ]
    return Graph(incidence([rows for rows, _, _ in papers]).T.tocsr(), incidence(keywords)), terms


def store_matrix(bench: Bench, rows: sparse.csr_array) -> None:
    cells = rows.tocoo()
    bench.execute(
        "CREATE TABLE r (x, w, n) AS SELECT * FROM unnest(%s::int[], %s::int[], %s::float8[]) ORDER BY 1, 2",
        *(values.tolist() for values in (cells.row, cells.col, cells.data)),
    )
    bench.execute("CREATE INDEX ON r (x, w) INCLUDE (n); CREATE INDEX ON r (w, x) INCLUDE (n)")
    bench.execute("VACUUM ANALYZE r")


ITEM_MP = f"""
    WITH y AS (SELECT x, n FROM r WHERE w = {{column}}),
    near AS (SELECT w, dot / norm AS sim
             FROM (SELECT w, sum(r.n * y.n) AS dot FROM r JOIN y USING (x) GROUP BY w) d
             JOIN (SELECT w, sqrt(sum(n * n)) AS norm FROM r GROUP BY w) c USING (w)
             ORDER BY sim DESC LIMIT {NEIGHBORS} + 1),
    s AS (SELECT x, sum(sim * n) / (SELECT sum(sim) FROM near) AS s FROM near JOIN r USING (w) GROUP BY x)
    SELECT x, (coalesce(s, 0) + 0.01) * pop AS score
    FROM (SELECT x, ln(sum(n)) AS pop FROM r GROUP BY x) m LEFT JOIN s USING (x)
    WHERE x NOT IN (SELECT x FROM y) ORDER BY score DESC LIMIT 50"""
