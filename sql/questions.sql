-- A small corpus whose answers can be checked by eye, and the messages that bad questions get.
CREATE TABLE papers (id int, year int, title text, authors text);
INSERT INTO papers VALUES
    (1, 2010, 'Thermoelectric PbTe', 'A. Ash; B. Birch'),
    (2, 2010, 'Growth of SnSe', 'A. Ash; C. Cedar'),
    (3, 2010, 'Defects in GaN', 'D. Dale'),
    (4, 2011, 'Thermoelectricity in theory', 'C. Cedar'),
    (5, 2011, 'Phonons of SnSe and GaN', 'C. Cedar; D. Dale; E. Elm'),
    (6, 2011, 'Strain in SnSe, GaN and ZnO', NULL),
    (7, 2012, 'Thermoelectric SnSe and ZnO', 'A. Ash');
CREATE MATERIALIZED VIEW lit AS SELECT * FROM hypgen.corpus('papers');

SELECT * FROM hypgen.predict('lit', 'thermoelectric', method => 'ysd', before => 2012);
SELECT * FROM hypgen.discoveries('lit', 'thermoelectric');
SELECT * FROM hypgen.backtest('lit', '{thermoelectric}', '{2012}', '{ysd,popularity}', k => 1, horizon => 1);

-- Warnings
SELECT * FROM hypgen.predict('lit', 'thermolectric', method => 'ysd');
SELECT entity FROM hypgen.predict('lit', 'thermoelectric | phonnon', method => 'ysd');
SELECT property FROM hypgen.predict_properties('lit', 'ZnO', 5, 'ysd', 2011);
SELECT hypgen.score('lit', 'GaN', 'strain', 'ysd', 2011);
SELECT years_observed FROM hypgen.backtest('lit', '{thermoelectric}', '{2012}', '{ysd}');
SELECT entity FROM hypgen.predict('lit', 'thermoelectric', method => 'ysd', options => '{"among": "GaN, ZnO"}');
SELECT entity, score FROM hypgen.predict('lit', 'phonon', method => 'ysd', before => 2030, options => '{"min_papers": 1}');
SELECT property FROM hypgen.predict_properties('lit', 'SnSe', 5, 'ysd', options => '{"properties": ["phonon"]}');
SELECT entity FROM hypgen.predict_links('lit', options => '{"min_keyword_papers": 0, "min_papers": 9}');

-- Properties
SELECT entity FROM hypgen.discoveries('lit', 'SnSe AND GaN');
SELECT entity FROM hypgen.discoveries('lit', 'growth, strain');
SELECT * FROM hypgen.predict('lit', ' | ', method => 'ysd');
\echo :SQLSTATE
SELECT * FROM hypgen.predict('lit', '*electric', method => 'ysd');
SELECT * FROM hypgen.predict('lit', repeat('spin|', 100000), method => 'ysd');
\echo :SQLSTATE

-- Arguments
SELECT * FROM hypgen.predict(NULL, 'thermoelectric', method => 'ysd');
\echo :SQLSTATE
SELECT * FROM hypgen.predict('lit', 'thermoelectric', -1, 'ysd');
\echo :SQLSTATE
SELECT * FROM hypgen.backtest('lit', '{thermoelectric}', '{2012}', '{ysd}', k => 0);
SELECT * FROM hypgen.backtest('lit', '{thermoelectric}', '{2012}', '{ysd}', horizon => 0);
SELECT * FROM hypgen.backtest_details('lit', 'thermoelectric', NULL, 'ysd');

-- Options
SELECT * FROM hypgen.predict('lit', 'thermoelectric', method => 'sd', options => '{"memory": 3}');
\echo :SQLSTATE
SELECT * FROM hypgen.predict('lit', 'thermoelectric', method => 'ysd', options => '[]');
SELECT * FROM hypgen.predict('lit', 'thermoelectric', method => 'ysd', options => '{"memory": 0}');
SELECT * FROM hypgen.predict('lit', 'thermoelectric', method => 'ysd', options => '{"memory": [1, 2]}');
SELECT * FROM hypgen.predict('lit', 'thermoelectric', method => 'ysd', options => '{"memory": 1, "Memory": 2}');
SELECT * FROM hypgen.predict('lit', 'thermoelectric', method => 'ysd', options => '{"over": "editors"}');
SELECT * FROM hypgen.predict('lit', 'thermoelectric', method => 'ysd', options => '{"among": {"a": 1}}');
SELECT * FROM hypgen.predict('lit', 'thermoelectric', method => 'ysd', options => '{"kinds": ["drug"]}');

-- The hint lists every method.
\set VERBOSITY terse
SELECT * FROM hypgen.predict('lit', 'thermoelectric', method => 'oracle');
\echo :SQLSTATE
DO $$
DECLARE
    hint text;
BEGIN
    PERFORM hypgen.backtest('lit', '{thermoelectric}', '{2012}', '{ysd,oracle}');
EXCEPTION WHEN invalid_parameter_value THEN
    GET STACKED DIAGNOSTICS hint = PG_EXCEPTION_HINT;
    RAISE NOTICE 'all listed: %', (SELECT bool_and(hint ~ ('\m' || method || '\M')) FROM hypgen.methods);
END
$$;

DROP TABLE papers CASCADE;
