-- Kim and Segev's experiment: papers of 2004 to 2012 predict the new links of 2013 to 2016.
--
--     psql -f bench/experiments/kim_segev.sql
--
-- It reads the table `papers` (id, year, title, abstract, venue), whole and restricted to their two journals.
-- It replaces the schema kim_segev, and leaves its results there: `graphs`, `auroc` and `curves`.

\set ON_ERROR_STOP on
SET client_min_messages = warning;
DROP SCHEMA IF EXISTS kim_segev CASCADE;
CREATE SCHEMA kim_segev;

CREATE VIEW kim_segev.whole_papers AS SELECT id, year, title, abstract, venue FROM papers;
CREATE VIEW kim_segev.prb_prl_papers AS
SELECT * FROM kim_segev.whole_papers WHERE venue IN ('Phys. Rev. B', 'Phys. Rev. Lett.');

-- The journals get a graph of their own only if they have papers enough for one.
CREATE TABLE kim_segev.selections AS
SELECT 'whole' AS graph UNION ALL SELECT 'prb_prl' FROM kim_segev.prb_prl_papers HAVING count(*) >= 10000;

-- Their graph: materials from titles, with Co/Cu as one, and each paper's 20 best stems.
-- Their factorisation: 97 factors, on the raw counts.
SELECT format($$CREATE MATERIALIZED VIEW kim_segev.%1$s AS
                SELECT * FROM hypgen.corpus('kim_segev.%1$s_papers', options =>
                    '{"entities_in": "title", "heterostructures": "whole", "since": 2004, "keywords_per_paper": 20}')$$,
              graph),
       format($$CALL hypgen.train_mf('kim_segev.%1$s', 'kim_segev.%1$s_vectors', 2013, factors => 97,
                                     binary_links => false)$$, graph)
FROM kim_segev.selections \gexec

-- Every row of R is a candidate, unless it is linked already.
\set protocol '{"min_papers": 2, "kinds": ["all"], "relatives": "keep"}'

CREATE VIEW kim_segev.runs AS
SELECT graph, ('kim_segev.' || graph)::regclass AS corpus, ('kim_segev.' || graph || '_vectors')::regclass AS vectors,
       place, label, method, :'protocol'::jsonb || options::jsonb AS options
FROM kim_segev.selections,
     (VALUES (1, 'random', 'random', '{}'),
             (2, 'preferential_attachment', 'preferential_attachment', '{}'),
             (3, 'user_cf', 'user_cf', '{}'),
             (4, 'user_mp', 'user_mp', '{"alpha": 2.4}'),
             (5, 'user_mp, default alpha', 'user_mp', '{}'),
             (6, 'item_cf', 'item_cf', '{}'),
             (7, 'item_mp', 'item_mp', '{}'),
             (8, 'item_mp, centered', 'item_mp', '{"centered": true}'),
             (9, 'mf', 'mf', '{}'),
             (10, 'mfmp', 'mfmp', '{}')) m (place, label, method, options);

-- Where nothing counts as linked, any entity gets every column as a property.
CREATE TABLE kim_segev.graphs AS
SELECT graph,
       (SELECT count(*) FILTER (WHERE papers >= 2) FROM hypgen.entities(corpus, 2013)) AS rows,
       (SELECT count(*)
        FROM hypgen.predict_properties(corpus, (SELECT min(entity) FROM hypgen.entities(corpus, 2013)), NULL, method,
                                       2013, options => '{"min_shared": 2000000000}')) AS columns
FROM kim_segev.runs WHERE method = 'preferential_attachment';

-- 2.326 standard errors on each side make a 98% interval.
CREATE TABLE kim_segev.auroc AS
SELECT graph, property, place, label, candidates, discoveries, auroc, 2.326 * auroc_se AS margin
FROM kim_segev.runs r,
     hypgen.backtest(corpus, '{antiferromagnet,superconduct}', '{2013}', ARRAY[r.method], 100, 4, vectors, options || '{"links": "any"}');

-- The revised GROC curve is hits against recommendations, and precision is their ratio.
CREATE TABLE kim_segev.curves AS
SELECT graph, place, label, rank AS recommendations,
       count(discovered_year) OVER (PARTITION BY graph, place ORDER BY rank) AS hits
FROM kim_segev.runs, hypgen.backtest_details(corpus, NULL, 2013, method, 4, vectors, options || '{"links": "any"}')
WHERE rank <= 300;

TABLE kim_segev.graphs;

SELECT DISTINCT graph, property, candidates, discoveries FROM kim_segev.auroc ORDER BY 1, 2;

SELECT label, graph || ' ' || property, round(auroc::numeric, 3) || ' ± ' || round(margin::numeric, 3)
FROM kim_segev.auroc ORDER BY place, graph, property \crosstabview

SELECT label, graph || ' ' || recommendations, hits
FROM kim_segev.curves WHERE recommendations IN (50, 100, 300) ORDER BY place, graph, recommendations \crosstabview
