"""Social density of every material with one property, from a table of who wrote on what."""

from collections.abc import Iterator

from bench.harness import Bench
from bench.results import Result, compare

# Plain SQL gets its best case: names already turned into keys, compared bytewise.
TABLES = """
    CREATE TEMP TABLE bylines AS
    SELECT id, key, dense_rank() OVER (ORDER BY key)::int AS number
    FROM (SELECT id, hypgen.author_key(unnest(hypgen.split_authors(authors))) COLLATE "C" AS key
          FROM papers) b
    WHERE key IS NOT NULL;
    CREATE TABLE wrote_on AS
    SELECT entity COLLATE "C", key, number
    FROM papers JOIN bylines USING (id), unnest(hypgen.materials(concat_ws(' ', title, abstract))) entity;
    CREATE TABLE community AS
    SELECT key, number FROM papers JOIN bylines USING (id) WHERE abstract ILIKE '%thermoelectric%'"""

OURS = """
    SELECT entity, hypgen.social_density(hypgen.author_agg({author}),
                                         (SELECT hypgen.author_agg({author}) FROM community)) AS density
    FROM wrote_on GROUP BY entity"""

# IN hashes the community once, where INTERSECT reads it again for each entity.
SHARED_AUTHORS = {
    "`IN`": "SELECT FROM unnest(authors) a WHERE (a IN (SELECT {author} FROM community)) IS TRUE",
    "`INTERSECT`": "SELECT unnest(authors) INTERSECT SELECT unnest(theirs)",
}
PLAIN = """
    SELECT entity, (SELECT count(*) FROM ({shared}) s)::float8 / (cardinality(authors) + cardinality(theirs))
                   AS density
    FROM (SELECT entity, array_agg(DISTINCT {author}) AS authors FROM wrote_on GROUP BY entity) e,
         (SELECT array_agg(DISTINCT {author}) AS theirs FROM community) c"""


def run(bench: Bench) -> Iterator[Result]:
    bench.execute(TABLES)
    bench.execute("VACUUM ANALYZE wrote_on, community")
    for author, kind in (("key", "names"), ("number", "integer ids")):
        ours = OURS.format(author=author)
        for operation, shared in SHARED_AUTHORS.items():
            plain = PLAIN.format(author=author, shared=shared.format(author=author))
            if bench.execute(f"({ours}) EXCEPT ({plain})"):
                raise RuntimeError(f"social_density and plain SQL disagree on {kind}")
            yield compare(
                f"`author_agg` of {kind} by entity, then `social_density`",
                bench.job(f"SELECT sum(density) FROM ({ours}) q"),
                f"`array_agg(DISTINCT)` and {operation}",
                bench.job(f"SELECT sum(density) FROM ({plain}) q"),
                target=5,
            )
        yield compare(
            "the same",
            bench.job(f"SELECT sum(density) FROM ({ours}) q"),
            "the floor: `count` by entity",
            bench.job(f"SELECT sum(n) FROM (SELECT count({author}) AS n FROM wrote_on GROUP BY entity) q"),
            target=None,
        )
    bench.execute("DROP TABLE bylines, wrote_on, community")
