-- Opens a test on the real papers. Every file of test/real starts with
--
--     \ir include/begin.sql
--     :quit_without_data
--
-- and ends with ROLLBACK. The first one to run in a database loads the tables of load.sql for all.

\set data ../shared/data
\set have_data `test -d :'data' && echo true || echo false`
\if :have_data
    \set quit_without_data ''
    SELECT to_regnamespace('shared') IS NULL AS must_load \gset
    \if :must_load
        \ir load.sql
    \endif
    BEGIN;
    SET LOCAL search_path = public, shared;
\else
    \echo '1..0 # SKIP there is no' :data
    \set quit_without_data '\\quit'
\endif
