-- The methods that read vectors, against their definitions, on vectors that hypgen did not train.
BEGIN;
SELECT no_plan();
SET LOCAL client_min_messages = error;
\ir include/corpus.sql
\ir include/scores.sql
CALL draw_corpus(0.6);

CREATE FUNCTION draw_vector() RETURNS real[] LANGUAGE sql
RETURN (SELECT array_agg((random() - 0.7)::real) FROM generate_series(1, 19));

-- Some materials have no row, one has a NULL and one a zero vector, and `torque` has none.
CREATE TABLE v (model text, before int, is_entity boolean, term text, input real[], output real[],
                PRIMARY KEY (model, before, is_entity, term));
INSERT INTO v
SELECT model, before, is_entity, term, draw_vector(),
       CASE n WHEN 1 THEN NULL WHEN 2 THEN array_fill(0::real, '{19}') ELSE draw_vector() END
FROM unnest('{word2vec,deepwalk,deepwalk:Magnons}'::text[]) model, unnest('{2011,2013,2014}'::int[]) before,
     (SELECT true, entity, n FROM materials WHERE n % 9 <> 0
      UNION ALL SELECT false, term, -1 FROM words WHERE word <> 'torque'
      UNION ALL SELECT false, 'Magnons', -1 UNION ALL SELECT false, 'and', -1) t (is_entity, term, n);

CREATE FUNCTION plain_similarity(chosen text, t int, terms text[], measure text)
RETURNS TABLE (entity text, score float8) STABLE LANGUAGE sql AS $$
    WITH y AS (SELECT i, avg(value)::real::float8 AS b FROM v, unnest(input) WITH ORDINALITY u (value, i)
               WHERE (model, before) = (chosen, t) AND term = ANY (terms) GROUP BY i)
    SELECT term, CASE WHEN measure = 'dot' THEN sum(a * b)
                      ELSE coalesce(sum(a * b) / nullif(sqrt(sum(a::float8 * a) * sum(b * b)), 0), 0) END
    FROM v, unnest(output) WITH ORDINALITY u (a, i) JOIN y USING (i)
    WHERE (model, before) = (chosen, t) AND is_entity GROUP BY term
$$;

-- `want` gives (entity, score) for the entities that have a score. Candidates or not, the others are NULL.
CREATE FUNCTION follows(method text, property text, t int, options jsonb, want text, tolerance float8 = 1e-12)
RETURNS SETOF text LANGUAGE sql AS $f$
    SELECT same_scores(
        format($$SELECT entity, hypgen.score('lit', entity, %L, %L, %L, 'v', %L) FROM hypgen.entities('lit', %3$L)$$,
               property, method, t, options),
        format($$SELECT entity, score FROM hypgen.entities('lit', %L) LEFT JOIN (%s) w (entity, score) USING (entity)$$, t, want),
        format('%s of %s before %L with %s', method, property, t, options), tolerance)
$f$;

SELECT follows(method, property, t, jsonb_build_object('similarity', measure),
               format('SELECT * FROM plain_similarity(%L, %s, %L, %L)', model, used, terms, measure))
FROM unnest('{cosine,dot}'::text[]) measure, (VALUES
    ('embedding', 'qubit', 2013, 'word2vec', 2013, '{qubit}'),
    ('embedding', 'qubit', 2012, 'word2vec', 2011, '{qubit}'),
    ('embedding', 'Qubits | laser | torque', NULL, 'word2vec', 2014, '{qubit,laser}'),
    ('embedding', 'pho*', 2014, 'word2vec', 2014, '{phonon,photon}'),
    ('embedding', 'graphene', 2014, 'word2vec', 2014, '{graphene}'),
    ('deepwalk', 'qubit', 2013, 'deepwalk', 2013, '{qubit}'),
    ('deepwalk', 'Magnons', 2013, 'deepwalk:Magnons', 2013, '{Magnons}'),
    ('deepwalk', 'magnon', 2013, 'deepwalk:Magnons', 2013, '{Magnons}')) c (method, property, t, model, used, terms);

CREATE TABLE phrases AS SELECT * FROM (VALUES (1, 2001, 'A spin liquid in SnTe'), (2, 2001, 'Liquid SnTe')) p (id, year, title);
CREATE TABLE either AS SELECT 'deepwalk:spin | liquid' AS model, 2002 AS before, is_entity, term, '{2}'::real[] AS input, '{3}'::real[] AS output
FROM (VALUES (true, 'SnTe'), (false, 'spin | liquid')) t (is_entity, term);
SELECT is(hypgen.score('phrases', 'SnTe', 'liquids|spins', 'deepwalk', vectors => 'either'), 1::float8, 'walks serve any spelling of their property');
SELECT throws_like($$SELECT hypgen.score('phrases', 'SnTe', 'spin liquid', 'deepwalk', vectors => 'either')$$, '%has no deepwalk vectors%',
                   'but not another property of the same words');

