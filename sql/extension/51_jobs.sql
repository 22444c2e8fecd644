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

CREATE FUNCTION hypgen.skip_replicated() RETURNS trigger
AS 'MODULE_PATHNAME', 'hypgen_skip_replicated' LANGUAGE c VOLATILE PARALLEL UNSAFE;
COMMENT ON FUNCTION hypgen.skip_replicated IS 'internal: ignores a change that logical replication brings';

-- A publication FOR ALL TABLES sends this table too, but another cluster's ids and owners mean nothing here.
CREATE TRIGGER skip_replicated BEFORE INSERT OR UPDATE OR DELETE ON hypgen.job
FOR EACH ROW EXECUTE FUNCTION hypgen.skip_replicated();
ALTER TABLE hypgen.job ENABLE REPLICA TRIGGER skip_replicated;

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

CREATE FUNCTION hypgen.latest_job() RETURNS bigint
AS 'MODULE_PATHNAME', 'hypgen_latest_job' LANGUAGE c VOLATILE PARALLEL UNSAFE;
COMMENT ON FUNCTION hypgen.latest_job IS 'the id of the job that this client has just started with wait => false';

CREATE FUNCTION hypgen.wait(job bigint = NULL) RETURNS text
AS 'MODULE_PATHNAME', 'hypgen_wait' LANGUAGE c VOLATILE CALLED ON NULL INPUT PARALLEL UNSAFE;
COMMENT ON FUNCTION hypgen.wait IS
'waits for a job, by default this connection''s latest, and returns its state or raises its error';

CREATE FUNCTION hypgen.cancel(job bigint = NULL) RETURNS boolean
AS 'MODULE_PATHNAME', 'hypgen_cancel' LANGUAGE c VOLATILE CALLED ON NULL INPUT PARALLEL UNSAFE;
COMMENT ON FUNCTION hypgen.cancel IS 'stops a job, by default this connection''s latest; false if it had ended';

