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

-- Years, lists and markup, as a corpus reads them

CREATE FUNCTION hypgen.parse_year(date text) RETURNS int
    AS 'MODULE_PATHNAME', 'hypgen_parse_year' LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 2;

COMMENT ON FUNCTION hypgen.parse_year(text) IS
    'the year in a date of any spelling; NULL for n.d., in press and the like';

CREATE FUNCTION hypgen.parse_year(date text, otherwise int) RETURNS int
    AS 'MODULE_PATHNAME', 'hypgen_parse_year' LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 2;

COMMENT ON FUNCTION hypgen.parse_year(text, int) IS
    'the year in a date, or otherwise instead of an error if it is unreadable';

CREATE FUNCTION hypgen.split_terms(VARIADIC lists text[]) RETURNS text[]
    AS 'MODULE_PATHNAME', 'hypgen_split_terms' LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 10;

COMMENT ON FUNCTION hypgen.split_terms(text[]) IS
    'the terms in lists such as a; b or ["a", "b"], each once';

CREATE FUNCTION hypgen.split_list(list text) RETURNS text[]
    AS 'MODULE_PATHNAME', 'hypgen_split_list' LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 10;

COMMENT ON FUNCTION hypgen.split_list(text) IS
    'the items of a list in their places, repeated and empty ones too';

CREATE FUNCTION hypgen.plain_text(text) RETURNS text
    AS 'MODULE_PATHNAME', 'hypgen_plain_text' LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 20;

COMMENT ON FUNCTION hypgen.plain_text(text) IS
    'a text without its LaTeX, HTML and MathML';

CREATE FUNCTION hypgen.plain_text(text, markup text) RETURNS text
    AS 'MODULE_PATHNAME', 'hypgen_plain_text' LANGUAGE C IMMUTABLE PARALLEL SAFE COST 20;

COMMENT ON FUNCTION hypgen.plain_text(text, text) IS
    'a text in html or latex made readable, keeping scripts and formulas; as it is if markup is NULL';

CREATE FUNCTION hypgen.title_key(title text) RETURNS text
    AS 'MODULE_PATHNAME', 'hypgen_title_key' LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE COST 20;

COMMENT ON FUNCTION hypgen.title_key(text) IS
    'the letters and digits of a title, without markup, case or accents; NULL if it has none';
