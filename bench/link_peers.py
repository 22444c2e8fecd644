"""Kim and Segev's methods in NumPy, SciPy, scikit-learn and plain SQL.

They get every advantage: single precision, numbers for names, and no care for ties.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from sklearn.neighbors import NearestNeighbors

from bench.harness import Bench

Floats = NDArray[np.float32]
# The cosines of each row with its nearest, as a square matrix.
Search = Callable[[Floats], sparse.csr_array]
# A column's nearest, and their weights.
Items = tuple[NDArray[np.intp], Floats]

NEIGHBORS = 10
ALPHA = np.float32(2.4)
SIGMA = np.float32(0.01)
TINY = np.float32(1e-30)


def neighbor_matrix(cosines: Floats, ids: NDArray[np.intp]) -> sparse.csr_array:
    starts = np.arange(0, ids.size + 1, NEIGHBORS)
    return sparse.csr_array((cosines.ravel(), ids.ravel(), starts), (len(ids), len(ids)))


def by_blas(vectors: Floats) -> sparse.csr_array:
    units = vectors / (np.sqrt(np.einsum("ij,ij->i", vectors, vectors)) + TINY)[:, None]
    cosines = units @ units.T
    np.fill_diagonal(cosines, -1)
    ids = np.argpartition(cosines, -NEIGHBORS, axis=1)[:, -NEIGHBORS:]
    return neighbor_matrix(np.take_along_axis(cosines, ids, axis=1), ids)


def by_scikit_learn(vectors: Floats) -> sparse.csr_array:
    search = NearestNeighbors(n_neighbors=NEIGHBORS, metric="cosine", algorithm="brute")
    distances, ids = search.fit(vectors).kneighbors()
    return neighbor_matrix(1 - distances, ids)


def averaging(cosines: sparse.csr_array, *, with_itself: bool) -> sparse.csr_array:
    """Scales each row to a sum of 1."""
    if with_itself:
        cosines = cosines + sparse.eye_array(cosines.shape[0], dtype=np.float32)
    return sparse.csr_array(cosines * (1 / (cosines.sum(axis=1) + TINY))[:, None])


def margins(rows: sparse.csr_array) -> tuple[Floats, Floats]:
    """Each row's mean and popularity."""
    sums = rows.sum(axis=1)
    return sums / np.maximum(np.diff(rows.indptr), 1).astype(np.float32), np.log(np.maximum(sums, 1))


def top(scores: Floats, k: int) -> Floats:
    best = np.argpartition(scores, -k)[-k:]
    return np.sort(scores[best])[::-1]


class Matrix:
    """R in every layout that helps, with its margins and the neighbours of its rows."""

    def __init__(self, rows: sparse.csr_array) -> None:
        self.rows = rows
        self.dense: Floats = rows.toarray()
        self.columns: Floats = np.ascontiguousarray(self.dense.T)
        self.cells = np.diff(rows.indptr).astype(np.float32)
        self.means, self.popularities = margins(rows)
        self.inverse_norms = 1 / (np.linalg.norm(self.columns, axis=1) + TINY)
        cosines = by_blas(self.dense)
        self.users = {"user_cf": averaging(cosines, with_itself=False)}
        self.users["user_mp"] = averaging(cosines, with_itself=True)

    def items(self, column: int, linked: NDArray[np.intp], *, with_itself: bool) -> Items:
        cosines = (self.columns[column, linked] @ self.rows[linked]) * self.inverse_norms
        cosines[column] *= with_itself
        count = NEIGHBORS + with_itself
        nearest = np.argpartition(cosines, -count)[-count:]
        weights = cosines[nearest]
        return nearest, weights / weights.sum()

    def predict(self, method: str, column: int, items: Items | None = None) -> Floats:
        counts = self.columns[column]
        linked = (counts > 0).nonzero()[0]
        if method == "preferential_attachment":
            scores = self.cells * len(linked)
        elif method in self.users:
            scores = self.means + self.users[method] @ (counts - self.means)
        else:
            nearest, weights = items or self.items(column, linked, with_itself=method == "item_mp")
            scores = weights @ self.columns[nearest]
        if method == "user_mp":
            scores[linked] = 0
            scores = (scores + max(ALPHA, 1e-6 - scores.min())) * self.popularities
        elif method == "item_mp":
            scores = (scores + SIGMA) * self.popularities
        scores[linked] = -np.inf
        return top(scores, 50)


