"""Every function and aggregate that takes no corpus, over 10,000 rows."""

import functools
from collections.abc import Iterator

from bench.harness import Bench
from bench.question_peers import auroc
from bench.results import Profile, Row
from bench.survey import DUCKDB, JOINED_ROWS, POSTGRESQL, Call, Survey, portable

# The peers get the keys of names for nothing.
TABLES = f"""
    SELECT setseed(0);
    CREATE TABLE texts AS
    SELECT row_number() OVER () AS row, year, concat_ws(' ', title, abstract) AS body, authors,
           title, year || '-03-01' AS date,
           (hypgen.split_authors(authors))[1] AS name,
           coalesce((hypgen.materials(concat_ws(' ', title, abstract)))[1], 'SrTiO3') AS formula
    FROM generate_series(1, {JOINED_ROWS}), (SELECT * FROM papers ORDER BY md5(id) LIMIT {JOINED_ROWS}) p
    LIMIT {JOINED_ROWS};
    CREATE TABLE people AS
    SELECT row, year, key, dense_rank() OVER (ORDER BY key) AS number, md5(key)::uuid AS uuid
    FROM texts, hypgen.author_key(name) key WHERE key IS NOT NULL;
    CREATE TABLE sets AS
    SELECT row, hypgen.author_agg(a, 2000 + a % 5) AS a, hypgen.author_agg(b, 2000 + b % 5) AS b,
           array_agg(DISTINCT a) AS a_list, array_agg(DISTINCT b) AS b_list
    FROM (SELECT row, (random() * 500)::int AS a, (random() * 500)::int AS b
          FROM generate_series(1, {JOINED_ROWS}) row, generate_series(1, 30)) r GROUP BY row;
    CREATE TABLE vectors AS
    SELECT row, array_agg(random()::real) AS a, array_agg(random()::real) AS b
    FROM generate_series(1, {JOINED_ROWS}) row, generate_series(1, 200) GROUP BY row;
    CREATE TABLE outcomes AS
    SELECT row, score, random() < score / 5 AS label
    FROM (SELECT row, random() AS score FROM generate_series(1, {JOINED_ROWS}) row) s"""


def block(
    what: str, table: str, function: str, arguments: str, plain: str, duckdb: str, baseline: str = ""
) -> Call:
    """The peers are expressions over the table."""
    peers = {POSTGRESQL: f"SELECT {plain} FROM {table}", DUCKDB: f"SELECT {duckdb} FROM {table}"}
    ours = f"SELECT hypgen.{function}({arguments}) FROM {{{table}}}"
    return Call(what, ours, peers, baseline)


def by_pattern(function: str, arguments: str, pattern: str) -> Call:
    column = arguments.split(",")[0]
    return block(
        f"`{function}({arguments})`",
        "texts",
        function,
        arguments,
        f"ARRAY(SELECT regexp_matches({column}, '{pattern}', 'g'))",
        f"regexp_extract_all({column}, '{pattern}')",
        "a regular expression",
    )


def author_agg(author: str, kind: str, year: str) -> Call:
    ours = f"hypgen.author_count(hypgen.author_agg({author}{year}))"
    by_year = " GROUP BY ROLLUP (year)" if year else ""
    sizes = f"SELECT array_length(array_agg(DISTINCT {author}), 1) AS size FROM people{by_year}"
    peers = portable(f"SELECT max(size) FROM ({sizes}) s")
    return Call(
        f"`author_agg({kind}{year})`",
        f"SELECT {ours} FROM {{people}}",
        peers,
    )


def overlap(function: str, denominator: str) -> Call:
    def peer(shared: str, size: str) -> str:
        return f"""SELECT shared::float8 / ({denominator})
                   FROM (SELECT {shared} AS shared,
                                {size}(a_list) + {size}(b_list) AS sizes FROM sets OFFSET 0) s"""

    peers = {
        POSTGRESQL: peer("(SELECT count(*) FROM unnest(a_list) a WHERE a = ANY (b_list))", "cardinality"),
        DUCKDB: peer("len(list_intersect(a_list, b_list))", "len"),
    }
    return Call(f"`{function}`", f"SELECT hypgen.{function}(a, b) FROM {{sets}}", peers)


def centroid(weight: str, mean: str) -> Call:
    peers = {
        POSTGRESQL: f"SELECT {mean} FROM vectors, unnest(a) WITH ORDINALITY e (x, i) GROUP BY i",
        DUCKDB: f"""SELECT {mean}
                    FROM (SELECT row, unnest(a) AS x, unnest(range(200)) AS i FROM vectors) GROUP BY i""",
    }
    ours = f"SELECT unnest(hypgen.centroid(a{weight})) FROM {{vectors}}"
    return Call("`centroid`" + (", weighted" if weight else ""), ours, peers)


def metric(function: str, peer: str, more: str = "") -> Call:
    return Call(
        f"`{function}`",
        f"SELECT hypgen.{function}(score, label{more}) FROM {{outcomes}}",
        portable(peer),
    )


def upkeep(what: str, query: str) -> Call:
    return Call(what, query, {POSTGRESQL: "SELECT 1"}, "an empty call")


# No two scores are equal, which spares the peers the care for ties.
PRECISION_AT = (
    "SELECT avg(label::int)::float8 FROM (SELECT label FROM outcomes ORDER BY score DESC LIMIT 50) b"
)
AVERAGE_PRECISION = """
    SELECT avg(p)::float8
    FROM (SELECT label, avg(label::int::float8) OVER (ORDER BY score DESC ROWS UNBOUNDED PRECEDING) AS p
          FROM outcomes) r
    WHERE label"""
