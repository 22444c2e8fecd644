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

