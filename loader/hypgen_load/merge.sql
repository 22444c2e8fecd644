-- The statements of merge.py. {table} is the table of papers, and {kept} the table of records beside it.
-- {each:LIST:TEXT} repeats the text for each name of a list, which takes the place of @.

-- name: prepare
CREATE TEMPORARY VIEW rows AS
SELECT *, (pg_temp.source_of(id), NULL, NULL, {each:fields:@})::pg_temp.fields AS f FROM {papers} p;

CREATE TEMPORARY VIEW given AS
SELECT file, position, id, (source, version, other_id, {each:fields:@})::pg_temp.fields AS f FROM pg_temp.records;

-- Changes if the user gives a row's id to another paper. The codes are those of spaces and punctuation.
CREATE OR REPLACE FUNCTION pg_temp.folded(title text) RETURNS text IMMUTABLE LANGUAGE sql AS $$
    SELECT regexp_replace(lower(title), '[\x01-/:-@[-`{-\x7f\u2010-\u2027]+', '', 'g')
$$;
CREATE OR REPLACE FUNCTION pg_temp.seal(id text, title text, year int, authors text[], venue text)
RETURNS text STABLE LANGUAGE sql AS $$
    SELECT CASE WHEN pg_temp.source_of(id) = ''
                THEN md5(year || ' ' || nullif(pg_temp.folded(title), '') || ' ' ||
                         coalesce(hypgen.author_key(authors[1]), pg_temp.folded(venue), '')) END
$$;

-- The kept records that still hold. A notice that waits for its paper has none.
CREATE TEMPORARY VIEW entries AS
SELECT other_id AS id, o.id AS paper, record FROM {kept} o LEFT JOIN pg_temp.rows p USING (id)
WHERE (o.id IS NULL OR p.id IS NOT NULL)
  AND (pg_temp.source_of(o.id) <> ''
       OR title_key IS NOT DISTINCT FROM pg_temp.seal(p.id, title, year, authors, venue))
  AND NOT EXISTS (SELECT FROM pg_temp.rows x WHERE x.id = other_id AND x.id IS DISTINCT FROM o.id);

-- The records of the rows that this load concerns. What `record` does not name is as in the row. Of an id that
-- was kept without its record, all that is known is that any of the row's terms may be from it.
CREATE TEMPORARY TABLE stored (id text, paper text, record jsonb) ON COMMIT DROP;
CREATE TEMPORARY VIEW stored_fields AS
SELECT s.id, paper, coalesce(paper, s.id) AS member,
       CASE WHEN record IS NOT NULL THEN jsonb_populate_record(f, record) WHEN s.id = paper THEN f
            ELSE jsonb_populate_record(NULL::pg_temp.fields, jsonb_build_object(
                'source', pg_temp.source_of(s.id), 'keywords', keywords, 'entities', entities)) END AS f
FROM pg_temp.stored s LEFT JOIN pg_temp.rows p ON p.id = paper;

-- The members that need more than an INSERT, each with the id that its paper will have.
CREATE TEMPORARY TABLE touched (member text, paper text) ON COMMIT DROP;

ANALYZE pg_temp.incoming (source, id, file);

-- name: outline
-- Most questions about the records need none of their texts, and this is much quicker to read.
CREATE TEMPORARY TABLE outline ON COMMIT DROP AS
SELECT file, id, source, version, other_id, nullif(author_ids IS NOT NULL, false) AS author_ids, retracted
FROM pg_temp.records;
ANALYZE pg_temp.outline;
CREATE TEMPORARY TABLE repeated ON COMMIT DROP AS SELECT id FROM pg_temp.outline GROUP BY id HAVING count(*) > 1;
ANALYZE pg_temp.repeated;

-- name: is_plain
NOT EXISTS (SELECT FROM pg_temp.touched WHERE member = r.id)
AND NOT EXISTS (SELECT FROM pg_temp.stored s WHERE s.id = r.id)

-- name: clash_in_file
SELECT file, max(position), min(position), id FROM pg_temp.records JOIN pg_temp.repeated USING (id)
WHERE source = '' GROUP BY file, id
HAVING greatest(count(DISTINCT hypgen.title_key(title)), count(DISTINCT year), count(DISTINCT abstract),
                count(DISTINCT doi), count(DISTINCT authors), count(DISTINCT keywords), count(DISTINCT entities)) > 1
ORDER BY 1, 2 LIMIT 1;