AUROC_SE = """
    SELECT sqrt(sum(variance / (others * others) / n))
    FROM (SELECT var_samp(below::float8) AS variance, count(*) AS n,
                 sum(count(*)) OVER () - count(*) AS others
          FROM (SELECT label, row_number() OVER (ORDER BY score)
                              - row_number() OVER (PARTITION BY label ORDER BY score) AS below
                FROM outcomes) r
          GROUP BY label) v"""
UNION = """
    SELECT max(size) FROM (
        SELECT array_length(array_agg(DISTINCT a), 1) AS size
        FROM (SELECT DISTINCT a, a % 5 AS year FROM (SELECT unnest(a_list) AS a FROM sets) s) d
        GROUP BY ROLLUP (year)) u"""
YEARWISE = """
    SELECT row, year, count(*) FILTER (WHERE n = 2)::float8 / sum(n)
    FROM (SELECT row, author % 5 AS year, count(*) AS n
          FROM (SELECT row, unnest(a_list || b_list) AS author FROM sets) s
          GROUP BY row, author) a GROUP BY 1, 2"""
PRODUCTS = "(SELECT {} FROM (SELECT unnest(a) AS x, unnest(b) AS y) e)"
LAST_JOB = "(SELECT max(id) FROM hypgen.jobs)"

CALLS = [
    by_pattern("tokenize", "body", r"\w+"),
    by_pattern("materials", "body", r"(?:[A-Z][a-z]?[0-9.]*)(?:[A-Z][a-z]?[0-9.]*)+"),
    by_pattern("formula", "formula", "[A-Z][a-z]?[0-9.]*"),
    by_pattern("elements", "formula", "[A-Z][a-z]?"),
    by_pattern("plain_text", "body", "[^<>$]+"),
    by_pattern("plain_text", "body, 'html'", "[^<>]+"),
    by_pattern("title_key", "title", r"\w+"),
    by_pattern("parse_year", "date", r"^\d+"),
    by_pattern("parse_year", "date, 0", r"^\d+"),
    by_pattern("split_list", "authors", "[^;]+"),
    by_pattern("split_terms", "authors", "[^;]+"),
    by_pattern("split_authors", "authors", "[^,;]+"),
    by_pattern("author_key", "name", r"^\w|\w+$"),
    by_pattern("author_key", "name, 'given_name'", r"^\w+|\w+$"),
    *(
        author_agg(author, kind, year)
        for author, kind in (("key", "text"), ("number", "bigint"), ("uuid", "uuid"))
        for year in ("", ", year")
    ),
    Call(
        "`author_union_agg`",
        "SELECT hypgen.author_count(hypgen.author_union_agg(a)) FROM {sets}",
        portable(UNION),
    ),
    block("`author_count`", "sets", "author_count", "a", "cardinality(a_list)", "len(a_list)"),
    overlap("social_density", "sizes"),
    overlap("jaccard", "sizes - shared"),
    Call(
        "`yearwise_sd`",
        "SELECT unnest(hypgen.yearwise_sd(a, b, 2005)) FROM {sets}",
        portable(YEARWISE),
    ),
    block("`dot`", "vectors", "dot", "a, b", PRODUCTS.format("sum(x * y)"), "array_inner_product(a, b)"),
    block(
        "`cosine`",
        "vectors",
        "cosine",
        "a, b",
        PRODUCTS.format("sum(x * y) / sqrt(sum(x * x) * sum(y * y))"),
        "array_cosine_similarity(a, b)",
    ),
    centroid("", "avg(x)"),
    centroid(", row", "sum(x * row::float8) / sum(row)::float8"),
    metric("auroc", auroc("SELECT * FROM outcomes")),
    metric("auroc_se", AUROC_SE),
    metric("precision_at", PRECISION_AT, ", 50"),
    metric("average_precision", AVERAGE_PRECISION),
    upkeep("the view `methods`", "SELECT * FROM hypgen.methods"),
    upkeep("the view `jobs`", "SELECT * FROM hypgen.jobs"),
    upkeep("`latest_job`", "SELECT hypgen.latest_job()"),
    upkeep("`wait` for a job that is done", f"SELECT hypgen.wait({LAST_JOB})"),
    upkeep("`cancel` of a job that is done", f"SELECT hypgen.cancel({LAST_JOB})"),
]
WHOLE = {table: f"blocks.{table}" for table in ("texts", "people", "sets", "vectors", "outcomes")}


@functools.cache
def prepare(bench: Bench) -> Survey:
    return Survey(bench, "blocks", TABLES)


def run(bench: Bench) -> Iterator[Row]:
    survey = prepare(bench)
    bench.execute("CREATE VIEW few AS SELECT * FROM papers LIMIT 1000")
    bench.execute("CALL hypgen.train_word2vec('few', 'few_vectors', epochs => 1)")

    def profile(call: Call) -> Profile:
        first = survey.first([call.query.format_map(WHOLE)] * 3)
        warm = survey.against_peers(call, [WHOLE], {}, survey.budget)
        table = next((name for name in WHOLE if f"{{{name}}}" in call.query), None)
        one_row = call.query.format_map(dict.fromkeys(WHOLE, "(SELECT p.*) r"))
        joined = survey.joined(WHOLE[table], one_row, survey.budget) if table else None
        return Profile(warm, first, joined=joined)

    yield from survey.profiles(CALLS, profile)
