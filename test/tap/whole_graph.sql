-- predict_links, predict_properties and backtest_details of the whole graph, against one question at a time.
BEGIN;
SELECT no_plan();
SET LOCAL client_min_messages = error;
\ir include/corpus.sql
\ir include/links.sql
CALL draw_corpus(0.5, 2500);

-- Stored links, links of a cut-off, and other candidates.
CREATE TABLE calls AS
SELECT method, t, chosen, CASE WHEN 'min_keyword_papers' = ANY (options) THEN chosen ELSE chosen - 'min_keyword_papers' END AS own
FROM hypgen.methods,
     (VALUES (NULL, '{"min_shared": 2}'::jsonb),
             (2007, '{"min_keyword_papers": 12, "min_papers": 1}'),
             (2010, '{"min_keyword_papers": 50, "kinds": ["compound", "element"], "relatives": "keep", "max_papers": 9}')) c (t, chosen)
WHERE NOT needs_vectors;

SELECT same_rows(
    format($$SELECT * FROM hypgen.predict_links('lit', %L, %L, %L, options => %L)$$, k, method, t, chosen),
    format($$SELECT row_number() OVER (ORDER BY score DESC NULLS LAST, entity COLLATE "C", term COLLATE "C"), entity, p.name, term, score
             FROM plain_columns(%3$L, %4$L) w, hypgen.predict('lit', w.name, NULL, %2$L, %3$L, options => %5$L) p
             ORDER BY 1 LIMIT %1$L$$, k, method, t, chosen, own),
    format('the best %L links by %s before %L with %s', k, method, t, chosen))
FROM calls, unnest('{NULL,17}'::int[]) k;

-- A named entity need not be eligible: silicon is an element, and has more than max_papers.
SELECT same_rows(
    format($$SELECT * FROM hypgen.predict_properties('lit', 'silicon', NULL, %L, %L, options => %L)$$, method, t, chosen),
    format($$SELECT row_number() OVER (ORDER BY score DESC NULLS LAST, term COLLATE "C"), term, name, score, papers
             FROM plain_columns(%2$L, %3$L) w, hypgen.score('lit', 'Si', name, %1$L, %2$L, options => %4$L) score
             WHERE (SELECT shared FROM plain_counts(w.name, %2$L) WHERE entity = 'Si') < coalesce((%3$L::jsonb ->> 'min_shared')::int, 1)
             ORDER BY 1$$, method, t, chosen, own),
    format('the properties of silicon by %s before %L with %s', method, t, chosen))
FROM calls;

-- After a few rows, a join answers for every entity at once. Each EXECUTE is a statement of its own.
CREATE FUNCTION alone(entity text, k int, method text, t int, chosen jsonb)
RETURNS TABLE (rank int, property text, name text, score float8, papers int) LANGUAGE plpgsql AS $$
BEGIN
    RETURN QUERY EXECUTE 'SELECT * FROM hypgen.predict_properties(''lit'', $1, $2, $3, $4, options => $5)'
    USING entity, k, method, t, chosen;
END $$;
CREATE TABLE asked AS
SELECT entity, k FROM (SELECT entity FROM hypgen.entities('lit', 2007) ORDER BY md5(entity) LIMIT 5) e, unnest('{NULL,2}'::int[]) k;

SELECT same_rows(
    format($$SELECT * FROM asked, hypgen.predict_properties('lit', entity, k, %L, %L, options => %L)$$, method, t, chosen),
    format($$SELECT * FROM asked, alone(entity, k, %L, %L, %L)$$, method, t, chosen),
    format('a join gives each entity its own properties by %s before %L with %s', method, t, chosen))
FROM calls WHERE method IN ('ranker', 'user_mp', 'item_cf', 'ysd_random');

SELECT same_rows(
    $$SELECT entity, property
      FROM hypgen.entities('lit', 2011) e,
           hypgen.predict_properties('lit', e.name, NULL, 'popularity', 2011, options => '{"min_keyword_papers": 20}')
      WHERE kind = 'compound' AND e.papers >= 3 ORDER BY 1, 2$$,
    $$SELECT entity, term FROM plain_columns(2011, '{"min_keyword_papers": 20}'),
                               plain_candidates(name, 2011, '{"kinds": ["compound"]}') ORDER BY 1, 2$$,
    'no entity gets a property that it or a relative has');

