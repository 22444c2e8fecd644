-- ysd_classifier against a logistic regression fitted in SQL, by coordinate descent.
BEGIN;
SELECT no_plan();
\ir include/corpus.sql
\ir include/scores.sql

-- Age 0 is the intercept's cell.
CREATE TABLE cells (s int, entity text, label int, age int, x float8);

-- The weights minimise log loss + |w|^2 / 2, on densities divided by their root mean square.
CREATE FUNCTION plain_classifier(property text, before int, options jsonb) RETURNS TABLE (key text, score float8)
LANGUAGE plpgsql AS $$
DECLARE
    t int := plain_cutoff(before);
    memory int := coalesce((options ->> 'memory')::int, 5);
    w float8[] := array_fill(0, ARRAY[memory + 1], '{0}');
    unit float8;
    weight float8;
BEGIN
    TRUNCATE cells;
    INSERT INTO cells
    SELECT past, entity,
           (entity IN (SELECT m.entity FROM mentions m JOIN plain_property(property) USING (paper_id)
                       JOIN plain_papers(before) USING (paper_id) WHERE year = past))::int, age, density
    FROM generate_series(t - memory, t - 1) past,
         LATERAL (SELECT * FROM plain_candidates(property, past, options) JOIN plain_yearwise(property, past, options) USING (entity)) c;
    SELECT sqrt(sum(x ^ 2) / (memory * count(DISTINCT (s, entity)))) INTO unit FROM cells;
    UPDATE cells SET x = x / unit;
    INSERT INTO cells SELECT DISTINCT s, entity, label, 0, 1 FROM cells;

    FOR sweep IN 1 .. 60 LOOP
        FOR i IN 0 .. memory LOOP
            SELECT w[i] - (w[i] + coalesce(sum((p - label) * x), 0)) / (1 + coalesce(sum(p * (1 - p) * x ^ 2), 0)) INTO weight
            FROM (SELECT *, 1 / (1 + exp(-sum(w[age] * x) OVER (PARTITION BY s, entity))) AS p FROM cells) c WHERE age = i;
            w[i] := weight;
        END LOOP;
    END LOOP;

    RETURN QUERY
    SELECT entity, coalesce(1 / (1 + exp(-w[0] - sum(w[age] * density / unit))), 0)
    FROM plain_candidates(property, before, options) LEFT JOIN plain_yearwise(property, before, options) USING (entity)
    GROUP BY entity;
END
$$;

CREATE FUNCTION follows(property text, t int, options jsonb) RETURNS text LANGUAGE sql
RETURN same_scores(format($$SELECT entity, score FROM hypgen.predict('lit', %L, NULL, 'ysd_classifier', %L, options => %L)$$,
                          property, t, options),
                   format('SELECT * FROM plain_classifier(%L, %L, %L)', property, t, options),
                   format('ysd_classifier of %s before %L with %s', property, t, options), 1e-6);

CALL draw_corpus(0.6);
SELECT follows('thermoelectric', NULL, '{}');
SELECT follows('magnon|laser', 2013, '{"memory": 3, "denominator": "union"}');
SELECT follows('qubit', 2015, '{"memory": 1, "over": "coauthors", "relatives": "keep"}');
SELECT follows('glass', 2014, '{"memory": 2, "over": "venues", "min_papers": 1, "max_papers": 8, "min_shared": 2}');

SELECT * FROM finish();
ROLLBACK;
