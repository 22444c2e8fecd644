-- Candidates, baselines, social density and transition against their definitions.
BEGIN;
SELECT no_plan();
\ir include/corpus.sql
\ir include/scores.sql

CREATE FUNCTION plain_sd(property text, before int, options jsonb) RETURNS TABLE (entity text, score float8)
LANGUAGE sql AS 'SELECT * FROM plain_density(property, before, 0, 9999, options)';

CREATE FUNCTION plain_popularity(property text, before int, options jsonb) RETURNS TABLE (entity text, score float8)
LANGUAGE sql AS $$
    SELECT entity, count(*) FROM mentions JOIN plain_papers(before) USING (paper_id)
    WHERE year >= (SELECT plain_cutoff(before)) - coalesce((options ->> 'memory')::int, 9999) GROUP BY entity
$$;

CREATE FUNCTION scores_follow(method text, options jsonb, property text, t int) RETURNS SETOF text LANGUAGE sql AS $f$
    SELECT same_scores(format(have, method, property, t, options), format(want, method, property, t, options),
                       format('%s: %s of %s before %L with %s', call, method, property, t, options))
    FROM (VALUES
        ('predict', $$SELECT entity, score FROM hypgen.predict('lit', %2$L, NULL, %1$L, %3$L, options => %4$L)$$,
         $$SELECT entity, coalesce(score, 0)
           FROM plain_candidates(%2$L, %3$L, %4$L) LEFT JOIN plain_%1$s(%2$L, %3$L, %4$L) USING (entity)$$),
        ('score', $$SELECT entity, hypgen.score('lit', entity, %2$L, %1$L, %3$L, options => %4$L) FROM plain_counts(%2$L, %3$L)$$,
         $$SELECT entity, coalesce(score, 0)
           FROM plain_counts(%2$L, %3$L) LEFT JOIN plain_%1$s(%2$L, %3$L, %4$L) USING (entity)$$)) c (call, have, want)
$f$;

CREATE TABLE settings (method text, options jsonb);
INSERT INTO settings VALUES
    ('popularity', '{}'), ('popularity', '{"memory": 1}'), ('popularity', '{"memory": 4}'),
    ('ysd', '{}'), ('ysd', '{"memory": 1}'), ('ysd', '{"memory": 20}'), ('sd', '{}'),
    ('transition', '{}'), ('transition', '{"memory": 2}'), ('transition', '{"steps": 3}'),
    ('transition', '{"steps": 3, "memory": 50}');
INSERT INTO settings
SELECT method, jsonb_build_object('denominator', denominator, 'over', members)
FROM unnest('{sd,ysd}'::text[]) method, unnest('{sum,union}'::text[]) denominator, unnest('{authors,coauthors,venues}'::text[]) members;

CREATE FUNCTION candidates_follow(property text, t int) RETURNS SETOF text LANGUAGE sql AS $f$
    SELECT same_rows(
        format($$SELECT rank, entity, papers FROM hypgen.predict('lit', %L, NULL, 'popularity', %L, options => %L)$$, property, t, o),
        format($$SELECT row_number() OVER (ORDER BY papers DESC, entity COLLATE "C"), * FROM plain_candidates(%L, %L, %L)$$,
               property, t, o),
        format('candidates for %s before %L with %s', property, t, o))
    FROM jsonb_array_elements(jsonb_build_array(
        jsonb_build_object('min_papers', 1, 'among', ARRAY(SELECT entity FROM materials WHERE n % 2 = 0))) || '[
        {}, {"min_papers": 0}, {"min_papers": 1}, {"min_papers": 5}, {"max_papers": 5}, {"min_papers": 4, "max_papers": 6},
        {"min_shared": 2}, {"min_shared": 3, "relatives": "keep"}, {"min_shared": 1000},
        {"relatives": "keep"}, {"relatives": "skip", "min_papers": 2},
        {"kinds": ["element", "named"], "min_papers": 1, "min_shared": 3}, {"kinds": ["compound"]},
        {"kinds": ["compound", "element"], "min_shared": 2}]') o
