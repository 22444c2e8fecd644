-- A dictionary's aliases match however they are written, and hide no word from properties.
BEGIN;
SELECT no_plan();
SET LOCAL client_min_messages = error;

CREATE TABLE papers (id int, year int DEFAULT 2000, title text, keywords text);
CREATE TABLE aliases (entity text, alias text, case_sensitive boolean);
CREATE VIEW lit AS SELECT * FROM hypgen.corpus('papers', dictionary => 'aliases');

CREATE FUNCTION finds(alias text, title text, case_sensitive boolean DEFAULT false) RETURNS boolean LANGUAGE plpgsql AS $$
BEGIN
    DELETE FROM papers;
    DELETE FROM aliases;
    INSERT INTO papers (id, title) VALUES (1, title);
    INSERT INTO aliases VALUES ('X', alias, case_sensitive);
    RETURN EXISTS (SELECT FROM hypgen.mentions('lit'));
END
$$;

SELECT is_empty($$
    SELECT a, b FROM (VALUES
        ('{TNF-α,TNF-alpha,TNFα,TNFalpha,TNF alpha,tnf-Alpha,"TNF-$\\alpha$",TNF-&alpha;,TNF(alpha),TNF-𝛼}'::text[]),
        ('{TGF-β1,TGFβ1,TGF-beta 1,TGF-beta(1),TGF-ß1,TGFbeta-1,TGF-β<sub>1</sub>}'),
        ('{NF-κB,NFκB,NF-kappaB,NF-kappa B}'), ('{µ-opioid,μ opioid,mu-opioid}'), ('{Δ9-THC,delta-9-THC,Delta(9)-THC}'),
        ('{IL-6,IL6,IL 6,IL–6,il6}'), ('{PD-L1,PDL1,pd-l1}'), ('{vitamin D3,vitamin D(3),Vitamin D₃,vitamin D 3}'),
        ('{5-HT1A,5-HT(1A),5HT1A}'), ('{H2O2,H(2)O(2)}'), ('{N-acetylcysteine,N-acetyl-cysteine,N-acetyl cysteine}'),
        ('{anti-TNF,anti TNF}'), ('{oestradiol sulphate,estradiol sulfate}'), ('{E. coli,E coli}'),
        ('{beta-blocker,β-blockers,betablockers,BETA BLOCKERS}'), ('{antibody,antibodies}'), ('{virus,viruses}'),
        ('{kinase,kinases}'), ('{vortex,vortices}'), ('{NSAID,NSAIDs}'), ('{hearing aid,hearing aids}')) s (spellings),
        unnest(spellings) a, unnest(spellings) b
    WHERE NOT finds(a, 'On ' || b || ' in sepsis')$$, 'each spelling finds the others');

SELECT is(finds(alias, title, case_sensitive), found, format('%s in "%s"', alias, title))
FROM (VALUES ('AIDS', 'First aid', false, false), ('AID', 'AIDS and hearing aids', false, false), ('AIDS', 'AID', false, false),
             ('Ras', 'Ra decays', false, false), ('protein S', 'Two proteins', false, false), ('GaAs', 'GaA', false, false),
             ('A2', 'A 2-fold rise', false, false), ('N2', 'With N = 2', false, false), ('MS', 'At 3 m s', false, false),
             ('IL-12', 'IL-1, 2 and 3', false, false), ('IL-1', 'IL-12', false, false), ('IL-6', 'IL-6R', false, false),
             ('therapist', 'The rapist', false, false), ('vitamin D3', 'Vitamin D (3 mg)', false, false),
             ('spin liquid', 'It has no spin. Liquid helium has', false, false), ('vitamin A', 'Vitamin as food', false, false),
             ('Nanotubes, Carbon', 'A carbon nanotube', false, true), ('St. John''s wort', 'St John''s Wort', false, true),
             ('TNF-α', 'TNFalpha', true, true), ('TNF-α', 'tnf-alpha', true, false), ('CAT', 'CATs', true, true),
             ('CAT', 'Cats and a cat', true, false), ('АСК', 'аск', true, false)) c (alias, title, case_sensitive, found);