CREATE VIEW embedding AS SELECT * FROM plain_similarity('word2vec', 2014, '{qubit}', 'cosine');
CREATE VIEW candidates AS SELECT entity FROM plain_candidates('qubit', 2014);

SELECT follows('embedding_sd', 'qubit', 2014, options, format($$
    WITH x AS (SELECT entity, e.score AS e, hypgen.score('lit', entity, 'qubit', %L, 2014, NULL, %L) AS g
               FROM hypgen.entities('lit', 2014) LEFT JOIN embedding e USING (entity))
    SELECT entity, %3$s * e + lambda * (1 - %3$s) * g
    FROM x, (SELECT abs(avg(e)) / avg(g) FILTER (WHERE g > 0) FROM x JOIN candidates USING (entity)) l (lambda)$$,
    coalesce(options ->> 'g', 'ysd'), options - '{g,beta}'::text[], coalesce(options ->> 'beta', '0.9')))
FROM jsonb_array_elements('[{}, {"beta": 0.2, "memory": 2}, {"g": "ysd_random", "draws": 4}, {"g": "ysd_classifier"}]') options;

SELECT follows('author_metric', 'qubit', 2014, options, format($$
    SELECT entity, (1 - %1$s) * coalesce(j.score, 0) - %1$s * (1 - e.score)
    FROM embedding e LEFT JOIN plain_density('qubit', 2014, 0, 9999, '{"denominator": "union"}') j USING (entity)$$,
    coalesce(options ->> 'beta', '0.5')))
FROM jsonb_array_elements('[{}, {"beta": 0.1}]') options;

-- The normal distribution by the midpoint rule.
CREATE TABLE normal AS
SELECT z + 0.00025 AS z, sum(exp(-z * z / 2) / sqrt(2 * pi()) * 0.0005) OVER (ORDER BY z) AS p
FROM (SELECT (i + 0.5)::float8 * 0.0005 FROM generate_series(-12000, 12000) i) s (z);
CREATE INDEX ON normal (p);

CREATE TABLE hops AS
WITH RECURSIVE links AS MATERIALIZED (
    SELECT DISTINCT a.author AS near, b.author AS far
    FROM authorships a JOIN authorships b USING (paper_id) JOIN plain_papers(2014) USING (paper_id)),
reached (author, hops) AS (
    SELECT author, 1 FROM plain_property('qubit') JOIN plain_papers(2014) USING (paper_id) JOIN authorships USING (paper_id)
    UNION
    SELECT far, hops + 1 FROM reached JOIN links ON near = author WHERE hops < 8)
SELECT entity, min(CASE WHEN paper_id IN (SELECT plain_property('qubit')) THEN 1 ELSE coalesce(hops + 1, 1000) END)::float8 AS score
FROM mentions JOIN plain_papers(2014) USING (paper_id) LEFT JOIN authorships USING (paper_id) LEFT JOIN reached USING (author)
GROUP BY entity;

CREATE TABLE normal_scores AS
WITH x AS MATERIALIZED (SELECT 'hops' AS kind, * FROM hops UNION ALL SELECT 'embedding', * FROM embedding),
c AS MATERIALIZED (SELECT * FROM x JOIN candidates USING (entity))
SELECT kind, entity, (SELECT z FROM normal WHERE p >= share ORDER BY p LIMIT 1) AS z
FROM x, LATERAL (SELECT (count(*) FILTER (WHERE c.score < x.score) + (count(*) FILTER (WHERE c.score = x.score) + 1) / 2.0)
                        / (count(*) + 1)::float8 FROM c WHERE c.kind = x.kind) r (share);

SELECT cmp_ok(count(DISTINCT score), '>', 2::bigint, 'entities differ in their hops') FROM hops;
SELECT follows('alien', 'qubit', 2014, options, format($$
    SELECT entity, %1$s * h.z + (1 - abs(%1$s)) * e.z FROM normal_scores h JOIN normal_scores e USING (entity)
    WHERE (h.kind, e.kind) = ('hops', 'embedding')$$, coalesce(options ->> 'beta', '0.25')), 1e-3)
FROM jsonb_array_elements('[{}, {"beta": -0.6}, {"beta": 1}]') options;

