"""Every method in one backtest, on the properties that the ranker was tuned on and on others."""

import gzip
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from bench.harness import Bench
from bench.results import Accuracy

ARXIV_CUT_OFFS = [2012, 2013, 2014]
MEDLINE_CUT_OFFS = [1999, 2000, 2001]
HELD_OUT = Path("bench/held-out-properties.txt")
DATA = Path("../shared/data")


@dataclass(frozen=True)
class Trial:
    name: str
    corpus: str
    properties: list[str]
    years: list[int]


def train(bench: Bench, corpus: str, years: list[int]) -> None:
    for model in ("word2vec", "deepwalk", "mf"):
        for before in years:
            bench.execute(f"CALL hypgen.train_{model}(%s, %s, %s)", corpus, f"{corpus}_accuracy", before)


def backtest(bench: Bench, trial: Trial, options: str) -> dict[str, tuple[float, float]]:
    """The mean precision and AUROC of each method."""
    means = bench.execute(
        "SELECT method, avg(precision_at_k), avg(auroc)"
        " FROM hypgen.backtest(%s, %s, %s::int[], vectors => %s, options => %s) GROUP BY method",
        *(trial.corpus, trial.properties, trial.years, f"{trial.corpus}_accuracy", options),
    )
    return {method: (precision, auroc) for method, precision, auroc in means}


def mean_top_score(bench: Bench, trial: Trial) -> float:
    return float(
        bench.value(
            "SELECT avg((SELECT avg(score) FROM hypgen.predict(%s, property, before => year)))"
            " FROM unnest(%s::int[]) year, unnest(%s::text[]) property",
            *(trial.corpus, trial.years, trial.properties),
        )
    )


def compare_methods(bench: Bench, trial: Trial) -> Iterator[Accuracy]:
    means = backtest(bench, trial, "{}")
    little_known = backtest(bench, trial, '{"max_papers": 30}')
    for method, (precision, auroc) in sorted(means.items(), key=lambda item: -item[1][0]):
        expected = mean_top_score(bench, trial) if method == "ranker" else None
        yield Accuracy(trial.name, method, precision, little_known[method][0], auroc, expected)


def load_medline(bench: Bench) -> Trial:
    bench.execute("CREATE TABLE medline (id text, year int, title text, authors text, keywords text)")
    with bench.connection.cursor().copy("COPY medline FROM STDIN CSV HEADER") as copy:
        copy.write(gzip.decompress((DATA / "medline-drugs.csv.gz").read_bytes()))
    bench.execute(
        "CREATE TABLE drugs AS SELECT entity, entity AS alias FROM unnest(%s::text[]) entity",
        (DATA / "medline-drug-list.txt").read_text().splitlines(),
    )
    bench.execute(
        "CREATE MATERIALIZED VIEW med AS SELECT * FROM hypgen.corpus('medline', dictionary => 'drugs')"
    )
    conditions = (DATA / "medline-properties.txt").read_text().splitlines()
    return Trial("MEDLINE", "med", conditions, MEDLINE_CUT_OFFS)


def run(bench: Bench) -> Iterator[Accuracy]:
    train(bench, bench.corpus, ARXIV_CUT_OFFS)
    for name, properties in (
        ("development", bench.properties),
        ("held-out", HELD_OUT.read_text().splitlines()),
    ):
        yield from compare_methods(bench, Trial(name, bench.corpus, properties, ARXIV_CUT_OFFS))
    if DATA.exists():
        trial = load_medline(bench)
        train(bench, trial.corpus, trial.years)
        yield from compare_methods(bench, trial)
