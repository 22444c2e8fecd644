-- Two tests: the query's aggregates run in parallel workers, and give the rows of a serial plan.
CREATE FUNCTION agrees_in_parallel(query text) RETURNS SETOF text LANGUAGE plpgsql
SET parallel_setup_cost = 0 SET parallel_tuple_cost = 0 SET min_parallel_table_scan_size = 0
SET parallel_leader_participation = off SET max_parallel_workers_per_gather = 0
AS $$
DECLARE
    plan json;
BEGIN
    EXECUTE format('CREATE TABLE serial_rows AS SELECT q::text FROM (%s) q', query);
    SET LOCAL max_parallel_workers_per_gather = 2;
    EXECUTE format('EXPLAIN (ANALYZE, TIMING off, FORMAT json) CREATE TABLE parallel_rows AS SELECT q::text FROM (%s) q',
                   query) INTO plan;
    RETURN NEXT matches(plan::text, '"Workers Launched": [1-9].*"Partial Mode": "Partial"', 'runs in parallel: ' || query);
    RETURN NEXT bag_eq('SELECT * FROM parallel_rows', 'SELECT * FROM serial_rows', 'with the same result');
    DROP TABLE serial_rows, parallel_rows;
END
$$;
