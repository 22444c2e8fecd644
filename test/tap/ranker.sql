-- What the ranker promises of its scores, and what it does with thin corpora.
BEGIN;
SELECT no_plan();
SET LOCAL client_min_messages = error;
\ir include/corpus.sql
CALL draw_corpus(0.2);

CREATE FUNCTION ranking(corpus text, more text = '') RETURNS text LANGUAGE sql
RETURN format($$SELECT * FROM hypgen.predict(%L, 'thermoelectric', NULL%s)$$, corpus, more);

SELECT same_rows(ranking('lit'), ranking('lit', ', ''ranker'''), 'it is the default');
SELECT same_rows(ranking('lit'), ranking('papers'), 'the stored fit is the one made on demand');
SELECT same_rows(ranking('lit'), ranking('lit', ', before => 3000'), 'empty years after the last paper change nothing');

CREATE VIEW early AS SELECT * FROM papers WHERE year < 2013;
CREATE MATERIALIZED VIEW early_lit AS SELECT * FROM hypgen.corpus('early');
SELECT same_rows(ranking('lit', ', before => 2013'), ranking('early_lit'), 'a past cut-off gives what was stored then');

SET LOCAL hypgen.max_threads = 1;
CREATE TABLE one_thread AS SELECT corpus_bytes('''papers''') AS digest;
RESET hypgen.max_threads;
SELECT is(corpus_bytes('''papers'''), digest, 'threads do not change the fit') FROM one_thread;

SELECT same_scores(
    format($$SELECT entity, score FROM hypgen.predict('lit', 'thermoelectric', NULL, options => %L)$$, options),
    format($$SELECT entity, hypgen.score('lit', entity, 'thermoelectric') FROM plain_candidates('thermoelectric', NULL, %L)$$, options),
    'the choice of candidates does not change a score: ' || options, 0)
FROM unnest(ARRAY['{"max_papers": 8}', '{"min_papers": 1, "relatives": "keep"}', '{"min_shared": 3}']) options;

CREATE TABLE horizons AS
SELECT years, p.* FROM unnest('{1,3,10}'::int[]) years,
     hypgen.predict('lit', 'thermoelectric', NULL, before => 2012, options => jsonb_build_object('horizon', years)) p;
SELECT ok(every(a.rank = b.rank AND a.score < b.score), 'a longer horizon raises every score and keeps the order')
FROM horizons a JOIN horizons b USING (entity) WHERE a.years < b.years;
SELECT same_scores($$SELECT entity, score FROM hypgen.backtest_details('lit', 'thermoelectric', 2012, horizon => 1)$$,
                   'SELECT entity, score FROM horizons WHERE years = 1', 'backtest_details scores for its own horizon', 0);

-- Its papers are drawn from fixed topics at a steady rate, so the probabilities can be right.
CALL draw_corpus(0.4, 1500);
UPDATE papers SET year = 2004 + id / 4 % 12;
REFRESH MATERIALIZED VIEW lit;
CREATE TABLE outcomes AS
SELECT options, sum(score) AS expected, count(discovered_year) AS seen
FROM unnest(ARRAY['{}', '{"links": "any"}', '{"thin_links": true}', '{"thin_links": true, "links": "any"}']::jsonb[]) options,
     generate_series(2009, 2013) before, words, hypgen.backtest_details('lit', word, before, options => options)
GROUP BY options;
SELECT cmp_ok(abs(expected / seen - 1), '<', 0.25::float8, 'scores match the rate of discovery with ' || options::text) FROM outcomes;
SELECT cmp_ok(max(expected) / min(expected), '>', 1.3::float8, 'which is higher if any shared paper counts')
FROM outcomes WHERE NOT options ? 'thin_links';

CREATE TABLE thin AS
SELECT word, entity, count(*) AS shared
FROM words, hypgen.mention_roles('lit', word, 2006) WHERE property_role IS NOT NULL AND entity IS NOT NULL GROUP BY 1, 2;
SELECT bag_eq(format($$SELECT word, entity FROM words, hypgen.predict('lit', word, NULL, before => 2006, options => %L)$$,
                     '{"thin_links": true, "min_papers": 1, "kinds": "all", "relatives": "keep"}' || more),
              'SELECT word, entity FROM thin WHERE shared < ' || below, 'thin links have fewer papers than ' || below)
FROM (VALUES (3, '{}'::jsonb), (2, '{"min_shared": 2}')) t (below, more);
SELECT cmp_ok(count(DISTINCT least(shared, 3)), '=', 3::bigint, 'which is not all of them') FROM thin;
SELECT throws_ok(ranking('lit', $$, options => '{"thin_links": true, "min_shared": 1}'$$), '22023');

-- Solved for the probability from fame, a fitted surprise shows that it depends on the entity's papers alone.
CREATE TABLE famed AS
SELECT before, word, papers, (p / s.score) ^ 2.5 AS p0
FROM generate_series(2009, 2013) before, words, hypgen.predict('lit', word, NULL, 'surprise', before) s,
     hypgen.score('lit', entity, word, before => before) p;
