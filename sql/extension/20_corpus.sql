-- The corpus
--
-- Functions that read a relation are STABLE, and PARALLEL RESTRICTED since it may be temporary. They are not
-- STRICT, since NULL is the default of some arguments.

CREATE TYPE hypgen.segment;

CREATE FUNCTION hypgen.segment_in(cstring) RETURNS hypgen.segment
    AS 'MODULE_PATHNAME', 'hypgen_segment_in' LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE;
CREATE FUNCTION hypgen.segment_out(hypgen.segment) RETURNS cstring
    AS 'byteaout' LANGUAGE internal IMMUTABLE STRICT PARALLEL SAFE;
CREATE FUNCTION hypgen.segment_recv(internal) RETURNS hypgen.segment
    AS 'MODULE_PATHNAME', 'hypgen_segment_recv' LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE;
CREATE FUNCTION hypgen.segment_send(hypgen.segment) RETURNS bytea
    AS 'byteasend' LANGUAGE internal IMMUTABLE STRICT PARALLEL SAFE;

-- Uncompressed, so that a slice can be read without the rest.
CREATE TYPE hypgen.segment (
    INPUT = hypgen.segment_in, OUTPUT = hypgen.segment_out,
    RECEIVE = hypgen.segment_recv, SEND = hypgen.segment_send,
    STORAGE = external
);

CREATE CAST (hypgen.segment AS bytea) WITHOUT FUNCTION;

COMMENT ON TYPE hypgen.segment IS 'a piece of a stored corpus, of at most 1 MB';
COMMENT ON FUNCTION hypgen.segment_in IS 'I/O';
COMMENT ON FUNCTION hypgen.segment_out IS 'I/O';
COMMENT ON FUNCTION hypgen.segment_recv IS 'I/O';
COMMENT ON FUNCTION hypgen.segment_send IS 'I/O';
COMMENT ON CAST (hypgen.segment AS bytea) IS 'the bytes of a segment';

CREATE FUNCTION hypgen.corpus(papers regclass, authorships regclass = NULL, terms regclass = NULL,
                              dictionary regclass = NULL, options jsonb = '{}')
    RETURNS TABLE (segment int, data hypgen.segment)
    AS 'MODULE_PATHNAME', 'hypgen_corpus' LANGUAGE C STABLE PARALLEL RESTRICTED ROWS 100;
COMMENT ON FUNCTION hypgen.corpus IS 'reads papers into a corpus, to be kept in a materialized view';

CREATE FUNCTION hypgen.corpus_info(corpus regclass) RETURNS TABLE (item text, value text)
    AS 'MODULE_PATHNAME', 'hypgen_corpus_info' LANGUAGE C STABLE PARALLEL RESTRICTED ROWS 50;
COMMENT ON FUNCTION hypgen.corpus_info IS 'what was read, skipped and recognised, and the papers of each year';

CREATE FUNCTION hypgen.entities(corpus regclass, before int = NULL)
    RETURNS TABLE (entity text, name text, kind text, papers int, first_year int)
    AS 'MODULE_PATHNAME', 'hypgen_entities' LANGUAGE C STABLE PARALLEL RESTRICTED ROWS 10000;
COMMENT ON FUNCTION hypgen.entities IS 'the entities of a corpus, the commonest first';

CREATE FUNCTION hypgen.keywords(corpus regclass, before int = NULL)
    RETURNS TABLE (term text, name text, papers int)
    AS 'MODULE_PATHNAME', 'hypgen_keywords' LANGUAGE C STABLE PARALLEL RESTRICTED ROWS 10000;
COMMENT ON FUNCTION hypgen.keywords IS 'the words and keywords of a corpus, less stop words and numbers';

CREATE FUNCTION hypgen.mentions(corpus regclass, before int = NULL)
    RETURNS TABLE (paper_id text, entity text, year int)
    AS 'MODULE_PATHNAME', 'hypgen_mentions' LANGUAGE C STABLE PARALLEL RESTRICTED ROWS 100000;
COMMENT ON FUNCTION hypgen.mentions IS 'each paper with each entity that it mentions';

CREATE FUNCTION hypgen.mention_roles(corpus regclass, property text = NULL, before int = NULL)
    RETURNS TABLE (paper_id text, entity text, year int, role text, in_title boolean,
                   property_role text, property_in_title boolean)
    AS 'MODULE_PATHNAME', 'hypgen_mention_roles' LANGUAGE C STABLE PARALLEL RESTRICTED ROWS 100000;
COMMENT ON FUNCTION hypgen.mention_roles IS 'whether each paper is about its entities, and about a property';

CREATE FUNCTION hypgen.property_terms(corpus regclass, property text)
    RETURNS TABLE (term text, papers int, matched boolean)
    AS 'MODULE_PATHNAME', 'hypgen_property_terms' LANGUAGE C STABLE PARALLEL RESTRICTED ROWS 20;
COMMENT ON FUNCTION hypgen.property_terms IS
    'the spellings that a property matches, and likely synonyms that it does not';

