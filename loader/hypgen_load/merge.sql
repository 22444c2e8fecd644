-- The statements of merge.py. {table} is the table of papers, and {source} the source of the ids being merged.
-- {other_ids} keeps the ids of records that joined a row with another id.

-- name: prepare
CREATE TEMPORARY TABLE matches (record_id text, paper_id text, overwrites boolean) ON COMMIT DROP;
CREATE TEMPORARY TABLE known (id text, source text, doi text, title_key text) ON COMMIT DROP;
CREATE TEMPORARY TABLE touched (id text) ON COMMIT DROP;
CREATE TEMPORARY TABLE other_ids (other_id text PRIMARY KEY, id text) ON COMMIT DROP;

CREATE TEMPORARY VIEW repeated AS SELECT id FROM pg_temp.incoming GROUP BY id HAVING count(*) > 1;
CREATE TEMPORARY VIEW unmatched AS
SELECT * FROM pg_temp.records r WHERE NOT EXISTS (SELECT FROM pg_temp.matches WHERE record_id = r.id);

-- Spaces and punctuation are named by their codes, since what counts as a letter varies with the locale.
CREATE OR REPLACE FUNCTION pg_temp.folded(title text) RETURNS text IMMUTABLE LANGUAGE sql AS $$
    SELECT regexp_replace(lower(title), '[\x01-/:-@[-`{-\x7f\u2010-\u2027]+', '', 'g')
$$;

-- Where no author is named, the venue tells one "Editorial" from another.
CREATE OR REPLACE FUNCTION pg_temp.title_key(title text, year bigint, authors text[], venue text)
RETURNS text STABLE LANGUAGE sql AS $$
    SELECT md5(year || ' ' || nullif(pg_temp.folded(title), '') || ' ' ||
               coalesce(hypgen.author_key(authors[1]), pg_temp.folded(venue), ''))
$$;

CREATE OR REPLACE FUNCTION pg_temp.chosen(kept anycompatible, given anycompatible, overwrites boolean)
RETURNS anycompatible IMMUTABLE LANGUAGE sql AS $$
    SELECT CASE WHEN overwrites THEN coalesce(given, kept) ELSE coalesce(kept, given) END
$$;

CREATE OR REPLACE FUNCTION pg_temp.gathered(kept text[], given text[], overwrites boolean)
RETURNS text[] IMMUTABLE LANGUAGE sql AS $$
    SELECT CASE WHEN overwrites OR kept IS NULL OR given IS NULL THEN coalesce(given, kept)
                ELSE kept || ARRAY(SELECT term FROM unnest(given) term
                                   WHERE lower(term) NOT IN (SELECT lower(unnest(kept)))) END
$$;

-- name: count_ids
SELECT source, sum(records), count(*)
FROM (SELECT source, count(*) AS records FROM pg_temp.incoming GROUP BY source, id) ids GROUP BY source;

-- name: clashes_in_file
SELECT max(position), min(position), id, source
FROM pg_temp.incoming JOIN pg_temp.repeated USING (id)
WHERE source IN ('', 'doi')
GROUP BY id, source
HAVING count(DISTINCT pg_temp.folded(title)) > 1
    OR source = '' AND greatest(count(DISTINCT year), count(DISTINCT abstract), count(DISTINCT doi),
                                count(DISTINCT coalesce(authors, byline)), count(DISTINCT keyword_lists),
                                count(DISTINCT entity_lists)) > 1
ORDER BY 1;

-- name: join_repeated
WITH removed AS (DELETE FROM pg_temp.incoming WHERE id IN (TABLE pg_temp.repeated) RETURNING *)
INSERT INTO pg_temp.incoming SELECT max(position), source, id, {latest_fields} FROM removed GROUP BY source, id;

-- name: create
-- Writing the first rows in bulk, and indexing them afterwards, is much faster than an INSERT.
CREATE TABLE {table} AS
SELECT id, year, title, abstract, authors, keywords, entities, venue, doi
FROM pg_temp.records WHERE source = '{source}';
ALTER TABLE {table} ADD PRIMARY KEY (id);

