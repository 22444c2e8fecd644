-- Sets of authors

CREATE TYPE hypgen.author_set;

CREATE FUNCTION hypgen.author_set_in(cstring) RETURNS hypgen.author_set
AS 'MODULE_PATHNAME', 'hypgen_author_set_in' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION hypgen.author_set_in(cstring) IS 'internal: text input';

CREATE FUNCTION hypgen.author_set_out(hypgen.author_set) RETURNS cstring
AS 'MODULE_PATHNAME', 'hypgen_author_set_out' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION hypgen.author_set_out(hypgen.author_set) IS 'internal: text output';

CREATE FUNCTION hypgen.author_set_recv(internal) RETURNS hypgen.author_set
AS 'MODULE_PATHNAME', 'hypgen_author_set_recv' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION hypgen.author_set_recv(internal) IS 'internal: binary input';

CREATE FUNCTION hypgen.author_set_send(hypgen.author_set) RETURNS bytea
AS 'byteasend' LANGUAGE internal IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION hypgen.author_set_send(hypgen.author_set) IS 'internal: binary output';

-- Hashes do not compress.
CREATE TYPE hypgen.author_set (
    input = hypgen.author_set_in, output = hypgen.author_set_out,
    receive = hypgen.author_set_recv, send = hypgen.author_set_send,
    internallength = variable, storage = external
);
COMMENT ON TYPE hypgen.author_set IS 'a set of authors, overall and year by year';

CREATE FUNCTION hypgen.author_count(authors hypgen.author_set) RETURNS int
AS 'MODULE_PATHNAME', 'hypgen_author_count' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION hypgen.author_count(hypgen.author_set) IS 'the number of authors in a set';

CREATE FUNCTION hypgen.social_density(a hypgen.author_set, b hypgen.author_set) RETURNS float8
AS 'MODULE_PATHNAME', 'hypgen_social_density' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 10;
COMMENT ON FUNCTION hypgen.social_density(hypgen.author_set, hypgen.author_set) IS
'shared authors over the sum of the sizes of two sets';

CREATE FUNCTION hypgen.jaccard(a hypgen.author_set, b hypgen.author_set) RETURNS float8
AS 'MODULE_PATHNAME', 'hypgen_jaccard' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 10;
COMMENT ON FUNCTION hypgen.jaccard(hypgen.author_set, hypgen.author_set) IS
'shared authors over the size of the union of two sets';

CREATE FUNCTION hypgen.yearwise_sd(a hypgen.author_set, b hypgen.author_set, before int, memory int DEFAULT 5)
RETURNS float8[]
AS 'MODULE_PATHNAME', 'hypgen_yearwise_sd' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 20;
COMMENT ON FUNCTION hypgen.yearwise_sd(hypgen.author_set, hypgen.author_set, int, int) IS
'social density in each of the years before - 1, ..., before - memory';

-- The parts of the aggregates. Years are bigint so that every integer type fits.

CREATE FUNCTION hypgen.author_add(internal, text) RETURNS internal
AS 'MODULE_PATHNAME', 'hypgen_author_add_text' LANGUAGE c IMMUTABLE PARALLEL SAFE;
COMMENT ON FUNCTION hypgen.author_add(internal, text) IS 'internal: adds an author';

CREATE FUNCTION hypgen.author_add(internal, text, bigint) RETURNS internal
AS 'MODULE_PATHNAME', 'hypgen_author_add_text' LANGUAGE c IMMUTABLE PARALLEL SAFE;
COMMENT ON FUNCTION hypgen.author_add(internal, text, bigint) IS 'internal: adds an author in a year';

CREATE FUNCTION hypgen.author_add(internal, bigint) RETURNS internal
AS 'MODULE_PATHNAME', 'hypgen_author_add_bigint' LANGUAGE c IMMUTABLE PARALLEL SAFE;
COMMENT ON FUNCTION hypgen.author_add(internal, bigint) IS 'internal: adds an author';

CREATE FUNCTION hypgen.author_add(internal, bigint, bigint) RETURNS internal
AS 'MODULE_PATHNAME', 'hypgen_author_add_bigint' LANGUAGE c IMMUTABLE PARALLEL SAFE;
COMMENT ON FUNCTION hypgen.author_add(internal, bigint, bigint) IS 'internal: adds an author in a year';

CREATE FUNCTION hypgen.author_add(internal, uuid) RETURNS internal
AS 'MODULE_PATHNAME', 'hypgen_author_add_uuid' LANGUAGE c IMMUTABLE PARALLEL SAFE;
COMMENT ON FUNCTION hypgen.author_add(internal, uuid) IS 'internal: adds an author';

CREATE FUNCTION hypgen.author_add(internal, uuid, bigint) RETURNS internal
AS 'MODULE_PATHNAME', 'hypgen_author_add_uuid' LANGUAGE c IMMUTABLE PARALLEL SAFE;
COMMENT ON FUNCTION hypgen.author_add(internal, uuid, bigint) IS 'internal: adds an author in a year';

