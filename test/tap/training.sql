-- What the three procedures learn. Inside a transaction they run in the caller; test_jobs.py covers workers.
BEGIN;
SELECT no_plan();
SET LOCAL client_min_messages = error;
\ir include/corpus.sql
CALL draw_corpus(0.7);

CREATE FUNCTION trained(call text) RETURNS text LANGUAGE plpgsql AS $$
DECLARE
    digest text;
BEGIN
    DROP TABLE IF EXISTS t;
    EXECUTE 'CALL hypgen.' || call;
    SELECT md5(string_agg(t::text, '' ORDER BY is_entity, term)) INTO STRICT digest FROM t;
    RETURN digest;
END
$$;

-- Each argument counts, and nothing else does.
SELECT unnest(ARRAY[ok(trained(format(call, '')) = trained(format(call, '')), call || ' repeats itself'),
       is((SELECT count(DISTINCT trained(format(call, change))) FROM unnest(changes || ARRAY['']) change)::int,
          cardinality(changes) + 1, call || ' heeds its arguments')])
FROM (VALUES
    ($$train_word2vec('lit', 't', dimensions => 8, threads => 1%s)$$,
     ARRAY[', seed => 2', ', window_size => 2', ', negative => 2', ', epochs => 1', ', min_count => 60', ', sample => 0.001',
           ', author_weighting => true', ', before => 2012']),
    ($$train_deepwalk('lit', 't', dimensions => 8, walks => 300, threads => 1%s)$$,
     ARRAY[', seed => 2', ', alpha => 3', ', alternate => true', ', length => 9', ', memory => 2', ', author_weighting => true',
           $$, property => 'qubit'$$, $$, property => 'qubit', author_weighting => true$$]),
    ($$train_mf('lit', 't', min_keyword_papers => 5%s)$$,
     ARRAY[', seed => 2', ', factors => 3', ', iterations => 2', ', regularization => 0', ', binary_links => false'])
) c (call, changes);
SELECT is(trained($$train_word2vec('papers', 't', dimensions => 8, threads => 1)$$),
          trained($$train_word2vec('lit', 't', dimensions => 8, threads => 1)$$), 'a live corpus trains as a stored one does');
SELECT is(trained($$train_mf('lit', 't', min_keyword_papers => 5, threads => 1)$$),
          trained($$train_mf('lit', 't', min_keyword_papers => 5, threads => 8)$$), 'threads do not change a factorisation');

-- The table

CALL hypgen.train_word2vec('lit', 'v', 2012, dimensions => 5, min_count => 30);
SELECT columns_are('v', '{model,before,is_entity,term,input,output}');
SELECT col_is_pk('v', '{model,before,is_entity,term}'::name[]);
SELECT set_eq('SELECT is_entity, term FROM v',
              $$SELECT true, entity FROM hypgen.entities('lit', 2012)
                UNION ALL SELECT false, term FROM papers, unnest(hypgen.tokenize(title) || hypgen.tokenize(abstract)) term
                WHERE year < 2012 AND term NOT IN (SELECT entity FROM materials) GROUP BY term HAVING count(*) >= 30$$,
              'the vocabulary is every entity, and the words that pass min_count');
CALL hypgen.train_word2vec('lit', 'v', 2012, dimensions => 6);
CALL hypgen.train_word2vec('lit', 'v', dimensions => 7);
CALL hypgen.train_deepwalk('lit', 'v', 2012, 'Qubits', walks => 200, dimensions => 8);
SELECT set_eq('SELECT model, before, cardinality(input) i, cardinality(output) o FROM v',
              $$VALUES ('word2vec', 2012, 6, 6), ('word2vec', 2100, 7, 7), ('deepwalk:Qubits', 2012, 8, 8)$$,
              'training replaces its own rows, and `before` is later than every paper that it saw');
SELECT set_eq($$SELECT term FROM v WHERE model LIKE 'deepwalk%' AND NOT is_entity$$, ARRAY['Qubits'],
              'walks from a property know no other keyword');