-- name: incoming_papers
SELECT id FROM pg_temp.outline UNION ALL SELECT paper FROM pg_temp.entries JOIN pg_temp.outline USING (id)

-- name: touched_papers
SELECT member FROM pg_temp.touched

-- name: recall
WITH wanted AS (
    SELECT DISTINCT id FROM ({ids}) ids (id) WHERE NOT EXISTS (SELECT FROM pg_temp.stored s WHERE s.id = ids.id)
), found AS (
    SELECT e.* FROM pg_temp.entries e JOIN wanted w ON w.id = e.paper
    UNION ALL
    SELECT e.* FROM pg_temp.entries e JOIN wanted USING (id) WHERE paper IS NULL
)
INSERT INTO pg_temp.stored
TABLE found
UNION ALL
SELECT id, id, NULL FROM pg_temp.rows p JOIN wanted USING (id) WHERE NOT EXISTS (SELECT FROM found WHERE id = p.id);
ANALYZE pg_temp.stored;

-- name: part_shared_dois
-- A DOI names one title: the one that it has named before, or else the first. Each other gets a digest added.
WITH titled AS (
    SELECT id, file, position, hypgen.title_key(coalesce(title, abstract)) COLLATE "C" AS key FROM pg_temp.records
    WHERE id IN (SELECT id FROM (TABLE pg_temp.repeated UNION ALL SELECT id FROM pg_temp.stored) ids
                 WHERE id LIKE 'doi:%')
), named AS (
    SELECT t.*, coalesce(hypgen.title_key(coalesce((f).title, (f).abstract)), min(key) OVER (PARTITION BY id)) AS name
    FROM titled t LEFT JOIN pg_temp.stored_fields USING (id)
)
UPDATE pg_temp.incoming r SET id = r.id || '#' || left(md5(key), 12)
FROM named n WHERE (r.id, r.file, r.position) = (n.id, n.file, n.position) AND key <> name;

-- name: drop_outline
DROP TABLE pg_temp.outline, pg_temp.repeated;

-- name: analyze_touched
ANALYZE pg_temp.touched;

-- name: any_new_id
SELECT FROM pg_temp.outline r
WHERE NOT EXISTS (SELECT FROM pg_temp.stored s WHERE s.id = r.id AND paper IS NOT NULL) HAVING count(*) > 0;

-- name: touch
INSERT INTO pg_temp.touched
SELECT member, member
FROM (SELECT coalesce(paper, id) FROM pg_temp.repeated LEFT JOIN pg_temp.stored USING (id)
      UNION ALL
      SELECT coalesce(paper, id) FROM pg_temp.outline LEFT JOIN pg_temp.stored USING (id) WHERE retracted
      UNION ALL
      SELECT member FROM pg_temp.given r JOIN pg_temp.stored_fields s USING (id) WHERE r.f IS DISTINCT FROM s.f
      EXCEPT
      SELECT member FROM pg_temp.touched) members (member);
ANALYZE pg_temp.touched;

-- name: gather
CREATE TEMPORARY TABLE history ON COMMIT DROP AS
SELECT t.paper, s.paper AS old_id, id, 0 AS file, 0 AS position, f
FROM pg_temp.stored_fields s JOIN pg_temp.touched t USING (member)
UNION ALL
SELECT t.paper, NULL, id, file, position, f
FROM pg_temp.given LEFT JOIN pg_temp.stored s USING (id) JOIN pg_temp.touched t ON member = coalesce(s.paper, id);
ANALYZE pg_temp.history (paper, id);

-- name: own_ids_joined
SELECT file, position, id, paper FROM pg_temp.history h
WHERE pg_temp.source_of(id) = '' AND id <> paper AND NOT EXISTS (SELECT FROM pg_temp.stored s WHERE s.id = h.id)
ORDER BY 1, 2;

-- name: combine
CREATE TEMPORARY TABLE current ON COMMIT DROP AS
SELECT paper, id, pg_temp.latest(f ORDER BY file, position) AS f, count(*) OVER (PARTITION BY paper) = 1 AS is_alone
FROM pg_temp.history GROUP BY paper, id;

CREATE TEMPORARY TABLE merged ON COMMIT DROP AS
SELECT paper AS id, old_id, first_file, last_file, was, f, old_id IS NULL AND pg_temp.is_notice(f) AS is_waiting
FROM (SELECT paper, {together} AS f FROM pg_temp.current GROUP BY paper) new
JOIN (SELECT paper, min(old_id) AS old_id, min(nullif(file, 0)) AS first_file, max(file) AS last_file,
             {together} FILTER (WHERE old_id IS NOT NULL) AS was
      FROM pg_temp.history GROUP BY paper) old USING (paper);
