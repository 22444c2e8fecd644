"""Link prediction and `similar`, against NumPy, SciPy and plain SQL on the same matrix."""

from collections.abc import Iterator
from functools import partial

import numpy as np
from numpy.typing import ArrayLike

from bench.harness import Bench
from bench.questions import prepare, quoted
from bench.results import Result, compare
from bench.waits.link_peers import ITEM_MP, Graph, Matrix, load_papers, store_matrix, top

# The peers know nothing of relatives or kinds.
OPTIONS = """options => '{"min_papers": 2, "kinds": ["all"], "relatives": "keep"}'"""


def check(ours: ArrayLike, theirs: ArrayLike) -> None:
    """The peers miss the words within materials' names, which swaps a few neighbours that nearly tie."""
    if np.median(np.abs(np.divide(ours, theirs) - 1)) > 0.02:
        raise RuntimeError(f"the peer disagrees: {ours!r} against {theirs!r}")


def scores(bench: Bench, queries: list[str]) -> list[float]:
    return [row[-1] for query in queries for row in bench.execute(query)]


def item_mp(bench: Bench, matrix: Matrix, columns: dict[str, int]) -> Iterator[Result]:
    ask = "SELECT name, score FROM hypgen.predict('lit', {}, 50, 'item_mp', {})"
    ours = [ask.format(quoted(bench, wanted), OPTIONS) for wanted in columns]
    plain = [ITEM_MP.format(column=column) for column in columns.values()]

    def numpy() -> list[ArrayLike]:
        return [matrix.item_mp(column) for column in columns.values()]

    check(scores(bench, ours), [score for best in numpy() for score in np.extract(np.isfinite(best), best)])
    check(scores(bench, ours), scores(bench, plain))
    yield compare("`predict` by `item_mp`", partial(scores, bench, ours), {"NumPy": numpy}, len(ours))
    yield bench.compare_first_calls("the same, in a new connection", ours, "plain SQL", plain)


def whole_graph(bench: Bench, graph: Graph, method: str) -> Result:
    query = f"SELECT entity, property, score FROM hypgen.predict_links('lit', 300, '{method}', {OPTIONS})"
    check(scores(bench, [query]), graph.best_links(method))
    what = f"`predict_links` by `{method}`, in a new connection"
    return compare(what, partial(bench.first_call, query), {"NumPy": partial(graph.best_links, method)})


def similar(bench: Bench, matrix: Matrix) -> Result:
    """A row costs the peers as much as any other."""
    ours = [
        "SELECT name, score FROM hypgen.similar('lit', {x})".format_map(variant)
        for variant in prepare(bench)[0].each_property
    ]
    rows = matrix.units[: len(ours)]
    peers = {
        f"{name}: plain cosines": partial(lambda units: [top(units @ row, 50) for row in rows], units)
        for name, units in (("NumPy", matrix.units), ("SciPy", matrix.sparse_units))
    }
    scores(bench, ours)
    return compare("`similar`", partial(scores, bench, ours), peers, len(ours))


def run(bench: Bench) -> Iterator[Result]:
    graph, terms = load_papers(bench)
    matrix = Matrix(graph.count())
    stems = {wanted: bench.value("SELECT (hypgen.tokenize(%s))[1]", wanted) for wanted in bench.properties}
    store_matrix(bench, graph.count())
    yield from item_mp(bench, matrix, {y: terms.index(stem) for y, stem in stems.items() if stem in terms})
    bench.execute("DROP TABLE r")
    for method in ("item_mp", "user_mp"):
        yield whole_graph(bench, graph, method)
    yield similar(bench, matrix)
