-- Bad input gets a message that names the value, and an SQLSTATE.
CREATE TABLE papers (id int, year text, title text, keywords text);
INSERT INTO papers VALUES (1, '2010', 'Thermoelectric SnTe'), (2, '2011', 'Thermoelectric PbTe');
CREATE VIEW lit AS SELECT * FROM hypgen.corpus('papers');

-- Columns
CREATE VIEW no_id AS SELECT id AS doi, year FROM papers;
CREATE VIEW no_year AS SELECT id, year AS published FROM papers;
CREATE VIEW two_years AS SELECT id, year, year AS "Year" FROM papers;
SELECT * FROM hypgen.predict('no_id', 'thermoelectric', method => 'ysd');
\echo :SQLSTATE
SELECT * FROM hypgen.corpus('no_year');
\echo :SQLSTATE
SELECT * FROM hypgen.corpus('two_years');
\echo :SQLSTATE
SELECT * FROM hypgen.corpus('papers', authorships => 'papers');
SELECT * FROM hypgen.corpus('papers', terms => 'papers');
SELECT * FROM hypgen.corpus('papers', dictionary => 'papers');
SELECT * FROM hypgen.corpus(NULL);
\echo :SQLSTATE

-- Options
SELECT * FROM hypgen.corpus('papers', options => '{"sinse": 2000}');
\echo :SQLSTATE
SELECT * FROM hypgen.corpus('papers', options => '{"since": "recently"}');
SELECT * FROM hypgen.corpus('papers', options => '{"entities_in": "body"}');
SELECT * FROM hypgen.corpus('papers', options => '{"materials": "sometimes"}');

-- Rows
INSERT INTO papers VALUES (2, '2012');
SELECT * FROM lit;
\echo :SQLSTATE
UPDATE papers SET id = NULL, title = 'Nameless' WHERE year = '2012';
SELECT * FROM lit;
\echo :SQLSTATE
UPDATE papers SET id = 3, year = '15/03/12' WHERE id IS NULL;
SELECT * FROM lit;
\echo :SQLSTATE
CREATE VIEW short_years AS SELECT 1 AS id, 12 AS year;
SELECT * FROM hypgen.corpus('short_years');
CREATE VIEW objects AS SELECT 1 AS U&"\FEFFid", 2012 AS year, '[{"name": "J. Smith"}]'::jsonb AS authors;
SELECT * FROM hypgen.corpus('objects');
\echo :SQLSTATE
DROP VIEW short_years, objects;
UPDATE papers SET year = '2012', keywords = repeat('a long heading ', 100) WHERE id = 3;
SELECT * FROM lit;
\echo :SQLSTATE

-- Warnings
CREATE TABLE singular (id int, year int, "Author" text, keyword text, keywords text);
SELECT count(*) FROM hypgen.entities('singular');
DROP TABLE singular;
CREATE VIEW strays AS SELECT id::numeric(3, 1) AS paper_id, 'A. Ash' AS author, 'spin' AS term, false AS is_entity FROM papers;
UPDATE papers SET keywords = NULL;
SELECT count(*) FROM hypgen.corpus('papers', 'strays', 'strays');
UPDATE papers SET keywords = 'spin, charge';
SELECT count(*) FROM hypgen.entities('lit');
UPDATE papers SET keywords = NULL, year = CASE id WHEN 1 THEN year WHEN 2 THEN ' ' END;
SELECT count(*) FROM hypgen.entities('lit');

-- Stored corpora
DELETE FROM papers WHERE id > 1;
CREATE TABLE stored AS TABLE lit;
SELECT 'papers'::hypgen.segment;
\echo :SQLSTATE
SELECT set_byte(data::bytea, 4, 99)::text::hypgen.segment FROM stored;
\echo :SQLSTATE
UPDATE stored SET data = set_byte(data::bytea, 8, 255 - get_byte(data::bytea, 8))::text::hypgen.segment WHERE segment = 1;
SELECT * FROM hypgen.entities('stored');
\echo :SQLSTATE
DELETE FROM stored;
SELECT * FROM hypgen.entities('stored');
CREATE MATERIALIZED VIEW unfilled AS SELECT 0 AS segment, NULL::hypgen.segment AS data WITH NO DATA;
SELECT * FROM hypgen.entities('unfilled');

SET client_min_messages = warning;
DROP MATERIALIZED VIEW unfilled;
DROP TABLE papers, stored CASCADE;