$f$;

CREATE FUNCTION question_follows(property text, t int) RETURNS SETOF text LANGUAGE sql AS $$
    SELECT candidates_follow(property, t) UNION ALL SELECT scores_follow(method, options, property, t) FROM settings
$$;

CALL draw_corpus(0.3);
SELECT question_follows('thermoelectric', NULL);
SELECT question_follows('magnon|laser', 2012);
SELECT cmp_ok((SELECT count(*) FROM plain_candidates('thermoelectric', NULL)), '<',
              (SELECT count(*) FROM plain_candidates('thermoelectric', NULL, '{"relatives": "keep"}')), 'some have linked relatives');
CALL draw_corpus(0.4);
SELECT question_follows(entity, 2016) FROM (SELECT entity FROM mentions GROUP BY entity ORDER BY count(*) DESC, entity LIMIT 1) commonest;

-- Order and k
CALL draw_corpus(0.5);
SELECT same_rows(
    format($$SELECT rank, entity, score FROM hypgen.predict('lit', 'qubit', %s, 'ysd', options => '{"memory": 1}')$$, k),
    format($$SELECT row_number() OVER (ORDER BY score DESC, entity COLLATE "C"), entity, score
             FROM hypgen.predict('lit', 'qubit', NULL, 'ysd', options => '{"memory": 1}') LIMIT %s$$, k),
    format('the best %s come by score, then by key', k))
FROM unnest('{1,7,25,1000}'::int[]) k;
SELECT is_empty($$SELECT entity, name FROM hypgen.predict('lit', 'qubit', NULL, 'ysd', 2013)
                  EXCEPT SELECT entity, name FROM hypgen.entities('lit', 2013)$$, 'predictions have the names of their time');

-- random
CREATE VIEW hashes AS
SELECT entity, property, seed, t, hypgen.score('lit', entity, property, 'random', t, options => jsonb_build_object('seed', seed))
FROM unnest('{qubit,glass}'::text[]) property, generate_series(-2, 7) seed, unnest('{2012,2015}'::int[]) t,
     plain_counts('qubit', 2012);
SELECT is(count(DISTINCT score), count(DISTINCT (entity, property, seed)), 'random depends on the seed and the pair alone')
FROM hashes;
SELECT cmp_ok(max(abs(score - quantile)), '<', 0.05::float8, 'and is uniform')
FROM (SELECT score, cume_dist() OVER (ORDER BY score) AS quantile FROM hashes) q;

-- ysd_random
CREATE TABLE pool AS SELECT entity FROM plain_candidates('qubit', 2015, '{"min_shared": 2}') JOIN plain_ysd('qubit', 2015, '{"memory": 2}') USING (entity);
CREATE FUNCTION drawn(draws int, seed int) RETURNS TABLE (entity text, score float8) LANGUAGE sql AS $$
    SELECT entity, score FROM hypgen.predict('lit', 'qubit', NULL, 'ysd_random', 2015,
                                             options => jsonb_build_object('draws', draws, 'seed', seed, 'memory', 2, 'min_shared', 2))
$$;
SELECT same_scores('SELECT * FROM drawn(1000, 0)',
                   $$SELECT entity, (entity IN (TABLE pool))::int FROM plain_candidates('qubit', 2015, '{"min_shared": 2}')$$,
                   'enough draws take every candidate with a density, and no other');
SELECT is((SELECT sum(score) FROM drawn(draws, 1)), draws::float8, draws || ' draws take as many') FROM unnest('{0,1,5}'::int[]) draws;
SELECT same_scores('SELECT entity, avg(score) FROM generate_series(1, 500) seed, drawn(5, seed) GROUP BY 1 HAVING max(score) > 0',
                   'SELECT entity, 5.0 / count(*) OVER () FROM pool', 'each is as likely to be drawn', 0.08);

SELECT * FROM finish();
ROLLBACK;
