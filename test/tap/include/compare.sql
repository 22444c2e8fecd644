-- Comparisons of two queries that fail when there is nothing to compare.

-- The same rows in the same order, bit for bit.
CREATE FUNCTION same_rows(have text, want text, description text) RETURNS text LANGUAGE plpgsql AS $$
DECLARE
    a text[];
    b text[];
BEGIN
    EXECUTE format('SELECT ARRAY(SELECT q::text FROM (%s) q), ARRAY(SELECT q::text FROM (%s) q)', have, want) INTO a, b;
    RETURN ok(a = b AND b <> '{}', description) || coalesce(
        (SELECT E'\n' || diag(format('row %s: have %s, want %s', n, x, y))
         FROM unnest(a, b) WITH ORDINALITY r (x, y, n) WHERE x IS DISTINCT FROM y LIMIT 1), '');
END
$$;

-- Both queries give (key, number), in any order. The numbers agree within a tolerance, and not all are 0 or NULL.
CREATE FUNCTION same_scores(have text, want text, description text, tolerance float8 = 1e-12) RETURNS text LANGUAGE sql
RETURN is_empty(format($$
    WITH pairs AS (SELECT key, a, b, h.key IS NULL OR w.key IS NULL AS unmatched
                   FROM (%s) h (key, a) FULL JOIN (%s) w (key, b) USING (key))
    (SELECT key::text, a::float8, b::float8 FROM pairs
     WHERE unmatched OR (a IS NULL) <> (b IS NULL) OR abs(a - b) > %s * greatest(1, abs(b)) LIMIT 5)
    UNION ALL
    SELECT 'nothing to compare', NULL, NULL WHERE NOT EXISTS (SELECT FROM pairs WHERE b <> 0)$$, have, want, tolerance),
    description);

-- The digest of hypgen.corpus(arguments).
CREATE FUNCTION corpus_bytes(arguments text) RETURNS text LANGUAGE plpgsql AS $$
DECLARE
    digest text;
BEGIN
    EXECUTE format('SELECT md5(string_agg(data::bytea, NULL ORDER BY segment)) FROM hypgen.corpus(%s)', arguments) INTO STRICT digest;
    RETURN digest;
END
$$;
