-- Each kind of evidence against its definition in plain SQL.
BEGIN;
SELECT no_plan();
SET LOCAL client_min_messages = error;
\ir include/corpus.sql
\ir include/scores.sql
\ir include/similar.sql
CALL draw_corpus(0.3);

CREATE TABLE cases AS
SELECT x, y, t, format('%s, %s, %s', x, y, t) AS label
FROM (SELECT entity FROM mentions GROUP BY entity ORDER BY count(*) DESC, entity LIMIT 2) e (x),
     unnest('{thermoelectric,magnon|phonon}'::text[]) y, unnest('{2013,NULL}'::int[]) t;

CREATE TABLE found AS
SELECT c.*, e.* FROM cases c, hypgen.evidence('lit', x, y, NULL, before => t, options => '{"papers_per_side": 1000}')
    WITH ORDINALITY e;

CREATE FUNCTION plain_authors(x text, y text, t int) RETURNS TABLE (item text, weight float8) LANGUAGE sql AS $$
    WITH nodes AS MATERIALIZED (
        SELECT paper_id, node, count(*) OVER (PARTITION BY node) AS n, count(*) OVER (PARTITION BY paper_id) AS size
        FROM (SELECT paper_id, author FROM authorships UNION ALL SELECT paper_id, entity FROM mentions
              UNION ALL SELECT paper_id, '' FROM plain_property(y)) m (paper_id, node)
        JOIN plain_papers(t) USING (paper_id) WHERE year >= (SELECT plain_cutoff(t)) - 5),
    steps AS MATERIALIZED (
        SELECT i.node AS i, j.node AS j, sum(1 / (i.n * i.size)::float8) AS p FROM nodes i JOIN nodes j USING (paper_id) GROUP BY 1, 2)
    SELECT a.j, a.p * b.p FROM steps a JOIN steps b ON b.i = a.j WHERE a.i = '' AND b.j = x AND a.j IN (SELECT author FROM people)
$$;

CREATE FUNCTION plain_terms(x text, y text, t int) RETURNS TABLE (item text, weight float8) LANGUAGE sql AS $$
    WITH flags AS MATERIALIZED (
        SELECT paper_id, paper_id IN (SELECT paper_id FROM mentions WHERE entity = x) AS on_x,
               paper_id IN (SELECT * FROM plain_property(y)) AS on_y
        FROM plain_papers(t)),
    totals AS (SELECT count(*)::float8 AS n, sum(on_x::int) AS nx, sum(on_y::int) AS ny FROM flags),
    terms AS (SELECT term, count(*) AS nw, sum(on_x::int) AS xw, sum(on_y::int) AS yw
              FROM keyword_mentions JOIN flags USING (paper_id) WHERE name <> ALL (string_to_array(y, '|')) GROUP BY term)
    SELECT term, pmi FROM terms, totals,
         least(ln(greatest(xw / (nx * nw / n), 1)) * xw ^ 2 / (xw ^ 2 + 9),
               ln(greatest(yw / (ny * nw / n), 1)) * yw ^ 2 / (yw ^ 2 + 9)) pmi
    WHERE pmi > 0
$$;

CREATE FUNCTION plain_entities(x text, y text, t int) RETURNS TABLE (item text, weight float8) LANGUAGE sql AS $$
    SELECT other.entity, cosine FROM plain_similar(x, t) other
    JOIN plain_counts(y, t) c ON c.entity = other.entity JOIN materials m ON m.entity = other.entity
    WHERE c.shared > 0
      AND (m.kind <> 'element' OR x IN (SELECT entity FROM materials WHERE kind = 'element'))
$$;

SELECT same_scores(format('SELECT label || item, weight FROM found WHERE kind = %L', kind),
                   format('SELECT label || item, weight FROM cases, %s(x, y, t)', definition), 'rows of kind ' || kind)
FROM (VALUES ('author', 'plain_authors'), ('term', 'plain_terms'), ('entity', 'plain_entities')) k (kind, definition);

SELECT same_scores($$SELECT label, sum(weight) FROM found WHERE kind = 'author' GROUP BY label$$,
                   $$SELECT label, score FROM cases, plain_transition(y, t) WHERE entity = x$$,
                   'without namesakes, the authors add up to the score of transition');

