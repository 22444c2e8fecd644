-- Kim and Segev's scores in plain SQL, over the tables of corpus.sql. An entity without a row is left out.

CREATE FUNCTION plain_rows(before int) RETURNS TABLE (entity text) STABLE LANGUAGE sql AS $$
    SELECT entity FROM mentions JOIN plain_papers(before) USING (paper_id) GROUP BY entity HAVING count(*) >= 2
$$;

CREATE FUNCTION plain_columns(before int, options jsonb) RETURNS TABLE (term text, name text, papers int)
STABLE LANGUAGE sql AS $$
    SELECT term, name, count(*) FROM keyword_mentions JOIN plain_papers(before) USING (paper_id)
    GROUP BY term, name HAVING count(*) > coalesce((options ->> 'min_keyword_papers')::int, 100)
$$;

CREATE FUNCTION plain_r(before int, options jsonb) RETURNS TABLE (entity text, term text, name text, r float8)
STABLE LANGUAGE sql AS $$
    WITH x AS MATERIALIZED (SELECT * FROM plain_rows(before)), w AS MATERIALIZED (SELECT * FROM plain_columns(before, options))
    SELECT entity, term, k.name, count(*)
    FROM mentions JOIN keyword_mentions k USING (paper_id) JOIN plain_papers(before) USING (paper_id)
    WHERE entity IN (SELECT entity FROM x) AND term IN (SELECT term FROM w)
    GROUP BY entity, term, k.name
$$;

CREATE FUNCTION ratio(a float8, b float8) RETURNS float8 IMMUTABLE LANGUAGE sql RETURN coalesce(a / nullif(b, 0), 0);

CREATE FUNCTION plain_filtering(property text, before int, options jsonb)
RETURNS TABLE (entity text, preferential_attachment float8, user_cf float8, user_mp float8, item_cf float8, item_mp float8)
STABLE LANGUAGE sql SET enable_nestloop = off SET jit = off AS $$
    WITH o AS (SELECT coalesce((options ->> 'neighbors')::int, 10) AS neighbors),
    r AS MATERIALIZED (SELECT * FROM plain_r(before, options)),
    x AS MATERIALIZED (
        SELECT entity, shared::float8 AS y, count(r) AS cells, coalesce(avg(r), 0) AS mean, coalesce(ln(sum(r)), 0) AS pop,
               coalesce(sum(r * r), 0) AS square
        FROM plain_counts(property, before) LEFT JOIN r USING (entity) WHERE papers >= 2 GROUP BY entity, shared),
    -- Squared cosines of whole numbers tie exactly, which their roots need not.
    row_pairs AS (
        SELECT p.entity, other, dot / sqrt(x.square * u.square) AS sim,
               row_number() OVER (PARTITION BY p.entity ORDER BY dot * dot / (x.square * u.square) DESC, other COLLATE "C") AS place
        FROM (SELECT a.entity, b.entity AS other, sum(a.r * b.r) AS dot
              FROM r a JOIN r b USING (term) WHERE a.entity <> b.entity GROUP BY 1, 2) p
        JOIN x USING (entity) JOIN x u ON u.entity = other),
    users AS (SELECT entity, other, sim FROM row_pairs WHERE place <= (SELECT neighbors FROM o)
              UNION ALL SELECT entity, entity, ratio(square, square) FROM x),
    by_users AS MATERIALIZED (
        SELECT s.entity,
               x.mean + ratio(sum(sim * (u.y - u.mean)) FILTER (WHERE other <> s.entity),
                              sum(sim) FILTER (WHERE other <> s.entity)) AS s,
               x.mean + ratio(sum(sim * (u.y - u.mean)), sum(sim)) AS with_itself
        FROM users s JOIN x USING (entity) JOIN x u ON u.entity = other GROUP BY s.entity, x.mean),
    items AS MATERIALIZED (
        SELECT term, ratio(dot, sqrt(square * (SELECT sum(y * y) FROM x))) AS sim
        FROM (SELECT term, sum(r * y) AS dot, sum(r * r) AS square FROM r JOIN x USING (entity)
              WHERE name <> ALL (regexp_split_to_array(property, '[| ]')) GROUP BY term) w
        ORDER BY dot * dot / square DESC, term COLLATE "C" LIMIT (SELECT neighbors FROM o)),
    totals AS MATERIALIZED (
        SELECT (SELECT coalesce(sum(sim), 0) FROM items) AS sims, sign(sum(y)) AS own, count(*) FILTER (WHERE y > 0) AS linked,
               coalesce((options ->> 'alpha')::float8,
                        greatest(2.4, 1e-6 - (SELECT min(with_itself)
                                              FROM by_users JOIN plain_candidates(property, before, options) USING (entity)))) AS alpha,
               coalesce((options ->> 'sigma')::float8, 0.01) AS sigma, (options @> '{"centered": true}')::int AS centered
        FROM x),
    by_items AS (SELECT entity, sum(sim * r) AS weighted FROM r JOIN items USING (term) GROUP BY entity)
    SELECT entity, cells * linked, s, (with_itself + alpha) * pop, ratio(weighted, sims),
           (ratio(coalesce(weighted, 0) + own * y - centered * mean * (sims + own), sims + own) + sigma) * pop
    FROM x JOIN by_users USING (entity) LEFT JOIN by_items USING (entity), totals
$$;

-- Both `score` of every entity and `predict`, for all five methods.
CREATE FUNCTION filtering_follows(property text, t int, options jsonb) RETURNS SETOF text LANGUAGE plpgsql AS $f$
DECLARE
    m record;
    have text;
    want text;
BEGIN
    CREATE TEMPORARY TABLE expected AS
    SELECT *, entity IN (SELECT entity FROM plain_candidates(property, t, options)) AS is_candidate
    FROM plain_counts(property, t) LEFT JOIN plain_filtering(property, t, options) USING (entity);
    FOR m IN SELECT method, (SELECT coalesce(jsonb_object_agg(key, value), '{}') FROM jsonb_each(filtering_follows.options)
                             WHERE key = ANY (methods.options)) AS own
             FROM hypgen.methods WHERE method ~ '^(user|item|preferential)_'
    LOOP
        have = format($$SELECT 'score ' || entity, hypgen.score('lit', entity, %1$L, %2$L, %3$L, options => %4$L) FROM expected
                        UNION ALL
                        SELECT entity, score FROM hypgen.predict('lit', %1$L, NULL, %2$L, %3$L, options => %4$L)$$,
                      property, m.method, t, m.own);
        want = format($$SELECT 'score ' || entity, %1$I FROM expected
                        UNION ALL SELECT entity, %1$I FROM expected WHERE is_candidate$$, m.method);
        RETURN NEXT same_scores(have, want, format('%s of %s before %L with %s', m.method, property, t, m.own), 1e-10);
    END LOOP;
    DROP TABLE expected;
END
$f$;
