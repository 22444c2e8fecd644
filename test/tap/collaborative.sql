-- Preferential attachment and collaborative filtering against their definitions.
BEGIN;
SELECT no_plan();
\ir include/corpus.sql
\ir include/links.sql

-- Columns, alternatives, an entity, and a word that is too rare to be a column.
CALL draw_corpus(0.2);
SELECT filtering_follows(property, t, options::jsonb)
FROM (VALUES ('thermoelectric', 2013, '{"min_keyword_papers": 5}'),
             ('magnon', NULL, '{"min_keyword_papers": 0, "neighbors": 1, "min_papers": 1, "min_shared": 2}'),
             ('magnon|phonon', 2012, '{"min_keyword_papers": 5, "neighbors": 3, "alpha": -0.5, "sigma": 2}'),
             ('graphene', 2014, '{"min_keyword_papers": 20, "centered": true, "relatives": "keep"}'),
             ('torque', NULL, '{"min_keyword_papers": 60, "neighbors": 1000}')) c (property, t, options);

-- So few papers that ties and empty rows are common.
CALL draw_corpus(0.3, 150);
SELECT filtering_follows('thermoelectric', NULL, jsonb_build_object('min_keyword_papers', least_papers, 'neighbors', n, 'min_papers', 1))
FROM (VALUES (0, 2), (15, 1), (15, 3), (15, 10)) c (least_papers, n);
SELECT isnt_empty($$SELECT entity FROM plain_rows(NULL) EXCEPT SELECT entity FROM plain_r(NULL, '{"min_keyword_papers": 15}')$$,
                  'some rows were empty');

-- The defaults read the links that are stored with the corpus.
CALL draw_corpus(0.4, 2500);
SELECT filtering_follows(property, NULL, '{"min_shared": 3}') FROM unnest('{thermoelectric,laser|foam}'::text[]) property;

-- Makes `lit` from rows of (entities, keywords, copies).
CREATE PROCEDURE list_corpus(rows text) LANGUAGE plpgsql AS $$
BEGIN
    TRUNCATE papers, mentions, keyword_mentions, materials;
    DROP MATERIALIZED VIEW lit;
    DROP TABLE IF EXISTS listed;
    EXECUTE format('CREATE TABLE listed AS
                    SELECT row_number() OVER () AS id, 2010 AS year, entities::text[], keywords::text[]
                    FROM (%s) r (entities, keywords, copies), generate_series(1, copies)', rows);
    INSERT INTO papers SELECT id, year FROM listed;
    INSERT INTO mentions SELECT id, unnest(entities) FROM listed;
    INSERT INTO keyword_mentions SELECT id, word, word FROM listed, unnest(keywords) word;
    INSERT INTO materials (entity, kind, inexact) SELECT DISTINCT entity, 'named', false FROM mentions;
    ANALYZE papers, mentions, keyword_mentions, materials;
    CREATE MATERIALIZED VIEW lit AS SELECT * FROM hypgen.corpus('listed');
END
$$;

SET LOCAL client_min_messages = warning;

-- c, b and d are equally like a, in ways that round differently. e has an empty row, and f has none.
CALL list_corpus($$VALUES ('{a}', '{red}', 2), ('{c}', '{red,gold}', 7), ('{d}', '{red,pink}', 2), ('{b}', '{red,teal}', 3),
                          ('{e}', '{}', 3), ('{f}', '{teal}', 1), ('{}', '{grey}', 1)$$);
SELECT filtering_follows('teal', NULL, jsonb_build_object('min_keyword_papers', 0, 'neighbors', n, 'min_papers', 1))
FROM unnest('{1,2,10}'::int[]) n;
SELECT results_eq($$SELECT hypgen.score('lit', 'a', word, 'user_cf', options => '{"min_keyword_papers": 0, "neighbors": 1}')
                    FROM unnest('{teal,gold,pink}'::text[]) word$$,
                  'VALUES (2::float8), (-1), (-1)', 'of equally similar rows, the first by key is the neighbour');
SELECT results_eq($$SELECT entity, score FROM hypgen.predict('lit', 'gold', NULL, 'user_mp',
                                                             options => '{"min_keyword_papers": 0, "min_papers": 1}') OFFSET 3$$,
                  $$VALUES ('e', 0::float8), ('f', NULL)$$, 'an empty row scores 0, and no row scores NULL and comes last');
SELECT results_eq(format($$SELECT DISTINCT score FROM hypgen.predict('lit', 'red', NULL, %L, options => '{"min_shared": 9}')$$, method),
                  'VALUES (0::float8)', method || ' scores 0 when R has no columns')
FROM unnest('{preferential_attachment,user_cf,user_mp,item_cf,item_mp}'::text[]) method;
SELECT results_eq($$SELECT DISTINCT score FROM hypgen.predict('lit', 'grey', NULL, 'item_cf', options => '{"min_keyword_papers": 0}')$$,
                  'VALUES (0::float8)', 'an empty column is like no other');

CALL list_corpus($$VALUES ('{a}', '{red}', 1), ('{b}', '{teal}', 1)$$);
SELECT results_eq(format($$SELECT entity, score FROM hypgen.predict('lit', 'red', NULL, %L,
                                                                    options => '{"min_keyword_papers": 0, "min_papers": 1}')$$, method),
                  $$VALUES ('b', NULL::float8)$$, method || ' scores NULL when R has no rows')
FROM unnest('{preferential_attachment,user_cf,user_mp,item_cf,item_mp}'::text[]) method;

-- Counts and gaps too large for one packed unit, in rows and in columns.
CALL list_corpus($$SELECT ARRAY['e' || i], ARRAY['k' || i, 'k' || i * 7 % 2100], 2 FROM generate_series(1, 2099) i WHERE i % 350 > 0
                   UNION ALL VALUES ('{e1,e2099}'::text[], '{k1,k2098}'::text[], 400), ('{e5}', '{k2098,k3}', 63),
                                    ('{e1030}', '{k1,k3}', 64)$$);
SELECT filtering_follows('k1', NULL, options) FROM unnest(ARRAY['{}', '{"min_keyword_papers": 0}']::jsonb[]) options;

-- Full bytes at weights on both sides of what 16 bits hold, in more rows than one group.
CALL list_corpus($$SELECT ARRAY['e' || i], ARRAY['red', 'k' || i % 3], 31 + i / 9 FROM generate_series(1, 19) i
                   UNION ALL SELECT ARRAY(SELECT 'e' || i FROM generate_series(1, 20) i), '{teal}', 260$$);
SELECT filtering_follows('red', NULL, '{"neighbors": 2}');

SELECT throws_ok($$SELECT hypgen.predict('lit', 'k1', method => 'user_cf', options => '{"neighbors": 0}')$$, '22023');
SELECT throws_ok($$SELECT hypgen.predict('lit', 'k1', method => 'item_cf', options => '{"centered": true}')$$, '22023');

SELECT * FROM finish();
ROLLBACK;
