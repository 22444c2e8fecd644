\echo Use "CREATE EXTENSION hypgen" to load this file. \quit

-- CREATE EXTENSION adopts a schema that is already there. Its owner could put functions of their own beside ours.
DO $$
BEGIN
    IF EXISTS (SELECT FROM pg_catalog.pg_namespace n JOIN pg_catalog.pg_roles r ON r.oid = n.nspowner
               WHERE n.nspname = 'hypgen' AND NOT r.rolsuper) THEN
        RAISE insufficient_privilege USING MESSAGE = 'the schema "hypgen" belongs to a role that is no superuser',
            HINT = 'Rename or drop that schema. The extension creates its own.';
    END IF;
END $$;

GRANT USAGE ON SCHEMA hypgen TO PUBLIC;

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

CREATE FUNCTION hypgen.property_terms(corpus regclass, property text)
    RETURNS TABLE (term text, papers int, matched boolean)
    AS 'MODULE_PATHNAME', 'hypgen_property_terms' LANGUAGE C STABLE PARALLEL RESTRICTED ROWS 20;
COMMENT ON FUNCTION hypgen.property_terms IS
    'the spellings that a property matches, and likely synonyms that it does not';

-- Predictions and backtests

CREATE FUNCTION hypgen.predict(corpus regclass, property text, k int = 50, method text = 'ranker',
                               before int = NULL, vectors regclass = NULL, options jsonb = '{}')
    RETURNS TABLE (rank int, entity text, name text, score float8, papers int)
    AS 'MODULE_PATHNAME', 'hypgen_predict' LANGUAGE C STABLE PARALLEL RESTRICTED ROWS 50;
COMMENT ON FUNCTION hypgen.predict IS 'the entities most likely to be studied with a property next';

CREATE FUNCTION hypgen.score(corpus regclass, entity text, property text, method text = 'ranker',
                             before int = NULL, vectors regclass = NULL, options jsonb = '{}')
    RETURNS float8
    AS 'MODULE_PATHNAME', 'hypgen_score' LANGUAGE C STABLE PARALLEL RESTRICTED COST 100;
COMMENT ON FUNCTION hypgen.score IS 'the score of one entity for one property, whether or not they are linked';

CREATE FUNCTION hypgen.discoveries(corpus regclass, property text, before int = NULL)
    RETURNS TABLE (entity text, name text, year int, paper_id text)
    AS 'MODULE_PATHNAME', 'hypgen_discoveries' LANGUAGE C STABLE PARALLEL RESTRICTED ROWS 500;
COMMENT ON FUNCTION hypgen.discoveries IS 'the first paper that mentions each entity with a property';

CREATE FUNCTION hypgen.backtest(corpus regclass, properties text[], years int[], methods text[] = NULL,
                                k int = 50, horizon int = 3, vectors regclass = NULL, options jsonb = '{}')
    RETURNS TABLE (method text, property text, before int, candidates int, discoveries int, unreachable int,
                   precision_at_k float8, auroc float8, auroc_se float8, average_precision float8,
                   precision_by_year float8[], years_observed int)
    AS 'MODULE_PATHNAME', 'hypgen_backtest' LANGUAGE C STABLE PARALLEL RESTRICTED ROWS 100;
COMMENT ON FUNCTION hypgen.backtest IS 'how well methods would have predicted from past cut-offs';

CREATE FUNCTION hypgen.backtest_details(corpus regclass, property text, before int, method text = 'ranker',
                                        horizon int = 3, vectors regclass = NULL, options jsonb = '{}')
    RETURNS TABLE (rank int, entity text, property text, score float8, discovered_year int, paper_id text)
    AS 'MODULE_PATHNAME', 'hypgen_backtest_details' LANGUAGE C STABLE PARALLEL RESTRICTED ROWS 5000;
COMMENT ON FUNCTION hypgen.backtest_details IS 'every candidate of a past cut-off, and what became of it';

CREATE FUNCTION hypgen.list_methods()
    RETURNS TABLE (method text, options text[], needs_vectors boolean, source text)
    AS 'MODULE_PATHNAME', 'hypgen_list_methods' LANGUAGE C STABLE PARALLEL SAFE ROWS 20;
COMMENT ON FUNCTION hypgen.list_methods IS 'the rows of the view hypgen.methods';

CREATE VIEW hypgen.methods AS SELECT * FROM hypgen.list_methods();
GRANT SELECT ON hypgen.methods TO PUBLIC;
COMMENT ON VIEW hypgen.methods IS 'the methods of prediction, and the options that each takes';

-- Predictions over many properties

CREATE FUNCTION hypgen.predict_properties(corpus regclass, entity text, k int = 50, method text = 'ranker',
                                          before int = NULL, vectors regclass = NULL, options jsonb = '{}')
    RETURNS TABLE (rank int, property text, name text, score float8, papers int)
    AS 'MODULE_PATHNAME', 'hypgen_predict_properties' LANGUAGE C STABLE PARALLEL RESTRICTED ROWS 50;