-- name: start_batch
TRUNCATE pg_temp.matches;

-- name: any_paper
SELECT FROM {table} LIMIT 1;

-- name: analyze
ANALYZE pg_temp.incoming (source, id);

-- name: analyze_matches
ANALYZE pg_temp.matches, pg_temp.other_ids;

-- name: match_by_id
INSERT INTO pg_temp.matches
SELECT id, id, true FROM pg_temp.incoming r JOIN {table} p USING (id) WHERE r.source = '{source}';

-- name: clash_in_table
-- A new title is a correction if the DOI or abstract stays, or if neither year nor first author changes.
SELECT r.position, id, p.title
FROM pg_temp.records r JOIN {table} p USING (id)
WHERE r.source = '' AND r.title <> p.title AND pg_temp.folded(r.title) <> pg_temp.folded(p.title)
  AND NOT coalesce(r.doi = lower(p.doi), nullif(r.abstract = p.abstract, false),
                   r.year = p.year AND hypgen.author_key(r.authors[1]) = hypgen.author_key(p.authors[1]), true)
ORDER BY 1 LIMIT 1;

-- name: may_match_by_key
-- More papers from the table's only source need no keys, which take longer than all the rest.
SELECT WHERE '{source}' = 'hash'
   OR EXISTS (SELECT FROM {table} WHERE CASE '{source}' WHEN '' THEN id ~ '^({id_sources}):'
                                                        ELSE NOT starts_with(id, '{source}:') END)
   OR '{source}' = '' AND (SELECT count(*) > 0 FROM pg_temp.unmatched r JOIN {table} p ON r.doi = lower(p.doi)
                           WHERE r.doi IS NOT NULL);

-- name: touch
INSERT INTO pg_temp.touched SELECT paper_id FROM pg_temp.matches UNION ALL SELECT id FROM pg_temp.incoming;

-- name: remember
INSERT INTO pg_temp.known
SELECT id, coalesce(substring(id FROM '^({id_sources}):'), ''), lower(doi),
       pg_temp.title_key(title, year, authors, venue)
FROM {table} WHERE {condition};

-- name: index_known
CREATE INDEX ON pg_temp.known (id);
CREATE INDEX ON pg_temp.known (doi) WHERE doi IS NOT NULL;
CREATE INDEX ON pg_temp.known (title_key);
ANALYZE pg_temp.known;

-- name: forget
ANALYZE pg_temp.touched;
DELETE FROM pg_temp.known WHERE id IN (TABLE pg_temp.touched);

-- name: untouch
TRUNCATE pg_temp.touched;

-- name: read_other_ids
-- The user's own id may since have gone to another paper.
INSERT INTO pg_temp.other_ids
SELECT other_id, id FROM {other_ids} o JOIN pg_temp.known k USING (id)
WHERE k.source <> '' OR k.title_key IS NOT DISTINCT FROM o.title_key;

-- name: match_by_other_id
-- EXCEPT reads matches once. A join could read it again for each row that this adds to it.
INSERT INTO pg_temp.matches
SELECT other_id, id, false FROM pg_temp.other_ids
WHERE other_id IN (SELECT id FROM pg_temp.incoming WHERE source = '{source}'
                   EXCEPT SELECT record_id FROM pg_temp.matches);

-- name: note_other_ids
-- The row's id is the other one if the user's own takes its place. A DOI or a digest tells no papers apart.
WITH renamed AS (
    UPDATE pg_temp.other_ids SET id = record_id FROM pg_temp.matches
    WHERE '{source}' = '' AND id = paper_id AND paper_id ~ '^({id_sources}):'
), pairs (other_id, id) AS (
    SELECT record_id, paper_id FROM pg_temp.matches WHERE '{source}' <> ''
    UNION ALL
    SELECT paper_id, record_id FROM pg_temp.matches WHERE '{source}' = ''
)
INSERT INTO pg_temp.other_ids
SELECT * FROM pairs WHERE other_id <> id AND other_id ~ '^({id_sources}):' AND other_id !~ '^(doi|hash):'
ON CONFLICT DO NOTHING;

