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

CREATE FUNCTION hypgen.similar(corpus regclass, term text, k int = 50, before int = NULL, options jsonb = '{}')
    RETURNS TABLE (rank int, entity text, name text, score float8, papers int)
    AS 'MODULE_PATHNAME', 'hypgen_similar' LANGUAGE C STABLE PARALLEL RESTRICTED ROWS 50;
COMMENT ON FUNCTION hypgen.similar IS 'the entities that are written about most like this one';

CREATE FUNCTION hypgen.trends(corpus regclass, property text = NULL, k int = 50, before int = NULL,
                              options jsonb = '{}')
    RETURNS TABLE (rank int, entity text, name text, score float8, papers int, recent_papers int, growth float8)
    AS 'MODULE_PATHNAME', 'hypgen_trends' LANGUAGE C STABLE PARALLEL RESTRICTED ROWS 50;
COMMENT ON FUNCTION hypgen.trends IS 'the entities that are rising, overall or within a property';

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