SELECT same_scores($$SELECT label, 1 / (1 + exp(-sum(weight))) FROM found WHERE kind = 'feature' GROUP BY label$$,
                   $$SELECT label, hypgen.score('lit', x, y, before => t) FROM cases$$,
                   'the features add up to the log-odds of the ranker''s score');
SELECT set_eq($$SELECT kind FROM (TABLE cases LIMIT 2) c, hypgen.evidence('lit', x, y, method => 'ysd')$$,
              '{author,term,entity}'::text[], 'other methods have no features');

CREATE VIEW holdings AS
SELECT 'author' AS kind, author AS item, paper_id FROM authorships
UNION ALL SELECT 'term', term, paper_id FROM keyword_mentions
UNION ALL SELECT 'entity', entity, paper_id FROM mentions;

CREATE TABLE wanted AS
SELECT label, kind, item, x, t,
       array_agg(id::text ORDER BY p.year, id) FILTER (WHERE id IN (SELECT paper_id FROM mentions WHERE entity = x)) AS on_x,
       array_agg(id::text ORDER BY p.year, id) FILTER (WHERE id IN (SELECT * FROM plain_property(y))) AS on_y
FROM found JOIN holdings USING (kind, item) JOIN papers p ON id = paper_id
WHERE p.year < coalesce(t, 9999) AND (kind <> 'author' OR p.year >= coalesce(t, 2016) - 5)
GROUP BY label, kind, item, x, t;

SELECT same_rows($$SELECT label, kind, item, entity_papers, property_papers FROM found WHERE kind <> 'feature' ORDER BY 1, 2, 3$$,
                 $$SELECT label, kind, item,
                          coalesce(on_x, ARRAY(SELECT id::text FROM papers JOIN mentions ON paper_id = id
                                               WHERE entity = x AND year < coalesce(t, 9999) ORDER BY year, papers.id)), on_y
                   FROM wanted ORDER BY 1, 2, 3$$, 'each row lists its papers on both sides, oldest first');

SELECT same_rows($$SELECT label, kind, item, entity_papers, property_papers
                   FROM cases, hypgen.evidence('lit', x, y, 2, before => t, options => '{"papers_per_side": 1}') WITH ORDINALITY
                   WHERE kind <> 'feature' ORDER BY label, ordinality$$,
                 $$SELECT label, kind, item, entity_papers[cardinality(entity_papers):], property_papers[cardinality(property_papers):]
                   FROM (SELECT *, row_number() OVER (PARTITION BY label, kind ORDER BY weight DESC, item COLLATE "C") AS place
                         FROM found WHERE kind <> 'feature') f
                   WHERE place <= 2 ORDER BY label, array_position('{author,term,entity}', kind), place$$,
                 'k keeps the best of each kind, and papers_per_side the newest papers');

SELECT same_rows($$SELECT * FROM hypgen.evidence('papers', 'TiSrO$_3$', 'Thermoelectrics')$$,
                 $$SELECT * FROM hypgen.evidence('lit', 'SrTiO3', 'thermoelectric')$$,
                 'a live corpus and other spellings give the same rows');

CREATE VIEW wordy AS
SELECT id, 2010 AS year, title, '' AS authors
FROM unnest('{"Promising material SnTe: herein a gap of 1 eV at x", "Thermoelectric materials show promise: herein gaps in eV at x",
              "Glass", "Foam"}'::text[]) WITH ORDINALITY t (title, id);
SELECT set_eq($$SELECT item FROM hypgen.evidence('wordy', 'SnTe', 'thermoelectric') WHERE kind = 'term'$$, '{gap}'::text[],
              'prose, units and letters link nothing, in any form');

SELECT is_empty(format($$SELECT FROM hypgen.evidence('lit', %s)$$, arguments), 'no rows for ' || arguments)
FROM unnest(ARRAY[$$'XeF6', 'magnon'$$, $$'SrTiO3', 'unheard'$$, $$NULL, 'magnon'$$, $$'SrTiO3', NULL$$,
                  $$'SrTiO3', 'magnon', 0$$, $$'SrTiO3', 'magnon', before => 1900$$]) arguments;
SELECT throws_ok($$SELECT hypgen.evidence('lit', 'SrTiO3', 'magnon', options => '{"papers_per_side": 0}')$$, '22023');

SELECT * FROM finish();
ROLLBACK;
