-- NULLs, empty tables and extreme cut-offs just work, for every method.
BEGIN;
SELECT no_plan();
SET LOCAL client_min_messages = error;
\ir include/corpus.sql
CALL draw_corpus(0.55, 300);

CREATE VIEW methods AS SELECT method FROM hypgen.methods WHERE NOT needs_vectors;
CREATE VIEW no_rows AS SELECT * FROM papers WHERE false;
CREATE VIEW no_years AS SELECT NULL::int AS id, NULL::date AS year, title FROM papers;
CREATE VIEW no_text AS SELECT id, year FROM papers;
CREATE VIEW no_authors AS SELECT id, year, title, abstract FROM papers;
CREATE VIEW one_year AS SELECT id, 2010 AS year, title, abstract, authors FROM papers;
CREATE VIEW no_entities AS SELECT * FROM hypgen.corpus('papers', options => '{"materials": false}');
CREATE MATERIALIZED VIEW stored_nothing AS SELECT * FROM hypgen.corpus('no_rows');

SELECT is_empty(format('SELECT * FROM ' || call, corpus), format(call, corpus))
FROM unnest('{no_rows,no_years,no_text,no_entities,stored_nothing}'::text[]) corpus,
     unnest(ARRAY[$$methods, hypgen.predict(%L, 'qubit', NULL, method)$$, $$hypgen.entities(%L)$$, $$hypgen.mentions(%L)$$,
                  $$hypgen.discoveries(%L, 'qubit')$$, $$hypgen.backtest_details(%L, 'qubit', 2012, 'ysd')$$,
                  $$hypgen.backtest(%L, '{qubit}', '{2012}') WHERE candidates > 0$$,
                  $$methods WHERE hypgen.score(%L, 'FeSe', 'qubit', method) IS NOT NULL$$]) call;
SELECT results_eq($$SELECT item, value FROM hypgen.corpus_info('no_years') WHERE item IN ('papers', 'skipped without a year')$$,
                  $$VALUES ('papers', '0'), ('skipped without a year', '300')$$, 'rows without a year are counted');

SELECT bag_eq(format($$SELECT entity FROM hypgen.predict(%L, 'qubit', NULL, %L) WHERE score IS NULL OR abs(score) < 'Infinity'$$, corpus, method),
              $$SELECT entity FROM plain_candidates('qubit', NULL)$$, format('%s scores every candidate of %s', method, corpus))
FROM methods, unnest('{no_authors,one_year}'::text[]) corpus;
SELECT is(max(score), 0::float8, method || ' is 0 without authors')
FROM unnest('{sd,ysd,ysd_random,ysd_classifier,transition}'::text[]) method, hypgen.predict('no_authors', 'qubit', NULL, method)
GROUP BY method;

SELECT is_empty(format($$SELECT * FROM methods, hypgen.predict('lit', 'qubit', NULL, method, %s)$$, t), 'nothing is known before ' || t)
FROM unnest('{-2147483648,0,2004}'::int[]) t;
SELECT is(count(*), (SELECT count(*) FROM methods, plain_candidates('qubit', NULL)), 'everything is known before the last integer')
FROM methods, hypgen.predict('lit', 'qubit', NULL, method, 2147483647);
SELECT results_eq($$SELECT discoveries, auroc, years_observed FROM hypgen.backtest('lit', '{qubit}', '{2147483647}', '{ysd}')$$,
                  'VALUES (0, NULL::float8, 0)', 'and nothing is discovered after it');

SELECT is_empty('SELECT * FROM ' || call, call) FROM unnest(ARRAY[
    $$hypgen.predict('lit', NULL)$$, $$hypgen.predict('lit', 'qubit', 0, 'ysd')$$, $$hypgen.property_terms('lit', NULL)$$,
    $$hypgen.predict('lit', 'qubit', NULL, 'ysd', options => '{"among": []}')$$,
    $$hypgen.backtest('lit', '{}', '{2012}')$$, $$hypgen.backtest('lit', '{qubit}', '{}')$$,
    $$hypgen.backtest('lit', '{NULL}', '{NULL}')$$, $$hypgen.backtest('lit', '{qubit}', '{2012}', '{}')$$]) call;
SELECT is(hypgen.score('lit', entity, property, 'ysd'), NULL, format('%L with %L scores NULL', entity, property))
FROM (VALUES (NULL, 'qubit'), ('graphene', NULL), ('GaAs', 'qubit'), ('', 'qubit'), ('graphene', 'unheard')) p (entity, property);
SELECT same_rows(format($$SELECT * FROM hypgen.predict('lit', 'qubit', NULL, 'ysd', options => %L)$$, options),
                 $$SELECT * FROM hypgen.predict('lit', 'qubit', NULL, 'ysd')$$, format('%L means the defaults', options))
FROM unnest(ARRAY[NULL, '{"memory": null, "kinds": null}', '{"MEMORY": "5", "min_papers": 3.0, "Over": "Authors"}']) options;

SELECT * FROM finish();
ROLLBACK;
