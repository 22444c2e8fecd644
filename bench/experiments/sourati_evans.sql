-- The experiments of Sourati and Evans's slides on social density. Each writes one CSV file, whose first
-- column is the x axis of a figure.
--
-- Needs the table papers, the table properties (property), and the variables property and last_year.

CREATE MATERIALIZED VIEW lit AS SELECT * FROM hypgen.corpus('papers');

-- Two cut-offs, each followed by five years of papers.
\set horizon 5
SELECT ARRAY[:last_year - 6, :last_year - 4] AS years \gset
SELECT format('CALL hypgen.train_word2vec(''lit'', ''vectors'', before => %s)', year)
FROM unnest(:'years'::int[]) year \gexec

-- A property that is unknown at the first cut-off is left out, with a warning.
SELECT array_agg(property ORDER BY property) AS properties
FROM (SELECT property FROM properties UNION SELECT :'property') p
WHERE EXISTS (SELECT FROM hypgen.predict('lit', property, 1, 'popularity', :last_year - 6)) \gset

-- Cumulative precision@50 in each year after the cut-off, averaged over the cut-offs.
CREATE TABLE setting AS SELECT :'properties'::text[] AS properties, :'years'::int[] AS years, :horizon AS horizon;
CREATE FUNCTION precisions(methods text[], options jsonb = '{}')
RETURNS TABLE (method text, property text, year bigint, value float8) LANGUAGE sql AS $$
    SELECT b.method, b.property, p.year, avg(p.value)
    FROM setting s, hypgen.backtest('lit', s.properties, s.years, methods, 50, s.horizon, 'vectors',
                                    '{"links": "any"}' || options) b,
         unnest(b.precision_by_year) WITH ORDINALITY p (value, year)
    GROUP BY 1, 2, 3
$$;

-- The slides weigh both parts of embedding_sd alike. hypgen's own methods have no part in their experiments.
\set slides '{"beta": 0.5}'
CREATE TABLE by_method AS
SELECT * FROM precisions(NULL) WHERE method NOT IN ('ranker', 'surprise', 'embedding_sd')
UNION ALL SELECT * FROM precisions('{embedding_sd}', :'slides');

\o precision_of_one.csv
SELECT year, method, value FROM by_method WHERE property = :'property' ORDER BY 1, 2 \crosstabview

\o precision_of_all.csv
SELECT year, method, avg(value) FROM by_method GROUP BY 1, 2 ORDER BY 1, 2 \crosstabview

-- Differences in precision, with their standard errors over the properties.
\o differences.csv
SELECT a.method, b.method AS less, year, avg(a.value - b.value) AS difference,
       stddev(a.value - b.value) / sqrt(count(*)) AS standard_error
FROM by_method a JOIN by_method b USING (property, year)
WHERE year IN (1, :horizon)
  AND (a.method, b.method) IN (('ysd', 'random'), ('ysd', 'sd'), ('ysd', 'embedding'), ('ysd', 'popularity'),
                               ('embedding_sd', 'ysd'), ('embedding_sd', 'embedding'))
GROUP BY 1, 2, 3 ORDER BY 1, 2, 3;

\o beta.csv
SELECT beta, 'year ' || year, avg(value)
FROM generate_series(0, 1, 0.1) beta, precisions('{embedding_sd}', jsonb_build_object('beta', beta))
WHERE year IN (1, 3, 5) GROUP BY 1, 2 ORDER BY 1, 2 \crosstabview

\o memory.csv
SELECT memory, 'year ' || year, avg(value)
FROM unnest('{1,2,3,5,7,10}'::int[]) memory, precisions('{ysd}', jsonb_build_object('memory', memory))
WHERE year IN (1, 3, 5) GROUP BY 1, 2 ORDER BY 1, 2 \crosstabview

\o g.csv
SELECT beta, g, avg(value)
FROM generate_series(0, 1, 0.25) beta, unnest('{ysd,ysd_random,ysd_classifier}'::text[]) g,
     precisions('{embedding_sd}', jsonb_build_object('beta', beta, 'g', g))
WHERE year = :horizon GROUP BY 1, 2 ORDER BY 1, 2 \crosstabview

\o threshold.csv
SELECT threshold, method, avg(value)
FROM unnest('{1,2,3,5,10,20}'::int[]) threshold,
     precisions('{ysd,embedding,embedding_sd,random}', :'slides' || jsonb_build_object('min_papers', threshold))
WHERE year = :horizon GROUP BY 1, 2 ORDER BY 1, 2 \crosstabview

-- The methods' scores have different scales, so each year's discoveries are ranked against the candidates
-- that stay undiscovered.
\o dynamics.csv
SELECT year, method, avg(auroc)
FROM unnest('{ysd,embedding,embedding_sd}'::text[]) method, unnest(:'properties'::text[]) p, unnest(:'years'::int[]) t,
     LATERAL (SELECT year, hypgen.auroc(score, discovered_year IS NOT NULL)
              FROM hypgen.backtest_details('lit', p, t, method, :horizon, 'vectors',
                                           '{"links": "any"}'
                                           || CASE method WHEN 'embedding_sd' THEN :'slides'::jsonb ELSE '{}' END)
              JOIN generate_series(1, :horizon) year ON discovered_year IS NULL OR discovered_year = t + year - 1
              GROUP BY year) a
GROUP BY 1, 2 ORDER BY 1, 2 \crosstabview

\o discoveries.csv
SELECT year, count(*) FILTER (WHERE p = :'property') AS :"property",
       count(*)::float8 / cardinality(:'properties'::text[]) AS "mean of all properties"
FROM unnest(:'properties'::text[]) p, hypgen.discoveries('lit', p)
WHERE year BETWEEN :last_year - 11 AND :last_year GROUP BY 1 ORDER BY 1;

\o experience.csv
WITH discoverers AS (
    SELECT p, entity, year, prior_property_papers > 0 AS on_property, prior_entity_papers > 0 AS on_entity
    FROM unnest(:'properties'::text[]) p, hypgen.discovery_authors('lit', p)
    WHERE year BETWEEN :last_year - 11 AND :last_year
), teams AS (
    SELECT year, NOT bool_or(on_property OR on_entity) AS is_new FROM discoverers GROUP BY p, entity, year
)
SELECT year, avg(on_property::int) AS "the property", avg(on_entity::int) AS "the material",
       avg((NOT (on_property OR on_entity))::int) AS neither,
       (SELECT avg(is_new::int) FROM teams t WHERE t.year = d.year) AS "neither (whole team)"
FROM discoverers d GROUP BY year ORDER BY year;

\o discoverers.csv
SELECT method, avg(precision_at_k) AS precision_at_50, avg(auroc) AS auroc,
       avg(discoveries::float8 / nullif(candidates, 0)) AS chance
FROM hypgen.backtest_discoverers('lit', :'properties', :'years', vectors => 'vectors', options => '{"links": "any"}')
GROUP BY 1 ORDER BY 1;
\o
