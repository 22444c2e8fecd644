-- The report

CREATE FUNCTION hypgen.report(corpus regclass, property text, k int = 50, method text = 'surprise',
                              before int = NULL, vectors regclass = NULL, options jsonb = '{}')
    RETURNS text
    AS 'MODULE_PATHNAME', 'hypgen_report' LANGUAGE C STABLE PARALLEL RESTRICTED COST 100000;
COMMENT ON FUNCTION hypgen.report IS 'one self-contained HTML page of predictions, evidence and a backtest';
