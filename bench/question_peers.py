"""Questions as a careful analyst would ask them without hypgen, in SQL that PostgreSQL and DuckDB both run.

The tables have integer keys, counts by year and covering indexes.
{x} is an entity, {y} a property and {t} the cut-off.
"""

TABLES = """
    CREATE TABLE paper AS
    SELECT row_number() OVER (ORDER BY year, id COLLATE "C")::int AS paper, id, year FROM papers;
    CREATE TABLE entity AS
    SELECT row_number() OVER (ORDER BY entity COLLATE "C")::int AS entity, entity AS key, name, kind
    FROM hypgen.entities('lit');
    CREATE TABLE mention AS
    SELECT e.entity, paper, p.year
    FROM hypgen.mentions('lit') m JOIN entity e ON key = m.entity JOIN paper p ON id = paper_id
    ORDER BY paper;
    CREATE TABLE byline AS
    SELECT DISTINCT paper, year, dense_rank() OVER (ORDER BY key COLLATE "C")::int AS author
    FROM papers JOIN paper USING (id, year),
         unnest(hypgen.split_authors(authors)) name, hypgen.author_key(name) key
    WHERE key IS NOT NULL ORDER BY paper;
    CREATE TABLE about AS
    WITH y AS MATERIALIZED (
        SELECT property, '|' || array_to_string(hypgen.tokenize(property), '|') || '|' AS phrase
        FROM unnest({properties}::text[]) property
    )
    SELECT property, paper, year
    FROM (SELECT id, string_to_array({keywords}, '; ') AS keywords,
                 concat('|', array_to_string(hypgen.tokenize(title), '|'),
                        '||', array_to_string(hypgen.tokenize(abstract), '|'), '|') AS text
          FROM papers OFFSET 0) p JOIN paper USING (id), y
    WHERE property = ANY (keywords) OR strpos(text, phrase) > 0;

    CREATE TABLE entity_year AS SELECT entity, year, count(*)::int AS papers FROM mention GROUP BY 1, 2;
    CREATE TABLE entity_author AS
    SELECT DISTINCT year, author, entity FROM mention JOIN byline USING (paper, year) ORDER BY 1, 2;
    CREATE TABLE entity_size AS
    SELECT year, entity, count(*)::int AS authors FROM entity_author GROUP BY 1, 2;
    CREATE TABLE community AS
    SELECT DISTINCT property, year, author FROM about JOIN byline USING (paper, year);
    CREATE TABLE link AS
    SELECT property, entity, min(year) AS year, min(paper) AS paper
    FROM about JOIN mention USING (paper, year) GROUP BY 1, 2;
    CREATE TABLE paper_size AS
    SELECT paper, count(*)::int AS size
    FROM (SELECT paper FROM byline UNION ALL SELECT paper FROM mention) n GROUP BY 1;
    CREATE TABLE author_year AS SELECT author, year, count(*)::int AS papers FROM byline GROUP BY 1, 2;
    CREATE TABLE keyword AS SELECT * FROM hypgen.keywords('lit', {t});
    CREATE TABLE pair AS
    SELECT row, p.entity AS key, property, e.entity FROM pairs p JOIN entity e ON key = p.entity;

    ALTER TABLE paper ADD PRIMARY KEY (paper) INCLUDE (id);
    ALTER TABLE entity ADD PRIMARY KEY (entity), ADD UNIQUE (key);
    ALTER TABLE mention ADD PRIMARY KEY (paper, entity), ADD UNIQUE (entity, year, paper);
    ALTER TABLE byline ADD PRIMARY KEY (paper, author), ADD UNIQUE (author, year, paper);
    ALTER TABLE about ADD PRIMARY KEY (property, year, paper);
    ALTER TABLE entity_author ADD PRIMARY KEY (year, author, entity), ADD UNIQUE (entity, year, author);
    ALTER TABLE entity_size ADD PRIMARY KEY (year, entity) INCLUDE (authors);
    ALTER TABLE community ADD PRIMARY KEY (property, year, author);
    ALTER TABLE link ADD PRIMARY KEY (property, entity) INCLUDE (year, paper);
    ALTER TABLE paper_size ADD PRIMARY KEY (paper) INCLUDE (size);
    ALTER TABLE author_year ADD PRIMARY KEY (author, year) INCLUDE (papers)"""

RECENT = "year BETWEEN {t} - 5 AND {t} - 1"