SELECT ok(count(*) > 20 AND max(spread) < 1e-9, 'surprise compares with what fame alone predicts')
FROM (SELECT max(p0) - min(p0) FROM famed GROUP BY before, word, papers HAVING count(*) > 1) f (spread);
SELECT cmp_ok(abs(sum(p0) / (SELECT seen FROM outcomes WHERE options = '{}') - 1), '<', 0.25::float8, 'which matches that rate too')
FROM famed;
SELECT set_eq($$SELECT item, weight FROM hypgen.evidence('lit', (SELECT min(entity) FROM thin), 'thermoelectric', NULL, 'surprise') WHERE kind = 'feature'$$,
              $$SELECT item, weight FROM hypgen.evidence('lit', (SELECT min(entity) FROM thin), 'thermoelectric', NULL) WHERE kind = 'feature'$$,
              'its evidence is that of the probability');

-- Thin corpora. Drugs 0 to 19 treat the heart and 20 to 39 the lungs. Only some heart drugs were tried for angina.
CREATE TABLE trials AS
SELECT id, 2000 + id % 7 AS year, ARRAY['drug ' || drug, 'organ ' || drug / 20] AS entities,
       ARRAY['author ' || drug / 20 || chr(97 + id % 11)] AS authors,
       ARRAY[(ARRAY['heart', 'lung'])[1 + drug / 20], 'sign ' || drug / 20 || id % 9]
           || CASE WHEN drug < 10 AND id % 3 = 0 THEN '{angina}'::text[] END AS keywords
FROM generate_series(1, 800) id, mod(id, 40) drug;
CREATE VIEW no_authors AS SELECT id, year, entities, keywords FROM trials;
CREATE VIEW one_year AS SELECT id, 2000 AS year, entities, keywords, authors FROM trials;
CREATE VIEW entities_only AS SELECT id, year, entities || array_remove(keywords, keywords[2]) AS entities FROM trials;

SELECT is((SELECT count(*) FROM (SELECT entity FROM hypgen.predict(corpus::regclass, 'angina', NULL) WHERE entity ~ 'drug'
                                 ORDER BY rank LIMIT 10) best WHERE entity ~ '^drug 1\d$'),
          10::bigint, 'the other heart drugs come first in ' || corpus)
FROM unnest('{trials,no_authors,one_year,entities_only}'::text[]) corpus;

SELECT cmp_ok(min(weight) FILTER (WHERE drug < 20), '>', max(weight) FILTER (WHERE drug >= 20), item || ' follows the words')
FROM generate_series(10, 39) drug, hypgen.evidence('one_year', 'drug ' || drug, 'angina', NULL)
WHERE item IN ('similar_entities', 'similar_links', 'implied_link') GROUP BY item;

CREATE VIEW first_papers AS SELECT * FROM trials WHERE id <= current_setting('test.papers')::int;
CREATE FUNCTION score_with(papers int) RETURNS float8 LANGUAGE plpgsql AS $$
BEGIN
    PERFORM set_config('test.papers', papers::text, true);
    RETURN hypgen.score('first_papers', 'drug 1', 'heart');
END
$$;
SELECT ok(every(coalesce(score > 0 AND score < 1, false)), 'any number of papers gives a probability')
FROM generate_series(1, 120) papers, score_with(papers) score;

-- Corpora of every odd shape: gaps and spans of years, few or many terms, papers that hold nearly everything.
CREATE TABLE odd (id int, year int, entities text[], keywords text[], authors text[]);
CREATE FUNCTION draw_terms(prefix text, among int, most int) RETURNS text[] LANGUAGE sql
RETURN ARRAY(SELECT prefix || floor(among * random() ^ 2) FROM generate_series(1, floor((most + 1) * random() ^ 2)::int));
CREATE FUNCTION scores_of_odd_corpus() RETURNS SETOF float8 LANGUAGE plpgsql AS $$
DECLARE
    size int[] := ARRAY(SELECT floor(300 ^ random()) FROM generate_series(1, 6));
BEGIN
    TRUNCATE odd;
    INSERT INTO odd
    SELECT id, 1900 + floor(size[1] % 12 * random()) * CASE WHEN size[2] > 50 THEN 700 ELSE 1 END,
           'e0'::text || draw_terms('e', size[3], CASE WHEN id = 5 THEN 2000 ELSE 4 END),
           draw_terms('k', size[4], size[2] % 9), draw_terms('', size[5], 3)
    FROM generate_series(1, 2 * size[6]) id;
    RETURN QUERY SELECT score FROM unnest('{e0,e1,k0}'::text[]) property,
                                   hypgen.predict('odd', property, NULL, options => '{"min_papers": 1, "min_shared": 9999}');
END
$$;
SELECT ok(count(*) > 1000 AND every(coalesce(score > 0 AND score <= 1, false)), 'so does any shape of corpus')
FROM (SELECT scores_of_odd_corpus() FROM generate_series(1, 150)) s (score);

SELECT * FROM finish();
ROLLBACK;
