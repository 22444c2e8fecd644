-- A seeded random corpus, and what it holds as plain tables that hypgen had no part in reading.
--
--     \ir include/corpus.sql
--     CALL draw_corpus(0.1);    -- again, with another seed, for another corpus
--
-- `papers` is the input and `lit` its stored corpus. The years run from 2004 to 2015 without 2009, and there
-- are stragglers in 2018 and 2099. Some papers lack authors, a venue, an abstract or entities.

CREATE TABLE papers (id int PRIMARY KEY, year int, title text, abstract text, authors text[], venue text);
CREATE TABLE authorships (paper_id int, author text, name text, PRIMARY KEY (paper_id, author));
CREATE TABLE mentions (paper_id int, entity text, name text, in_title boolean, PRIMARY KEY (paper_id, entity));
CREATE TABLE keyword_mentions (paper_id int, term text, name text, PRIMARY KEY (paper_id, term));
CREATE VIEW venues AS SELECT id AS paper_id, venue FROM papers WHERE venue IS NOT NULL;
CREATE MATERIALIZED VIEW lit AS SELECT * FROM hypgen.corpus('papers') WITH NO DATA;

-- What papers draw from, numbered from 0. Later papers prefer a material's later spelling.
CREATE TABLE materials AS
SELECT row_number() OVER (ORDER BY md5(spelling))::int - 1 AS n, hypgen.formula(spelling) AS entity, kind, spelling,
       coalesce(later_spelling, spelling) AS later_spelling, hypgen.elements(spelling) AS elements,
       spelling ~ '[.x]' AS inexact
FROM (SELECT a || b || 'O3', b || a || 'O3', 'compound'
      FROM unnest('{Sr,Ba,Ca,La,Nd,Pr}'::text[]) a, unnest('{Ti,Mn,Fe,Cr,Ru,Zr}'::text[]) b
      UNION ALL
      SELECT a || b || amount, NULL, 'compound'
      FROM unnest('{Fe,Mo,Nb,Ta,Sn}'::text[]) a, unnest('{Se,Te}'::text[]) b, unnest('{"",2,0.9,1-x}'::text[]) amount
      UNION ALL
      VALUES ('YBa2Cu3O7', NULL, 'compound'), ('YBa2Cu3O6.45', NULL, 'compound'), ('YBa2Cu4O8', NULL, 'compound'),
             ('La0.7Sr0.3MnO3', NULL, 'compound'), ('La1-xSrxMnO3', NULL, 'compound'), ('SrTiO3-x', NULL, 'compound'),
             ('bismuth', NULL, 'element'), ('niobium', NULL, 'element'), ('silicon', NULL, 'element'),
             ('graphene', NULL, 'named'), ('silicene', NULL, 'named')) m (spelling, later_spelling, kind);

CREATE TABLE words AS
SELECT n::int - 1 AS n, (hypgen.tokenize(word))[1] AS term, word
FROM unnest('{thermoelectric,ferroelectric,magnon,phonon,exciton,plasmon,polaron,soliton,skyrmion,vortex,qubit,laser,
              catalyst,battery,sensor,diode,entropy,friction,viscosity,turbulence,glass,foam,membrane,neutron,photon,
              spectrum,defect,strain,pressure,torque}'::text[]) WITH ORDINALITY w (word, n);

CREATE TABLE people AS
SELECT row_number() OVER (ORDER BY md5(surname || given))::int - 1 AS n,
       lower(surname || ' ' || left(given, 1)) AS author, given || ' ' || surname AS name
FROM unnest('{Ash,Birch,Elm,Hazel,Oak,Rowan,Thorn,Yew}'::text[]) tree,
     unnest('{by,field,ford,ley,ton}'::text[]) place, concat(tree, place) surname,
     unnest('{Anna,Boris,Clara,David,Emma}'::text[]) given;

-- One of 0 .. size - 1, mostly from the start of a topic's own stretch.
CREATE FUNCTION near_topic(topic int, size bigint) RETURNS int LANGUAGE sql
RETURN (topic * size / 6 + floor(size * random() ^ 3)::int) % size;

