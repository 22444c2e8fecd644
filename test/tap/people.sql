-- Discoverers, teams and paths against their definitions in plain SQL. This corpus has no namesakes.
BEGIN;
SELECT no_plan();
SET LOCAL client_min_messages = error;
\ir include/corpus.sql
CALL draw_corpus(0.4);

SELECT entity AS x FROM mentions GROUP BY entity ORDER BY count(*) DESC, entity LIMIT 1 \gset

CREATE FUNCTION recent(t int, memory int) RETURNS TABLE (paper_id int, age int) LANGUAGE sql AS $$
    SELECT paper_id, cutoff - 1 - year FROM plain_cutoff(t) cutoff, plain_papers(t) WHERE year >= cutoff - memory
$$;

CREATE FUNCTION plain_reach(term text, t int, memory int) RETURNS TABLE (author text, score float8) LANGUAGE sql AS $$
    WITH weights AS MATERIALIZED (
        SELECT paper_id, 0.7::float8 ^ age * CASE WHEN paper_id IN (SELECT paper_id FROM mentions) THEN 1 ELSE 0.3 END AS w
        FROM recent(t, memory)),
    nodes AS MATERIALIZED (
        SELECT paper_id, node, w / sum(w) OVER (PARTITION BY node) AS pick, count(*) OVER (PARTITION BY paper_id, kind) AS peers
        FROM (SELECT paper_id, 1, author FROM authorships UNION ALL SELECT paper_id, 2, entity FROM mentions) m (paper_id, kind, node)
        JOIN weights USING (paper_id)),
    start AS (SELECT paper_id, w / sum(w) OVER () / 3 AS p FROM weights JOIN plain_property(term) USING (paper_id))
    SELECT author, sum(p)
    FROM (TABLE start
          UNION ALL
          SELECT b.paper_id, p / a.peers * b.pick FROM start JOIN nodes a USING (paper_id) JOIN nodes b USING (node)) ends
    JOIN authorships USING (paper_id) GROUP BY author
$$;

CREATE FUNCTION plain_tally(term text, t int, memory int) RETURNS TABLE (author text, score float8) LANGUAGE sql AS $$
    SELECT author, count(*) FROM authorships JOIN plain_property(term) USING (paper_id) JOIN recent(t, memory) USING (paper_id)
    GROUP BY author
$$;

CREATE TABLE settings (method, options, definition, memory) AS
VALUES ('transition', '{}', 'plain_reach', 5), ('transition', '{"memory": 2}', 'plain_reach', 2),
       ('ysd', '{}', 'plain_tally', 5), ('popularity', '{}', 'plain_tally', 100);

SELECT same_scores(format($$SELECT author, score FROM hypgen.discoverers('lit', 'magnon|phonon', %L, NULL, %L, %L, options => %L)$$,
                          x, method, t, options),
                   format(CASE WHEN x IS NULL THEN $$SELECT * FROM %s('magnon|phonon', %L, %s)$$
                          ELSE $$SELECT author, a.score * b.score
                                 FROM %1$s('magnon|phonon', %2$L, %3$s) a JOIN %1$s(%4$L, %2$L, %3$s) b USING (author)$$ END,
                          definition, t, memory, x),
                   format('discoverers: %s %s %s %s', method, options, x, t))
FROM settings, unnest(ARRAY[NULL, :'x']) x, unnest('{2012,NULL}'::int[]) t;

SELECT same_rows($$SELECT * FROM hypgen.discoverers('lit', 'magnon', k => 20, method => 'ysd')$$,
                 $$SELECT row_number() OVER (ORDER BY score DESC, author COLLATE "C"), author, name, score
                   FROM plain_tally('magnon', NULL, 5) JOIN people USING (author) ORDER BY 1 LIMIT 20$$,
                 'discoverers are ranked by score, then key');

SELECT same_rows(format($$SELECT * FROM hypgen.discovery_authors('lit', 'magnon', %L)$$, t), format($$
    WITH earlier AS (SELECT author, year, paper_id FROM authorships JOIN papers ON id = paper_id)
    SELECT d.entity, d.year, d.paper_id, a.author,
           (SELECT count(*) FROM earlier e JOIN mentions m USING (paper_id)
            WHERE e.author = a.author AND e.year < d.year AND m.entity = d.entity),
           (SELECT count(*) FROM earlier e JOIN plain_property('magnon') USING (paper_id)
            WHERE e.author = a.author AND e.year < d.year), a.name
    FROM hypgen.discoveries('lit', 'magnon', %L) WITH ORDINALITY d JOIN authorships a ON a.paper_id = d.paper_id::int
    ORDER BY ordinality, a.author COLLATE "C"$$, t), format('discovery_authors %s', t))
FROM unnest('{2012,NULL}'::int[]) t;

CALL hypgen.train_word2vec('lit', 'v', 2011, dimensions => 8, min_count => 1, threads => 1);

