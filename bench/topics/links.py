"""Link prediction, against NumPy, SciPy, scikit-learn and plain SQL on the same matrix."""

import statistics
from collections.abc import Iterator
from functools import partial

import numpy as np
from numpy.typing import ArrayLike
from psycopg.errors import QueryCanceled

from bench.harness import Bench
from bench.link_peers import (
    Floats,
    Graph,
    Matrix,
    by_blas,
    by_scikit_learn,
    load_papers,
    plain_sql,
    store_matrix,
)
from bench.results import Result, median_seconds

METHODS = ("preferential_attachment", "user_cf", "user_mp", "item_cf", "item_mp")
# The peers know nothing of relatives or kinds.
OPTIONS = '{"min_papers": 2, "kinds": ["all"], "relatives": "keep"}'
PREDICT = f"SELECT name, score FROM hypgen.predict('lit', %s, 50, %s, options => '{OPTIONS}')"
LINKS = f"SELECT entity, property, score FROM hypgen.predict_links('lit', 300, %s, options => '{OPTIONS}')"
# Plain SQL takes minutes to compare every pair of rows.
SQL_PATIENCE = 8


def check(ours: ArrayLike, theirs: ArrayLike) -> None:
    """Ties, single precision and words that are also materials move a few of the peers' scores."""
    if np.isclose(ours, theirs, rtol=2e-3).mean() < 0.95:
        raise RuntimeError(f"the peer disagrees: {ours!r} against {theirs!r}")


def first_call(bench: Bench, query: str, *parameters: object) -> tuple[float, list[float]]:
    """The seconds, not counting connecting, and the scores. A query that is cut short gives none."""
    try:
        seconds, rows = bench.first_call(query, *parameters, patience=SQL_PATIENCE)
    except QueryCanceled:
        return SQL_PATIENCE, []
    return seconds, [row[-1] for row in rows]


def warm(bench: Bench, matrix: Matrix, columns: dict[str, int], method: str) -> Iterator[Result]:
    def ask(query: str) -> list[list[float]]:
        return [[row[1] for row in bench.execute(query, wanted, method)] for wanted in columns]

    def theirs() -> list[Floats]:
        return [matrix.predict(method, column) for column in columns.values()]

    check(ask(PREDICT), theirs())
    ours, empty, peer = (
        seconds / len(columns)
        for seconds in median_seconds(
            lambda: ask(PREDICT), lambda: ask("SELECT %s::text, %s::text"), theirs, rounds=31
        )
    )
    what = f"`predict` with `{method}`, warm, less an empty SQL call"
    if method in matrix.users:
        (search,) = median_seconds(lambda: by_blas(matrix.dense), rounds=3)
        yield Result(what, ours - empty, "NumPy, R in memory", peer + search, target=2)
        yield Result("the same", ours - empty, "NumPy, the neighbours in memory too", peer, target=2)
    else:
        yield Result(what, ours - empty, "NumPy, R in memory", peer, target=2)


def cold(bench: Bench, columns: dict[str, int], method: str) -> Result:
    ours, theirs = [], []
    for wanted, column in columns.items():
        seconds, scores = first_call(bench, PREDICT, wanted, method)
        ours.append(seconds)
        seconds, plain_scores = first_call(bench, plain_sql(method, column))
        theirs.append(seconds)
        if not plain_scores:
            break
        check(scores, plain_scores)
    peer = "plain SQL on an indexed R" + (", stopped" if max(theirs) >= SQL_PATIENCE else "")
    what = f"`predict` with `{method}`, in a new connection"
    return Result(what, statistics.mean(ours), peer, statistics.mean(theirs), target=10)


def whole_graph(bench: Bench, graph: Graph, method: str) -> Result:
    _, scores = first_call(bench, LINKS, method)
    peers = {"NumPy on OpenBLAS": by_blas, "scikit-learn": by_scikit_learn}
    for search in peers.values():
        check(scores, graph.best_links(method, search))
    ours, *theirs = median_seconds(
        lambda: first_call(bench, LINKS, method),
        *(partial(graph.best_links, method, search) for search in peers.values()),
    )
    seconds, peer = min(zip(theirs, peers, strict=True))
    return Result(
        f"`predict_links`, top 300 by `{method}`, in a new connection", ours, peer, seconds, target=2
    )


def run(bench: Bench) -> Iterator[Result]:
    graph, terms = load_papers(bench)
    matrix = Matrix(graph.count())
    stems = {wanted: bench.value("SELECT (hypgen.tokenize(%s))[1]", wanted) for wanted in bench.properties}
    columns = {wanted: terms.index(stem) for wanted, stem in stems.items() if stem in terms}
    store_matrix(bench, matrix.rows)
    for method in METHODS:
        yield from warm(bench, matrix, columns, method)
    for method in METHODS:
        yield cold(bench, columns, method)
    for method in ("item_mp", "user_mp"):
        yield whole_graph(bench, graph, method)
    bench.execute("DROP TABLE r")
