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
    Items,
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
# One more neighbour, and a few more columns, than the peers have and a corpus stores.
UNSTORED_PREDICT = PREDICT.replace("{", '{"neighbors": 11, ')
UNSTORED_LINKS = LINKS.replace("{", '{"min_keyword_papers": 99, ')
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

    def theirs(items: dict[int, Items]) -> list[Floats]:
        return [matrix.predict(method, column, items.get(column)) for column in columns.values()]

    def compare(what: str, query: str, peer: str, items: dict[int, Items], search: float = 0) -> Result:
        ours, empty, other = (
            seconds / len(columns)
            for seconds in median_seconds(
                lambda: ask(query), lambda: ask("SELECT %s::text, %s::text"), lambda: theirs(items), rounds=31
            )
        )
        return Result(what, ours - empty, peer, other + search, target=2)

    check(ask(PREDICT), theirs({}))
    what = f"`predict` with `{method}`, warm, less an empty SQL call"
    search = median_seconds(lambda: by_blas(matrix.dense), rounds=3)[0] if method in matrix.users else 0
    yield compare(what, PREDICT, "NumPy, R in memory", {}, search)
    if method in matrix.users:
        yield compare("the same", PREDICT, "NumPy, the neighbours in memory too", {})
    elif method.startswith("item"):
        known = {
            column: matrix.items(column, matrix.columns[column].nonzero()[0], with_itself=method == "item_mp")
            for column in columns.values()
        }
        yield compare("the same", PREDICT, "NumPy, the neighbours in memory too", known)
        yield compare("the same, without stored neighbours", UNSTORED_PREDICT, "NumPy, R in memory", {})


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


def whole_graph(bench: Bench, graph: Graph, method: str) -> Iterator[Result]:
    _, scores = first_call(bench, LINKS, method)
    peers = {"NumPy on OpenBLAS": by_blas, "scikit-learn": by_scikit_learn}
    for search in peers.values():
        check(scores, graph.best_links(method, search))
    ours, counting, *theirs = median_seconds(
        lambda: first_call(bench, LINKS, method),
        lambda: first_call(bench, UNSTORED_LINKS, method),
        *(partial(graph.best_links, method, search) for search in peers.values()),
    )
    seconds, peer = min(zip(theirs, peers, strict=True))
    what = f"`predict_links`, top 300 by `{method}`, in a new connection"
    yield Result(what, ours, peer, seconds, target=2)
    yield Result("the same, counting R as the peer does", counting, peer, seconds, target=2)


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
        yield from whole_graph(bench, graph, method)
    bench.execute("DROP TABLE r")