CREATE PROCEDURE draw_corpus(seed float8, size int = 700) LANGUAGE plpgsql AS $$
BEGIN
    PERFORM setseed(seed);
    TRUNCATE papers, authorships, mentions, keyword_mentions;
    CREATE TEMPORARY TABLE drafts AS
    SELECT id, CASE id WHEN 7 THEN 2018 WHEN 8 THEN 2099 ELSE coalesce(nullif(year, 2009), 2010) END AS year, topic,
           CASE WHEN id IN (7, 8) THEN 4 ELSE floor(5 * random())::int END AS authors,
           CASE WHEN id IN (7, 8) THEN 3 ELSE floor(3 * random())::int END AS entities
    FROM (SELECT id, 2015 - floor(12 * random() ^ 1.5)::int AS year, floor(6 * random())::int AS topic
          FROM generate_series(1, size) id) d;

    INSERT INTO authorships
    WITH drawn AS (SELECT id, near_topic(topic, (SELECT count(*) FROM people)) AS n FROM drafts, generate_series(1, authors))
    SELECT DISTINCT id, author, name FROM drawn JOIN people USING (n);

    INSERT INTO mentions
    WITH drawn AS (SELECT id, near_topic(topic, (SELECT count(*) FROM materials)) AS n, i, year + 4 * random() > 2014 AS late
                   FROM drafts, generate_series(1, entities) i)
    SELECT DISTINCT ON (id, entity) id, entity, CASE WHEN late THEN later_spelling ELSE spelling END, i = 1
    FROM drawn JOIN materials USING (n) ORDER BY id, entity, i;

    INSERT INTO keyword_mentions
    WITH drawn AS (SELECT id, near_topic(topic, (SELECT count(*) FROM words)) AS n FROM drafts, generate_series(0, id % 4))
    SELECT DISTINCT id, term, word FROM drawn JOIN words USING (n)
    UNION SELECT id, term, word FROM drafts, words WHERE id IN (7, 8) AND n = 0;

    INSERT INTO papers
    SELECT id, year,
           concat_ws(' of ', (SELECT string_agg(name, ' and ' ORDER BY name) FROM keyword_mentions WHERE paper_id = id),
                     (SELECT name FROM mentions WHERE paper_id = id AND in_title)),
           (SELECT 'On ' || string_agg(name, ' and ' ORDER BY name) || '.' FROM mentions WHERE paper_id = id AND NOT in_title),
           (SELECT array_agg(name ORDER BY name) FROM authorships WHERE paper_id = id),
           CASE WHEN random() < 0.9 THEN 'Journal ' || near_topic(topic, 24) END
    FROM drafts;

    DROP TABLE drafts;
    ANALYZE papers, authorships, mentions, keyword_mentions, materials, words;
    REFRESH MATERIALIZED VIEW lit;
END
$$;

-- The protocol, in plain SQL. A property here is one word or entity, or several with | between them.

CREATE FUNCTION plain_cutoff(before int) RETURNS int STABLE LANGUAGE sql
RETURN coalesce(before, (SELECT max(year) + 1
                         FROM (SELECT year, count(*) AS n, max(count(*)) OVER () AS busiest FROM papers GROUP BY year) y
                         WHERE 100 * n >= busiest));

-- The papers that count, each with the year that it counts as.
CREATE FUNCTION plain_papers(before int) RETURNS TABLE (paper_id int, year int) STABLE LANGUAGE sql AS $$
    SELECT id, least(year, (SELECT plain_cutoff(before)) - 1) FROM papers WHERE before IS NULL OR year < before
$$;

-- The papers of all years that mention a property.
CREATE FUNCTION plain_property(property text) RETURNS TABLE (paper_id int) STABLE LANGUAGE sql AS $$
    SELECT paper_id FROM keyword_mentions WHERE name = ANY (string_to_array(property, '|'))
    UNION
    SELECT paper_id FROM mentions WHERE entity = ANY (string_to_array(property, '|'))
$$;

-- Each entity with n(x), and the papers that it shares with a property.
CREATE FUNCTION plain_counts(property text, before int) RETURNS TABLE (entity text, papers int, shared int)
STABLE LANGUAGE sql AS $$
    SELECT entity, count(*), count(y.paper_id)
    FROM mentions JOIN plain_papers(before) USING (paper_id) LEFT JOIN plain_property(property) y USING (paper_id)
    GROUP BY entity
$$;

CREATE FUNCTION plain_candidates(property text, before int, options jsonb = '{}') RETURNS TABLE (entity text, papers int)
STABLE LANGUAGE sql AS $$
    WITH x AS (SELECT *, shared >= coalesce((options ->> 'min_shared')::int, 1) AS linked
               FROM plain_counts(property, before) JOIN materials USING (entity))
    SELECT entity, papers FROM x
    WHERE papers BETWEEN coalesce((options ->> 'min_papers')::int, 3) AND coalesce((options ->> 'max_papers')::int, papers)
      AND NOT linked
      AND coalesce(options -> 'kinds' ? kind, kind <> 'element')
      AND coalesce(options -> 'among' ? entity, true)
      AND (options @> '{"relatives": "keep"}' OR NOT EXISTS (
          SELECT FROM x r WHERE r.linked AND r.elements @> x.elements AND r.elements <@ x.elements AND (r.inexact OR x.inexact)))
$$;

\ir compare.sql
