-- A corpus that 0.1.0 stored answers to spellings whose keys have changed since.
BEGIN;
\ir ../fixtures/0.1.0-keys.sql
SELECT plan(2 * count(*)::int) FROM former_answers;
SET LOCAL client_min_messages = error;

SELECT is((SELECT array_agg(term || ' ' || papers ORDER BY term COLLATE "C")
           FROM hypgen.property_terms('former', spelling) WHERE matched), terms, spelling || ' as a property')
FROM former_answers;

SELECT is((SELECT array_agg(entity) FROM hypgen.predict('former', 'cobalt', method => 'popularity', options => options)),
          entities, spelling || ' as an entity')
FROM former_answers,
     jsonb_build_object('min_papers', 1, 'kinds', ARRAY['compound', 'element'], 'among', ARRAY[spelling]) options;

SELECT * FROM finish();
ROLLBACK;
