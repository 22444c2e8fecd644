-- The ranking aggregates against their definitions.
BEGIN;
SELECT no_plan();
SELECT setseed(0.2);
SET LOCAL search_path = public, hypgen;

-- Trial n has n rows. The odd ones are full of ties.
CREATE TABLE outcomes AS
SELECT trial, i, CASE WHEN random() < 0.1 THEN NULL WHEN trial % 2 = 1 THEN floor(4 * random()) ELSE random() END AS score,
       random() < 0.3 AS label
FROM generate_series(1, 60) trial, generate_series(1, trial) i;

CREATE VIEW duels AS
SELECT trial, p.i AS positive, n.i AS negative, (1 + sign(coalesce(p.score, -1) - coalesce(n.score, -1))) / 2 AS won
FROM outcomes p JOIN outcomes n USING (trial) WHERE p.label AND NOT n.label;

-- Each row is equally likely to take any place of its tie.
CREATE TABLE places AS
SELECT trial, label, above + place AS rank, 1 / tied AS chance,
       hits_above + 1 + (place - 1) * coalesce((tied_hits - 1) / nullif(tied - 1, 0), 0) AS hits
FROM (SELECT trial, label, count(*) OVER tie::float8 AS tied, sum(label::int) OVER tie AS tied_hits,
             count(*) OVER better AS above, coalesce(sum(label::int) OVER better, 0) AS hits_above
      FROM outcomes
      WINDOW tie AS (PARTITION BY trial, score),
             better AS (PARTITION BY trial ORDER BY score DESC NULLS LAST RANGE UNBOUNDED PRECEDING EXCLUDE GROUP)) r,
     generate_series(1, tied::int) place;

CREATE FUNCTION follows(call text, definition text) RETURNS text LANGUAGE sql RETURN is_empty(format($$
    SELECT * FROM (SELECT trial, %s FROM outcomes GROUP BY trial) ours (trial, a) LEFT JOIN (%s) plain (trial, b) USING (trial)
    WHERE (a IS NULL) <> (b IS NULL) OR abs(a - b) > 1e-12$$, call, definition), call || ' follows its definition');

SELECT follows('auroc(score, label)', 'SELECT trial, avg(won) FROM duels GROUP BY trial');
SELECT follows('auroc_se(score, label)', $$
    SELECT trial, sqrt(sum(variance)) FROM (
        SELECT trial, var_samp(won) / count(*) AS variance
        FROM (SELECT trial, positive IS NULL AS class, avg(won) AS won FROM duels
              GROUP BY trial, GROUPING SETS (positive, negative)) each_row
        GROUP BY trial, class) each_class
    GROUP BY trial HAVING count(variance) = 2$$);
SELECT follows(format('precision_at(score, label, %s)', k), format($$
    SELECT trial, sum(chance * (label AND rank <= %1$s)::int) / least(%1$s, trial) FROM places GROUP BY trial$$, k))
FROM unnest('{1,10,1000}'::int[]) k;
-- Long groups, of which it keeps only the best.
SELECT is_empty($$
    WITH long AS MATERIALIZED (
        SELECT kind, CASE kind WHEN 1 THEN random() WHEN 2 THEN floor(300 * random()) WHEN 3 THEN i WHEN 4 THEN 1
                               WHEN 5 THEN CASE WHEN i % 2500 = 0 THEN '-Infinity'::float8 END END AS score,
               random() < 0.3 AS label
        FROM generate_series(1, 5) kind, generate_series(1, 5000) i
    ), ties AS (
        SELECT kind, avg(label::int) AS share, count(*) AS tied,
               sum(count(*)) OVER (PARTITION BY kind ORDER BY score DESC NULLS LAST) - count(*) AS above
        FROM long GROUP BY kind, score)
    SELECT kind FROM (SELECT kind, precision_at(score, label, 7) AS ours FROM long GROUP BY kind) o JOIN ties USING (kind)
    WHERE above < 7 GROUP BY kind, ours HAVING abs(ours - sum(share * least(tied, 7 - above)) / 7) > 1e-12$$,
    'precision_at follows its definition on long groups');
SELECT follows('precision_at(score, label, NULL)', 'SELECT trial, avg(label::int) FROM outcomes GROUP BY trial');
SELECT follows('average_precision(score, label)', $$
    SELECT trial, sum(chance * hits / rank) FILTER (WHERE label) / sum(chance) FILTER (WHERE label)
    FROM places GROUP BY trial HAVING NOT bool_and(label)$$);

SELECT is(auroc(score, label), expected, description)
FROM (VALUES ('{NaN,NULL}'::float8[], 0.5::float8, 'NaN ties with NULL'),
             ('{-Infinity,NaN}', 1, 'below every number'),
             ('{Infinity,1e308}', 1, 'infinity is the best score'),
             ('{0,-0}', 0.5, 'the zeros tie')) v (scores, expected, description),
     unnest(scores, '{t,f}'::bool[]) u (score, label)
GROUP BY expected, description;
SELECT is(precision_at(score, label, 1), 1::float8, 'rows without a label are skipped')
FROM (VALUES (2, NULL), (1, true)) v (score, label);
SELECT is(num_nulls(auroc(score, label), precision_at(score, label, 5), average_precision(score, label)), 3,
          'no rows have no metrics') FROM outcomes WHERE false;
SELECT throws_ok('SELECT precision_at(score, label, 0) FROM outcomes', '22023', 'k must be at least 1, not 0');
SELECT throws_ok('SELECT precision_at(score, label, i) FROM outcomes', '22023',
                 'k must be the same in all rows of a group');

SELECT set_eq(format($$
    SELECT i, auroc(score, label) OVER w, precision_at(score, label, 3) OVER w, average_precision(score, label) OVER w
    FROM outcomes WHERE trial = 59 WINDOW w AS (ORDER BY i ROWS %s PRECEDING)$$, frame), format($$
    SELECT n, auroc(score, label), precision_at(score, label, 3), average_precision(score, label)
    FROM generate_series(1, 59) n JOIN outcomes ON trial = 59 AND i BETWEEN n - %s AND n GROUP BY n$$, reach),
    format('the metrics run as window functions over %s preceding rows', frame))
FROM (VALUES ('UNBOUNDED', 100), ('9', 9)) v (frame, reach);

CREATE TABLE many AS SELECT o.* FROM outcomes o, generate_series(1, 20);
ANALYZE many;
\ir include/parallel.sql
SELECT agrees_in_parallel(format('SELECT trial, %s FROM many GROUP BY trial', call))
FROM unnest(ARRAY['auroc(score, label)', 'auroc_se(score, label)', 'precision_at(score, label, 50)',
                  'average_precision(score, label)', 'precision_at(score, label, 5) FILTER (WHERE i = 40)']) call;

SELECT * FROM finish();
ROLLBACK;
