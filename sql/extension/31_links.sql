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