SELECT is_empty($$SELECT term FROM v WHERE model LIKE 'deepwalk%' AND is_entity
                  EXCEPT SELECT entity FROM hypgen.mentions('lit', 2012) WHERE year >= 2007$$, 'and only recent entities');

-- Two fields that share no word and no author. In each, the last material never meets the property.
CREATE TABLE fields AS
SELECT id, 2000 + id % 5 AS year,
       concat_ws(' ', CASE WHEN m < 4 AND id % 3 = 0 THEN property END, 'word' || chr(97 + field) || chr(97 + id % 7),
                 metal || (ARRAY['Ti', 'Mn', 'Fe', 'Cr', 'Ru'])[m + 1] || 'O3', 'term' || chr(97 + field) || chr(97 + id % 11)) AS title,
       ARRAY[field * 100 + id % 13, field * 100 + id % 17] AS authors
FROM generate_series(1, 3000) id, LATERAL (SELECT id % 2 AS field, id / 7 % 5 AS m) f,
     LATERAL (SELECT (ARRAY['thermoelectric', 'magnon'])[field + 1] AS property, (ARRAY['Sr', 'Ba'])[field + 1] AS metal) n;

CALL hypgen.train_word2vec('fields', 'plain', threads => 1);
CALL hypgen.train_word2vec('fields', 'weighted', author_weighting => true, threads => 1);
CALL hypgen.train_deepwalk('fields', 'plain', walks => 2000, threads => 1);
CALL hypgen.train_deepwalk('fields', 'alternating', walks => 2000, alternate => true, threads => 1);
CALL hypgen.train_mf('fields', 'plain', factors => 2);
SELECT is((SELECT name FROM hypgen.predict('fields', property, 1, method, vectors => vectors::regclass)), best,
          format('%s on %s vectors finds the missing link of %s', method, vectors, property))
FROM (VALUES ('thermoelectric', 'SrRuO3'), ('magnon', 'BaRuO3')) p (property, best),
     (VALUES ('embedding', 'plain'), ('embedding', 'weighted'), ('deepwalk', 'plain'), ('deepwalk', 'alternating'),
             ('mf', 'plain')) m (method, vectors);

-- mf

CREATE TABLE r AS
SELECT entity, term, count(*) AS papers
FROM mentions JOIN keyword_mentions USING (paper_id) JOIN plain_papers(2014) USING (paper_id)
WHERE entity IN (SELECT entity FROM plain_counts('', 2014) WHERE papers >= 2)
  AND term IN (SELECT term FROM keyword_mentions JOIN plain_papers(2014) USING (paper_id) GROUP BY term HAVING count(*) > 30)
GROUP BY entity, term;

CALL hypgen.train_mf('lit', 'links', 2014, factors => 3, regularization => 2, min_keyword_papers => 30);
CALL hypgen.train_mf('lit', 'counts', 2014, factors => 5, regularization => 0.5, binary_links => false, min_keyword_papers => 30);
CREATE TABLE edited AS SELECT * FROM counts WHERE term <> (SELECT min(entity) FROM r);
SELECT set_eq('SELECT term FROM counts WHERE NOT is_entity', 'SELECT term FROM r', 'the keywords are the columns of R');

-- At the optimum for q, P'(r - P q) = regularization * q. With s = P q, that is P P'(r - s) = regularization * s.
SELECT same_scores(
    format($$SELECT term, %s * hypgen.score('lit', term, %L, 'mf', 2014, %L, %L) FROM %3$I WHERE is_entity$$,
           regularization, property, vectors, options),
    format($$SELECT a.term, sum(hypgen.dot(a.output, b.output)
                                * (least(shared, %s) - hypgen.score('lit', entity, %L, 'mf', 2014, %L, %L)))
             FROM %3$I a, %3$I b JOIN plain_counts(%2$L, 2014) ON entity = b.term WHERE a.is_entity GROUP BY a.term$$,
           most, property, vectors, options),
    format('%s: the scores of %s are a ridge regression', vectors, property), 1e-3)
