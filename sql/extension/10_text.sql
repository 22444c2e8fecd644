-- Terms and materials

CREATE FUNCTION hypgen.tokenize(text) RETURNS text[]
    AS 'MODULE_PATHNAME', 'hypgen_tokenize' LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 100;

COMMENT ON FUNCTION hypgen.tokenize(text) IS
    'the terms of a text in order: stemmed words, numbers and the keys of materials';

CREATE FUNCTION hypgen.materials(text) RETURNS text[]
    AS 'MODULE_PATHNAME', 'hypgen_materials' LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 100;

COMMENT ON FUNCTION hypgen.materials(text) IS
    'the keys of the materials in a text, each once, in order of first mention';

CREATE FUNCTION hypgen.formula(text) RETURNS text
    AS 'MODULE_PATHNAME', 'hypgen_formula' LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 20;

COMMENT ON FUNCTION hypgen.formula(text) IS
    'the canonical key of a formula or material name, or NULL if it is neither';

CREATE FUNCTION hypgen.elements(text) RETURNS text[]
    AS 'MODULE_PATHNAME', 'hypgen_elements' LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 20;

COMMENT ON FUNCTION hypgen.elements(text) IS
    'the symbols of the elements in a formula or named material, or NULL if it is neither';

