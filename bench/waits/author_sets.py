"""Social density of every material with one property, from a table of who wrote on what."""

from collections.abc import Iterator

from bench.harness import Bench
from bench.results import Result, compare

# Plain SQL gets its best case: names already turned into keys, compared bytewise.
TABLES = """
    CREATE TEMP TABLE bylines AS
    SELECT id, key
    FROM (SELECT id, hypgen.author_key(unnest(hypgen.split_authors(authors))) COLLATE "C" AS key
          FROM papers) b
    WHERE key IS NOT NULL;
    CREATE TABLE wrote_on AS
    SELECT entity COLLATE "C", key
    FROM papers JOIN bylines USING (id), unnest(hypgen.materials(concat_ws(' ', title, abstract))) entity;
    CREATE TABLE community AS
    SELECT key FROM papers JOIN bylines USING (id) WHERE abstract ILIKE '%thermoelectric%'"""

OURS = """
    SELECT entity, hypgen.social_density(hypgen.author_agg(key),
                                         (SELECT hypgen.author_agg(key) FROM community)) AS density
    FROM wrote_on GROUP BY entity"""

# IN hashes the community once, where INTERSECT would read it again for each entity.
PLAIN = """
    SELECT entity,
           (SELECT count(*) FROM unnest(authors) a WHERE (a IN (SELECT key FROM community)) IS TRUE)::float8
           / (cardinality(authors) + (SELECT count(DISTINCT key) FROM community)) AS density
    FROM (SELECT entity, array_agg(DISTINCT key) AS authors FROM wrote_on GROUP BY entity) e"""


def run(bench: Bench) -> Iterator[Result]:
    bench.execute(TABLES)
    bench.execute("VACUUM ANALYZE wrote_on, community")
    if bench.execute(f"({OURS}) EXCEPT ({PLAIN})"):
        raise RuntimeError("social_density and plain SQL disagree")
    ours, plain = (bench.job(f"SELECT sum(density) FROM ({query}) q") for query in (OURS, PLAIN))
    yield compare("`author_agg` and `social_density` of every entity", ours, {"plain SQL": plain})
    bench.execute("DROP TABLE bylines, wrote_on, community")