FROM (VALUES ('links', 2, 1, '{}'), ('counts', 0.5, 1000, '{}'),
             ('edited', 0.5, 1000, '{"regularization": 0.5, "binary_links": false}')) m (vectors, regularization, most, options),
     (SELECT min(word) FROM words WHERE term IN (SELECT term FROM r)
      UNION ALL SELECT min(word) FROM words WHERE term NOT IN (SELECT term FROM r)
      UNION ALL VALUES ('qubit|laser'), ('graphene')) p (property)
WHERE vectors <> 'edited' OR property = 'qubit|laser';

SELECT same_scores(
    $$SELECT entity, hypgen.score('lit', entity, 'qubit|laser', 'mfmp', 2014, 'links')
      FROM plain_counts('', 2014)$$,
    $$SELECT entity, hypgen.score('lit', entity, 'qubit|laser', 'mf', 2014, 'links')
                     * coalesce((SELECT ln(sum(papers)::float8) FROM r WHERE entity = x.entity), 0) FROM plain_counts('', 2014) x$$,
    'mfmp is mf times the popularity, in the R that was factorised');
SELECT is_empty($$SELECT * FROM hypgen.predict('lit', 'qubit', NULL, 'mfmp', 2014, 'links', '{"min_keyword_papers": 100000}') WHERE score <> 0$$,
                'unless the question names another');

-- Bad arguments

SELECT throws_ok(format($$CALL hypgen.train_%s('lit', 'bad', %s => %L)$$, model, argument, value),
                 CASE WHEN value IS NULL THEN '22004' ELSE '22023' END, NULL, format('%s => %L', argument, value))
FROM (VALUES ('word2vec', '{dimensions,window_size,negative}'::text[], '{0,-1,NULL,2147483647}'::text[]),
             ('word2vec', '{epochs,min_count}', '{-1,NULL}'), ('word2vec', '{threads}', '{0}'),
             ('word2vec', '{sample}', '{-1,2,NaN,1e-300}'), ('word2vec', '{seed,wait,author_weighting}', '{NULL}'),
             ('word2vec', '{before}', '{2004,-2147483648,2147483647}'),
             ('deepwalk', '{alpha}', '{-1,NaN,Infinity,NULL}'), ('deepwalk', '{walks,length,memory}', '{0,NULL}'),
             ('deepwalk', '{property}', '{"",unheard}'), ('deepwalk', '{before}', '{2050}'),
             ('mf', '{factors,iterations}', '{0,NULL}'), ('mf', '{regularization}', '{-1,NaN}'), ('mf', '{factors}', '{1001}'),
             ('mf', '{min_keyword_papers}', '{10000}')) c (model, arguments, bad),
     unnest(arguments) argument, unnest(bad) value;
SELECT throws_ok($$CALL hypgen.train_deepwalk('lit', 'bad', walks => 2147483647)$$, '53200');

CREATE VIEW words_alone AS SELECT id, year, 'qubit laser' AS title FROM papers;
SELECT throws_like($$CALL hypgen.train_word2vec('words_alone', 'bad', min_count => 10000)$$, 'the vocabulary is empty%');
SELECT throws_like($$CALL hypgen.train_word2vec('words_alone', 'bad', author_weighting => true)$$, '%needs authors%');
SELECT throws_ok(format($$CALL hypgen.train_word2vec('lit', %L)$$, target), code, NULL, format('target %L', target))
FROM (VALUES ('papers', '42809'), ('lit', '42809'), ('nowhere.v', '3F000'), ('', '42602'), ('two words', '42602'),
             (NULL, '22004')) c (target, code);
SELECT throws_ok($$CALL hypgen.train_word2vec(0, 'bad')$$, '42P01');
SELECT throws_ok($$SET LOCAL transaction_read_only = on; CALL hypgen.train_word2vec('lit', 'bad')$$, '25006');
SELECT hasnt_table('bad');

SELECT * FROM finish();
ROLLBACK;