CREATE FUNCTION hypgen.author_add(internal, hypgen.author_set) RETURNS internal
AS 'MODULE_PATHNAME', 'hypgen_author_add_set' LANGUAGE c IMMUTABLE PARALLEL SAFE;
COMMENT ON FUNCTION hypgen.author_add(internal, hypgen.author_set) IS 'internal: adds a set';

CREATE FUNCTION hypgen.author_combine(internal, internal) RETURNS internal
AS 'MODULE_PATHNAME', 'hypgen_author_combine' LANGUAGE c IMMUTABLE PARALLEL SAFE;
COMMENT ON FUNCTION hypgen.author_combine(internal, internal) IS 'internal: merges two states';

CREATE FUNCTION hypgen.author_serialize(internal) RETURNS bytea
AS 'MODULE_PATHNAME', 'hypgen_author_final' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION hypgen.author_serialize(internal) IS 'internal: writes a state';

CREATE FUNCTION hypgen.author_deserialize(bytea, internal) RETURNS internal
AS 'MODULE_PATHNAME', 'hypgen_author_deserialize' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION hypgen.author_deserialize(bytea, internal) IS 'internal: reads a state';

CREATE FUNCTION hypgen.author_final(internal) RETURNS hypgen.author_set
AS 'MODULE_PATHNAME', 'hypgen_author_final' LANGUAGE c IMMUTABLE PARALLEL SAFE;
COMMENT ON FUNCTION hypgen.author_final(internal) IS 'internal: the set of a state';

-- The aggregates

CREATE AGGREGATE hypgen.author_agg(author text) (
    stype = internal, sspace = 512, sfunc = hypgen.author_add, finalfunc = hypgen.author_final,
    combinefunc = hypgen.author_combine, serialfunc = hypgen.author_serialize,
    deserialfunc = hypgen.author_deserialize, parallel = safe
);
COMMENT ON AGGREGATE hypgen.author_agg(text) IS 'the set of these names, matched by author_key, or ids';

CREATE AGGREGATE hypgen.author_agg(author text, year bigint) (
    stype = internal, sspace = 512, sfunc = hypgen.author_add, finalfunc = hypgen.author_final,
    combinefunc = hypgen.author_combine, serialfunc = hypgen.author_serialize,
    deserialfunc = hypgen.author_deserialize, parallel = safe
);
COMMENT ON AGGREGATE hypgen.author_agg(text, bigint) IS
'the set of these names, matched by author_key, or ids, year by year';

CREATE AGGREGATE hypgen.author_agg(author bigint) (
    stype = internal, sspace = 512, sfunc = hypgen.author_add, finalfunc = hypgen.author_final,
    combinefunc = hypgen.author_combine, serialfunc = hypgen.author_serialize,
    deserialfunc = hypgen.author_deserialize, parallel = safe
);
COMMENT ON AGGREGATE hypgen.author_agg(bigint) IS 'the set of these ids';

CREATE AGGREGATE hypgen.author_agg(author bigint, year bigint) (
    stype = internal, sspace = 512, sfunc = hypgen.author_add, finalfunc = hypgen.author_final,
    combinefunc = hypgen.author_combine, serialfunc = hypgen.author_serialize,
    deserialfunc = hypgen.author_deserialize, parallel = safe
);
COMMENT ON AGGREGATE hypgen.author_agg(bigint, bigint) IS 'the set of these ids, year by year';

CREATE AGGREGATE hypgen.author_agg(author uuid) (
    stype = internal, sspace = 512, sfunc = hypgen.author_add, finalfunc = hypgen.author_final,
    combinefunc = hypgen.author_combine, serialfunc = hypgen.author_serialize,
    deserialfunc = hypgen.author_deserialize, parallel = safe
);
COMMENT ON AGGREGATE hypgen.author_agg(uuid) IS 'the set of these ids';

CREATE AGGREGATE hypgen.author_agg(author uuid, year bigint) (
    stype = internal, sspace = 512, sfunc = hypgen.author_add, finalfunc = hypgen.author_final,
    combinefunc = hypgen.author_combine, serialfunc = hypgen.author_serialize,
    deserialfunc = hypgen.author_deserialize, parallel = safe
);
COMMENT ON AGGREGATE hypgen.author_agg(uuid, bigint) IS 'the set of these ids, year by year';

CREATE AGGREGATE hypgen.author_union_agg(authors hypgen.author_set) (
    stype = internal, sspace = 512, sfunc = hypgen.author_add, finalfunc = hypgen.author_final,
    combinefunc = hypgen.author_combine, serialfunc = hypgen.author_serialize,
    deserialfunc = hypgen.author_deserialize, parallel = safe
);
COMMENT ON AGGREGATE hypgen.author_union_agg(hypgen.author_set) IS 'the union of these sets';

