"""Every method and every function that takes a corpus, with arguments that suit the papers."""

import functools

from psycopg.sql import Literal

from bench import question_peers as plain
from bench.harness import Bench
from bench.survey import JOINED_ROWS, PATIENCE, Call, Survey, portable

# Backtests need the years after the cut-off.
CUT_OFF = "SELECT percentile_disc(0.99) WITHIN GROUP (ORDER BY year) - 2 FROM papers"
VARIANTS = 3
# The peers know nothing of relatives or subjects.
LIKE_PEERS = {"options": """'{"relatives": "keep"}'""", "links": "'any'"}
BACKTEST_OPTIONS = "options => {options}::jsonb || jsonb_build_object('links', {links})"
TRAINING = [
    "CALL hypgen.train_word2vec({corpus}, {vectors}, {t}, epochs => 1{less_words})",
    "CALL hypgen.train_deepwalk({corpus}, {vectors}, {t}, epochs => 1, walks => {walks})",
    "CALL hypgen.train_mf({corpus}, {vectors}, {t})",
]


def question(
    function: str, arguments: str, peer: str, baseline: str = "", last: str = "", how: str = ""
) -> Call:
    """`last` is the column that the peer must match."""
    query = f"SELECT *{last and ', ' + last} FROM hypgen.{function}({arguments})"
    return Call(f"`{function}`{how and f' by `{how}`'}", query, portable(peer), baseline)


YSD = plain.PREDICT["ysd"], "`ysd`"
PAIR = "{corpus}, {x}, {y}, before => {t}"
FUNCTIONS = [
    question("predict", "{corpus}, {y}", *YSD),
    question("corpus_info", "{corpus}", "SELECT year, count(*) FROM paper GROUP BY year", "papers a year"),
    question("entities", "{corpus}, {t}", plain.ENTITIES, last="papers"),
    question("keywords", "{corpus}, {t}", "SELECT * FROM keyword", "the stored answer"),
    question("mentions", "{corpus}, {t}", plain.MENTIONS, last="paper_id"),
    question("mention_roles", "{corpus}, NULL, {t}", plain.MENTIONS, "no roles"),
    question("similar", "{corpus}, {x}", *YSD),
    question("trends", "{corpus}, {y}, 50, {t}", plain.TRENDS, "mentions for subjects"),
    question("property_terms", "{corpus}, {y}", *YSD),
    question("score", f"{PAIR}, method => 'ysd'", plain.SCORE, how="ysd"),
    question("score", "{corpus}, {x}, {y}", *YSD),
    question("predict_properties", "{corpus}, {x}", *YSD),
    question("predict_properties", "{corpus}, {x}, 50, 'item_mp'", *YSD, how="item_mp"),
    question("predict_links", "{corpus}, before => {t}", *YSD),
    question("discoveries", "{corpus}, {y}, {t}", plain.DISCOVERIES, last="paper_id"),
    question("discovery_authors", "{corpus}, {y}, {t}", plain.DISCOVERY_AUTHORS, "namesakes merged"),
    question(
        "backtest",
        "{corpus}, ARRAY[{y}], ARRAY[{t}], ARRAY['ysd'], " + BACKTEST_OPTIONS,
        plain.BACKTEST,
        last="auroc",
        how="ysd",
    ),
    question(
        "backtest_details",
        "{corpus}, {y}, {t}, 'ysd', " + BACKTEST_OPTIONS,
        plain.DETAILS,
        last="score",
        how="ysd",
    ),
    question("evidence", PAIR, plain.BRIDGES, "authors alone"),
    question("discoverers", "{corpus}, {y}, before => {t}", plain.DISCOVERERS, "counts of papers"),
    question(
        "backtest_discoverers",
        "{corpus}, ARRAY[{y}], ARRAY[{t}], ARRAY['ysd']",
        plain.DISCOVERERS_BACKTEST,
        "namesakes merged",
        how="ysd",
    ),
    question("teams", PAIR, plain.COAUTHORS, "pairs alone"),
    question("paths", PAIR, plain.COAUTHORS, "pairs alone"),
    question("author_vectors", "{corpus}, {vectors}, {t}", *YSD),
    question("report", "{corpus}, {y}", *YSD),
]


def predict(method: str, *, needs_vectors: bool) -> Call:
    peer, baseline = (plain.PREDICT[method], "") if method in plain.PREDICT else YSD
    arguments = (
        f"{{corpus}}, {{y}}, 50, '{method}', {{t}}, {'{vectors}' if needs_vectors else 'NULL'}, {{options}}"
    )
    return question("predict", arguments, peer, baseline, last="score", how=method)


def methods(bench: Bench) -> list[Call]:
    listed = bench.execute("SELECT method, needs_vectors FROM hypgen.methods")
    return [predict(method, needs_vectors=needs_vectors) for method, needs_vectors in listed]


def quoted(bench: Bench, value: object) -> str:
    return Literal(value).as_string(bench.connection)


class Arguments:
    """The properties that the papers know, each with its likeliest entities."""

    def __init__(self, bench: Bench) -> None:
        self.cut_off = bench.value(CUT_OFF)
        self.common = {"corpus": f"'{bench.corpus}'", "vectors": "'surveyed'", "options": "'{}'"}
        self.common |= {"t": str(self.cut_off), "less_words": "", "links": "'subject'"}
        self.common["walks"] = str(bench.value("SELECT least(2 * count(*), 250000) FROM papers"))
        # The properties take turns.
        self.pairs = bench.execute(
            "SELECT entity, property FROM unnest(%s::text[]) WITH ORDINALITY y (property, place),"
            " hypgen.predict('lit', property, 500, 'ysd', %s) ORDER BY rank, place",
            bench.properties,
            self.cut_off,
        )
        self.variants = [
            self.common | {"x": quoted(bench, x), "y": quoted(bench, y)} for x, y in self.pairs[:VARIANTS]
        ]
        likeliest = {y: x for x, y in reversed(self.pairs)}
        self.each_property = [
            self.common | {"x": quoted(bench, x), "y": quoted(bench, y)} for y, x in sorted(likeliest.items())
        ]


@functools.cache
def prepare(bench: Bench) -> tuple[Arguments, Survey]:
    """Makes the table `pairs` for joins, and the peers' tables in the schema `plain`."""
    arguments = Arguments(bench)
    entities, properties = zip(*arguments.pairs, strict=True)
    bench.execute(
        "CREATE TABLE pairs AS SELECT row_number() OVER () AS row, 'lit'::regclass AS corpus, p.*"
        " FROM generate_series(1, %s), unnest(%s::text[], %s::text[]) p (entity, property) LIMIT %s",
        JOINED_ROWS // len(entities) + 1,
        list(entities),
        list(properties),
        JOINED_ROWS,
    )
    has_keywords = bench.execute(
        "SELECT 1 FROM pg_attribute WHERE attrelid = 'papers'::regclass AND attname = 'keywords'"
    )
    tables = plain.TABLES.format(
        properties=quoted(bench, bench.properties),
        keywords="keywords" if has_keywords else "''",
        t=arguments.cut_off,
    )
    # A live call includes a build.
    return arguments, Survey(bench, "plain", tables, PATIENCE + round(2 * bench.build_seconds))
