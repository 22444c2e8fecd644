-- Terms, materials and formulas, on the model-labelled cases.
BEGIN;
SELECT no_plan();

CREATE TABLE sentences (kind text, sentence text, expected text);
CREATE TABLE formulas (kind text, a text, b text, same bool);
CREATE TABLE words (LIKE formulas);
\copy sentences FROM 'test/cases/materials.tsv' (FORMAT csv, DELIMITER E'\t', QUOTE E'\b', HEADER)
\copy sentences FROM 'test/cases/more_materials.tsv' (FORMAT csv, DELIMITER E'\t', QUOTE E'\b', HEADER)
\copy formulas FROM 'test/cases/same_formula.tsv' (FORMAT csv, DELIMITER E'\t', QUOTE E'\b', HEADER)
\copy formulas FROM 'test/cases/more_same_formula.tsv' (FORMAT csv, DELIMITER E'\t', QUOTE E'\b', HEADER)
\copy words FROM 'test/cases/same_term.tsv' (FORMAT csv, DELIMITER E'\t', QUOTE E'\b', HEADER)
\copy words FROM 'test/cases/more_same_term.tsv' (FORMAT csv, DELIMITER E'\t', QUOTE E'\b', HEADER)

SELECT is_empty(format($$
    SELECT sentence, found
    FROM sentences, hypgen.materials(sentence) found,
         LATERAL (SELECT ARRAY(SELECT hypgen.formula(e) FROM string_to_table(expected, ' ') e)) keys (wanted)
    WHERE kind = %L AND NOT (found @> wanted AND found <@ wanted)$$, kind), 'materials: ' || kind)
FROM sentences GROUP BY kind ORDER BY kind;

SELECT is_empty(format($$
    SELECT a, b, hypgen.formula(a), hypgen.formula(b) FROM formulas
    WHERE kind = %L AND (hypgen.formula(a) = hypgen.formula(b)) IS DISTINCT FROM same$$, kind), 'formula: ' || kind)
FROM formulas GROUP BY kind ORDER BY kind;

SELECT is_empty(format($$
    SELECT a, b, hypgen.tokenize(a), hypgen.tokenize(b) FROM words
    WHERE kind = %L AND (hypgen.tokenize(a) = hypgen.tokenize(b)) <> same$$, kind), 'tokenize: ' || kind)
FROM words GROUP BY kind ORDER BY kind;

SELECT is(hypgen.tokenize('The anti-ferromagnetic order of Fe$_2$O$_3$ at 4.2 K.'),
          '{the,antiferromagnet,order,of,Fe2O3,at,4.2,k}', 'terms come in order, with stop words and numbers');
SELECT is(hypgen.materials('ZnO, GaAs, zinc oxide'), '{ZnO,GaAs}', 'materials come once, in order');
SELECT is(hypgen.tokenize(word), ARRAY[hypgen.formula(word)], word || ' alone is a material')
FROM unnest('{Si,SnTe,In,As,lead,CO}'::text[]) word;
SELECT is(hypgen.tokenize(' .. $$ '), '{}', 'punctuation has no terms');
SELECT is(hypgen.materials(''), '{}', 'an empty text has no materials');
SELECT is(hypgen.formula('spin'), NULL, 'a word has no formula');

SELECT is(hypgen.elements('O$_3$TiSr'), '{Sr,Ti,O}', 'elements come in the order of the key');
SELECT is(hypgen.elements('PZT'), '{Pb,Zr,Ti,O}', 'shorthand has elements');
SELECT is(hypgen.elements('graphene/h-BN'), '{C,B,N}', 'and so have names and stacks');
SELECT is(hypgen.elements('HDO'), '{H,O}', 'deuterium is hydrogen');
SELECT is(hypgen.elements(name), symbols::text[], 'the elements of ' || name)
FROM (VALUES ('Ti-6Al-4V', '{Ti,Al,V}'), ('ZIF-8', '{Zn,C,H,N}'), ('ZIF-412', '{C,H,N}'),
             ('(BPA)2PbBr4', '{Pb,Br,C,H,N}'), ('V2CTx', '{V,C}'), ('carbon nanotubes', '{C}')) v (name, symbols);
SELECT is(hypgen.elements('Pb(OAc)2'), '{Pb,C,H,O}', 'acetate has no actinium');
SELECT is(ARRAY[hypgen.formula(alloy), hypgen.formula(key)], ARRAY[key, key], 'the key of ' || alloy || ' is its own key')
FROM (VALUES ('Ti-Al-6S', 'Ti-6S-Al'), ('Fe-2 wt% P', 'Fe-2%P'), ('Ti-0.5wt%H', 'Ti-0.5%H')) v (alloy, key);
SELECT is(hypgen.formula('Ux-1VSi0'), NULL, 'a formula is judged as its key would be');
SELECT is(hypgen.elements('aspirin'), NULL, 'the elements of an unknown name are unknown');

SELECT is(hypgen.tokenize('x' || repeat('é字', 2000) || ' b'), ARRAY['x' || repeat('e字', 199) || 'e', 'b'],
          'a long word is cut between characters');
SELECT is(cardinality(hypgen.tokenize(repeat(piece, 50000))), 50000, format('50,000 times %L', piece))
FROM unnest('{"FeSe ","$ab ","{a ","(a","Fe/","<math>a <p>","Fe2 ","zinc ","(Fe ","Fe-","Fe, "}'::text[]) piece;

SELECT is(hypgen.materials(repeat('70Li2S·', 50000)), '{Li2S}', 'a glass of 50,000 members');
SELECT is(cardinality(hypgen.materials('AMO2, AMO3 and AMS2 (A = La-Lu; M = Ti-Zn)')), 128,
          'the formulas of one list share its limit');

SELECT is(hypgen.title_key(title), key, 'the key of the title ' || title)
FROM (VALUES ('[N\''eel order in α-Fe<sub>2</sub>O$_3$].', 'neelorderinalphafe2o3'), ('薄膜、II', '薄膜ii'), ('--', NULL)) v (title, key);

CREATE VIEW many_words AS SELECT string_agg('w' || n, ' ') AS words FROM generate_series(1, 100000) n;
SET LOCAL hypgen.max_memory = '2MB';
SELECT throws_ok('SELECT hypgen.tokenize(words) FROM many_words', '53200', NULL, 'tokenizing can run out of memory');
RESET hypgen.max_memory;
SELECT ok(hypgen.tokenize(words) = string_to_array(words, ' '), 'and works afterwards') FROM many_words;

CREATE TABLE polymers AS
SELECT 1 AS id, 2000 AS year, 'Films of poly(vinyl alcohol) swell' AS title, 'A. Lee' AS authors;
SELECT is(name, 'poly(vinyl alcohol)', 'a name keeps its last bracket') FROM hypgen.entities('polymers');

SELECT * FROM finish();
ROLLBACK;