@dataclass
class Graph:
    """The papers of each row of R, and the columns of each paper."""

    papers: sparse.csr_array
    keywords: sparse.csr_array

    def count(self) -> sparse.csr_array:
        return self.papers @ self.keywords

    def best_links(self, method: str, search: Search) -> Floats:
        rows = self.count()
        means, popularities = margins(rows)
        if method == "user_mp":
            dense = rows.toarray()
            weights = averaging(search(dense), with_itself=True)
            scores = weights @ dense
            scores += (means - weights @ means)[:, None]
            unlinked = dense == 0
            scores *= unlinked
            scores += np.maximum(ALPHA, 1e-6 - scores.min(axis=0))
            scores *= popularities[:, None]
        else:
            dense = rows.T.toarray(order="C")
            scores = averaging(search(dense), with_itself=True) @ dense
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


ROWS = "SELECT x, avg(n) AS mean, ln(sum(n)) AS pop, sqrt(sum(n * n)) AS norm FROM r GROUP BY x"

BY_USERS = f"""
    WITH m AS ({ROWS}),
    pairs AS (SELECT a.x, b.x AS u, sum(a.n * b.n) AS dot FROM r a JOIN r b USING (w)
              WHERE a.x NOT IN (SELECT x FROM y) AND (a.x <> b.x OR {{itself}}) GROUP BY 1, 2),
    near AS (SELECT p.x, u, dot / norm AS sim, mean,
                    row_number() OVER (PARTITION BY p.x ORDER BY dot / norm DESC) AS place
             FROM pairs p JOIN m ON m.x = u),
    s AS (SELECT m.x, pop, m.mean + sum(sim * (coalesce(n, 0) - near.mean)) / sum(sim) AS s
          FROM near JOIN m USING (x) LEFT JOIN y ON y.x = u
          WHERE place <= {NEIGHBORS} + {{itself}}::int GROUP BY m.x, pop, m.mean)"""

BY_ITEMS = f"""
    WITH near AS (SELECT w, dot / norm AS sim
                  FROM (SELECT w, sum(r.n * y.n) AS dot FROM r JOIN y USING (x) GROUP BY w) d
                  JOIN (SELECT w, sqrt(sum(n * n)) AS norm FROM r GROUP BY w) c USING (w)
                  WHERE w <> {{column}} OR {{itself}} ORDER BY sim DESC LIMIT {NEIGHBORS} + {{itself}}::int),
    s AS (SELECT x, sum(sim * n) / (SELECT sum(sim) FROM near) AS s FROM near JOIN r USING (w) GROUP BY x)"""

SCORES = {
    "preferential_attachment": "SELECT x, count(*) * (SELECT count(*) FROM y) FROM r GROUP BY x",
    "user_cf": f"{BY_USERS} SELECT x, s FROM s",
    "user_mp": f"{BY_USERS} SELECT x, (s + greatest(2.4, 1e-6 - min(s) OVER ())) * pop FROM s",
    "item_cf": f"{BY_ITEMS} SELECT x, s FROM s",
    "item_mp": f"""{BY_ITEMS} SELECT x, (coalesce(s, 0) + 0.01) * pop
                   FROM (SELECT x, ln(sum(n)) AS pop FROM r GROUP BY x) m LEFT JOIN s USING (x)""",
}


def plain_sql(method: str, column: int) -> str:
    scores = SCORES[method].format(column=column, itself=method.endswith("_mp"))
    return f"""WITH y AS (SELECT x, n FROM r WHERE w = {column})
               SELECT * FROM ({scores}) q (x, score)
               WHERE x NOT IN (SELECT x FROM y) ORDER BY score DESC LIMIT 50"""