TRUNCATE papers, aliases;
INSERT INTO aliases VALUES ('t', 'tetracycline'), ('one', 'cyclosporin'), ('class', 'cyclosporins'), ('a', 'CD-4'), ('b', 'CD4'), ('c', 'CD4'), ('s', 'IL-6');
INSERT INTO papers (id, title, keywords) VALUES (1, 'Cyclosporin', NULL), (2, 'Cyclosporins', NULL), (3, 'CD4', NULL), (4, '', 'IL6; Tetracyclines');
SELECT bag_eq($$SELECT paper_id::int, entity FROM hypgen.mentions('lit')$$, $$VALUES (1, 'one'), (2, 'class'), (3, 'b'), (3, 'c'), (4, 's')$$,
              'the alias that is written as the text is comes first');
SELECT isnt_empty($$SELECT FROM hypgen.keywords('lit') WHERE name = 'IL6'$$, 'a keyword that is only like an alias stays a keyword too');

TRUNCATE papers, aliases;
INSERT INTO aliases VALUES ('a', 'IL-6'), ('b', 'TNF-α'), ('c', 'beta-blocker'), ('d', 'CD-4'), ('e', 'CD4'), ('f', 'AID'), ('g', 'IL-12');
INSERT INTO papers (id, title) SELECT row_number() OVER (), alias FROM aliases, generate_series(ascii('a'), ascii(entity));
SELECT is(hypgen.score('lit', asked, 'IL-12', 'popularity'), papers::float8, 'an entity is asked for as ' || asked)
FROM (VALUES ('IL6', 1), ('TNF alpha', 2), ('β blockers', 3), ('CD4', 5), ('CD 4', NULL), ('AIDS', NULL)) q (asked, papers);
INSERT INTO papers (id, title) VALUES (99, 'IL-6 and AID');
SELECT bag_eq($$SELECT entity FROM hypgen.discoveries('lit', 'IL6')$$, ARRAY['f'], 'and as a property');

-- Every run of words of random titles, as a property, against the same papers with no dictionary.
TRUNCATE papers, aliases;
SELECT setseed(0.2);
INSERT INTO aliases VALUES ('P', 'spin liquid'), ('Q', 'spin liquid'), ('R', 'spin'), ('S', 'liquid of dimers'), ('T', 'quantum quantum');
INSERT INTO papers (id, title, keywords)
SELECT id, string_agg(('{quantum,spin,liquid,of,dimers}'::text[])[1 + floor(random() * 5)], ' '), NULL
FROM generate_series(1, 60) id, generate_series(1, 6) GROUP BY id;
CREATE VIEW marks (paper_id, term, is_entity) AS SELECT id, 'paper' || id, true FROM papers;
CREATE MATERIALIZED VIEW named AS SELECT * FROM hypgen.corpus('papers', terms => 'marks', dictionary => 'aliases');
CREATE VIEW runs AS
SELECT DISTINCT array_to_string((string_to_array(title, ' '))[i:j], ' ') AS run FROM papers, generate_series(1, 6) i, generate_series(i, least(i + 3, 6)) j;
SELECT bag_eq($$SELECT run, entity FROM runs, hypgen.discoveries('named', run) WHERE entity LIKE 'paper%' AND run <> 'of'$$,
              $$SELECT run, 'paper' || id FROM runs JOIN papers ON title LIKE '%' || run || '%' WHERE run <> 'of'$$,
              'a property finds the papers that hold its words');

CREATE TABLE oxides (id, year, title, entities) AS
VALUES (1, 2000, 'Reduced graphene oxide membranes', 'a'), (2, 2000, 'Thin zinc oxide films', 'b'), (3, 2000, 'Thin ZnO films', 'c'),
       (4, 2000, 'Doped graphene', 'd'), (5, 2000, 'Doped Si films', 'e'), (6, 2000, 'These lead to Bi 2 Se 3', 'f'),
       (7, 2000, 'Pb and Bi', NULL);
SELECT is(ARRAY(SELECT entity FROM hypgen.discoveries('oxides', property) WHERE entity ~ '^[a-f]$' ORDER BY 1),
          want::text[], 'nor does the name of a material hide ' || property)
FROM (VALUES ('oxide', '{a,b}'), ('oxide films', '{b}'), ('thin zinc', '{b}'), ('graphene', '{a,d}'), ('thin ZnO films', '{b,c}'),
             ('zinc oxide films', '{b,c}'), ('thin films', '{}'), ('doped films', '{}'), ('lead', '{}'), ('Bi', '{}')) p (property, want);
SELECT is_empty($$SELECT FROM unnest(ARRAY['graphene', 'oxide', U&'\0301']) p, hypgen.property_terms('oxides', p) WHERE term = ''$$,
                'what ties words to their entity is no term');

SELECT * FROM finish();
ROLLBACK;
