"""Walks, and the factorisation against the same ALS in NumPy."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from bench import machine
from bench.harness import Bench
from bench.results import Result, Score, median_seconds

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


def factorisation(bench: Bench) -> Iterator[Result | Score]:
    train = bench.job(
        f"CALL hypgen.train_mf('{bench.corpus}', 'mf', NULL, {FACTORS}, {ITERATIONS}, {REGULARIZATION})"
    )
    train()
    (entities, p), (keywords, q) = bench.execute(
        "SELECT array_agg(term), array_agg(output) FROM mf GROUP BY is_entity ORDER BY is_entity DESC"
    )
    dense = links(bench, entities, keywords)
    compressed = sparse.csr_array(dense)
    whole, *theirs = median_seconds(train, lambda: numpy_als(dense), lambda: numpy_als(compressed))
    speed = bench.value(
        "SELECT percentile_cont(0.5) WITHIN GROUP (ORDER BY speed) FROM hypgen.jobs"
        " WHERE target = 'public.mf'"
    )
    peer = "NumPy, the faster of dense and sparse"
    yield Result(
        f"ALS, {FACTORS} factors, {ITERATIONS} iterations", ITERATIONS / speed, peer, min(theirs), target=2
    )
    # Each half of an iteration adds one row of factors for each link.
    yield machine.arithmetic_floor(ITERATIONS / speed, ITERATIONS * 2 * compressed.nnz * FACTORS)
    yield Result("the whole CALL of `train_mf`", whole, "NumPy's ALS alone", min(theirs))
    our_fit = fit(dense, np.array(p), np.array(q))
    yield Score("its fit: 1 - loss / links", our_fit, "NumPy", fit(dense, *numpy_als(dense)), slack=0.001)


def run(bench: Bench) -> Iterator[Result | Score]:
    yield from factorisation(bench)

    call = f"CALL hypgen.train_deepwalk('{bench.corpus}', 'deepwalk'{{}})"
    walks, whole = median_seconds(
        bench.job(call.format(", dimensions => 1, negative => 1, epochs => 1, min_count => 1000000000")),
        bench.job(call.format("")),
        rounds=1,
    )
    yield Result(
        "250,000 walks, as a CALL that hardly trains", walks, "skip-gram on them", whole - walks, target=10
    )
