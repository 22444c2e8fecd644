-- ysd on the arXiv papers, against the plain SQL of ../shared/baseline.sql on tables made without a corpus.
\ir include/begin.sql
:quit_without_data
SELECT no_plan();
\ir ../tap/include/compare.sql
SET LOCAL jit = off;
SET LOCAL work_mem = '64MB';

CREATE MATERIALIZED VIEW lit AS SELECT * FROM hypgen.corpus('arxiv');
SELECT cmp_ok(pg_total_relation_size('lit'), '<', sum(octet_length(concat(title, abstract))), 'the corpus is smaller than its text')
FROM arxiv;

CREATE VIEW papers AS SELECT id, year FROM arxiv;
CREATE TABLE authorship AS
SELECT DISTINCT id AS paper_id, author COLLATE "C"
FROM arxiv, unnest(hypgen.split_authors(authors)) name, hypgen.author_key(name) author WHERE author IS NOT NULL;
CREATE TABLE mention AS
SELECT DISTINCT id AS paper_id, entity COLLATE "C" FROM arxiv, unnest(hypgen.materials(title) || hypgen.materials(abstract)) entity;
CREATE TABLE property_mention AS
WITH y AS MATERIALIZED (SELECT property, (hypgen.tokenize(property))[1] AS term FROM arxiv_properties)
SELECT DISTINCT id AS paper_id, property
FROM (SELECT id, unnest(hypgen.tokenize(title) || hypgen.tokenize(abstract)) AS term FROM arxiv) t JOIN y USING (term);
ANALYZE authorship, mention, property_mention;

SELECT bag_eq($$SELECT paper_id, entity FROM hypgen.mentions('lit')$$, 'TABLE mention', 'the corpus holds what materials finds');

-- VACUUM cannot run in a transaction.
\set baseline `sed 's/^VACUUM //' ../shared/baseline.sql`
:baseline

-- The baseline knows neither kinds nor relatives, and leaves out scores of 0.
SELECT same_scores(
    format($$SELECT property || '/' || entity, score
             FROM arxiv_properties, hypgen.predict('lit', property, NULL, 'ysd', %s, options => '{"relatives": "keep", "kinds": "all"}')
             WHERE score > 0$$, t),
    format($$SELECT property || '/' || name, score FROM arxiv_properties, baseline.ysd(property, %s, NULL)$$, t),
    'ysd equals the baseline for every property before ' || t)
FROM unnest('{2010,2014}'::int[]) t;

SELECT cmp_ok(avg(precision_at_k), '>', 2 * avg(discoveries::float8 / candidates), 'its precision is over twice the base rate')
FROM hypgen.backtest('lit', ARRAY(TABLE arxiv_properties), '{2012,2013,2014}', '{ysd}');

SELECT * FROM finish();
ROLLBACK;
