-- The keys by which matching.py finds the records of one paper. A member is a row of the table, with all the
-- records that it has, or else the records of one id.

-- name: sources
SELECT source FROM pg_temp.outline UNION SELECT pg_temp.source_of(id) FROM pg_temp.rows
UNION SELECT pg_temp.source_of(other_id) FROM {kept} o WHERE id IS NULL;

-- name: describe_members
-- Members that share a mark are different papers: they have ids from one source, or stand in one file.
CREATE TEMPORARY TABLE described ON COMMIT DROP AS
SELECT member, is_row, other_id, year, title, first_author, venue, lower(doi) AS doi, source, id,
       CASE WHEN source = 's2' AND id ~ '^s2:[0-9]{1,15}$' THEN 's2 corpus'
            WHEN source NOT IN ('doi', 'hash') THEN source END AS source_mark,
       CASE WHEN source IN ('', 'doi', 'hash') THEN source || ' ' || file END AS file_mark
FROM (SELECT coalesce(s.paper, r.id), s.paper IS NOT NULL, r.id, file, other_id, year, title, authors[1], venue, doi
      FROM pg_temp.records r LEFT JOIN pg_temp.stored s USING (id)
      UNION ALL
      SELECT id, true, id, NULL, NULL, year, title, authors[1], venue, doi FROM pg_temp.rows
      UNION ALL
      SELECT coalesce(paper, id), paper IS NOT NULL, id, NULL, record ->> 'other_id', (record ->> 'year')::int,
             record ->> 'title', record #>> '{authors,0}', record ->> 'venue', record ->> 'doi'
      FROM pg_temp.entries
     ) r (member, is_row, id, file, other_id, year, title, first_author, venue, doi),
     LATERAL (SELECT pg_temp.source_of(id) AS source) s
WHERE {condition};
ANALYZE pg_temp.described (member, doi, source);

-- Publishers add to the title of a paper that they retract.
CREATE TEMPORARY VIEW shared_dois AS
SELECT member, is_row, doi, first_author,
       regexp_replace(title, '^(retracted|withdrawn)( article)?: | \(retracted article\..*', '', 'gi') AS title
FROM pg_temp.described
WHERE doi IN (SELECT doi FROM pg_temp.described GROUP BY doi
              HAVING min(member) <> max(member) AND NOT bool_and(is_row));

-- name: by_other_id
SELECT member, is_row, coalesce(other_id, id) FROM pg_temp.described WHERE source = 's2'

-- name: by_doi
-- A record without a title is taken to have that of its DOI, if there is only one.
SELECT member, is_row,
       doi || ' ' || coalesce(key, CASE WHEN min(key) OVER doi = max(key) OVER doi THEN min(key) OVER doi END, '')
FROM pg_temp.shared_dois, hypgen.title_key(title) key WINDOW doi AS (PARTITION BY doi)

-- name: by_doi_less_subtitle
-- Some sources leave out a subtitle, or add the original title. Two subtitles are two papers.
SELECT member, is_row, CASE WHEN min(longer) OVER key = max(longer) OVER key THEN key END
FROM pg_temp.shared_dois, hypgen.title_key(substring(title FROM '^(.*?)(?:: | - | \[|$)')) main,
     nullif(hypgen.title_key(title), main) longer,
     LATERAL (SELECT doi || ' ' || main || ' ' || coalesce(hypgen.author_key(first_author), '') AS key) k
WINDOW key AS (PARTITION BY key)

-- name: by_title
-- Where no author is named, the venue tells one "Editorial" from another.
SELECT member, is_row, year || ' ' || hypgen.title_key(title) || ' ' ||
                       coalesce(hypgen.author_key(first_author), hypgen.title_key(venue), '')
FROM pg_temp.described

-- name: candidates
WITH keys (member, is_row, key) AS MATERIALIZED (
    {keys}
), shared AS (
    SELECT DISTINCT key, member FROM keys
    WHERE key IN (SELECT key FROM keys GROUP BY key HAVING min(member) <> max(member) AND NOT bool_and(is_row))
)
SELECT key, member, bool_or(is_row), pg_temp.precedence(member), max(doi),
       array_remove(array_agg(source_mark) || array_agg(file_mark), NULL)
FROM shared JOIN pg_temp.described USING (member)
GROUP BY key, member ORDER BY key COLLATE "C", 3 DESC, 4, member COLLATE "C"

-- name: reused_ids
-- Each record with the user's own id, beside what the id stood for until then, unless that is plainly the same.
SELECT file, position, id, {each:compared:(was).@}, hypgen.author_key((was).authors[1]),
       {each:compared:(f).@}, hypgen.author_key((f).authors[1])
FROM (SELECT *, pg_temp.latest(f) OVER (PARTITION BY id ORDER BY file, position
                                        ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING) AS was
      FROM pg_temp.history WHERE (f).source = '') h
WHERE (was).source = '' AND (hypgen.title_key((f).title) = hypgen.title_key((was).title)
                             OR (f).abstract = (was).abstract) IS NOT TRUE
ORDER BY file, position