COMMENT ON FUNCTION hypgen.predict_properties IS 'the properties most likely to be studied with an entity next';

CREATE FUNCTION hypgen.predict_links(corpus regclass, k int = 50, method text = 'item_mp',
                                     before int = NULL, vectors regclass = NULL, options jsonb = '{}')
    RETURNS TABLE (rank int, entity text, name text, property text, score float8)
    AS 'MODULE_PATHNAME', 'hypgen_predict_links' LANGUAGE C STABLE PARALLEL RESTRICTED ROWS 50;
COMMENT ON FUNCTION hypgen.predict_links IS 'the most likely new links between any entity and any keyword';
-- Evidence and people

CREATE FUNCTION hypgen.evidence(corpus regclass, entity text, property text, k int = 50, method text = 'ranker',
                                before int = NULL, vectors regclass = NULL, options jsonb = '{}')
    RETURNS TABLE (kind text, item text, weight float8, entity_papers text[], property_papers text[], name text)
    AS 'MODULE_PATHNAME', 'hypgen_evidence' LANGUAGE C STABLE PARALLEL RESTRICTED ROWS 100;
COMMENT ON FUNCTION hypgen.evidence IS 'the people, terms and entities that connect an entity with a property';

CREATE FUNCTION hypgen.discoverers(corpus regclass, property text, entity text = NULL, k int = 50,
                                   method text = 'transition', before int = NULL, vectors regclass = NULL,
                                   options jsonb = '{}')
    RETURNS TABLE (rank int, author text, name text, score float8)
    AS 'MODULE_PATHNAME', 'hypgen_discoverers' LANGUAGE C STABLE PARALLEL RESTRICTED ROWS 50;
COMMENT ON FUNCTION hypgen.discoverers IS 'the people most likely to link a property with a new entity, or with a given one';

CREATE FUNCTION hypgen.discovery_authors(corpus regclass, property text, before int = NULL)
    RETURNS TABLE (entity text, year int, paper_id text, author text, prior_entity_papers int,
                   prior_property_papers int, name text)
    AS 'MODULE_PATHNAME', 'hypgen_discovery_authors' LANGUAGE C STABLE PARALLEL RESTRICTED ROWS 2000;
COMMENT ON FUNCTION hypgen.discovery_authors IS 'the authors of each discovery, and their earlier papers on each side';

CREATE FUNCTION hypgen.teams(corpus regclass, entity text, property text, k int = 50, before int = NULL,
                             options jsonb = '{}')
    RETURNS TABLE (rank int, authors text[], score float8, papers text[], names text[])
    AS 'MODULE_PATHNAME', 'hypgen_teams' LANGUAGE C STABLE PARALLEL RESTRICTED ROWS 50;
COMMENT ON FUNCTION hypgen.teams IS 'groups of recent co-authors who together know an entity and a property';

CREATE FUNCTION hypgen.paths(corpus regclass, entity text, property text, k int = 50, before int = NULL,
                             options jsonb = '{}')
    RETURNS TABLE (rank int, authors text[], score float8, papers text[], names text[])
    AS 'MODULE_PATHNAME', 'hypgen_paths' LANGUAGE C STABLE PARALLEL RESTRICTED ROWS 50;
COMMENT ON FUNCTION hypgen.paths IS 'the shortest chains of recent co-authors from a property to an entity';

CREATE FUNCTION hypgen.backtest_discoverers(corpus regclass, properties text[], years int[], methods text[] = NULL,
                                            k int = 50, horizon int = 3, vectors regclass = NULL,
                                            options jsonb = '{}')
    RETURNS TABLE (method text, property text, before int, candidates int, discoveries int, unreachable int,
                   precision_at_k float8, auroc float8, auroc_se float8, average_precision float8,
                   precision_by_year float8[], years_observed int)
    AS 'MODULE_PATHNAME', 'hypgen_backtest_discoverers' LANGUAGE C STABLE PARALLEL RESTRICTED ROWS 100;
COMMENT ON FUNCTION hypgen.backtest_discoverers IS 'how well methods would have named the authors of discoveries';
-- The report

CREATE FUNCTION hypgen.report(corpus regclass, property text, k int = 50, method text = 'ranker',
                              before int = NULL, vectors regclass = NULL, options jsonb = '{}')
    RETURNS text
    AS 'MODULE_PATHNAME', 'hypgen_report' LANGUAGE C STABLE PARALLEL RESTRICTED COST 100000;
COMMENT ON FUNCTION hypgen.report IS 'one self-contained HTML page of predictions, evidence and a backtest';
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

-- Training jobs

-- Only the extension's C code writes here. The history is not dumped: its OIDs mean nothing in another cluster.
CREATE TABLE hypgen.job (
    id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    owner oid NOT NULL,
    procedure text NOT NULL,
    corpus text NOT NULL,
    target text NOT NULL,
    parameters jsonb NOT NULL,
    started timestamptz NOT NULL DEFAULT pg_catalog.clock_timestamp(),
    -- The dynamic shared memory in which a live job shows its progress.
    segment bigint NOT NULL,
    -- These are NULL until the job ends.
    state text,
    finished timestamptz,
    progress float8,
    speed float8,
    sqlstate text,
    error text,
    hint text
);
COMMENT ON TABLE hypgen.job IS 'internal: the rows behind the view jobs';