CREATE FUNCTION follows_vectors(terms text[], description text) RETURNS text LANGUAGE sql
RETURN same_scores(format($$SELECT author, score FROM hypgen.discoverers('lit', %L, %L, NULL, 'embedding', 2011, 'v')$$,
                          terms[1], terms[2]),
                   format($$SELECT author, avg(hypgen.cosine(vector, input)) FROM hypgen.author_vectors('lit', 'v', 2011), v
                            WHERE term = ANY (%L) GROUP BY author$$, terms), description, 1e-6);

SELECT follows_vectors('{magnon}', 'discoverers: embedding');
SELECT follows_vectors(ARRAY['magnon', :'x'], 'discoverers: embedding with an entity');
UPDATE v SET input = output WHERE term = 'phonon';
SELECT follows_vectors('{magnon}', 'places follow changed vectors');

-- Backtests

SELECT is(ARRAY(SELECT method FROM hypgen.backtest_discoverers('lit', '{magnon}', '{2011}', vectors => vectors)), methods,
          'all methods whose vectors exist are tried')
FROM (VALUES ('v'::regclass, '{transition,ysd,embedding,popularity}'::text[]), (NULL, '{transition,ysd,popularity}')) c (vectors, methods);

CREATE TABLE winners AS
SELECT DISTINCT author FROM plain_candidates('magnon', 2011) JOIN hypgen.discovery_authors('lit', 'magnon', 2014) USING (entity);
CREATE TABLE known AS SELECT DISTINCT author FROM authorships JOIN plain_papers(2011) USING (paper_id);

SELECT same_rows(format($$SELECT candidates, discoveries, unreachable, precision_at_k, auroc, average_precision
                          FROM hypgen.backtest_discoverers('lit', '{magnon}', '{2011}', k => 20, options => '{"links": "any"}')
                          WHERE method = %L$$, method),
                 format($$SELECT count(*), sum(won::int), (SELECT count(*) FROM (TABLE winners EXCEPT TABLE known) w),
                                 hypgen.precision_at(s, won, 20), hypgen.auroc(s, won), hypgen.average_precision(s, won)
                          FROM (SELECT coalesce(score, 0) AS s, author IN (TABLE winners) AS won
                                FROM known LEFT JOIN hypgen.discoverers('lit', 'magnon', NULL, NULL, %L, 2011) USING (author)) c$$,
                        method), 'backtest_discoverers: ' || method)
FROM unnest('{transition,ysd,popularity}'::text[]) method;

-- Teams. With room for every author, a paper's team is all who know a side.

CREATE TABLE knowledge AS
SELECT side, author, paper_id
FROM (VALUES ('x', :'x'), ('y', 'magnon')) s (side, term), plain_property(term)
JOIN recent(NULL, 5) USING (paper_id) JOIN authorships USING (paper_id);

CREATE FUNCTION plain_teams() RETURNS TABLE (authors text[], score float8) LANGUAGE plpgsql AS $$
DECLARE
    listed text[] = '{}';
BEGIN
    FOR authors, score IN
        SELECT team, sqrt(count(DISTINCT paper_id) FILTER (WHERE side = 'x') * count(DISTINCT paper_id) FILTER (WHERE side = 'y'))
        FROM (SELECT DISTINCT array_agg(author ORDER BY author COLLATE "C") AS team
              FROM authorships JOIN recent(NULL, 5) USING (paper_id) WHERE author IN (SELECT author FROM knowledge)
              GROUP BY paper_id HAVING count(*) > 1) t
        JOIN knowledge ON author = ANY (team) GROUP BY team ORDER BY 2 DESC, team COLLATE "C"
    LOOP
        CONTINUE WHEN score = 0 OR (SELECT avg((a = ANY (listed))::int) FROM unnest(authors) a) > 0.5;
        listed = listed || authors;
        RETURN NEXT;
    END LOOP;
END
$$;

SELECT same_rows(format($$SELECT authors, score FROM hypgen.teams('lit', %L, 'magnon', NULL)$$, :'x'),
                 'SELECT * FROM plain_teams()', 'teams');

SELECT ok(bool_and(authors <@ ARRAY(SELECT author FROM authorships WHERE paper_id = papers[1]::int)
                   AND papers <@ (papers[1] || sides) AND papers @> sides
                   AND names = ARRAY(SELECT name FROM people WHERE author = ANY (authors) ORDER BY author COLLATE "C")),
          'a team''s papers are one that all wrote, and theirs on both sides')
FROM hypgen.teams('lit', :'x', 'magnon', NULL),
     LATERAL (SELECT ARRAY(SELECT paper_id::text FROM knowledge WHERE author = ANY (authors))) s (sides);

SELECT is(max(cardinality(authors)), 2, 'team_size bounds a team')
FROM hypgen.teams('lit', :'x', 'magnon', NULL, options => '{"team_size": 2}');

-- Paths, in a window short enough to need several steps.

