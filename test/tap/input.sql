-- Every form of input gives the corpus that clean input gives.
BEGIN;
SELECT no_plan();
SET LOCAL client_min_messages = error;
\ir include/corpus.sql
CALL draw_corpus(0.15, 150);

CREATE FUNCTION bytes_of(query text, more_arguments text = '') RETURNS text LANGUAGE plpgsql AS $$
BEGIN
    EXECUTE 'DROP VIEW IF EXISTS given; CREATE VIEW given AS ' || query;
    RETURN corpus_bytes($a$'given'$a$ || more_arguments);
END
$$;

CREATE FUNCTION reads_alike(template text, clean text, VARIADIC variants text[]) RETURNS SETOF text LANGUAGE sql AS $$
    SELECT is(bytes_of(format(template, variant)), bytes_of(format(template, clean)), variant || ' reads as ' || clean)
    FROM unnest(variants) variant
$$;

-- Columns
SELECT reads_alike('SELECT %s FROM papers', 'id, year, title, abstract, authors, venue',
    'venue, authors, abstract, title, year, id, 1 AS data, 2 AS segment',
    'id AS "ID", year AS "Year", title AS "TITLE", abstract AS "Abstract ", authors AS "Authors", venue AS " Venue"',
    'id::bigint, year::smallint, title::varchar(300), abstract::char(300), authors::varchar[], venue::name',
    'id, year, title, abstract, authors, upper(venue) AS venue',
    $$id, to_jsonb(year) AS year, to_jsonb(title) AS title, coalesce(to_json(abstract), 'null') AS abstract, authors, to_jsonb(venue) AS venue$$,
    $$id, year, title, coalesce(abstract, '') AS abstract, coalesce(authors, '{}') AS authors, coalesce(venue, ' ') AS venue$$,
    'id, year, title, abstract, authors, venue, NULL::text AS entities, NULL::text[] AS keywords');
SELECT reads_alike('SELECT %s AS id, year, title FROM papers', 'md5(id::text)::uuid::text', 'md5(id::text)::uuid');

CREATE TABLE "Odd; ""name""" (LIKE papers, unused int) PARTITION BY RANGE (year);
CREATE TABLE early PARTITION OF "Odd; ""name""" FOR VALUES FROM (0) TO (2010);
CREATE TABLE late PARTITION OF "Odd; ""name""" DEFAULT;
ALTER TABLE "Odd; ""name""" DROP unused;
INSERT INTO "Odd; ""name""" TABLE papers;
SELECT is(corpus_bytes($$'"Odd; ""name"""'$$), corpus_bytes($$'papers'$$), 'a partitioned table with an odd name');

-- Years
SET LOCAL TimeZone = 'America/Los_Angeles';
SET LOCAL DateStyle = 'German';
SELECT reads_alike('SELECT id, %s AS year, title FROM papers', 'year',
    'year::text', 'year::numeric(6, 1)', 'year::float8', $$' ' || year || E'\r'$$, 'year * 10000 + 1231',
    'make_date(year, 12, 31)', 'make_timestamp(year, 12, 31, 23, 59, 59)', $$make_timestamptz(year, 1, 1, 0, 0, 0, 'UTC')$$,
    $$year || '-03-15'$$, $$year || '-03-15T10:20:30Z'$$, $$'15.03.' || year$$, $$'3/15/' || year$$, $$year || ' Mar-Apr'$$,
    $$'Mon, 2 Apr ' || year || ' 19:18:42 +1000'$$, $$'Spring ' || year$$, $$year || '-' || year + 1$$, $$'(' || year || ')'$$);