CREATE FUNCTION hypgen.job_status(
    job bigint, OUT state text, OUT progress float8, OUT speed float8, OUT time_left interval, OUT pid int,
    OUT finished timestamptz, OUT error text
) RETURNS SETOF record
AS 'MODULE_PATHNAME', 'hypgen_job_status' LANGUAGE c VOLATILE STRICT PARALLEL UNSAFE ROWS 1;
COMMENT ON FUNCTION hypgen.job_status IS 'internal: how one of your jobs stands at this moment';

CREATE VIEW hypgen.jobs WITH (security_barrier) AS
SELECT j.id, s.state, s.progress, s.speed, s.time_left, j.procedure, j.corpus, j.target, j.parameters,
       pg_catalog.pg_get_userbyid(j.owner) AS owner, s.pid, j.started, s.finished, s.error
FROM hypgen.job j, LATERAL hypgen.job_status(j.id) s
WHERE pg_catalog.pg_has_role(j.owner, 'USAGE');
COMMENT ON VIEW hypgen.jobs IS 'your training jobs, with their progress';
GRANT SELECT ON hypgen.jobs TO PUBLIC;

CREATE FUNCTION hypgen.wait(job bigint = NULL) RETURNS text
AS 'MODULE_PATHNAME', 'hypgen_wait' LANGUAGE c VOLATILE CALLED ON NULL INPUT PARALLEL UNSAFE;
COMMENT ON FUNCTION hypgen.wait IS
'waits for a job, by default this connection''s latest, and returns its state or raises its error';

CREATE FUNCTION hypgen.cancel(job bigint = NULL) RETURNS boolean
AS 'MODULE_PATHNAME', 'hypgen_cancel' LANGUAGE c VOLATILE CALLED ON NULL INPUT PARALLEL UNSAFE;
COMMENT ON FUNCTION hypgen.cancel IS 'stops a job, by default this connection''s latest; false if it had ended';

-- Training

-- What a set of vectors was trained on. It is found by a hash of the vectors, so it follows their copies, and it
-- holds nothing that a role could learn from.
CREATE TABLE hypgen.provenance (
    vectors bigint NOT NULL,
    papers bigint NOT NULL,
    regularization float8 NOT NULL,
    binary_links boolean NOT NULL,
    min_keyword_papers int NOT NULL
);
CREATE INDEX ON hypgen.provenance (vectors);
COMMENT ON TABLE hypgen.provenance IS 'internal: fingerprints of trained vectors and of their papers';
GRANT SELECT ON hypgen.provenance TO PUBLIC;
SELECT pg_catalog.pg_extension_config_dump('hypgen.provenance', '');

CREATE PROCEDURE hypgen.train_word2vec(
    corpus regclass, target text, before int = NULL,
    dimensions int = 200, window_size int = 8, negative int = 15, epochs int = 5, min_count int = 5,
    sample float8 = NULL, author_weighting boolean = false,
    threads int = NULL, seed bigint = 1, wait boolean = true
) AS 'MODULE_PATHNAME', 'hypgen_train_word2vec' LANGUAGE c;
COMMENT ON PROCEDURE hypgen.train_word2vec IS 'trains skip-gram vectors on the text of the papers';

CREATE PROCEDURE hypgen.train_deepwalk(
    corpus regclass, target text, before int = NULL, property text = NULL,
    alpha float8 = 1, alternate boolean = false, walks int = 250000, length int = 20, memory int = 5,
    dimensions int = 200, window_size int = 8, negative int = 15, epochs int = 5, min_count int = 5,
    sample float8 = NULL, author_weighting boolean = false,
    threads int = NULL, seed bigint = 1, wait boolean = true
) AS 'MODULE_PATHNAME', 'hypgen_train_deepwalk' LANGUAGE c;
COMMENT ON PROCEDURE hypgen.train_deepwalk IS 'trains skip-gram vectors on walks over authors, entities and keywords';

CREATE PROCEDURE hypgen.train_mf(
    corpus regclass, target text, before int = NULL,
    factors int = 32, iterations int = 15, regularization float8 = NULL, binary_links boolean = true,
    threads int = NULL, seed bigint = 1, wait boolean = true, min_keyword_papers int = 100
) AS 'MODULE_PATHNAME', 'hypgen_train_mf' LANGUAGE c;
COMMENT ON PROCEDURE hypgen.train_mf IS 'factorises the matrix of entities by keywords';

CREATE FUNCTION hypgen.author_vectors(corpus regclass, vectors regclass, before int = NULL)
RETURNS TABLE (author text, name text, vector real[])
AS 'MODULE_PATHNAME', 'hypgen_author_vectors' LANGUAGE c STABLE CALLED ON NULL INPUT PARALLEL RESTRICTED;
COMMENT ON FUNCTION hypgen.author_vectors IS 'each author''s place in the word space';

