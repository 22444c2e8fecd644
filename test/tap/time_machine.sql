-- A call with before => t gives the rows of the same call on a corpus that holds only the papers before t.
BEGIN;
SELECT no_plan();
SET LOCAL client_min_messages = error;
\ir include/corpus.sql
CALL draw_corpus(0.1);

-- 2010 follows a year without papers, and 2020 lies between the stragglers.
CREATE TABLE cutoffs (t) AS VALUES (2010), (2013), (2020);

SELECT format('CREATE VIEW papers_%1$s AS SELECT * FROM papers WHERE year < %1$s', t),
       format($$CREATE MATERIALIZED VIEW lit_%1$s AS SELECT * FROM hypgen.corpus('papers_%1$s')$$, t)
FROM cutoffs \gexec

-- lit_vectors also holds later vectors, which a question must pass over.
SELECT format(call, corpus, corpus || '_vectors', t)
FROM cutoffs, unnest(ARRAY['lit', 'lit_' || t]) corpus,
     (VALUES ('CALL hypgen.train_word2vec(%L, %L, %s, dimensions => 8, author_weighting => true, threads => 1)'),
             ('CALL hypgen.train_deepwalk(%L, %L, %s, walks => 500, dimensions => 8, threads => 1)'),
             ($$CALL hypgen.train_deepwalk(%L, %L, %s, 'thermoelectric', walks => 500, dimensions => 8, threads => 1)$$),
             ('CALL hypgen.train_mf(%L, %L, %s, factors => 4, min_keyword_papers => 5)')) c (call) \gexec

-- In `call`, :corpus and :t stand for the corpus and the cut-off.
CREATE FUNCTION ignores_the_future(call text) RETURNS SETOF text LANGUAGE sql AS $$
    SELECT same_rows(replace(query, ':corpus', 'lit'), replace(query, ':corpus', 'lit_' || t), query)
    FROM cutoffs, replace('SELECT * FROM ' || call, ':t', t::text) query
$$;

SELECT ignores_the_future(call)
FROM (VALUES ($$hypgen.entities(':corpus', :t)$$),
             ($$hypgen.keywords(':corpus', :t)$$),
             ($$hypgen.mentions(':corpus', :t)$$),
             ($$:corpus_vectors WHERE before = :t ORDER BY model, is_entity, term$$),
             ($$hypgen.author_vectors(':corpus', ':corpus_vectors', :t)$$),
             ($$hypgen.mention_roles(':corpus', NULL, :t)$$),
             ($$hypgen.mention_roles(':corpus', '"thermoelectric" -magnon', :t)$$),
             ($$hypgen.similar(':corpus', 'SrTiO3', NULL, :t)$$),
             ($$hypgen.trends(':corpus', NULL, NULL, :t)$$),
             ($$hypgen.trends(':corpus', 'thermoelectric', NULL, :t)$$),
             ($$hypgen.discoveries(':corpus', 'thermoelectric', :t)$$)) c (call);

SELECT ignores_the_future(call)
FROM (VALUES ($$hypgen.evidence(':corpus', 'SrTiO3', 'thermoelectric', NULL, before => :t)$$),
             ($$hypgen.discoverers(':corpus', 'thermoelectric', 'SrTiO3', NULL, 'embedding', :t, ':corpus_vectors')$$),
             ($$hypgen.report(':corpus', 'thermoelectric', 5, before => :t)$$),
             ($$hypgen.discovery_authors(':corpus', 'thermoelectric', :t)$$)) c (call);

SELECT ignores_the_future(format($$hypgen.%s, k => NULL, before => :t, options => '{"memory": 8}')$$, call))
FROM (VALUES ($$discoverers(':corpus', 'thermoelectric'$$),
             ($$discoverers(':corpus', 'thermoelectric', 'SrTiO3'$$),
             ($$discoverers(':corpus', 'thermoelectric', method => 'ysd'$$),
             ($$teams(':corpus', 'SrTiO3', 'thermoelectric'$$),
             ($$paths(':corpus', 'SrTiO3', 'thermoelectric'$$)) c (call);

SELECT isnt_empty($$SELECT FROM hypgen.entities('lit') now JOIN hypgen.entities('lit', 2013) past USING (entity)
                    WHERE now.name <> past.name$$, 'later papers do change names, so a leak would show');

-- Each method runs with its defaults, and with those of these options that it takes.
CREATE TABLE settings AS
SELECT * FROM jsonb_each('{"memory": 3, "denominator": "union", "over": "coauthors", "steps": 3, "draws": 5, "seed": 7,
                           "min_keyword_papers": 5, "neighbors": 4}');

CREATE TABLE calls AS
SELECT format($$method => %L, before => :t, options => %L, vectors => %L$$, method, chosen,
              CASE WHEN needs_vectors THEN ':corpus_vectors' END) AS arguments,
       format($$method => %L, before => :t, options => %L, vectors => %L$$, method, chosen || few_papers,
              CASE WHEN needs_vectors THEN ':corpus_vectors' END) AS graph_arguments
FROM hypgen.methods, CAST('{"min_keyword_papers": 10}' AS jsonb) few_papers,
     LATERAL (SELECT CASE WHEN 'min_keyword_papers' = ANY (options) THEN few_papers ELSE '{}' END
              UNION ALL
              SELECT '{"min_papers": 1, "min_shared": 2}' || coalesce(jsonb_object_agg(key, value), '{}')
              FROM settings WHERE key = ANY (options)) o (chosen);

SELECT ignores_the_future(format($$hypgen.predict(':corpus', %L, NULL, %s)$$, property, arguments))
FROM calls, unnest('{thermoelectric,"magnon | pho*"}'::text[]) property;

-- Every material: also those linked already, and those of later papers only.
SELECT ignores_the_future(format($$materials, hypgen.score(':corpus', entity, 'thermoelectric', %s)$$, arguments))
FROM calls;

CREATE TABLE early_entity AS SELECT min(entity) FROM plain_counts('', 2010) WHERE papers = 2;

SELECT ignores_the_future(format(call, graph_arguments))
FROM calls, (VALUES ($$hypgen.predict_links(':corpus', 200, %s)$$),
                          ($$hypgen.predict_properties(':corpus', (TABLE early_entity), NULL, %s)$$)) c (call);

SELECT * FROM finish();
ROLLBACK;