-- Lists
UPDATE papers SET authors = authors || '{"Jürgen Müller"}' WHERE id % 5 = 0;
SELECT reads_alike('SELECT id, year, %s AS authors FROM papers', 'authors',
    $$array_to_string(authors, '; ')$$, $$array_to_string(authors, ', ')$$, $$array_to_string(authors, ' and ')$$,
    $$array_to_string(authors, '|')$$, $$array_to_string(authors, E'\n')$$, 'authors::text', 'to_json(authors)', 'to_jsonb(authors)',
    $$replace(to_json(authors)::text, '"', '''')$$, $$replace(to_json(authors)::text, 'ü', '\u00fc')$$,
    $$authors || authors || '{NULL,"",et al.}'$$, $$to_json(authors || '{NULL}')$$, $$(authors || '{NULL}')::text$$);
SELECT reads_alike('SELECT id, year, %s AS authors FROM papers', 'ARRAY[id % 9, id % 31]::text[]',
    'ARRAY[id % 9, id % 31]', $$id % 9 || ';' || id % 31$$, $$id % 9 || ', ' || id % 31$$, 'to_jsonb(ARRAY[id % 9, id % 31])');

CREATE VIEW headed AS SELECT id, year, ARRAY['Diabetes Mellitus, Type ' || id % 3, 'Sjögren''s 𝛼 ' || id % 11] AS list FROM papers;
SELECT reads_alike('SELECT id, year, %s AS ' || name || ' FROM headed', 'list',
    $$array_to_string(list, '; ')$$, $$array_to_string(list, '|')$$, $$array_to_string(list, E'\t')$$,
    $$array_to_string(list, E'\r\n')$$, $$';' || array_to_string(list, ' ;; ') || ';'$$, 'list::text', 'to_jsonb(list)',
    $$to_jsonb(array_to_string(list, '; '))$$,
    $$replace(replace(to_json(list)::text, 'ö', '\u00F6'), '𝛼', '\ud835\udefc')$$,
    $$list || list || '{NULL," "}'$$, $$to_json(list || '{NULL}')$$, $$(list || '{NULL}')::text$$)
FROM unnest('{keywords,entities}'::text[]) name;

-- Normalised tables
CALL draw_corpus(0.25, 300);
CREATE VIEW wide AS
SELECT id, year, title, authors, ARRAY(SELECT name FROM mentions WHERE paper_id = id) AS entities,
       ARRAY(SELECT name FROM keyword_mentions WHERE paper_id = id) AS keywords
FROM papers;
CREATE VIEW narrow AS SELECT id, year, title FROM papers;
CREATE VIEW signed AS SELECT paper_id::text AS "Paper_ID", name AS author FROM authorships UNION ALL VALUES ('0', 'No Paper'), ('1', NULL);
CREATE VIEW tagged AS
SELECT * FROM (SELECT paper_id, name AS term, 1 AS is_entity FROM mentions UNION ALL SELECT paper_id, name, 0 FROM keyword_mentions) t
ORDER BY random();
SELECT is(corpus_bytes($$'narrow', 'signed', 'tagged'$$), corpus_bytes($$'wide', options => '{"materials": false}'$$), 'normalised tables read as one wide table');
CREATE VIEW ticked AS SELECT paper_id, term, CASE is_entity WHEN 1 THEN 'Yes' ELSE repeat(' ', paper_id % 2) END AS is_entity FROM tagged;
SELECT is(corpus_bytes($$'narrow', 'signed', 'ticked'$$), corpus_bytes($$'narrow', 'signed', 'tagged'$$), 'a blank is false');

CREATE TABLE trials (id int, year int, title text);
INSERT INTO trials SELECT i, 2000 + i, 'SrTiO3' FROM generate_series(1, 4) i;
CREATE TABLE codes (paper_id int, term text, is_entity boolean, kind text, name text);
INSERT INTO codes VALUES (1, 'D001241', true, 'drug', 'ASA'), (2, 'D001241', true, 'drug', 'Aspirin'), (3, 'd001241', true, 'salt', 'Aspirin'),
                         (3, 'TP53', true, NULL, NULL), (4, 'D010146', false, NULL, 'Pain');
CREATE VIEW coded AS SELECT * FROM hypgen.corpus('trials', terms => 'codes');
SELECT results_eq($$SELECT * FROM hypgen.entities('coded')$$,
                  $$VALUES ('D001241', 'Aspirin', 'drug', 3, 2001), ('TP53', 'TP53', 'named', 1, 2003)$$,
                  'terms bring their kinds and names, and turn the recogniser off');
SELECT results_eq($$SELECT * FROM hypgen.entities('coded', 2002)$$, $$VALUES ('D001241', 'ASA', 'drug', 1, 2001)$$, 'as of a cut-off');

-- Some papers list their entities, and the recogniser reads them all.
CREATE TABLE mixed AS
SELECT row_number() OVER () AS id, year, 'Films of ' || material || ' and ZnO' AS title, CASE WHEN year <> 2001 THEN material END AS entities
FROM unnest('{SrTiO3,graphene,PMMA,C60,Fe}'::text[]) material, generate_series(2000, 2002) year;
SELECT bag_eq($$SELECT entity, papers FROM hypgen.entities('mixed')$$,
              $$VALUES ('SrTiO3', 3), ('graphene', 3), ('PMMA', 3), ('C60', 3), ('Fe', 3), ('ZnO', 15)$$,
              'a material is one entity, whether it is listed or recognised');

-- Later papers list the materials, and words of earlier text, in other letter case and with other aliases.
CREATE VIEW relisted AS
SELECT id, year, title, authors, CASE WHEN year >= 2012 THEN entities || '{GRAPHENE}' END AS entities,
       CASE WHEN year >= 2012 THEN ARRAY[upper(keywords[1]), 'Qubit of Graphene'] END AS keywords
FROM wide;
CREATE VIEW not_yet_relisted AS SELECT * FROM relisted WHERE year < 2012;
SELECT same_rows(format('SELECT * FROM ' || call, 'relisted'), format('SELECT * FROM ' || call, 'not_yet_relisted'), 'no leak into ' || call)
FROM unnest(ARRAY['hypgen.entities(%L, 2012)', 'hypgen.keywords(%L, 2012)',
                  $$hypgen.predict(%L, 'qubit of graphene | pho*', NULL, 'random', 2012)$$]) call;

CREATE TABLE flagged (id int, year int, title text, retracted text);
INSERT INTO flagged VALUES (1, 2001, 'ZnO', 'Yes'), (2, 2001, 'GaN', 'false'), (3, 2002, 'SnTe', ''), (4, 2002, 'PbTe', NULL);
CREATE VIEW flagged_lit AS SELECT * FROM hypgen.corpus('flagged', options => '{"include_retracted": true}');
SELECT bag_eq($$SELECT entity FROM hypgen.entities('flagged')$$, '{GaN,SnTe,PbTe}'::text[], 'a retracted paper does not count');
SELECT is(value, '1', 'and is reported') FROM hypgen.corpus_info('flagged') WHERE item = 'skipped as retracted';
SELECT is(count(*), 4::bigint, 'unless it is asked for') FROM hypgen.entities('flagged_lit');
UPDATE flagged SET retracted = 'perhaps' WHERE id = 2;
SELECT throws_like($$SELECT hypgen.entities('flagged')$$, '%"perhaps" in the column retracted of paper "2"', 'a doubtful flag is named');

SELECT * FROM finish();
ROLLBACK;
