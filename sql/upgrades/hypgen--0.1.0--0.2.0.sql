\echo Use "ALTER EXTENSION hypgen UPDATE TO '0.2.0'" to load this file. \quit

-- Nothing is dropped, since users' views depend on these objects.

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

CREATE FUNCTION hypgen.mention_roles(corpus regclass, property text = NULL, before int = NULL)
    RETURNS TABLE (paper_id text, entity text, year int, role text, in_title boolean,
                   property_role text, property_in_title boolean)
    AS 'MODULE_PATHNAME', 'hypgen_mention_roles' LANGUAGE C STABLE PARALLEL RESTRICTED ROWS 100000;
COMMENT ON FUNCTION hypgen.mention_roles IS 'whether each paper is about its entities, and about a property';

CREATE FUNCTION hypgen.similar(corpus regclass, term text, k int = 50, before int = NULL, options jsonb = '{}')
    RETURNS TABLE (rank int, entity text, name text, score float8, papers int)
    AS 'MODULE_PATHNAME', 'hypgen_similar' LANGUAGE C STABLE PARALLEL RESTRICTED ROWS 50;
COMMENT ON FUNCTION hypgen.similar IS 'the entities that are written about most like this one';

CREATE FUNCTION hypgen.trends(corpus regclass, property text = NULL, k int = 50, before int = NULL,
                              options jsonb = '{}')
    RETURNS TABLE (rank int, entity text, name text, score float8, papers int, recent_papers int, growth float8)
    AS 'MODULE_PATHNAME', 'hypgen_trends' LANGUAGE C STABLE PARALLEL RESTRICTED ROWS 50;
COMMENT ON FUNCTION hypgen.trends IS 'the entities that are rising, overall or within a property';

CREATE FUNCTION hypgen.skip_replicated() RETURNS trigger
AS 'MODULE_PATHNAME', 'hypgen_skip_replicated' LANGUAGE c VOLATILE PARALLEL UNSAFE;
COMMENT ON FUNCTION hypgen.skip_replicated IS 'internal: ignores a change that logical replication brings';

-- A publication FOR ALL TABLES sends this table too, but another cluster's ids and owners mean nothing here.
CREATE TRIGGER skip_replicated BEFORE INSERT OR UPDATE OR DELETE ON hypgen.job
FOR EACH ROW EXECUTE FUNCTION hypgen.skip_replicated();
ALTER TABLE hypgen.job ENABLE REPLICA TRIGGER skip_replicated;

CREATE FUNCTION hypgen.latest_job() RETURNS bigint
AS 'MODULE_PATHNAME', 'hypgen_latest_job' LANGUAGE c VOLATILE PARALLEL UNSAFE;
COMMENT ON FUNCTION hypgen.latest_job IS 'the id of the job that this client has just started with wait => false';

-- So that the owner can restore a dump.
GRANT INSERT ON hypgen.provenance TO pg_database_owner;
ALTER TABLE hypgen.provenance REPLICA IDENTITY FULL;

CREATE OR REPLACE FUNCTION hypgen.report(corpus regclass, property text, k int = 50, method text = 'surprise',
                                         before int = NULL, vectors regclass = NULL, options jsonb = '{}')
    RETURNS text
    AS 'MODULE_PATHNAME', 'hypgen_report' LANGUAGE C STABLE PARALLEL RESTRICTED COST 100000;