SELECT same_scores(
    $$SELECT author || i, value FROM hypgen.author_vectors('lit', 'v', 2013), unnest(vector) WITH ORDINALITY u (value, i)$$,
    $$SELECT author || i, avg(value)
      FROM authorships JOIN plain_papers(2013) USING (paper_id)
      JOIN (SELECT paper_id, entity FROM mentions UNION ALL SELECT paper_id, term FROM keyword_mentions) m (paper_id, term)
          USING (paper_id)
      JOIN v USING (term), unnest(input) WITH ORDINALITY u (value, i)
      WHERE (model, before) = ('word2vec', 2013) GROUP BY author, i$$,
    'an author stands at the centroid of their terms', 1e-6);

-- Missing vectors

CREATE VIEW predicted AS SELECT * FROM hypgen.predict('lit', 'qubit', NULL, 'embedding', 2014, 'v');

SELECT ok(max(rank) FILTER (WHERE score IS NOT NULL) < min(rank) FILTER (WHERE score IS NULL), 'entities without a vector come last')
FROM predicted;
SELECT ok(bool_and(score IS NULL), 'a property without a vector scores NULL with ' || method)
FROM unnest('{embedding,embedding_sd,author_metric,deepwalk,alien}'::text[]) method,
     hypgen.predict('lit', 'torque', NULL, method, 2014, 'v') GROUP BY method;
SELECT set_eq($$SELECT method, before FROM hypgen.backtest('lit', '{qubit}', '{2010,2013}', vectors => 'v')
                JOIN hypgen.methods USING (method) WHERE needs_vectors$$,
              $$SELECT unnest('{embedding,embedding_sd,author_metric,deepwalk,alien}'::text[]), 2013$$,
              'by default, a backtest runs the methods whose vectors exist');
SELECT throws_ok($$SELECT hypgen.predict('lit', 'qubit', 5, 'embedding', 2010, 'v')$$, '55000');
SELECT throws_ok($$SELECT hypgen.predict('lit', 'qubit', 5, 'embedding')$$, '22023');
SELECT throws_ok($$SELECT hypgen.predict('lit', 'qubit', 5, 'embedding', vectors => 'papers')$$, '42809');
SELECT throws_ok($$SELECT hypgen.author_vectors('lit', NULL)$$, '22023');

-- Bad vectors. Each change is undone by the error that follows it.

SELECT throws_ok(format($$UPDATE v SET %s WHERE term = %L; TABLE predicted$$, change, term), code, NULL, change)
FROM (SELECT entity FROM materials WHERE n = 3) m, LATERAL (VALUES
    ('output = output[:5]', entity, '22000'), ('input = input || 1::real', 'qubit', '22000'), ('output = ''{}''', entity, '22000'),
    ('output[3] = NULL', entity, '22004'), ('input[1] = ''NaN''', 'qubit', '22000'),
    ('output = ARRAY[output]', entity, '2202E')) c (change, term, code);
CREATE VIEW twice AS TABLE v UNION ALL TABLE v;
SELECT throws_ok($$SELECT hypgen.predict('lit', 'qubit', 5, 'embedding', 2014, 'twice')$$, '23505');

-- Nothing read earlier outlives a change or a right.

CREATE TABLE earlier AS TABLE predicted;
SAVEPOINT unchanged;
UPDATE v SET input = (SELECT array_agg(-x) FROM unnest(input) x) WHERE term = 'qubit';
SELECT bool_and(p.score = -e.score) AS follows_update FROM predicted p JOIN earlier e USING (entity) \gset
ROLLBACK TO unchanged;
SELECT same_rows('TABLE predicted', 'TABLE earlier', 'a rollback shows at once');
SELECT ok(:'follows_update', 'as did the update');

CREATE ROLE vector_reader;
GRANT SELECT ON lit, predicted TO vector_reader;
SELECT throws_ok('TABLE predicted; SET LOCAL ROLE vector_reader; TABLE predicted', '42501');
GRANT SELECT ON v TO vector_reader;
ALTER TABLE v ENABLE ROW LEVEL SECURITY;
CREATE POLICY chosen ON v USING (NOT is_entity OR current_setting('test.entities')::boolean);
SET LOCAL ROLE vector_reader;
SET LOCAL test.entities = true;
SELECT count(score) AS shown FROM predicted \gset
SET LOCAL test.entities = false;
SELECT count(score) AS hidden FROM predicted \gset
RESET ROLE;
SELECT ok(:shown > 0 AND :hidden = 0, 'a policy decides afresh in each statement');

SELECT * FROM finish();
ROLLBACK;
