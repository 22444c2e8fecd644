-- The ranker's accuracy and calibration on real papers.
\ir include/begin.sql
:quit_without_data
SELECT no_plan();
SET LOCAL client_min_messages = error;

CREATE MATERIALIZED VIEW lit AS SELECT * FROM hypgen.corpus('arxiv');
CREATE VIEW drugs AS SELECT drug AS entity, drug AS alias FROM medline_drugs;
CREATE MATERIALIZED VIEW med AS SELECT * FROM hypgen.corpus('medline', dictionary => 'drugs');

CREATE TABLE results AS
SELECT trial, method, avg(precision_at_k) AS precision, avg(auroc) AS auroc
FROM (VALUES ('arXiv', 'lit'::regclass, ARRAY(TABLE arxiv_properties), '{2012,2013,2014}'::int[], '{}'::jsonb),
             ('little-known', 'lit', ARRAY(TABLE arxiv_properties), '{2012,2013,2014}', '{"max_papers": 30}'),
             ('MEDLINE', 'med', ARRAY(TABLE medline_properties), '{1999,2000,2001}', '{}')) t (trial, corpus, properties, years, options),
     hypgen.backtest(corpus, properties, years, options => options)
GROUP BY 1, 2;

SELECT cmp_ok(r.precision / max(o.precision), '>', factor::float8, format('%s: precision is %s times that of any other method', trial, factor))
FROM (VALUES ('arXiv', 1.2), ('little-known', 1.35), ('MEDLINE', 1.05)) t (trial, factor)
     JOIN results r USING (trial) JOIN results o USING (trial)
WHERE r.method = 'ranker' AND o.method <> 'ranker' GROUP BY trial, factor, r.precision;
SELECT cmp_ok(auroc, '>', 0.82::float8, 'AUROC') FROM results WHERE (trial, method) = ('arXiv', 'ranker');

CREATE FUNCTION calibrated(ratio float8, description text) RETURNS text LANGUAGE sql
RETURN ok(abs(ratio - 1) < 0.25, format('%s (%s)', description, round(ratio::numeric, 2)));

SELECT calibrated(avg(score) / avg((discovered_year IS NOT NULL)::int), format('the top 50 are calibrated over %s years', horizon))
FROM unnest('{1,3}'::int[]) horizon, generate_series(2012, 2014) before, arxiv_properties p,
     hypgen.backtest_details('lit', p.property, before, horizon => horizon)
WHERE rank <= 50 GROUP BY horizon;

-- Since 2007 an id starts with the year and the month.
CREATE VIEW until_spring AS SELECT * FROM arxiv WHERE year < 2013 OR year = 2013 AND id < '1304';
CREATE MATERIALIZED VIEW spring AS SELECT * FROM hypgen.corpus('until_spring');
SELECT calibrated(avg(score) / avg(coalesce(year < 2016 OR year = 2016 AND paper_id < '1604', false)::int), 'and after a partial year')
FROM (SELECT * FROM arxiv_properties, hypgen.predict('spring', property)) p
     LEFT JOIN (SELECT * FROM arxiv_properties, hypgen.discoveries('lit', property)) d USING (property, entity);

SELECT * FROM finish();
ROLLBACK;
