"""Every method in one backtest, on the properties that the ranker was tuned on and on others.

ONLY is a pattern for the methods. The measures by titles use neither hypgen's rule for subjects nor anything
that 0.1.0 lacks: a hit is a paper with the entity in its title and the property anywhere, and an entity is
background if it is in the title of under a quarter of its papers.
"""

import gzip
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from bench.harness import Bench
from bench.results import Accuracy

ARXIV_CUT_OFFS = [2012, 2013, 2014]
SOLAR_CUT_OFFS = [2018, 2019, 2020]
MEDLINE_CUT_OFFS = [1999, 2000, 2001]
DATA = Path("../shared/data")
# Of the methods whose vectors are not those of word2vec.
MODELS = {"mf": "mf", "mfmp": "mf", "deepwalk": "deepwalk"}

TITLES = """
    CREATE MATERIALIZED VIEW {corpus}_titles AS
    SELECT * FROM hypgen.corpus({sources}, options => '{{"entities_in": "title"}}')"""
# Listed entities count wherever entities are looked for, so the drugs' headings must go.
UNLISTED = """
    CREATE VIEW unlisted AS
    SELECT id, year, title,
           ARRAY(SELECT string_to_table(keywords, '; ') EXCEPT SELECT entity FROM drugs) AS keywords
    FROM medline"""
# No candidate shares an earlier paper with the property, so the first that it shares by title tells.
HITS = """
    CREATE TEMP TABLE hits AS
    SELECT property, entity, year FROM unnest(%s::text[]) property, hypgen.discoveries(%s, property)"""
TITLED = """
    CREATE TEMP TABLE titled AS
    SELECT before, entity, count(*) FROM unnest(%s::int[]) before, hypgen.mentions(%s) WHERE year < before
    GROUP BY 1, 2"""
LISTS = """
    WITH listed AS (
        SELECT before, property, rank, score, papers, coalesce(count, 0) < papers / 4.0 AS is_background,
               coalesce(year BETWEEN before AND before + 2, false) AS is_hit
        FROM (SELECT * FROM unnest(%s::int[]) before, unnest(%s::text[]) property,
                            hypgen.predict(%s, property, 50, %s, before, %s)) p
             LEFT JOIN hits USING (property, entity) LEFT JOIN titled USING (before, entity))
    SELECT *
    FROM (SELECT avg(score), avg(hits)::float8
          FROM (SELECT avg(score), avg(is_hit::int) FROM listed GROUP BY before, property) l (score, hits)) a,
         (SELECT avg(is_background::int)::float8, percentile_cont(0.5) WITHIN GROUP (ORDER BY papers)
          FROM listed WHERE rank <= 20) b"""


@dataclass(frozen=True)
class Trial:
    name: str
    corpus: str
    properties: list[str]
    years: list[int]


def chosen_methods(bench: Bench) -> dict[str, bool]:
    """Whether each needs vectors."""
    methods = bench.execute("SELECT method, needs_vectors FROM hypgen.methods")
    return {method: needs for method, needs in methods if re.search(bench.settings.only, method)}


def vectors_of(bench: Bench, corpus: str) -> str | None:
    return f"{corpus}_accuracy" if any(chosen_methods(bench).values()) else None


def prepare(bench: Bench, corpus: str, sources: str, years: list[int]) -> None:
    bench.execute(TITLES.format(corpus=corpus, sources=sources))
    for model in {MODELS.get(method, "word2vec") for method, needs in chosen_methods(bench).items() if needs}:
        for before in years:
            bench.execute(f"CALL hypgen.train_{model}(%s, %s, %s)", corpus, vectors_of(bench, corpus), before)


def backtest(bench: Bench, trial: Trial, options: str) -> dict[str, tuple[float, float]]:
    """The mean precision and AUROC of each method."""
    means = bench.execute(
        "SELECT method, avg(precision_at_k), avg(auroc)"
        " FROM hypgen.backtest(%s, %s, %s::int[], %s, vectors => %s, options => %s) GROUP BY method",
        *(trial.corpus, trial.properties, trial.years, list(chosen_methods(bench))),
        *(vectors_of(bench, trial.corpus), options),
    )
    return {method: (precision, auroc) for method, precision, auroc in means}


def compare_methods(bench: Bench, trial: Trial) -> Iterator[Accuracy]:
    means = backtest(bench, trial, "{}")
    little_known = backtest(bench, trial, '{"max_papers": 30}')
    bench.execute(HITS, trial.properties, f"{trial.corpus}_titles")
    bench.execute(TITLED, trial.years, f"{trial.corpus}_titles")
    for method, (precision, auroc) in sorted(means.items(), key=lambda item: -item[1][0]):
        arguments = (trial.years, trial.properties, trial.corpus, method, vectors_of(bench, trial.corpus))
        score, *by_titles = bench.execute(LISTS, *arguments)[0]
        expected = score if method == "ranker" else None
        yield Accuracy(trial.name, method, precision, little_known[method][0], auroc, expected, *by_titles)
    bench.execute("DROP TABLE hits, titled")


def load(bench: Bench, table: str, file: str) -> None:
    header, _, records = gzip.decompress((DATA / file).read_bytes()).partition(b"\n")
    columns = (
        f"{name} {'int' if name == 'year' else 'text'}" for name in re.findall(r"\w+", header.decode())
    )
    bench.execute(f"CREATE TABLE {table} ({', '.join(columns)})")
    with bench.connection.cursor().copy(f"COPY {table} FROM STDIN CSV".encode()) as copy:
        copy.write(records)


def lines(file: Path | str) -> list[str]:
    return Path(file).read_text().splitlines()


def run(bench: Bench) -> Iterator[Accuracy]:
    sources = "'papers', dictionary => 'dictionary'" if bench.settings.dictionary else "'papers'"
    prepare(bench, bench.corpus, sources, ARXIV_CUT_OFFS)
    for name, properties in (
        ("development", bench.properties),
        ("held-out", lines("bench/held-out-properties.txt")),
    ):
        yield from compare_methods(bench, Trial(name, bench.corpus, properties, ARXIV_CUT_OFFS))
    if not DATA.exists():
        return
    load(bench, "solar", "solar-cells.csv.gz")
    load(bench, "medline", "medline-drugs.csv.gz")
    bench.execute(
        "CREATE TABLE drugs AS SELECT entity, entity AS alias FROM unnest(%s::text[]) entity",
        lines(DATA / "medline-drug-list.txt"),
    )
    solar = Trial("solar cells", "sol", lines("bench/solar-properties.txt"), SOLAR_CUT_OFFS)
    medline = Trial("MEDLINE", "med", lines(DATA / "medline-properties.txt"), MEDLINE_CUT_OFFS)
    bench.execute(UNLISTED)
    for trial, sources, titles in (
        (solar, "'solar'", "'solar'"),
        (medline, "'medline', dictionary => 'drugs'", "'unlisted', dictionary => 'drugs'"),
    ):
        bench.execute(f"CREATE MATERIALIZED VIEW {trial.corpus} AS SELECT * FROM hypgen.corpus({sources})")
        prepare(bench, trial.corpus, titles, trial.years)
        yield from compare_methods(bench, trial)
