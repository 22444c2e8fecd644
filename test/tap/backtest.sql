-- Every column of backtest and backtest_details. metrics.sql checks the aggregates used here, and methods.sql the scores.
BEGIN;
SELECT no_plan();
SET LOCAL client_min_messages = error;
\ir include/corpus.sql

-- These papers are about what their titles name. roles.sql checks the rule for the rest.
CREATE FUNCTION plain_links(property text, t int, horizon int, options jsonb) RETURNS TABLE (entity text, year int, paper_id text)
LANGUAGE sql AS $$
    SELECT DISTINCT ON (entity) entity, year, id
    FROM mentions JOIN plain_property(property) USING (paper_id) JOIN papers ON id = paper_id
    WHERE year BETWEEN t AND t + horizon - 1
      AND (options @> '{"links": "any"}' OR in_title AND title ~ property)
    ORDER BY entity, year, id
$$;

CREATE FUNCTION plain_details(property text, t int, method text, horizon int, options jsonb)
RETURNS TABLE (rank int, entity text, property text, score float8, year int, paper_id text) LANGUAGE sql AS $$
    SELECT rank, entity, property, score, year, paper_id
    FROM hypgen.predict('lit', property, NULL, method, t, options => options) LEFT JOIN plain_links(property, t, horizon, options) USING (entity)
    ORDER BY rank
$$;

-- Newly linked entities with too few papers, whatever else would have kept them from being candidates.
CREATE FUNCTION plain_unreachable(property text, t int, horizon int, options jsonb) RETURNS bigint LANGUAGE sql AS $$
    SELECT count(*) FROM plain_links(property, t, horizon, options) LEFT JOIN plain_counts(property, t) USING (entity)
    WHERE coalesce(papers, 0) < coalesce((options ->> 'min_papers')::int, 3)
      AND coalesce(shared, 0) < coalesce((options ->> 'min_shared')::int, 1)
$$;

CREATE FUNCTION plain_backtest(property text, t int, method text, k int, horizon int, options jsonb)
RETURNS TABLE (item text, value float8) LANGUAGE sql AS $$
    WITH d AS (SELECT entity, score, year, year IS NOT NULL AS hit FROM plain_details(property, t, method, horizon, options)),
    duels AS (SELECT p.entity AS p, n.entity AS n, (1 + sign(p.score - n.score)) / 2 AS won FROM d p, d n WHERE p.hit AND NOT n.hit)
    VALUES ('candidates', (SELECT count(*) FROM plain_candidates(property, t, options))::float8),
           ('discoveries', (SELECT count(year) FROM d)),
           ('unreachable', plain_unreachable(property, t, horizon, options)),
           ('precision_at_k', (SELECT hypgen.precision_at(score, hit, coalesce(k, 1000)) FROM d)),
           ('auroc', (SELECT avg(won) FROM duels)),
           ('auroc_se', sqrt((SELECT var_samp(won) / count(*) FROM (SELECT avg(won) AS won FROM duels GROUP BY p) p) +
                             (SELECT var_samp(won) / count(*) FROM (SELECT avg(won) AS won FROM duels GROUP BY n) n))),
           ('average_precision', (SELECT hypgen.average_precision(score, hit) FROM d)),
           ('years_observed', greatest(0, least(horizon, plain_cutoff(NULL) - t)))
    UNION ALL
    SELECT 'year ' || i, hypgen.precision_at(score, hit AND year < t + i, coalesce(k, 1000))
    FROM d, generate_series(1, horizon) i GROUP BY i
$$;

CREATE FUNCTION our_backtest(property text, t int, method text, k int, horizon int, options jsonb)
RETURNS TABLE (item text, value float8) LANGUAGE sql AS $$
    WITH b AS (SELECT * FROM hypgen.backtest('lit', ARRAY[property], ARRAY[t], ARRAY[method], k, horizon, options => options))
    SELECT key, value::float8 FROM b, jsonb_each_text(to_jsonb(b) - '{method,property,before,precision_by_year}'::text[])
    UNION ALL
    SELECT 'year ' || i, value FROM b, unnest(precision_by_year) WITH ORDINALITY y (value, i)
$$;

CREATE TABLE questions (property text, t int, method text, k int, horizon int, options jsonb);
INSERT INTO questions VALUES
    ('thermoelectric', 2012, 'ysd', 10, 3, '{}'),
    ('magnon|laser', 2008, 'popularity', 5, 4, '{"min_papers": 2}'),
    ('qubit', 2009, 'sd', 50, 2, '{"relatives": "keep"}'),
    ('glass', 2013, 'transition', NULL, 1, '{"min_papers": 6, "min_shared": 2}'),
    ('defect', 2011, 'ysd_random', 8, 5, '{"draws": 12, "max_papers": 4, "kinds": ["compound", "element"]}'),
    ('graphene', 2011, 'random', 1, 5, '{"min_papers": 5, "links": "any"}'),
    ('phonon', 2012, 'ysd', 10, 3, '{"links": "any"}'),
    ('thermoelectric', 2014, 'ysd_classifier', 10, 3, '{}'),
    ('thermoelectric', 2016, 'ysd', 10, 2, '{}');
INSERT INTO questions SELECT 'qubit', 2011, 'ysd', 5, 5, jsonb_build_object('among', array_agg(entity)) FROM materials WHERE n % 3 > 0;

CREATE FUNCTION backtests_follow() RETURNS SETOF text LANGUAGE sql AS $f$
    SELECT unnest(ARRAY[
        same_rows(format($$SELECT * FROM hypgen.backtest_details('lit', %L, %s, %L, %s, options => %L)$$, property, t, method, horizon, options),
                  format('SELECT * FROM plain_details(%L, %s, %L, %s, %L)', property, t, method, horizon, options), 'details of ' || q),
        same_scores('SELECT * FROM our_backtest' || arguments, 'SELECT * FROM plain_backtest' || arguments, 'backtest of ' || q)])
    FROM questions q, format('(%L, %s, %L, %L, %s, %L)', property, t, method, k, horizon, options) arguments
$f$;

CALL draw_corpus(0.7);
SELECT backtests_follow();
CALL draw_corpus(0.8);
SELECT backtests_follow();

SELECT same_rows(
    $$SELECT * FROM hypgen.backtest('lit', '{qubit,glass}', '{2011,2013}', '{ysd,popularity,transition}',
                                    options => '{"memory": 2}') ORDER BY 1, 2, 3$$,
    $$SELECT b.* FROM unnest('{qubit,glass}'::text[]) p, unnest('{2011,2013}'::int[]) t, unnest('{ysd,popularity,transition}'::text[]) m,
                      hypgen.backtest('lit', ARRAY[p], ARRAY[t], ARRAY[m], options => '{"memory": 2}') b ORDER BY 1, 2, 3$$,
    'one backtest gives the rows of many');
SELECT bag_eq($$SELECT method FROM hypgen.backtest('lit', '{qubit}', '{2012}')$$,
              'SELECT method FROM hypgen.methods WHERE NOT needs_vectors', 'by default, every method that needs no vectors runs');

SELECT * FROM finish();
ROLLBACK;
