-- Which papers a property matches.
BEGIN;
SELECT no_plan();
SET LOCAL client_min_messages = error;
\ir include/compare.sql

-- Each paper has an entity of its own, so that discoveries lists the papers that match.
CREATE TABLE papers (id int, year int, title text, abstract text, keywords text);
CREATE VIEW labels AS SELECT id AS paper_id, '#' || id AS term, true AS is_entity FROM papers;
CREATE MATERIALIZED VIEW lit AS SELECT * FROM hypgen.corpus('papers', terms => 'labels', options => '{"materials": true}');

CREATE FUNCTION matched(property text, t int = NULL) RETURNS int[] LANGUAGE sql
RETURN ARRAY(SELECT paper_id::int FROM hypgen.discoveries('lit', property, t) WHERE entity LIKE '#%' ORDER BY 1);

INSERT INTO papers VALUES
    (1, 2000, 'A spin liquid', NULL, NULL),
    (2, 2000, 'Spin-liquids in SrTiO3', NULL, NULL),
    (3, 2000, 'On spin', 'Liquid crystals', 'Research & Development; (-)-Menthol'),
    (4, 2000, 'Liquid spin', 'The density of states of strontium titanate', 'Non-Fermi liquid'),
    (5, 2001, 'Superconductors', 'A density with states', 'Diabetes Mellitus, Type 2'),
    (6, 2001, 'SUPERCONDUCTIVITY', 'Superfluid bismuth, not La2CuO4', 'Diabetes Mellitus; HLA-B*27'),
    (7, 2002, 'The N\''eel state', 'SrTiO$_3$ films. La2-xSrxCuO4', 'Spin; Liquid'),
    (8, 2002, 'Supersolid spin lattices', 'Néel order in la2cuo4', 'spin liquid');
REFRESH MATERIALIZED VIEW lit;

SELECT is(matched(property), want::int[], property) FROM (VALUES
    ('spin', '{1,2,3,4,7,8}'), ('  SPINS ', '{1,2,3,4,7,8}'), ('superconducting', '{5,6}'), ('neel', '{7,8}'), ('Néel', '{7,8}'),
    ('spin liquid', '{1,2,8}'), ('Spin Liquid', '{1,2,8}'), ('spin-liquids', '{1,2}'), ('liquid spin', '{4}'), ('density of states', '{4}'),
    ('superconductor|neel', '{5,6,7,8}'), (' | liquid spin || superfluid | ', '{4,6}'), ('superfluid | unheard', '{6}'),
    ('super*', '{5,6,8}'), ('SUPERF*', '{6}'), ('spin l*', '{1,2,8}'), ('spin-liq*', '{1,2,8}'), ('supers* | liquid c*', '{3,8}'),
    ('Diabetes Mellitus, Type 2', '{5}'), ('diabetes mellitus', '{6}'), ('diabetes*', '{5,6}'), ('diabetes', '{}'), ('HLA-B*27', '{6}'),
    ('spin-liquid', '{1,2,8}'), ('Spin–Liquid', '{1,2,8}'), ('non fermi liquid', '{4}'), ('non f*', '{4}'),
    ('SrTiO3', '{2,4,7}'), ('TiSrO3', '{2,4,7}'), ('srtio3', '{2,4,7}'), ('strontium titanate', '{2,4,7}'), ('SrTiO3 film', '{7}'),
    ('Bi', '{6}'), ('la2cuo4', '{6,8}'), ('unheard', '{}'), ('unheard*', '{}'), ('spin superconductor', '{}'), ('?!', '{}'), (NULL, '{}')) c (property, want);
SELECT is(matched(property), want::int[], property) FROM (VALUES
    ('spin -liquid', '{8}'), ('spin -neel', '{1,2,3,4}'), ('spin & neel', '{7,8}'), ('spin&!neel', '{1,2,3,4}'), ('-neel & spin', '{1,2,3,4}'),
    ('spin !spin liquid', '{3,4,7}'), ('spin -(spin liquid)', '{3,4,7}'), ('spin liquid -SrTiO3 -neel', '{1}'), ('spin -unheard', '{1,2,3,4,7,8}'),
    ('neel | super* & bismuth', '{6,7,8}'), ('(neel | superf*) & spin', '{7,8}'), ('((spin))', '{1,2,3,4,7,8}'), ('super:*', '{5,6,8}'),
    ('spin & (neel | !SrTiO3)', '{1,3,7,8}'), ('spin <-> liquid', '{1,2}'), ('Sr(TiO3) & !!spin', '{2,4,7}'), ('!Bi & super*', '{5,8}'),
    ('Research & Development', '{3}'), ('research & development -neel | Bi', '{3,6}'), ('(-)-Menthol', '{3}'), ('spin OR neel', '{}'),
    ('La2 -x SrxCuO4', '{7}'), ('La$_{2 - x}$Sr$_x$CuO$_4$ | Bi', '{6,7}'), ('La2-xSrxCuO4 -SrTiO3', '{}'), ('spin -La2-xSrxCuO4', '{1,2,3,4,8}'),
    ('spin –neel', '{1,2,3,4}'), ('spin −neel', '{1,2,3,4}'), (U&'spin\00A0-neel', '{1,2,3,4}'), ('spin – liquid', '{1,2}'),
    ('"superconductors"', '{5}'), ('“Superconductivity”', '{6}'), ('"superconducting"', '{}'), ('superconductor -"superconductors"', '{6}'),
    ('"spin liquids"', '{2}'), ('"spin liquid"', '{1,8}'), ('"TiSrO3"', '{2,4,7}'), ('"Research & Development"', '{3}')) c (property, want);
SELECT throws_like(format('SELECT matched(%L)', property), '%' || message, property) FROM (VALUES
    ('metal - insulator', 'hyphen in the property: metal - <-- here'), ('spin -1/2', 'spin - <-- here'),
    ('magnet -iron film', 'one word or several in the property: magnet -iron f <-- here'),
    ('(spin | glass) liquid', 'part of a phrase in the property: (spin | <-- here'), ('(spin | glass', 'not closed in the property: ( <-- here'),
    ('spin) | glass', 'not opened in the property: spin) <-- here'), ('spin &', 'missing in the property: spin & <-- here'),
    ('spin & ()', 'spin & () <-- here'), ('"spin liquid" kagome', '"spin liquid" k <-- here'), ('kagome "spin', 'kagome " <-- here'),
    ('"spin', 'not closed in the property: " <-- here'), ('-cuprate', 'nothing of it'), ('spin | !glass', 'nothing of it'),
    (repeat('(', 99) || 'spin' || repeat(')', 99), '64 deep')) c (property, message);
SELECT is(matched('super*', 2002), '{5,6}', 'a prefix stops at the cut-off');
SELECT is(matched('neel', 2002), '{}', 'a later word is unknown');

SELECT bag_eq($$SELECT term, papers FROM hypgen.property_terms('lit', 'superconducting') WHERE matched$$,
              $$SELECT term, 1 FROM unnest(ARRAY[(SELECT name FROM hypgen.keywords('lit') WHERE term = 'superconduct'), 'superconductors']) term$$,
              'property_terms lists the spellings');
SELECT is(hypgen.score('lit', spelling, 'spin', 'popularity'), 3::float8, spelling || ' names an entity')
FROM unnest('{SrTiO3,O3SrTi,SrTiO$_3$,SrTiO₃,srtio3," SrTiO3 ",strontium titanate}'::text[]) spelling;
SELECT results_eq($$SELECT entity FROM hypgen.predict('lit', 'superfluid', NULL, 'sd', options => '{"among": ["TiSrO3", "SrTiO3", "ZnO"]}')$$,
                  $$VALUES ('SrTiO3')$$, 'among takes any spelling');
SELECT is(ARRAY(SELECT entity FROM hypgen.predict('lit', property, NULL, 'sd', options => '{"min_papers": 1, "kinds": "compound"}')
                WHERE entity = 'SrTiO3'), want::text[], 'an entity that is left out is no candidate: ' || property)
FROM (VALUES ('spin -TiSrO3', '{}'), ('superfluid -(SrTiO3 film)', '{SrTiO3}')) c (property, want);

-- Every phrase of up to three words, on random text of few words.
SELECT setseed(0.45);
CREATE TABLE words AS SELECT unnest('{spin,glass,wave,of}'::text[]) AS word;
CREATE FUNCTION random_text() RETURNS text LANGUAGE sql
RETURN (SELECT string_agg((ARRAY(TABLE words))[1 + floor(4 * random())], ' ') FROM generate_series(0, (5 * random())::int));
TRUNCATE papers;
INSERT INTO papers SELECT id, 2000 + id % 5, random_text(), random_text() FROM generate_series(1, 200) id;
REFRESH MATERIALIZED VIEW lit;
CREATE VIEW phrases AS
SELECT concat_ws(' ', a.word, b.word, c.word) AS phrase, t
FROM words a, words b, (TABLE words UNION ALL SELECT NULL) c, unnest('{2002,2005}'::int[]) t ORDER BY 1, 2;
SELECT same_rows('SELECT phrase, matched(phrase, t) FROM phrases',
                 'SELECT phrase, ARRAY(SELECT id FROM papers WHERE year < t AND (title ~ phrase OR abstract ~ phrase) ORDER BY id) FROM phrases',
                 'a phrase is adjacent words within one field');

CREATE VIEW expressions AS
SELECT format(shape, a.word, b.word, c.word) AS expression
FROM unnest(ARRAY['%s & %s | %s', '%s & !(%s | %s)', '%s & (!%s | %s)', '!%s & %s & !%s', '!(!%s | %s & %s)']) shape, words a, words b, words c
WHERE 'of' NOT IN (a.word, b.word, c.word) ORDER BY 1;
SELECT same_rows('SELECT expression, matched(expression) FROM expressions',
                 $$SELECT expression, ARRAY(SELECT id FROM papers WHERE to_tsvector('simple', title || ' ' || abstract) @@ expression::tsquery ORDER BY id)
                   FROM expressions$$, 'the operators are those of tsquery');

TRUNCATE words, papers;
INSERT INTO words VALUES ('organ'), ('organic'), ('organs'), ('organization');
INSERT INTO papers SELECT id, 2000 + id % 5, random_text(), repeat(random_text() || ' ', id % 30) FROM generate_series(1, 100) id;
REFRESH MATERIALIZED VIEW lit;
SELECT same_rows($$SELECT word, matched('"' || word || '"', 2003) FROM words ORDER BY 1$$,
                 $$SELECT word, ARRAY(SELECT id FROM papers WHERE year < 2003 AND title || ' ' || abstract ~ ('\m' || word || '\M') ORDER BY id)
                   FROM words ORDER BY 1$$, 'quotes tell the spellings of one stem apart');

SELECT * FROM finish();
ROLLBACK;