ANALYZE pg_temp.current (paper, id), pg_temp.merged (id, old_id);

CREATE TEMPORARY VIEW plain AS SELECT * FROM pg_temp.outline r WHERE {is_plain};
CREATE TEMPORARY VIEW added AS
SELECT id, {each:fields:@} FROM pg_temp.records r WHERE {is_plain}
UNION ALL
SELECT id, {each:fields:(f).@} FROM pg_temp.merged WHERE old_id IS NULL AND NOT is_waiting;

-- A row that has one record holds its fields itself.
CREATE TEMPORARY VIEW to_keep (other_id, id, record) AS
SELECT id, id, jsonb_build_object('version', version, 'other_id', other_id)
FROM pg_temp.plain WHERE coalesce(version, other_id) IS NOT NULL
UNION ALL
SELECT c.id, CASE WHEN NOT is_waiting THEN paper END,
       CASE WHEN is_alone AND NOT is_waiting
            THEN jsonb_build_object('version', (c.f).version, 'other_id', (c.f).other_id) ELSE to_jsonb(c.f) END
FROM pg_temp.current c JOIN pg_temp.merged m ON m.id = paper
WHERE NOT is_alone OR is_waiting OR coalesce((c.f).version, (c.f).other_id) IS NOT NULL;

-- name: together
pg_temp.together(f ORDER BY pg_temp.precedence(id), id COLLATE "C")

-- name: needs_column
SELECT FROM pg_temp.plain WHERE {column} IS NOT NULL
UNION ALL
SELECT FROM pg_temp.merged WHERE (f).{column} IS NOT NULL AND NOT is_waiting LIMIT 1;

-- name: add_column
ALTER TABLE {table} ADD {column} {type};

-- name: create
-- Writing the first rows in bulk, and indexing them afterwards, is much faster than an INSERT.
CREATE TABLE {table} AS SELECT id, {each:written:@} FROM pg_temp.added;
ALTER TABLE {table} ADD PRIMARY KEY (id);

-- name: insert
INSERT INTO {table} (id, {each:written:@}) SELECT id, {each:written:@} FROM pg_temp.added;

-- name: count_added
SELECT file, count(*)
FROM (SELECT file FROM pg_temp.plain
      UNION ALL
      SELECT first_file FROM pg_temp.merged WHERE old_id IS NULL AND NOT is_waiting) added
GROUP BY file;

-- name: update
-- Only what the load changes is written, so the user's edits to the other fields stay.
WITH updated AS (
    UPDATE {table} p
    SET id = m.id, {each:written:@ = CASE WHEN (f).@ IS DISTINCT FROM (was).@ THEN (f).@ ELSE p.@ END}
    FROM pg_temp.merged m
    WHERE p.id = old_id AND (m.id, {each:written:(f).@}) IS DISTINCT FROM (old_id, {each:written:(was).@})
    RETURNING last_file
)
SELECT last_file, count(*) FROM updated GROUP BY last_file;

-- name: any_to_keep
SELECT FROM pg_temp.to_keep LIMIT 1;

-- name: create_kept
CREATE TABLE {kept_name} (other_id text, id text, title_key text);

-- name: complete_kept
ALTER TABLE {kept_name} ADD record jsonb, ADD PRIMARY KEY (other_id);
CREATE INDEX ON {kept_name} (id);
COMMENT ON TABLE {kept_name} IS 'the records that hypgen-load made each paper from, and their versions';

-- name: forget_all
DELETE FROM {kept_name};

-- name: forget
DELETE FROM {kept_name}
WHERE id IN (SELECT id FROM pg_temp.plain UNION ALL SELECT unnest(ARRAY[id, old_id]) FROM pg_temp.merged);
DELETE FROM {kept_name} WHERE other_id IN (SELECT id FROM pg_temp.plain UNION ALL SELECT id FROM pg_temp.current);

-- name: keep
INSERT INTO {kept_name} (other_id, id, title_key, record)
SELECT other_id, id, pg_temp.seal(id, title, year::int, authors::text[], venue), record
FROM pg_temp.to_keep LEFT JOIN {table} USING (id) ON CONFLICT DO NOTHING;
