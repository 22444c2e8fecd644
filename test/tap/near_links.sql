-- Evidence that a pair is known already in other words.
BEGIN;
SELECT no_plan();
SET LOCAL client_min_messages = error;

CREATE TABLE papers (id serial, year int DEFAULT 2000, title text);
INSERT INTO papers (title)
SELECT title FROM (VALUES ('Thermoelectric thermopower of bands', 20), ('A thermopower', 9), ('Thermoelectric figure of merit', 12),
                          ('A figure of speech, and its merit', 60), ('Bands of magnets', 900), ('The thermopower of SnO2', 1),
                          ('A figure of merit in SnO2', 1), ('Thermopower and figure of merit of SnO2', 1), ('Bands of ZnO', 2),
                          ('Thermoelectric power factor', 30), ('A factor of two', 40), ('A factor in ZnO', 1)) t (title, n),
     generate_series(1, n);
CREATE TABLE lit AS SELECT * FROM hypgen.corpus('papers');

CREATE FUNCTION plain_weight(term text) RETURNS float8 LANGUAGE sql
RETURN (SELECT count(*) FILTER (WHERE title ~* 'thermoelectric') / (count(*) + 5)::float8 FROM papers WHERE title ~* term);
CREATE FUNCTION ids(pattern text) RETURNS text[] LANGUAGE sql RETURN ARRAY(SELECT id::text FROM papers WHERE title ~* pattern ORDER BY papers.id);

SELECT results_eq($$SELECT kind, lower(name), weight, entity_papers, property_papers
                    FROM hypgen.evidence('lit', 'SnO2', 'thermoelectric', options => '{"papers_per_side": 99}') LIMIT 2$$,
                  $$VALUES ('near_link', 'figure of merit', plain_weight('figure of merit'), ids('merit .* SnO2'), ids('^Thermoelectric fig')),
                           ('near_link', 'thermopower', plain_weight('thermopower'), ids('thermopower of SnO2'), ids('^Thermoelectric thermo'))$$,
                  'near links come first, the heaviest first, with each paper once');
SELECT is_empty($$SELECT FROM hypgen.evidence('lit', 'ZnO', 'thermoelectric') WHERE kind = 'near_link'$$,
                'a word that is common elsewhere is no near link, nor one that is near only within a phrase');

SELECT * FROM finish();
ROLLBACK;
