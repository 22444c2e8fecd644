-- The ranker's accuracy and calibration on real papers.
\ir include/begin.sql
:quit_without_data
SELECT no_plan();
SET LOCAL client_min_messages = error;

CREATE MATERIALIZED VIEW lit AS SELECT * FROM hypgen.corpus('arxiv');
CREATE VIEW drugs AS SELECT drug AS entity, drug AS alias FROM medline_drugs;
CREATE MATERIALIZED VIEW med AS SELECT * FROM hypgen.corpus('medline', dictionary => 'drugs');

CREATE TABLE trials (trial, corpus, properties, years, options) AS
VALUES ('arXiv', 'lit'::regclass, ARRAY(TABLE arxiv_properties), '{2012,2013,2014}'::int[], '{}'::jsonb),
       ('little-known', 'lit', ARRAY(TABLE arxiv_properties), '{2012,2013,2014}', '{"max_papers": 30}'),
       ('any links', 'lit', ARRAY(TABLE arxiv_properties), '{2013}', '{"links": "any"}'),
       ('thin links', 'lit', ARRAY(TABLE arxiv_properties), '{2013}', '{"thin_links": true}'),
       ('MEDLINE', 'med', ARRAY(TABLE medline_properties), '{1999,2000,2001}', '{}');
CREATE TABLE results AS
SELECT trial, method, avg(precision_at_k) AS precision, avg(auroc) AS auroc
FROM trials, hypgen.backtest(corpus, properties, years, options => options)
GROUP BY 1, 2;

SELECT cmp_ok(r.precision / max(o.precision), '>', factor::float8, format('%s: precision is %s times that of any other method', trial, factor))
FROM (VALUES ('arXiv', 1.2), ('little-known', 1.25), ('any links', 1.2), ('thin links', 1.05), ('MEDLINE', 1.05)) t (trial, factor)
     JOIN results r USING (trial) JOIN results o USING (trial)
WHERE r.method = 'ranker' AND o.method NOT IN ('ranker', 'surprise') GROUP BY trial, factor, r.precision;
SELECT cmp_ok(auroc, '>', 0.82::float8, 'AUROC') FROM results WHERE (trial, method) = ('arXiv', 'ranker');

CREATE FUNCTION calibrated(ratio float8, description text) RETURNS text LANGUAGE sql
RETURN ok(abs(ratio - 1) < 0.25, format('%s (%s)', description, round(ratio::numeric, 2)));

SELECT calibrated(avg(score) / avg((discovered_year IS NOT NULL)::int), format('%s: the top 50 are calibrated over %s years', trial, horizon))
FROM trials, unnest('{1,3}'::int[]) horizon, unnest(years) before, unnest(properties) p,
     hypgen.backtest_details(corpus, p, before, horizon => horizon, options => options)
WHERE rank <= 50 AND (horizon = 3 OR trial = 'arXiv') GROUP BY trial, horizon;

SELECT cmp_ok(s.precision / i.precision, '>', 1.2::float8, 'surprise finds more than item_mp')
FROM results s JOIN results i USING (trial) WHERE (trial, s.method, i.method) = ('arXiv', 'surprise', 'item_mp');
CREATE TABLE leaders AS
SELECT method, papers, titled
FROM unnest('{ranker,surprise}'::text[]) method, arxiv_properties, hypgen.predict('lit', property, 20, method, 2014)
     JOIN (SELECT entity, avg(in_title::int) AS titled FROM hypgen.mention_roles('lit', before => 2014) GROUP BY 1) t USING (entity);
SELECT cmp_ok(percentile_cont(0.5) WITHIN GROUP (ORDER BY papers), '<=', 15::float8, 'among little-known entities')
FROM leaders WHERE method = 'surprise';
SELECT cmp_ok(avg((titled < 0.25)::int), '<', 0.04, method || ' seldom leads with background') FROM leaders GROUP BY method;

-- Since 2007 an id starts with the year and the month.
CREATE VIEW until_spring AS SELECT * FROM arxiv WHERE year < 2013 OR year = 2013 AND id < '1304';
CREATE MATERIALIZED VIEW spring AS SELECT * FROM hypgen.corpus('until_spring');
SELECT calibrated(avg(score) / avg(coalesce(year < 2016 OR year = 2016 AND paper_id < '1604', false)::int), 'and after a partial year')
FROM (SELECT * FROM arxiv_properties, hypgen.predict('spring', property, options => '{"links": "any"}')) p
     LEFT JOIN (SELECT * FROM arxiv_properties, hypgen.discoveries('lit', property)) d USING (property, entity);

SELECT * FROM finish();
ROLLBACK;
