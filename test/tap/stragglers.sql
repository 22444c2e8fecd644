-- A mistyped year does not move the default cut-off, even in a corpus with a few papers a year.
BEGIN;
SELECT no_plan();
SET LOCAL client_min_messages = error;
\ir include/compare.sql

CREATE TABLE papers AS
SELECT id, 2011 + id % 5 AS year, (ARRAY['Thermoelectric PbTe', 'Phonons in SnTe', 'Magnons in NiO'])[1 + id % 3] AS title,
       ARRAY[id % 4, 4 + id % 7] AS authors
FROM generate_series(1, 30) id;
CREATE TABLE more (LIKE papers);
CREATE VIEW dated AS TABLE papers UNION ALL TABLE more;
CREATE VIEW settled AS SELECT id, least(year, 2015) AS year, title, authors FROM dated;

CREATE FUNCTION cutoff_with(VARIADIC years int[]) RETURNS int LANGUAGE sql AS $$
    TRUNCATE more;
    INSERT INTO more SELECT 100 + n, year, 'Phonons in SnTe', '{1}' FROM unnest(years) WITH ORDINALITY y (year, n);
    SELECT value::int FROM hypgen.corpus_info('dated') WHERE item = 'default cut-off'
$$;

SELECT is(cutoff_with(VARIADIC years), expected, why)
FROM (VALUES ('{2205}'::int[], 2016, 'one typo'),
             ('{2205,2206,3015}', 2016, 'several'),
             ('{2020}', 2016, 'five years on'),
             ('{2019}', 2020, 'a short pause is no typo'),
             ('{1015}', 2016, 'a typo in the past'),
             ('{2030,2030,2031,2031}', 2032, 'more than a tenth of the papers'),
             ('{2041,2041,2041,2041}', 2016, 'unless they come twenty years later')) c (years, expected, why);

SELECT is(cutoff_with(2205), 2016);
SELECT same_rows(format(query, 'dated'), format(query, 'settled'), query)
FROM (VALUES ($$SELECT * FROM hypgen.predict(%L, 'thermoelectric', method => 'ysd')$$),
             ($$SELECT * FROM hypgen.discoverers(%L, 'thermoelectric')$$),
             ($$SELECT * FROM hypgen.teams(%L, 'SnTe', 'thermoelectric')$$),
             ($$SELECT * FROM hypgen.paths(%L, 'SnTe', 'thermoelectric')$$)) q (query);

SELECT * FROM finish();
ROLLBACK;