SELECT same_rows(
    format($$SELECT rank, entity, property, score
             FROM hypgen.predict_links('lit', NULL, %L, 2010,
                                       options => '{"properties": ["magnon | pho*", "graphene", "Lasers", "graphene", "unheardof"]}')$$, method),
    format($$SELECT row_number() OVER (ORDER BY score DESC NULLS LAST, entity COLLATE "C", property COLLATE "C"), entity, property, score
             FROM unnest('{magnon | pho*,graphene,Lasers}'::text[]) property, hypgen.predict('lit', property, NULL, %L, 2010)$$, method),
    'listed properties, by ' || method)
FROM unnest('{item_mp,ysd}'::text[]) method;

SELECT results_eq($$SELECT property, name, papers FROM hypgen.predict_properties('lit', 'Si', method => 'popularity',
                        options => '{"properties": ["Lasers", "foam|glass"], "min_shared": 1000}')$$,
                  $$VALUES ('Lasers', 'laser', (SELECT count(*)::int FROM plain_property('laser'))),
                           ('foam|glass', 'foam|glass', (SELECT count(*)::int FROM plain_property('foam|glass')))$$,
                  'a listed property keeps its text');

SELECT same_rows(
    format($$SELECT * FROM hypgen.backtest_details('lit', NULL, 2011, %L, 2, options => '{"min_keyword_papers": 40}')$$, method),
    format($$SELECT rank, l.entity, property, score, year, id
             FROM hypgen.predict_links('lit', NULL, %L, 2011, options => '{"min_keyword_papers": 40}') l
             LEFT JOIN (SELECT DISTINCT ON (entity, term) entity, term, year, id
                        FROM papers JOIN mentions ON paper_id = id JOIN keyword_mentions USING (paper_id)
                        WHERE year IN (2011, 2012) AND in_title ORDER BY entity, term, year, id) f ON (f.entity, term) = (l.entity, property)
             ORDER BY rank$$, method),
    'the whole graph is labelled with first papers, for ' || method)
FROM unnest('{user_mp,random}'::text[]) method;
SELECT isnt_empty($$SELECT FROM hypgen.backtest_details('lit', NULL, 2011, 'user_mp', 2, options => '{"min_keyword_papers": 40}')
                    WHERE discovered_year IS NOT NULL$$, 'and some links were discovered');

CREATE TABLE on_threads AS SELECT * FROM hypgen.predict_links('lit', 300, 'user_mp', 2012, options => '{"min_keyword_papers": 9}');
SET LOCAL hypgen.max_threads = 1;
SELECT same_rows($$SELECT * FROM hypgen.predict_links('papers', 300, 'user_mp', 2012, options => '{"min_keyword_papers": 9}')$$,
                 'TABLE on_threads', 'one thread on the papers gives what several give on the stored corpus');

SELECT same_rows(format(call, 'lit'), format(call, 'papers'), 'stored neighbours are those that a search finds: ' || call)
FROM unnest(ARRAY[$$SELECT * FROM hypgen.predict_links(%L, NULL, 'item_cf', options => '{"min_shared": 9}')$$,
                  $$SELECT * FROM hypgen.predict(%L, 'thermoelectric', NULL, 'item_mp')$$]) call;

SELECT is_empty(query, query)
FROM unnest(ARRAY[$$SELECT FROM hypgen.predict_links('lit', 0)$$,
                  $$SELECT FROM hypgen.predict_links('lit', before => 1900)$$,
                  $$SELECT FROM hypgen.predict_links('lit', options => '{"min_keyword_papers": 99999}')$$,
                  $$SELECT FROM hypgen.predict_links('lit', options => '{"min_papers": 99999}')$$,
                  $$SELECT FROM hypgen.predict_properties('lit', NULL)$$,
                  $$SELECT FROM hypgen.predict_properties('lit', 'UPt3')$$]) query;
SELECT throws_ok($$SELECT hypgen.predict_links('lit', -1)$$, '22023');
SELECT throws_ok($$SELECT hypgen.predict('lit', 'laser', options => '{"properties": ["foam"]}')$$, '22023');

SELECT * FROM finish();
ROLLBACK;