CANDIDATES = """
    SELECT entity, key, papers
    FROM (SELECT entity, sum(papers) AS papers FROM entity_year WHERE year < {t} GROUP BY entity) n
    JOIN entity USING (entity)
    WHERE papers >= 3 AND kind <> 'element'
      AND entity NOT IN (SELECT entity FROM link WHERE property = {y} AND year < {t})"""

YSD = f"""
    SELECT entity, sum(shared::float8 / (o.authors + s.authors)) AS score
    FROM (SELECT entity, year, authors, count(*) AS shared
          FROM (SELECT year, author, count(*) OVER (PARTITION BY year) AS authors
                FROM community WHERE property = {{y}} AND {RECENT}) y
          JOIN (SELECT * FROM entity_author WHERE {RECENT}) x USING (year, author) GROUP BY 1, 2, 3) o
    JOIN entity_size s USING (year, entity) GROUP BY entity"""

SD = """
    WITH y AS (SELECT DISTINCT author FROM community WHERE property = {y} AND year < {t})
    SELECT entity, count(y.author)::float8 / (count(*) + (SELECT count(*) FROM y)) AS score
    FROM (SELECT DISTINCT entity, author FROM entity_author WHERE year < {t}) x LEFT JOIN y USING (author)
    GROUP BY entity"""

TRANSITION = f"""
    WITH y AS (SELECT paper FROM about WHERE property = {{y}} AND {RECENT}),
    reached AS (SELECT author, sum(1::float8 / (size + 1)) / (SELECT count(*) FROM y) AS chance
                FROM y JOIN paper_size USING (paper) JOIN byline USING (paper) GROUP BY author),
    leaving AS (SELECT author, chance / sum(papers) AS chance
                FROM reached JOIN author_year USING (author) WHERE {RECENT} GROUP BY author, chance)
    SELECT entity, sum(chance / size) AS score
    FROM leaving JOIN (SELECT * FROM byline WHERE {RECENT}) b USING (author)
    JOIN mention USING (paper) JOIN paper_size USING (paper) GROUP BY entity"""


def scored(scores: str) -> str:
    return f"""SELECT entity, key, coalesce(score, 0) AS score
               FROM ({CANDIDATES}) c LEFT JOIN ({scores}) s USING (entity)"""


def best(scores: str) -> str:
    return f"SELECT key, score FROM ({scores}) q ORDER BY score DESC, key LIMIT 50"


PREDICT = {
    "popularity": best(f"SELECT key, papers::float8 AS score FROM ({CANDIDATES}) c"),
    "sd": best(scored(SD)),
    "ysd": best(scored(YSD)),
    "transition": best(scored(TRANSITION)),
}

X = "(SELECT entity FROM entity WHERE key = {x})"

SCORE = f"""
    SELECT coalesce(sum(shared::float8 / (y.authors + s.authors)), 0)
    FROM (SELECT year, count(*) AS authors, count(x.author) AS shared
          FROM community
          LEFT JOIN (SELECT * FROM entity_author WHERE entity = {X} AND {RECENT}) x USING (year, author)
          WHERE property = {{y}} AND {RECENT} GROUP BY year) y
    JOIN entity_size s USING (year) WHERE entity = {X}"""

SCORES_IN_JOIN = f"""
    SELECT row, coalesce(score, 0) FROM pair LEFT JOIN (
        SELECT property, entity, sum(shared::float8 / (o.authors + s.authors)) AS score
        FROM (SELECT property, entity, year, authors, count(*) AS shared
              FROM (SELECT *, count(*) OVER (PARTITION BY property, year) AS authors
                    FROM community WHERE {RECENT}) y
              JOIN (SELECT * FROM entity_author WHERE {RECENT}) x USING (year, author) GROUP BY 1, 2, 3, 4) o
        JOIN entity_size s USING (year, entity) GROUP BY 1, 2) s USING (property, entity)"""

TRENDS = """
    WITH y AS (SELECT paper, year, year >= {t} - 3 AS is_recent
               FROM about WHERE property = {y} AND year BETWEEN {t} - 8 AND {t} - 1),
    counts AS (SELECT entity, sum(is_recent::int)::float8 + 0.5 AS a,
                      sum(1 - is_recent::int)::float8 + 0.5 AS b
               FROM y JOIN mention USING (paper, year) GROUP BY entity)
    SELECT key, a / b * ratio * exp(-1.645 * sqrt(1 / a + 1 / b)) AS score
    FROM counts JOIN entity USING (entity),
         (SELECT (sum(1 - is_recent::int) + 0.5) / (sum(is_recent::int)::float8 + 0.5) AS ratio FROM y) r
    WHERE a / b * ratio > 1 AND kind <> 'element' ORDER BY score DESC, key LIMIT 50"""

