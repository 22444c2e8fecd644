-- The curves of Kim and Segev's figures, as CSV files. It runs after kim_segev.sql and sourati_evans.sql.

\o groc.csv
SELECT recommendations, label, hits FROM kim_segev.curves
WHERE graph = 'whole' AND label NOT LIKE '%,%' AND recommendations % 5 = 0
ORDER BY 1, label = 'random', place \crosstabview

-- The share of the discoveries that are ranked above each share of the other candidates. Ties are in key order.
CREATE TABLE ranked AS
SELECT keyword, place, label,
       count(discovered_year) OVER above / sum((discovered_year IS NOT NULL)::int) OVER whole::float8 AS found,
       sum((discovered_year IS NULL)::int) OVER above / sum((discovered_year IS NULL)::int) OVER whole::float8 AS wrong
FROM kim_segev.runs, unnest('{antiferromagnet,superconduct}'::text[]) keyword,
     hypgen.backtest_details(corpus, keyword, 2013, method, 4, vectors, options || '{"links": "any"}')
WHERE graph = 'whole' AND label NOT LIKE '%,%'
WINDOW whole AS (PARTITION BY keyword, place), above AS (whole ORDER BY rank);

PREPARE roc AS
SELECT rate, label, coalesce(max(found) FILTER (WHERE wrong <= rate), 0)
FROM ranked, generate_series(0, 1, 0.02) rate WHERE keyword = $1
GROUP BY rate, place, label ORDER BY rate, label = 'random', place;

\o roc_antiferromagnet.csv
EXECUTE roc('antiferromagnet') \crosstabview

\o roc_superconduct.csv
EXECUTE roc('superconduct') \crosstabview

\o mentions.csv
SELECT papers, count(*) AS "exactly this many", sum(count(*)) OVER (ORDER BY papers DESC) AS "this many or more"
FROM hypgen.entities('lit') GROUP BY papers ORDER BY papers;

-- Clauset, Shalizi and Newman's estimate for counts. Under a power law it does not depend on the least count.
\o exponent.csv
SELECT fewest, count(*) AS materials, 1 + count(*) / sum(ln(papers / (fewest - 0.5))) AS exponent
FROM hypgen.entities('lit') JOIN unnest('{5,10,30,100,300}'::int[]) fewest ON papers >= fewest
GROUP BY fewest ORDER BY fewest;
\o
