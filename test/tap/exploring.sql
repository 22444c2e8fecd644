-- similar, trends and the options on elements, against their definitions in plain SQL.
BEGIN;
SELECT no_plan();
SET LOCAL client_min_messages = error;
\ir include/corpus.sql
\ir include/similar.sql
CALL draw_corpus(0.25);

SELECT same_scores(
    format($$SELECT entity, score FROM hypgen.similar('lit', %L, NULL, %L, '{"min_papers": 1, "kinds": "all", "relatives": "keep"}')$$, name, t),
    format('SELECT * FROM plain_similar(%L, %L)', hypgen.formula(name), t), format('similar to %s before %s', name, t))
FROM unnest('{TiSrO3,FeSe,graphene}'::text[]) name, unnest('{2013,NULL}'::int[]) t;
SELECT bag_eq($$SELECT entity FROM hypgen.similar('lit', 'FeSe', NULL)$$,
              $$SELECT entity FROM plain_similar('FeSe', NULL) JOIN plain_counts('FeSe', NULL) USING (entity) JOIN materials USING (entity)
                WHERE papers >= 3 AND kind <> 'element' AND NOT elements @> '{Fe,Se}' OR papers >= 3 AND entity = 'FeSe2'$$,
              'similar entities pass the options for candidates');
SELECT isnt_empty($$SELECT FROM hypgen.similar('lit', 'magnon')$$, 'a property has similar entities too');

-- These papers are about what their titles name.
CREATE FUNCTION plain_trends(property text, t int, recent int, memory int, links text)
RETURNS TABLE (entity text, score float8, recent_papers bigint, growth float8) LANGUAGE sql AS $$
    WITH counted AS (SELECT paper_id, year >= plain_cutoff(t) - recent AS is_recent FROM plain_papers(t)
                     WHERE year >= plain_cutoff(t) - recent - memory
                       AND (property IS NULL OR paper_id IN (SELECT * FROM plain_property(property)))),
    totals AS (SELECT count(*) FILTER (WHERE is_recent) + 0.5 AS now, count(*) FILTER (WHERE NOT is_recent) + 0.5 AS earlier FROM counted),
    counts AS (SELECT entity, count(*) FILTER (WHERE is_recent) AS a, count(*) FILTER (WHERE NOT is_recent) AS b
               FROM mentions JOIN counted USING (paper_id) WHERE in_title OR links = 'any' GROUP BY entity)
    SELECT entity, growth * exp(-1.645 * sqrt(1 / (a + 0.5) + 1 / (b + 0.5))), a, growth
    FROM counts, totals, float8((a + 0.5) / now / ((b + 0.5) / earlier)) growth
    WHERE a > 0 AND growth > 1 AND entity IN (SELECT entity FROM plain_candidates('', t))
$$;

SELECT same_scores(
    format($$SELECT entity, %s FROM hypgen.trends('lit', %L, NULL, %L, %L)$$, value, property, t, options),
    format('SELECT entity, %s FROM plain_trends(%L, %L, %s)', value, property, t, arguments),
    format('%s in trends of %s before %s with %s', value, property, t, options))
FROM (VALUES (NULL, NULL::int, '{}', $$3, 5, 'subject'$$), ('magnon|phonon', 2015, '{}', $$3, 5, 'subject'$$),
             ('qubit', NULL, '{"recent": 2, "memory": 9, "links": "any"}', $$2, 9, 'any'$$)) c (property, t, options, arguments),
     unnest('{score,recent_papers,growth}'::text[]) value;
SELECT is_empty($$SELECT FROM hypgen.trends('lit', options => '{"recent": 50}')$$, 'nothing rises without earlier papers');

SELECT bag_eq(format($$SELECT entity FROM hypgen.predict('lit', 'qubit', NULL, 'sd', options => %L)$$, options),
              format($$SELECT entity FROM plain_candidates('qubit', NULL) WHERE %s$$, replace(condition, '$', 'hypgen.elements(entity)')), options)
FROM (VALUES ('{"with_elements": ["O", "la"]}', $q$ $ @> '{O,La}' $q$), ('{"with_elements": "selenium"}', $q$ $ @> '{Se}' $q$),
             ('{"with_elements": "O", "without_elements": ["Strontium", "BA"]}', $q$ $ @> '{O}' AND NOT $ && '{Sr,Ba}' $q$)) c (options, condition);
SELECT throws_ok($$SELECT hypgen.predict('lit', 'qubit', options => '{"without_elements": "Pb, Cd"}')$$, '22023',
                 'unknown element "Pb, Cd" in option "without_elements"');

CREATE TABLE substances (id serial, year int DEFAULT 2000, entities text, keywords text DEFAULT 'any', is_solid boolean);
INSERT INTO substances (entities, is_solid)
SELECT unnest('{BaTiO3,SiO2,BN,graphene,C60,C3N4,black phosphorus,MgH2,Ni(OH)2,CaCO3,ITO,GeSe}'::text[]), true UNION ALL
SELECT unnest('{CO2,water,N2,NH3,SiH4,BF3,benzene,PMMA,CH3NH3PbI3,H2S,XeF2,Aspirin}'::text[]), false;
INSERT INTO substances (keywords) VALUES ('other');
SELECT bag_eq($$SELECT name FROM hypgen.predict('substances', 'other', NULL, 'random',
                                               options => '{"min_papers": 1, "kinds": "all", "inorganic_solids": true}')$$,
              'SELECT entities FROM substances WHERE is_solid', 'inorganic solids');

SELECT * FROM finish();
ROLLBACK;
