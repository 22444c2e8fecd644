-- Every object of the extension has a comment.
BEGIN;
SELECT plan(2);

CREATE VIEW members AS
SELECT classid, objid, pg_describe_object(classid, objid, 0) AS name
FROM pg_depend
WHERE refclassid = 'pg_extension'::regclass AND deptype = 'e'
  AND refobjid = (SELECT oid FROM pg_extension WHERE extname = 'hypgen');

SELECT set_has('SELECT name FROM members', $$VALUES ('type hypgen.segment'), ('view hypgen.methods')$$,
               'the objects of the extension are found');

-- PostgreSQL makes an array type for each type, and a row type for each relation.
SELECT is_empty($$
    SELECT name FROM members
    WHERE NOT EXISTS (SELECT FROM pg_description WHERE (classoid, objoid, objsubid) = (classid, objid, 0))
      AND NOT EXISTS (SELECT FROM pg_depend d WHERE (d.classid, d.objid, d.deptype) = (members.classid, members.objid, 'i'))
$$, 'every object has a comment');

SELECT * FROM finish();
ROLLBACK;