CREATE FUNCTION plain_paths(x text, y text) RETURNS TABLE (authors text[], score float8, papers text[]) LANGUAGE sql AS $$
    WITH RECURSIVE nodes AS MATERIALIZED (
        SELECT paper_id, node, count(*) OVER (PARTITION BY node) * count(*) OVER (PARTITION BY paper_id) AS odds
        FROM (SELECT paper_id, author FROM authorships UNION ALL SELECT paper_id, entity FROM mentions
              UNION ALL SELECT paper_id, '' FROM plain_property(y)) m (paper_id, node)
        JOIN recent(2012, 1) USING (paper_id)),
    links AS MATERIALIZED (
        SELECT DISTINCT ON (1, 2) i.node AS i, j.node AS j, i.odds::float8, paper_id::text AS paper
        FROM nodes i JOIN nodes j USING (paper_id)
        WHERE j.node IN (SELECT author FROM people) OR (j.node = x AND i.node <> '') ORDER BY 1, 2, 3, paper_id DESC),
    chains AS (
        SELECT ARRAY[j] AS people, j, odds, ARRAY[paper] AS papers FROM links WHERE i = ''
        UNION ALL
        SELECT people || l.j, l.j, c.odds * l.odds, papers || paper FROM chains c JOIN links l ON l.i = c.j
        WHERE c.j <> x AND l.j <> ALL (people) AND cardinality(people) < 5)
    SELECT trim_array(people, 1), 1 / odds, papers FROM chains
    WHERE j = x AND cardinality(people) = (SELECT min(cardinality(people)) FROM chains WHERE j = x)
    ORDER BY 2 DESC, people COLLATE "C"
$$;

CREATE TABLE ends AS SELECT DISTINCT entity FROM mentions JOIN recent(2012, 1) USING (paper_id);
CREATE TABLE chains AS SELECT * FROM ends, plain_paths(entity, 'magnon') WITH ORDINALITY;

SELECT same_rows(format($$SELECT entity, rank, authors, score, papers
                          FROM ends, hypgen.paths('lit', entity, 'magnon', %L, 2012, '{"memory": 1}')
                          WHERE cardinality(authors) < 5 ORDER BY 1, 2$$, k),
                 format($$SELECT entity, ordinality, authors, score, papers FROM chains WHERE ordinality <= %s ORDER BY 1, 2$$,
                        coalesce(k, 9999)), format('paths, k = %s', k))
FROM unnest('{1,2,NULL}'::int[]) k;
SELECT ok(max(cardinality(authors)) >= 3 AND max(ordinality) > 2, 'some chains are long, and some have rivals') FROM chains;

-- Six papers of 3,000 authors each, every one sharing half of them with the next.
CREATE TABLE giants AS
SELECT id, 2020 AS year, CASE id WHEN 1 THEN 'magnon' WHEN 6 THEN 'SrTiO3' ELSE 'other' END AS title,
       ARRAY(SELECT generate_series(1500 * id, 1500 * id + 2999)) AS authors
FROM generate_series(1, 6) id;

SELECT is(array_agg(papers::text), array_fill('{1,2,3,4,5,6}'::text, '{3}'), 'paths picks 3 of 1500^5 tied chains')
FROM hypgen.paths('giants', 'SrTiO3', 'magnon', 3);
SELECT throws_ok($$SELECT hypgen.paths('giants', 'SrTiO3', 'magnon', NULL)$$, '54000');
SELECT is(array_agg(cardinality(authors)), '{4}', 'a team from a large paper stays small')
FROM hypgen.teams('giants', 'SrTiO3', 'other', 1);

SELECT is_empty('SELECT FROM hypgen.' || call, 'no rows from ' || call)
FROM unnest(ARRAY[$$discoverers('lit', 'unheard')$$, $$discoverers('lit', 'magnon', 'XeF6')$$, $$discoverers('lit', NULL)$$,
                  $$discoverers('lit', 'magnon', before => 2090)$$, $$discovery_authors('lit', 'unheard')$$,
                  $$discovery_authors('lit', 'magnon', 1900)$$, $$teams('lit', 'SrTiO3', 'magnon', before => 2090)$$,
                  $$paths('lit', 'SrTiO3', 'magnon', before => 2090)$$, $$paths('lit', 'SrTiO3', 'magnon', 0)$$,
                  $$teams('lit', NULL, 'magnon')$$]) call;
SELECT throws_ok('SELECT hypgen.' || call, '22023', NULL, call)
FROM unnest(ARRAY[$$discoverers('lit', 'magnon', method => 'sd')$$, $$teams('lit', 'SrTiO3', 'magnon', -1)$$,
                  $$paths('lit', 'SrTiO3', 'magnon', options => '{"team_size": 3}')$$,
                  $$backtest_discoverers('lit', '{magnon}', '{2011}', '{best}')$$]) call;

SELECT * FROM finish();
ROLLBACK;
