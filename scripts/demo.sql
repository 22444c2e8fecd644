-- What scripts/demo shows, given the table papers and the variables property (which may be empty) and report.

CREATE MATERIALIZED VIEW lit AS SELECT * FROM hypgen.corpus('papers');

-- Papers of another field get their commonest keyword instead of "thermoelectric".
SET client_min_messages = error;
SELECT coalesce(nullif(:'property', ''),
                (SELECT 'thermoelectric' FROM hypgen.property_terms('lit', 'thermoelectric') WHERE matched LIMIT 1),
                (SELECT name FROM hypgen.keywords('lit') ORDER BY papers DESC, term LIMIT 1),
                'thermoelectric') AS property,
       coalesce(max(year) - 2, 0) AS cut_off
FROM papers \gset
RESET client_min_messages;

\echo
\echo 'What will next be studied with' :'property'? 'PROPERTY=TEXT asks about something else.'
\echo '  SELECT * FROM hypgen.predict(''lit'',' :'property', '10, ''surprise'');'
\echo
SELECT rank, name, round(hypgen.score('lit', entity, :'property')::numeric, 3) AS probability, papers
FROM hypgen.predict('lit', :'property', 10, 'surprise');

SELECT :ROW_COUNT = 0 AS has_no_candidates \gset

SET client_min_messages = error;
SELECT hypgen.report('lit', :'property', options => '{"papers": "papers"}') \g (format=unaligned tuples_only) :report
RESET client_min_messages;
\echo 'A page with the evidence, to open in a browser:' :report
\echo

\if :has_no_candidates
    \echo 'Load more papers, or try another PROPERTY. Entities other than materials need a column "entities".'
    \quit
\endif

\echo 'Would it have worked in' :cut_off? 'Each method sees only earlier papers, and is judged on the next three years.'
\echo '  SELECT * FROM hypgen.backtest(''lit'', ARRAY[':'property''], ARRAY[':cut_off']);'
\echo
SELECT method, candidates, discoveries, round(precision_at_k::numeric, 3) AS precision_at_50,
       round(auroc::numeric, 3) AS auroc
FROM hypgen.backtest('lit', ARRAY[:'property'], ARRAY[:cut_off])
ORDER BY auroc DESC NULLS LAST, method;
