-- The options of hypgen.corpus, and dictionaries.
BEGIN;
SELECT no_plan();
\ir include/corpus.sql
CALL draw_corpus(0.35, 300);

-- The name of a live corpus of hypgen.corpus(arguments).
CREATE FUNCTION built(arguments text) RETURNS regclass LANGUAGE plpgsql AS $$
BEGIN
    EXECUTE format('CREATE OR REPLACE VIEW %I AS SELECT * FROM hypgen.corpus(%s)', md5(arguments), arguments);
    RETURN quote_ident(md5(arguments));
END
$$;

CREATE FUNCTION mentions_are(arguments text, want text) RETURNS text LANGUAGE sql
RETURN bag_eq(format('SELECT paper_id::int, entity FROM hypgen.mentions(%L)', built(arguments)), want, 'mentions of ' || arguments);

SELECT mentions_are(format($$'papers', options => %L$$, options), 'SELECT paper_id, entity FROM mentions JOIN papers ON id = paper_id WHERE ' || kept)
FROM (VALUES ('{"since": 2011}', 'year >= 2011'), ('{"since": null}', 'true'), ('{"entities_in": "all"}', 'true'),
             ('{"entities_in": "title"}', 'in_title'), ('{"Entities_In": "Abstract"}', 'NOT in_title'),
             ('{"materials": false}', 'false'), ('{"materials": true}', 'true')) o (options, kept);

CREATE VIEW recent AS SELECT * FROM papers WHERE year >= 2011;
SELECT same_rows(format($$SELECT * FROM hypgen.predict(%L, 'qubit', NULL, 'sd')$$, built($$'papers', options => '{"since": 2011}'$$)),
                 $$SELECT * FROM hypgen.predict('recent', 'qubit', NULL, 'sd')$$, 'since forgets the earlier papers');
SELECT same_rows(format('SELECT * FROM hypgen.keywords(%L)', built($$'papers', options => '{"entities_in": "title"}'$$)),
                 $$SELECT * FROM hypgen.keywords('lit')$$, 'entities_in leaves the keywords alone');

CREATE TABLE stacks (id, year, title, entities) AS
VALUES (1, 2000, 'Co/Cu multilayers', NULL), (2, 2000, 'Films of ZnO', 'Aspirin'), (3, 2000, 'Films of GaN', '');
SELECT mentions_are(format($$'stacks', options => %L$$, options), want)
FROM (VALUES ('{}', $$VALUES (1, 'Co'), (1, 'Cu'), (2, 'Aspirin'), (2, 'ZnO'), (3, 'GaN')$$),
             ('{"heterostructures": "whole"}', $$VALUES (1, hypgen.formula('Co/Cu')), (2, 'Aspirin'), (2, 'ZnO'), (3, 'GaN')$$),
             ('{"materials": false}', $$VALUES (2, 'Aspirin')$$)) o (options, want);

CREATE TABLE namesakes (id, year, title, authors) AS
VALUES (1, 2000, 'A laser', 'Yong Wang'), (2, 2000, 'Films of ZnO', 'Ying Wang'), (3, 2000, 'Films of GaN', 'Wang, Yong');
SELECT is(ARRAY[hypgen.score(corpus, 'ZnO', 'laser', 'sd'), hypgen.score(corpus, 'GaN', 'laser', 'sd')], want::float8[], options)
FROM (VALUES ('{"author_match": "initial"}', '{0.5,0.5}'), ('{"author_match": "given_name"}', '{0,0.5}')) o (options, want),
     built(format($$'namesakes', options => %L$$, options)) corpus;

-- Dictionaries
CREATE VIEW spellings AS SELECT entity, unnest(ARRAY[spelling, later_spelling]) AS alias FROM materials WHERE spelling !~ '[.x]';
CREATE VIEW exact_papers AS SELECT * FROM papers WHERE id NOT IN (SELECT paper_id FROM mentions JOIN materials USING (entity) WHERE inexact);
SELECT mentions_are($$'exact_papers', dictionary => 'spellings'$$, 'SELECT paper_id, entity FROM mentions JOIN exact_papers ON id = paper_id');

CREATE TABLE drugs (entity, alias, kind, case_sensitive) AS
VALUES ('aspirin', 'acetylsalicylic acid', 'drug', false), ('aspirin', 'ASA', 'drug', true), ('aspirin', 'Bufferin', 'drug', NULL),
       ('insulin', NULL, 'hormone', false), ('IGF-1', 'insulin-like growth factor', NULL, false),
       ('nitric oxide', 'NO', 'gas', true), (NULL, 'pain', NULL, NULL);
CREATE TABLE trials (id, year, title, abstract, keywords) AS
VALUES (1, 2000, 'Aspirin for pain', NULL, NULL), (2, 2000, 'ACETYLSALICYLIC ACID, or ASA', 'With ZnO.', NULL),
       (3, 2001, 'Asa said no', 'No aspiring insulins.', NULL), (4, 2001, 'NO and insulin in pain', NULL, NULL),
       (5, 2002, 'Insulin like growth factor', NULL, NULL), (6, 2002, 'On acetylsalicylic', 'Acid rain', NULL),
       (7, 2002, 'Fever', NULL, 'Acetylsalicylic Acid; Insulin Resistance');
SELECT mentions_are($$'trials', dictionary => 'drugs'$$,
                    $$VALUES (1, 'aspirin'), (2, 'aspirin'), (3, 'insulin'), (4, 'nitric oxide'), (4, 'insulin'), (5, 'IGF-1'), (7, 'aspirin')$$);
SELECT mentions_are($$'trials', dictionary => 'drugs', options => '{"materials": true, "entities_in": "abstract"}'$$,
                    $$VALUES (2, 'ZnO'), (3, 'insulin'), (7, 'aspirin')$$);

CREATE VIEW medicine AS SELECT * FROM hypgen.corpus('trials', dictionary => 'drugs');
SELECT bag_eq($$SELECT entity, kind FROM hypgen.entities('medicine')$$,
              $$VALUES ('aspirin', 'drug'), ('insulin', 'hormone'), ('nitric oxide', 'gas'), ('IGF-1', 'named')$$, 'kinds come from the dictionary');
SELECT is(hypgen.score('medicine', alias, 'pain', 'popularity'), 3::float8, alias || ' names its entity')
FROM unnest('{aspirin,ASPIRIN,ASA,Acetylsalicylic acid,bufferin}'::text[]) alias;
SELECT results_eq($$SELECT entity FROM hypgen.predict('medicine', 'fever', NULL, 'popularity',
                                                      options => '{"min_papers": 1, "kinds": ["Hormone", "drug"]}')$$,
                  $$VALUES ('insulin')$$, 'and choose the candidates');
CREATE VIEW reversed AS SELECT * FROM drugs ORDER BY alias DESC;
SELECT is(corpus_bytes($$'trials', dictionary => 'reversed'$$), corpus_bytes($$'trials', dictionary => 'drugs'$$),
          'the order of a dictionary changes no byte');

SELECT * FROM finish();
ROLLBACK;