ENTITIES = """
    SELECT key, name, kind, first_year, papers
    FROM (SELECT entity, sum(papers) AS papers, min(year) AS first_year
          FROM entity_year WHERE year < {t} GROUP BY 1) n
    JOIN entity USING (entity) ORDER BY papers DESC, key"""

MENTIONS = """
    SELECT key, p.year, id FROM mention m JOIN entity USING (entity) JOIN paper p USING (paper)
    WHERE m.year < {t}"""

DISCOVERIES = """
    SELECT key, name, l.year, id FROM link l JOIN entity USING (entity) JOIN paper USING (paper)
    WHERE property = {y} AND l.year < {t} ORDER BY paper, key"""

DISCOVERY_AUTHORS = """
    SELECT entity, author,
           (SELECT count(*) FROM byline o JOIN mention m USING (paper)
            WHERE o.author = b.author AND m.entity = l.entity AND o.year < l.year) AS on_x,
           (SELECT count(*) FROM byline o JOIN about a USING (year, paper)
            WHERE o.author = b.author AND a.property = {y} AND o.year < l.year) AS on_y
    FROM link l JOIN byline b USING (paper) WHERE property = {y} AND l.year < {t}"""

OUTCOMES = f"""
    SELECT key, score, year FROM ({scored(YSD)}) s
    LEFT JOIN (SELECT entity, year FROM link WHERE property = {{y}} AND year < {{t}} + 3) l USING (entity)"""

DETAILS = f"SELECT rank() OVER (ORDER BY score DESC, key), key, year, score FROM ({OUTCOMES}) o"


def auroc(outcomes: str) -> str:
    return f"""
        SELECT (sum(hits * (misses_so_far - misses / 2.0)) / nullif(sum(hits) * sum(misses), 0))::float8
        FROM (SELECT *, sum(misses) OVER (ORDER BY score) AS misses_so_far
              FROM (SELECT score, sum(label::int) AS hits, sum(1 - label::int) AS misses
                    FROM ({outcomes}) o GROUP BY score) ties) running"""


BACKTEST = auroc(f"SELECT score, year IS NOT NULL AS label FROM ({OUTCOMES}) o")

ON_Y = f"SELECT author, paper FROM about JOIN byline USING (paper, year) WHERE property = {{y}} AND {RECENT}"
ON_X = f"SELECT author, paper FROM mention JOIN byline USING (paper, year) WHERE entity = {X} AND {RECENT}"

DISCOVERERS = f"SELECT author, count(*) FROM ({ON_Y}) y GROUP BY author ORDER BY 2 DESC, 1 LIMIT 50"

DISCOVERERS_BACKTEST = auroc(f"""
    SELECT coalesce(n, 0) AS score,
           author IN (SELECT author FROM link l JOIN byline USING (paper)
                      WHERE property = {{y}} AND l.year BETWEEN {{t}} AND {{t}} + 2) AS label
    FROM (SELECT DISTINCT author FROM author_year WHERE year < {{t}}) a
    LEFT JOIN (SELECT author, count(*) AS n FROM ({ON_Y}) y GROUP BY author) s USING (author)""")

BRIDGES = f"""
    SELECT author, array_agg(DISTINCT x.paper) AS on_x, array_agg(DISTINCT y.paper) AS on_y
    FROM ({ON_X}) x JOIN ({ON_Y}) y USING (author) GROUP BY author ORDER BY count(*) DESC LIMIT 50"""

COAUTHORS = f"""
    WITH x AS (SELECT author, count(*) AS n FROM ({ON_X}) x GROUP BY author),
         y AS (SELECT author, count(*) AS n FROM ({ON_Y}) y GROUP BY author),
         recent AS NOT MATERIALIZED (SELECT * FROM byline WHERE {RECENT})
    SELECT x.author AS on_x, y.author AS on_y, max(paper), x.n * y.n AS score
    FROM x JOIN recent a USING (author) JOIN recent b USING (paper) JOIN y ON y.author = b.author
    GROUP BY x.author, y.author, x.n, y.n ORDER BY score DESC LIMIT 50"""
