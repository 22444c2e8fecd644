-- How the fields of two records combine: `revised` for two with one id, `combined` for two of one paper.
-- Both are folded by aggregates. All goes with the table `fields` when the transaction ends.

-- name: define_fields
CREATE TEMPORARY TABLE fields (
    source text, version text COLLATE "C", other_id text, year int, title text, abstract text, authors text[],
    keywords text[], entities text[], venue text, doi text, author_ids text[], retracted boolean
) ON COMMIT DROP;

CREATE OR REPLACE FUNCTION pg_temp.source_of(id text) RETURNS text IMMUTABLE LANGUAGE sql AS $$
    SELECT CASE WHEN split_part(id, ':', 1) = ANY ({id_sources}) AND strpos(id, ':') > 0
                THEN split_part(id, ':', 1) ELSE '' END
$$;

-- Whose values win: the user's own, then the sources in their order.
CREATE OR REPLACE FUNCTION pg_temp.precedence(id text) RETURNS int IMMUTABLE LANGUAGE sql AS $$
    SELECT coalesce(array_position({id_sources}, pg_temp.source_of(id)), 0)
$$;

-- A notice tells that a paper is retracted, and is no paper itself.
CREATE FUNCTION pg_temp.is_notice(f pg_temp.fields) RETURNS boolean IMMUTABLE LANGUAGE sql AS $$
    SELECT f.retracted IS TRUE AND num_nonnulls(f.year, f.title, f.abstract, f.authors) = 0
$$;

CREATE OR REPLACE FUNCTION pg_temp.gathered(kept text[], given text[]) RETURNS text[] IMMUTABLE LANGUAGE sql AS $$
    SELECT CASE WHEN kept IS NULL OR given IS NULL THEN coalesce(kept, given)
                ELSE kept || ARRAY(SELECT term FROM unnest(given) term
                                   WHERE lower(term) NOT IN (SELECT lower(unnest(kept)))) END
$$;

-- The ids of a's authors, with those that b gives to the same names.
CREATE FUNCTION pg_temp.gathered_ids(a pg_temp.fields, b pg_temp.fields) RETURNS text[]
STABLE LANGUAGE sql AS $$
    WITH signed AS (
        SELECT side, place, ids, key, row_number() OVER (PARTITION BY side, key ORDER BY place) AS turn
        FROM (VALUES ('a', a.authors, a.author_ids), ('b', b.authors, b.author_ids)) byline (side, names, all_ids),
             unnest(names, all_ids) WITH ORDINALITY author (name, ids, place), hypgen.author_key(name) key
    )
    SELECT CASE WHEN count(ids) > 0 THEN array_agg(ids ORDER BY place) END
    FROM (SELECT x.place, array_to_string(pg_temp.gathered(string_to_array(nullif(x.ids, ''), ' '),
                                                           string_to_array(nullif(y.ids, ''), ' ')), ' ') AS ids
          FROM signed x LEFT JOIN signed y ON y.side = 'b' AND (y.key, y.turn) = (x.key, x.turn)
          WHERE x.side = 'a') authors
$$;

-- A text that breaks off within a word or a sentence of the one it would replace comes from a file that was cut.
CREATE OR REPLACE FUNCTION pg_temp.uncut(given text, kept text) RETURNS text IMMUTABLE LANGUAGE sql AS $$
    SELECT CASE WHEN starts_with(kept, given) AND length(kept) > length(given) + 3
                     AND (substr(kept, length(given), 2) ~ '^\w\w' OR (kept ~ '\w\w\.$' AND given ~ '[\w,]$'))
                THEN kept ELSE coalesce(given, kept) END
$$;
CREATE OR REPLACE FUNCTION pg_temp.uncut(given text[], kept text[]) RETURNS text[] STABLE LANGUAGE sql AS $$
    SELECT CASE WHEN pg_temp.uncut(array_to_string(given, ';'), array_to_string(kept, ';'))
                     = array_to_string(given, ';')
                THEN given ELSE coalesce(kept, given) END
$$;

-- The higher version wins, or else the later record, and the other fills in what it lacks. A DOI is no source's
-- own id, so its records may come from several, and their terms add up, as those of other vendors under a PMID
-- do. PubMed's own records list all their terms. Only a correction moves the year on.
CREATE FUNCTION pg_temp.revised(earlier pg_temp.fields, later pg_temp.fields) RETURNS pg_temp.fields
STABLE STRICT LANGUAGE plpgsql AS $$
DECLARE
    a pg_temp.fields := CASE WHEN later.version < earlier.version THEN earlier ELSE later END;
    b pg_temp.fields := CASE WHEN later.version < earlier.version THEN later ELSE earlier END;
BEGIN
    IF a.source = 'doi' OR a.version = '{second_hand}' THEN
        a.keywords := pg_temp.gathered(b.keywords, a.keywords);
        a.entities := pg_temp.gathered(b.entities, a.entities);
    ELSIF a.source <> 'pmid' OR a.version IS NULL THEN
        a.keywords := pg_temp.uncut(a.keywords, b.keywords);
        a.entities := pg_temp.uncut(a.entities, b.entities);
    END IF;
    IF a.authors IS NULL OR a.authors <> pg_temp.uncut(a.authors, b.authors) THEN
        a.authors := b.authors;
        a.author_ids := b.author_ids;
    ELSIF a.author_ids IS NULL AND b.author_ids IS NOT NULL THEN
        a.author_ids := pg_temp.gathered_ids(a, b);
    END IF;
    a.year := CASE WHEN a.version IS NULL AND a.source <> 'doi' THEN coalesce(a.year, b.year)
                   ELSE least(a.year, b.year) END;
    -- OpenAlex has withdrawn false retractions. PubMed's come in notices too, which have no version.
    IF (a.source = 'openalex' AND a.version > b.version) IS NOT TRUE THEN
        a.retracted := coalesce(a.retracted, b.retracted);
    END IF;
    RETURN (a.source, coalesce(a.version, b.version), coalesce(a.other_id, b.other_id), a.year,
            pg_temp.uncut(a.title, b.title), pg_temp.uncut(a.abstract, b.abstract), a.authors,
            a.keywords, a.entities, pg_temp.uncut(a.venue, b.venue), pg_temp.uncut(a.doi, b.doi), a.author_ids,
            a.retracted)::pg_temp.fields;
END $$;

-- `a` has the precedence. Terms add up, and the year is the earliest.
CREATE FUNCTION pg_temp.combined(a pg_temp.fields, b pg_temp.fields) RETURNS pg_temp.fields
STABLE STRICT LANGUAGE plpgsql AS $$
BEGIN
    IF a.authors IS NULL THEN
        a.authors := b.authors;
        a.author_ids := b.author_ids;
    ELSIF b.author_ids IS NOT NULL THEN
        a.author_ids := pg_temp.gathered_ids(a, b);
    END IF;
    RETURN (a.source, NULL, NULL, least(a.year, b.year), coalesce(a.title, b.title),
            coalesce(a.abstract, b.abstract), a.authors,
            pg_temp.gathered(a.keywords, b.keywords), pg_temp.gathered(a.entities, b.entities),
            coalesce(a.venue, b.venue), coalesce(a.doi, b.doi), a.author_ids,
            greatest(a.retracted, b.retracted))::pg_temp.fields;
END $$;

CREATE AGGREGATE pg_temp.latest(pg_temp.fields) (SFUNC = pg_temp.revised, STYPE = pg_temp.fields);
CREATE AGGREGATE pg_temp.together(pg_temp.fields) (SFUNC = pg_temp.combined, STYPE = pg_temp.fields);