-- name: create_other_ids
CREATE TABLE {other_ids} (other_id text, id text, title_key text);
COMMENT ON TABLE {other_ids} IS 'the ids that hypgen-load found to name a paper that has another id';

-- name: write_other_ids
WITH wanted AS (
    SELECT other_id, id, title_key FROM pg_temp.other_ids JOIN pg_temp.known USING (id)
), removed AS (
    DELETE FROM {other_ids} o
    WHERE NOT EXISTS (SELECT FROM wanted w WHERE (w.other_id, w.id) = (o.other_id, o.id)
                                             AND w.title_key IS NOT DISTINCT FROM o.title_key)
)
INSERT INTO {other_ids} TABLE wanted EXCEPT TABLE {other_ids};

-- name: match_by_key
-- Records and rows that share a key pair off in order. Only ids of the source {kin} pair with their own kind.
WITH waiting AS MATERIALIZED (
    SELECT id, doi, position, {record_key} AS key FROM pg_temp.unmatched WHERE source = '{source}'
), r AS (
    SELECT *, row_number() OVER (PARTITION BY key ORDER BY position) AS turn FROM waiting WHERE key IS NOT NULL
), k AS (
    SELECT id, source, doi, {key} AS key, row_number() OVER (PARTITION BY {key} ORDER BY doi NULLS FIRST, id) AS turn
    FROM pg_temp.known k
    WHERE {key} IN (SELECT key FROM waiting) AND (source <> '{source}' OR source = '{kin}')
      AND NOT EXISTS (SELECT FROM pg_temp.matches WHERE paper_id = k.id)
      AND NOT EXISTS (SELECT FROM pg_temp.other_ids o WHERE o.id = k.id AND starts_with(other_id, '{source}:'))
)
INSERT INTO pg_temp.matches
SELECT r.id, k.id, ('{source}' = '' AND k.source <> '') OR ('{source}' = 'hash' AND k.source = 'hash')
FROM r JOIN k USING (key, turn) WHERE coalesce(r.doi = k.doi, true);

-- name: own_ids_joined
SELECT position, record_id, paper_id FROM pg_temp.matches JOIN pg_temp.incoming ON id = record_id
WHERE record_id <> paper_id AND paper_id !~ '^({id_sources}):' ORDER BY 1;

-- name: merged_fields
-- The user's own id takes the place of one that the loader made, and the user's own lists replace the old ones.
CASE WHEN r.source = '' AND p.id ~ '^({id_sources}):' THEN r.id ELSE p.id END,
pg_temp.chosen(p.year, r.year, m.overwrites),
pg_temp.chosen(p.title, r.title, m.overwrites),
pg_temp.chosen(p.abstract, r.abstract, m.overwrites),
pg_temp.chosen(p.authors, r.authors, m.overwrites),
pg_temp.gathered(p.keywords, r.keywords, m.overwrites AND r.source = ''),
pg_temp.gathered(p.entities, r.entities, m.overwrites AND r.source = ''),
pg_temp.chosen(p.venue, r.venue, m.overwrites),
pg_temp.chosen(p.doi, r.doi, m.overwrites)

-- name: update
UPDATE {table} p SET (id, year, title, abstract, authors, keywords, entities, venue, doi) = ({merged_fields})
FROM pg_temp.matches m JOIN pg_temp.records r ON r.id = m.record_id
WHERE p.id = m.paper_id
  AND (p.id, p.year, p.title, p.abstract, p.authors, p.keywords, p.entities, p.venue, p.doi)
      IS DISTINCT FROM ({merged_fields});

-- name: insert
INSERT INTO {table} (id, year, title, abstract, authors, keywords, entities, venue, doi)
SELECT id, year, title, abstract, authors, keywords, entities, venue, doi
FROM pg_temp.unmatched WHERE source = '{source}';
