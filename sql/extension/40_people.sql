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
