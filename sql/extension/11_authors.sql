-- People's names

CREATE FUNCTION hypgen.author_key(name text) RETURNS text
AS 'MODULE_PATHNAME', 'hypgen_author_key' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 5;
COMMENT ON FUNCTION hypgen.author_key(text) IS
'surname and first initial of a name in any spelling; an id as it is; NULL for nobody';

CREATE FUNCTION hypgen.author_key(name text, author_match text) RETURNS text
AS 'MODULE_PATHNAME', 'hypgen_author_key' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 5;
COMMENT ON FUNCTION hypgen.author_key(text, text) IS
'the key of a name in a corpus with this author_match: initial or given_name';

CREATE FUNCTION hypgen.split_authors(byline text) RETURNS text[]
AS 'MODULE_PATHNAME', 'hypgen_split_authors' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 20;
COMMENT ON FUNCTION hypgen.split_authors(text) IS 'the names in a byline, without markup or affiliations';

