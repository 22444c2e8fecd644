"""The factorisation against the same ALS in NumPy."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from bench.harness import Bench
from bench.results import Result, compare

FACTORS = 97
ITERATIONS = 15
REGULARIZATION = 20.0

Matrix = NDArray[np.float32]


def links(bench: Bench, entities: list[str], keywords: list[str]) -> Matrix:
    """The 0/1 matrix that train_mf factorises."""
    rows, columns = ({term: i for i, term in enumerate(terms)} for terms in (entities, keywords))
    matrix = np.zeros((len(rows), len(columns)), dtype=np.float32)
    for mentioned, tokens in bench.execute(f"""
        SELECT entities, coalesce(hypgen.tokenize(title), '{{}}') || hypgen.tokenize(abstract) FROM papers
        JOIN (SELECT paper_id, array_agg(entity) FROM hypgen.mentions('{bench.corpus}') GROUP BY 1)
            AS m (id, entities) USING (id)"""):
        beside = [columns[token] for token in tokens if token in columns]
        for entity in rows.keys() & mentioned:
            matrix[rows[entity], beside] = 1
    return matrix


def numpy_als(matrix: Matrix | sparse.csr_array) -> tuple[Matrix, Matrix]:
    def solver(factors: Matrix) -> Matrix:
        return factors @ np.linalg.inv(
            factors.T @ factors + REGULARIZATION * np.eye(FACTORS, dtype=np.float32)
        )

    q = np.random.default_rng(1).uniform(-1, 1, (matrix.shape[1], FACTORS)).astype(np.float32)
    for _ in range(ITERATIONS):
        p = matrix @ solver(q)
        q = matrix.T @ solver(p)
    return p, q


def fit(matrix: Matrix, p: Matrix, q: Matrix) -> float:
    squares = [float(np.square(m, dtype=np.float64).sum()) for m in (matrix - p @ q.T, p, q)]
    return 1 - (squares[0] + REGULARIZATION * (squares[1] + squares[2])) / float(matrix.sum())


def run(bench: Bench) -> Iterator[Result]:
    train = bench.job(
        f"CALL hypgen.train_mf('{bench.corpus}', 'mf', NULL, {FACTORS}, {ITERATIONS}, {REGULARIZATION})"
    )
    train()
    (entities, p), (keywords, q) = bench.execute(
        "SELECT array_agg(term), array_agg(output) FROM mf GROUP BY is_entity ORDER BY is_entity DESC"
    )
    dense = links(bench, entities, keywords)
    compressed = sparse.csr_array(dense)
    ours, theirs = fit(dense, np.array(p), np.array(q)), fit(dense, *numpy_als(dense))
    if abs(ours - theirs) > 0.005:
        raise RuntimeError(f"NumPy's fit is {theirs}, and ours {ours}")
    peers = {"NumPy: ALS alone": lambda: numpy_als(dense), "SciPy: ALS alone": lambda: numpy_als(compressed)}
    yield compare(f"`train_mf`, {FACTORS} factors", train, peers, patience=5)
