-- dot, cosine and centroid.
BEGIN;
SELECT no_plan();
SELECT setseed(0.4);

CREATE TABLE pairs AS
SELECT n, array_agg((random() - 0.5)::real) AS a, array_agg((random() - 0.5)::real) AS b
FROM generate_series(1, 70) n, generate_series(1, n) GROUP BY n;

SELECT is_empty($$
    SELECT n FROM pairs, LATERAL (
        SELECT sum(x::float8 * y) AS ab, sum(x::float8 * x) AS aa, sum(y::float8 * y) AS bb
        FROM unnest(a, b) u (x, y)) s
    WHERE abs(hypgen.dot(a, b) - ab) > 1e-12 OR abs(hypgen.cosine(a, b) - ab / sqrt(aa * bb)) > 1e-12
$$, 'dot and cosine follow their definitions at every length');
SELECT is(hypgen.cosine('{0,0}', '{1,2}'), 0::float8, 'the cosine with a zero vector is 0');
SELECT is(hypgen.cosine('{3e38,3e38}', '{3e38,3e38}'), 1::float8, 'huge elements do not overflow');
SELECT is(hypgen.cosine('{1e-40}', '{-1e-40}'), -1::float8, 'tiny elements do not underflow');
SELECT is(hypgen.dot('{}', '{}'), 0::float8, 'empty vectors have product 0');
SELECT is(hypgen.dot('[5:6]={1,2}', '{3,4}'), 11::float8, 'subscripts do not matter');

SELECT throws_ok($$SELECT hypgen.dot('{1,2}', '{1}')$$, '22000', 'vectors have different lengths: 2 and 1');
SELECT throws_ok($$SELECT hypgen.cosine('{1,NULL}', '{1,2}')$$, '22004', 'a vector cannot hold NULL');
SELECT throws_ok($$SELECT hypgen.dot('{1}', '{NaN}')$$, '22000', 'a vector cannot hold NaN or infinity');
SELECT throws_ok($$SELECT hypgen.cosine('{0,1}', '{Infinity,1}')$$, '22000', 'a vector cannot hold NaN or infinity');
SELECT is(hypgen.cosine(v, v), 1::float8, 'the largest floats do not overflow') FROM array_fill(3.4e38::real, '{999}') v;
SELECT throws_ok($$SELECT hypgen.dot('{-Infinity}', '{1}')$$, '22000', 'a vector cannot hold NaN or infinity');
SELECT throws_ok($$SELECT hypgen.dot('{{1},{2}}', '{1,2}')$$, '2202E');

CREATE TABLE points (i, v, w) AS
VALUES (1, '{1,2}'::real[], 1::float8), (2, NULL, 5), (3, '{3,6}', 3), (4, '{5,1}', NULL);

SELECT is(hypgen.centroid(v), '{3,3}', 'centroid skips NULL vectors') FROM points;
SELECT is(hypgen.centroid(v, w), '{2.5,5}', 'centroid skips NULL weights') FROM points;
SELECT is(hypgen.centroid(v), NULL, 'no rows have no centroid') FROM points WHERE false;
SELECT is(hypgen.centroid(v, 0), NULL, 'rows without weight have no centroid') FROM points;
SELECT results_eq('SELECT hypgen.centroid(v) OVER (ORDER BY i) FROM points',
                  $$VALUES ('{1,2}'::real[]), ('{1,2}'), ('{2,4}'), ('{3,3}')$$, 'centroid runs as a window function');
SELECT throws_ok('SELECT hypgen.centroid(a) FROM pairs', '22000');
SELECT throws_ok('SELECT hypgen.centroid(v, -w) FROM points', '22023');
SELECT throws_ok($$SELECT hypgen.centroid(v, 'NaN') FROM points$$, '22023');
SELECT throws_ok('SELECT hypgen.centroid(v, 1e308) FROM points', '22003');
SELECT throws_ok($$SELECT hypgen.centroid_final('{1,NULL}')$$, '22023');

CREATE TABLE many AS SELECT ARRAY[i, i % 2]::real[] AS v FROM generate_series(1, 20000) i;
SET LOCAL parallel_setup_cost = 0;
SET LOCAL min_parallel_table_scan_size = 0;
CREATE FUNCTION plan_of_centroid() RETURNS SETOF text LANGUAGE plpgsql AS
$$BEGIN RETURN QUERY EXPLAIN SELECT hypgen.centroid(v) FROM many; END$$;
SELECT matches(string_agg(line, ' '), 'Partial Aggregate', 'centroid runs in parallel') FROM plan_of_centroid() line;
SELECT is(hypgen.centroid(v), '{10000.5,0.5}', 'and its parts merge') FROM many;

SELECT * FROM finish();
ROLLBACK;
