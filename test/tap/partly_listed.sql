-- Where only some papers list their entities, a listed name and the material found in other papers are one entity.
BEGIN;
SELECT no_plan();
SET LOCAL client_min_messages = warning;
\ir include/compare.sql

CREATE TABLE papers (id, year, title, entities) AS
VALUES (1, 2010, 'Bones', '{Tin, Calcium, Porous Silicon, Quartz}'::text[]),
       (2, 2010, 'Sunscreens of ZnO in water', NULL),
       (3, 2011, 'TiN coatings on silicon', NULL),
       (4, 2012, 'Dietary calcium intake in migraine', NULL),
       (5, 2012, 'Films of SiO2', NULL),
       (6, 2013, 'Rashes', '{ZINC OXIDE, Water, Silica, CALCIUM}'),
       (7, 2014, 'Burns', '{Zinc Oxide, Silicon}');

SELECT bag_eq($$SELECT entity, kind, papers FROM hypgen.entities('papers')$$,
              $$VALUES ('Calcium', 'named', 3), ('ZnO', 'named', 3), ('H2O', 'named', 2), ('Quartz', 'named', 2),
                       ('Silica', 'named', 1), ('Tin', 'named', 1), ('TiN', 'compound', 1),
                       ('Porous Silicon', 'named', 1), ('Si', 'named', 2)$$,
              'each keeps the key of its first paper');

SELECT is(ARRAY(SELECT t FROM generate_series(2012, 2015) t,
                              hypgen.predict('papers', 'bones', NULL, 'popularity', t, options => '{"min_papers": 1}')
                WHERE entity = 'Si'), '{2015}', 'an element is a candidate once a paper lists it');

SELECT is(hypgen.score('papers', spelling, 'bones', 'popularity'), 3::float8, spelling || ' finds the entity')
FROM unnest('{Calcium,calcium,Ca,ZnO,Zinc Oxide,OZn}'::text[]) spelling;

SELECT bag_eq($$SELECT entity FROM hypgen.discoveries('papers', 'calcium intake')$$, $$VALUES ('Calcium')$$,
              'a phrase finds it');

SELECT is_empty($$SELECT FROM hypgen.predict('papers', 'migraine', NULL, 'popularity', options => '{"min_papers": 1}')
                  WHERE entity IN ('Calcium', 'Ca')$$, 'a known pair is not predicted');

SELECT format('CREATE VIEW papers_%1$s AS SELECT * FROM papers WHERE year < %1$s', t)
FROM generate_series(2011, 2014) t \gexec

SELECT same_rows(format(query, 'papers', t), format(query, 'papers_' || t, t), 'nothing later reaches ' || t)
FROM generate_series(2011, 2014) t,
     (VALUES ('SELECT * FROM hypgen.entities(%L, %s)'),
             ($$SELECT x, hypgen.score(%L, x, 'bones', 'popularity', %s)
                FROM unnest('{Ca,Calcium,Zinc Oxide,SiO2,Silica}'::text[]) x$$)) q (query);

CREATE VIEW one_year (id, year, title, entities) AS VALUES (1, 2010, 'Lithium salts', NULL), (2, 2010, 'Water on MoS2', 'Water; Lithium');
SELECT bag_eq($$SELECT entity FROM hypgen.entities('one_year')$$, ARRAY['Lithium', 'Water', 'MoS2'],
              'within a year, the listed name is the key');

CREATE VIEW all_listed (id, year, entities) AS VALUES (1, 2010, 'Zinc Oxide; Calcium'), (2, 2011, 'ZnO; Ca');
SELECT bag_eq($$SELECT entity FROM hypgen.entities('all_listed')$$, ARRAY['Zinc Oxide', 'Calcium', 'ZnO', 'Ca'],
              'lists alone are taken as they are');

CREATE VIEW aliases (entity, alias, kind) AS VALUES ('Zinc oxide', 'calamine', 'drug');
CREATE VIEW both_ways AS SELECT * FROM hypgen.corpus('papers', dictionary => 'aliases', options => '{"materials": true}');
SELECT bag_eq($$SELECT entity, kind, papers, first_year FROM hypgen.entities('both_ways') WHERE entity LIKE 'Z%'$$,
              $$VALUES ('Zinc oxide', 'drug', 3, 2010)$$, 'a dictionary comes before every paper');

CREATE VIEW films (id, year, title) AS VALUES (1, 2010, 'Films of SrTiO3, PMMA and graphene'), (2, 2011, ''), (3, 2012, '');
CREATE VIEW headings (paper_id, term, is_entity, kind) AS
SELECT paper, term, true, kind FROM unnest('{SrTiO3,PMMA,Graphene}'::text[]) term, (VALUES (2, 'coating'), (3, 'other')) k (paper, kind);
CREATE VIEW same_spelling AS SELECT * FROM hypgen.corpus('films', terms => 'headings', options => '{"materials": true}');
SELECT bag_eq($$SELECT kind, papers FROM hypgen.entities('same_spelling')$$, $$SELECT 'coating' AS kind, 3 FROM generate_series(1, 3)$$,
              'a material that is listed as it was recognised takes the first listed kind too');
SELECT bag_eq($$SELECT kind FROM hypgen.entities('same_spelling', 2011)$$, '{compound,named,named}'::text[], 'but no earlier');

SELECT * FROM finish();
ROLLBACK;
