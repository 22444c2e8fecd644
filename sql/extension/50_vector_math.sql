-- Vector maths

CREATE FUNCTION hypgen.dot(a real[], b real[]) RETURNS float8
AS 'MODULE_PATHNAME', 'hypgen_dot' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION hypgen.dot IS 'the dot product of two vectors';

CREATE FUNCTION hypgen.cosine(a real[], b real[]) RETURNS float8
AS 'MODULE_PATHNAME', 'hypgen_cosine' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION hypgen.cosine IS 'the cosine of the angle between two vectors; 0 if either is zero';

-- The parts of centroid

CREATE FUNCTION hypgen.centroid_add(float8[], real[]) RETURNS float8[]
AS 'MODULE_PATHNAME', 'hypgen_centroid_add' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION hypgen.centroid_add(float8[], real[]) IS 'internal: adds a vector to the state of centroid';

CREATE FUNCTION hypgen.centroid_add(float8[], real[], float8) RETURNS float8[]
AS 'MODULE_PATHNAME', 'hypgen_centroid_add' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION hypgen.centroid_add(float8[], real[], float8) IS
'internal: adds a weighted vector to the state of centroid';

CREATE FUNCTION hypgen.centroid_combine(float8[], float8[]) RETURNS float8[]
AS 'MODULE_PATHNAME', 'hypgen_centroid_combine' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION hypgen.centroid_combine IS 'internal: merges two states of centroid';

CREATE FUNCTION hypgen.centroid_final(float8[]) RETURNS real[]
AS 'MODULE_PATHNAME', 'hypgen_centroid_final' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION hypgen.centroid_final IS 'internal: the result of centroid';

CREATE AGGREGATE hypgen.centroid(vector real[]) (
    stype = float8[], initcond = '{}', sfunc = hypgen.centroid_add, combinefunc = hypgen.centroid_combine,
    finalfunc = hypgen.centroid_final, parallel = safe
);
COMMENT ON AGGREGATE hypgen.centroid(real[]) IS 'the mean of the vectors that are not NULL';

CREATE AGGREGATE hypgen.centroid(vector real[], weight float8) (
    stype = float8[], initcond = '{}', sfunc = hypgen.centroid_add, combinefunc = hypgen.centroid_combine,
    finalfunc = hypgen.centroid_final, parallel = safe
);
COMMENT ON AGGREGATE hypgen.centroid(real[], float8) IS 'the weighted mean of the vectors that are not NULL';

