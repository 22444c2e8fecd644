-- The rule for subjects against model-labelled mentions. It was tuned on the part `tune` alone.
\ir include/begin.sql
:quit_without_data
SELECT no_plan();
SET LOCAL client_min_messages = error;

CREATE TABLE labels (part text, data text, paper text, side text, term text, role text);
\copy labels FROM 'test/cases/roles.tsv' (FORMAT csv, DELIMITER E'\t', HEADER)

-- A role depends on its own paper alone.
CREATE VIEW labelled AS
SELECT * FROM (SELECT 'arxiv' AS data, * FROM arxiv UNION ALL SELECT 'solar', * FROM solar UNION ALL SELECT 'ml', * FROM ml) papers
WHERE (data, id) IN (SELECT data, paper FROM labels);
CREATE TABLE lit AS SELECT * FROM hypgen.corpus('labelled');

CREATE TABLE results AS
SELECT part, count(*) AS mentions, avg((role = 'subject')::int) FILTER (WHERE found) AS precision,
       avg((found IS TRUE)::int) FILTER (WHERE role = 'subject') AS recall
FROM labels, LATERAL (SELECT bool_or(property_role = 'subject') AS found FROM hypgen.mention_roles('lit', term) WHERE paper_id = paper) r
GROUP BY part;

SELECT diag(format('%s: %s mentions, precision %s, recall %s', part, mentions, round(precision, 2), round(recall, 2))) FROM results;
SELECT cmp_ok(least(precision, recall), '>', 0.8, part || ': precision and recall') FROM results;

SELECT * FROM finish();
ROLLBACK;
