-- Ranking metrics

CREATE FUNCTION hypgen.outcome_add(internal, float8, bool) RETURNS internal
AS 'MODULE_PATHNAME', 'hypgen_outcome_add' LANGUAGE c IMMUTABLE PARALLEL SAFE;
COMMENT ON FUNCTION hypgen.outcome_add(internal, float8, bool) IS 'internal: adds a score and its label';

CREATE FUNCTION hypgen.outcome_add(internal, float8, bool, bigint) RETURNS internal
AS 'MODULE_PATHNAME', 'hypgen_outcome_add' LANGUAGE c IMMUTABLE PARALLEL SAFE;
COMMENT ON FUNCTION hypgen.outcome_add(internal, float8, bool, bigint) IS
'internal: adds a score and its label, and notes k';

CREATE FUNCTION hypgen.outcome_combine(internal, internal) RETURNS internal
AS 'MODULE_PATHNAME', 'hypgen_outcome_combine' LANGUAGE c IMMUTABLE PARALLEL SAFE;
COMMENT ON FUNCTION hypgen.outcome_combine(internal, internal) IS 'internal: merges two states';

CREATE FUNCTION hypgen.outcome_serialize(internal) RETURNS bytea
AS 'MODULE_PATHNAME', 'hypgen_outcome_serialize' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION hypgen.outcome_serialize(internal) IS 'internal: writes a state';

CREATE FUNCTION hypgen.outcome_deserialize(bytea, internal) RETURNS internal
AS 'MODULE_PATHNAME', 'hypgen_outcome_deserialize' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION hypgen.outcome_deserialize(bytea, internal) IS 'internal: reads a state';

CREATE FUNCTION hypgen.auroc_final(internal) RETURNS float8
AS 'MODULE_PATHNAME', 'hypgen_auroc_final' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION hypgen.auroc_final(internal) IS 'internal: the result of auroc';

CREATE AGGREGATE hypgen.auroc(score float8, label bool) (
    stype = internal, sspace = 1024, sfunc = hypgen.outcome_add, finalfunc = hypgen.auroc_final,
    combinefunc = hypgen.outcome_combine, serialfunc = hypgen.outcome_serialize,
    deserialfunc = hypgen.outcome_deserialize, parallel = safe
);
COMMENT ON AGGREGATE hypgen.auroc(float8, bool) IS 'the area under the ROC curve; ties count half';

CREATE FUNCTION hypgen.auroc_se_final(internal) RETURNS float8
AS 'MODULE_PATHNAME', 'hypgen_auroc_se_final' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION hypgen.auroc_se_final(internal) IS 'internal: the result of auroc_se';

CREATE AGGREGATE hypgen.auroc_se(score float8, label bool) (
    stype = internal, sspace = 1024, sfunc = hypgen.outcome_add, finalfunc = hypgen.auroc_se_final,
    combinefunc = hypgen.outcome_combine, serialfunc = hypgen.outcome_serialize,
    deserialfunc = hypgen.outcome_deserialize, parallel = safe
);
COMMENT ON AGGREGATE hypgen.auroc_se(float8, bool) IS 'the standard error of auroc, by DeLong''s method';

CREATE FUNCTION hypgen.precision_at_final(internal) RETURNS float8
AS 'MODULE_PATHNAME', 'hypgen_precision_at_final' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION hypgen.precision_at_final(internal) IS 'internal: the result of precision_at';

CREATE AGGREGATE hypgen.precision_at(score float8, label bool, k bigint) (
    stype = internal, sspace = 1024, sfunc = hypgen.outcome_add, finalfunc = hypgen.precision_at_final,
    combinefunc = hypgen.outcome_combine, serialfunc = hypgen.outcome_serialize,
    deserialfunc = hypgen.outcome_deserialize, parallel = safe
);
COMMENT ON AGGREGATE hypgen.precision_at(float8, bool, bigint) IS
'the share of true labels among the k best scores, expected over ties';

CREATE FUNCTION hypgen.average_precision_final(internal) RETURNS float8
AS 'MODULE_PATHNAME', 'hypgen_average_precision_final' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION hypgen.average_precision_final(internal) IS 'internal: the result of average_precision';

CREATE AGGREGATE hypgen.average_precision(score float8, label bool) (
    stype = internal, sspace = 1024, sfunc = hypgen.outcome_add, finalfunc = hypgen.average_precision_final,
    combinefunc = hypgen.outcome_combine, serialfunc = hypgen.outcome_serialize,
    deserialfunc = hypgen.outcome_deserialize, parallel = safe
);
COMMENT ON AGGREGATE hypgen.average_precision(float8, bool) IS
'the mean precision at the true labels, expected over ties';

