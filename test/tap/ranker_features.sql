-- The ranker's features, against their definitions in plain SQL. The corpus is too small to fit on, so each
-- feature's part in a score is its value times its fixed weight.
BEGIN;
SELECT no_plan();
SET LOCAL client_min_messages = error;
SET LOCAL jit = off;
\ir include/corpus.sql
CALL draw_corpus(0.3, 110);
-- The last year is partial.
CREATE TABLE dropped AS SELECT id FROM papers WHERE year = 2015 AND id % 2 = 0 OR year > 2015;
DELETE FROM papers WHERE id IN (TABLE dropped);
-- Some papers have more words than the ranker reads. A few of those stick to an entity.
CREATE TABLE more_words AS
SELECT DISTINCT id, concat('qu', chr(98 + n / 12), 'u', chr(98 + n % 12), 'k') AS word
FROM papers, generate_series(1, id % 5 * 16) i,
     LATERAL (SELECT CASE WHEN i % 4 = 0 THEN abs(hashtext(i || (SELECT min(entity) FROM mentions WHERE paper_id = id)) % 90)
                          ELSE abs(hashtext(i || ' ' || id) % (20 + 2 * i)) END) drawn (n)
WHERE n IS NOT NULL;
INSERT INTO keyword_mentions SELECT id, (hypgen.tokenize(word))[1], word FROM more_words;
UPDATE papers SET abstract = concat_ws(' ', abstract, (SELECT string_agg(word, ' ') FROM more_words m WHERE m.id = papers.id));
REFRESH MATERIALIZED VIEW lit;

-- The 24 most telling words of each paper, judged by the papers with entities up to the end of its year.
CREATE TABLE led AS
SELECT id, year, lag(id) OVER (PARTITION BY lead ORDER BY year, id) AS previous
FROM (SELECT DISTINCT ON (id) id, year, entity AS lead
      FROM (SELECT id, year, entity, row_number() OVER (PARTITION BY entity ORDER BY year, id) AS fame
            FROM papers JOIN mentions ON paper_id = id) m
      ORDER BY id, fame, entity COLLATE "C") l;
CREATE TABLE chosen AS
WITH telling AS (
    SELECT y.year, term, ((repeats + 0.5) / (trials + 20) - papers / total) / sqrt(papers) AS telling
    FROM (SELECT DISTINCT year, count(*) OVER (ORDER BY year) AS total FROM led) y,
         LATERAL (SELECT term, count(*)::float8 AS papers FROM led JOIN keyword_mentions ON paper_id = id
                  WHERE led.year <= y.year GROUP BY term) k,
         LATERAL (SELECT count(*)::float8 AS trials, count(b.term)::float8 AS repeats
                  FROM led JOIN keyword_mentions a ON (a.paper_id, a.term) = (previous, k.term)
                       LEFT JOIN keyword_mentions b ON (b.paper_id, b.term) = (id, k.term)
                  WHERE led.year <= y.year) t
)
SELECT paper_id, term
FROM (SELECT paper_id, term, row_number() OVER (PARTITION BY id ORDER BY telling DESC, term COLLATE "C") AS place
      FROM led JOIN keyword_mentions ON paper_id = id JOIN telling USING (year, term)) w
WHERE place <= 24;
SELECT cmp_ok(count(*), '>', 200::bigint, 'many words are not read')
FROM (SELECT paper_id, term FROM keyword_mentions JOIN led ON paper_id = id EXCEPT TABLE chosen) w;

CREATE TABLE aged AS
SELECT id, age, 0.75 ^ age AS w, age < 1.5 AS recent
FROM papers,
     (SELECT count(*) FILTER (WHERE year = 2015)::float8 / count(*) FILTER (WHERE year = 2014) FROM papers) s (share),
     float8(CASE year WHEN 2015 THEN (share - 1) / 2 ELSE 2014 - year + share END) age;
SELECT cmp_ok(min(age), '<', 0::float8, 'the last year is partial') FROM aged;

-- Papers with entities.
CREATE TABLE p AS
SELECT aged.*, count(*) AS entities, id IN (SELECT plain_property('thermoelectric')) AS has_y,
       greatest(1, (SELECT count(*) FROM chosen WHERE paper_id = id)) AS words,
       greatest(1, (SELECT count(*) FROM authorships WHERE paper_id = id)) AS authors
FROM aged JOIN mentions ON paper_id = id GROUP BY id, age, w, recent;
CREATE TABLE xp AS SELECT entity, p.* FROM mentions JOIN p ON id = paper_id;
CREATE TABLE wp AS SELECT term, p.* FROM chosen JOIN p ON id = paper_id;
CREATE TABLE y AS SELECT sum(w) AS all_mass, sum(w * has_y::int) AS mass, (sum(w * has_y::int) + 0.1) / (sum(w) + 0.1) AS share FROM p;
CREATE TABLE x AS
SELECT entity, count(*) AS n, sum(w) AS activity, sum(w) / (sum(w) + 1) AS trust,
       sum(w * has_y::int) / (sum(w) + 1) / share AS lift,
       count(*) FILTER (WHERE NOT recent) AS old, sum(w * (NOT recent)::int) AS old_activity,
       bool_or(has_y) AS linked, bool_or(has_y AND NOT recent) AS linked_long_ago
FROM xp, y GROUP BY entity, share;

CREATE TABLE want (feature text, entity text, value float8);

INSERT INTO want
SELECT feature, entity, value
FROM (SELECT entity, sum(w ^ 3 * in_title::int) AS titles, sum(w * (role = 'subject')::int) AS subjects,
             (sum(in_title::int) + 0.5) / (count(*) * (SELECT avg(in_title::int) FROM hypgen.mention_roles('lit')) + 0.5) AS share,
             sum(w * has_y::int) AS shared
      FROM hypgen.mention_roles('lit') JOIN p ON id = paper_id::int GROUP BY entity) s,
     LATERAL (VALUES ('title_share', ln(share)), ('background', greatest(-ln(share), 0)), ('latest_titles', ln(titles + 0.3)),
                     ('subject_activity', ln(subjects + 0.05)), ('shared_papers', ln(1 + 4 * shared))) f (feature, value);
SELECT ok(min(value) = 0 AND max(value) > 0, 'some entities are background') FROM want WHERE feature = 'background';

INSERT INTO want
SELECT feature, entity, value
FROM (SELECT entity, count(*) AS papers, sum(w) AS activity, sum(w ^ 3) AS latest, sum(w / entities) AS own, max(age) AS age,
             sum(w * (entities - 1)) AS company,
             sum(w * (NOT EXISTS (SELECT FROM authorships a JOIN authorships b USING (author) JOIN xp earlier ON earlier.id = b.paper_id
                                  WHERE a.paper_id = xp.id AND earlier.entity = xp.entity
                                    AND (-earlier.age, earlier.id) < (-xp.age, xp.id)))::int) AS teams,
             coalesce(sum(w * (SELECT avg(ln(activity + 0.1)) FROM xp o JOIN x USING (entity)
                               WHERE o.id = xp.id AND o.entity <> xp.entity)), 0)
                 / (sum(w * (entities > 1)::int) + 0.3) AS company_activity,
             sum(w / greatest(entities - 1, 1) * (SELECT sum(lift) FROM xp o JOIN x USING (entity) WHERE o.id = xp.id)) AS co
      FROM xp GROUP BY entity) s JOIN materials USING (entity),
     LATERAL (VALUES ('papers', ln(papers::float8)), ('activity', ln(activity + 0.05)), ('latest_activity', ln(latest + 0.3)),
                     ('own_activity', ln(own + 0.05)), ('teams', ln(teams + 0.1)), ('age', ln(1 + greatest(age, 0))),
                     ('company', ln(1 + company)), ('company_activity', company_activity), ('co_mentions', ln(co + 0.1)),
                     ('elements', CASE kind WHEN 'named' THEN 0 ELSE cardinality(elements) END),
                     ('nonstoichiometric', inexact::int)) f (feature, value);

INSERT INTO want
WITH votes (feature, id, weight, vote) AS (
    SELECT 'rising_words', id, 1, recent::int FROM p
    UNION ALL
    SELECT 'lasting_words', id, w / sqrt(old + 1), ln((n - old + 0.5) / (old_activity + 0.3))
    FROM xp JOIN x USING (entity) WHERE NOT recent AND old < 30
    UNION ALL
    SELECT 'mainstream_words', id, w / sqrt(n), ln(activity + 0.1) FROM xp JOIN x USING (entity)
), centred AS (
    SELECT *, vote - sum(weight * vote) OVER f / sum(weight) OVER f AS excess FROM votes WINDOW f AS (PARTITION BY feature)
), reputations AS (
    SELECT feature, term, sum(weight * excess) / (sum(weight) + 10) AS reputation FROM centred JOIN wp USING (id) GROUP BY 1, 2
)
SELECT f.feature, entity, coalesce(sum(xp.w * reputation / xp.words), 0) / activity
FROM (SELECT DISTINCT feature FROM votes) f CROSS JOIN x JOIN xp USING (entity) LEFT JOIN wp USING (id)
     LEFT JOIN reputations r ON (r.feature, r.term) = (f.feature, wp.term)
GROUP BY 1, 2, activity;

INSERT INTO want
SELECT feature, entity, value
FROM x, y,
     (SELECT (count(*) FILTER (WHERE linked) + 1.0) / count(*) AS links,
             (count(*) FILTER (WHERE linked AND NOT linked_long_ago) + 1.0) / count(*) AS new_links, sum(linked::int) AS linked FROM x) l,
     (SELECT count(*) FILTER (WHERE has_y) + 1.0 AS docs FROM p) d,
     (SELECT (sum(recent::int) + 2) / (count(*) * (SELECT avg(recent::int) FROM aged) + 2) AS growth, count(*) AS papers
      FROM aged WHERE id IN (SELECT plain_property('thermoelectric'))) g,
     LATERAL (VALUES ('property_share', ln(share)), ('property_growth', ln(growth)), ('property_links', ln(links)),
                     ('property_new_links', ln(new_links)), ('property_spread', ln((l.linked + 1) / docs)),
                     ('property_coverage', ln(docs / (papers + 2)))) f (feature, value);

CREATE FUNCTION step(z float8) RETURNS float8 LANGUAGE sql RETURN 1 / (1 + (1 - z / 32) ^ 64);
INSERT INTO want
WITH odds AS (
    SELECT term, ln((sum(w * has_y::int) * all_mass / sum(w) + 20) / (mass + 20) + 0.1) AS odds
    FROM wp, y WHERE term <> 'thermoelectr' GROUP BY term, all_mass, mass HAVING count(*) >= 3
), resemblance AS (
    SELECT id, coalesce(sum(odds), 0) / sqrt(p.words) AS r FROM p LEFT JOIN wp USING (id) LEFT JOIN odds USING (term) GROUP BY id, p.words
), z AS (
    SELECT id, (r - avg(r) OVER ()) / stddev_pop(r) OVER () AS z FROM resemblance
), sums AS (
    SELECT entity, sum(w * z) / sum(w) AS mean, sum(w * step(z - 1)) AS near, sum(w * step(z - 3)) AS within
    FROM xp JOIN z USING (id) GROUP BY entity
)
SELECT feature, entity, value
FROM sums, LATERAL (VALUES ('topic', mean), ('near_topic', ln(near + 0.001)), ('on_topic', ln(within + 0.001))) f (feature, value);
INSERT INTO want
SELECT 'off_topic', entity, greatest(0.5 - value, 0) * ln(activity + 1) FROM want JOIN x USING (entity) WHERE feature = 'topic';

INSERT INTO want
WITH taste AS (
    SELECT author, sum(w * (id IN (SELECT plain_property('thermoelectric')))::int) / (sum(w) + 1) / share AS lift
    FROM authorships JOIN aged ON id = paper_id, y GROUP BY author, share
)
SELECT 'author_taste', entity, ln(coalesce(sum(w * lift / authors), 0) + 0.1)
FROM xp LEFT JOIN authorships ON id = paper_id LEFT JOIN taste USING (author) GROUP BY entity;

CREATE TABLE atoms AS
SELECT entity, symbol, amount / sum(amount) OVER (PARTITION BY entity) AS fraction, place
FROM x JOIN materials USING (entity),
     regexp_matches(replace(entity, 'delta', 'x'), '([A-Z][a-z]??)([0-9.]*)(-x|x)?(?=[A-Z]|$)', 'g') m,
     LATERAL (SELECT m[1], CASE m[3] WHEN 'x' THEN 0.05 WHEN '-x' THEN m[2]::numeric - 0.05
                                     ELSE coalesce(nullif(m[2], ''), '1')::numeric END) a (symbol, amount),
     LATERAL (SELECT place FROM unnest('{Ca Sr Ba, Y La Pr Nd, Ti Zr, Nb Ta, Cr Mo, Mn, Fe Ru, Cu, Si Sn, Bi, O, Se Te}'::text[]) place
              WHERE symbol = ANY (string_to_array(place, ' '))) c
WHERE kind <> 'named';
CREATE TABLE sets AS
SELECT feature, entity, array_agg(DISTINCT member ORDER BY member) AS members
FROM atoms, LATERAL (VALUES ('one_element_apart', symbol), ('same_columns', place)) f (feature, member) GROUP BY 1, 2;
CREATE TABLE groups (feature, entity, key) AS
SELECT 'same_element', entity, symbol FROM atoms
UNION ALL
SELECT 'same_element_pair', entity, a.symbol || b.symbol FROM atoms a JOIN atoms b USING (entity) WHERE a.symbol < b.symbol
UNION ALL
SELECT feature, entity, members::text FROM sets
UNION ALL
SELECT feature, entity, array_remove(members, member)::text FROM sets, unnest(members) member WHERE cardinality(members) > 2
UNION ALL
SELECT 'substitution', entity, string_agg(site, ' ' ORDER BY site)
FROM atoms open JOIN atoms a USING (entity), concat(nullif(a.symbol, open.symbol), round(20 * a.fraction)) site
GROUP BY entity, open.symbol HAVING count(*) > 1;
INSERT INTO want
WITH excess AS (SELECT feature, key, sum(lift - trust) / (sum(trust) + 2) AS excess FROM groups JOIN x USING (entity) GROUP BY 1, 2)
SELECT feature, entity, ln(1.1 + coalesce(avg(excess), 0))
FROM (SELECT DISTINCT feature FROM groups) f CROSS JOIN x LEFT JOIN groups USING (feature, entity) LEFT JOIN excess USING (feature, key)
GROUP BY 1, 2;

CREATE TABLE have AS
SELECT item AS feature, entity, weight AS part FROM x, hypgen.evidence('lit', entity, 'thermoelectric', NULL) WHERE kind = 'feature';
CREATE TABLE weights (feature, weight) AS
VALUES ('papers', -0.05), ('activity', 0.05), ('age', -0.2), ('title_share', 0.15), ('background', -1),
       ('company_activity', -0.1), ('elements', -0.02), ('nonstoichiometric', -0.3), ('latest_activity', -0.15),
       ('latest_titles', 0.1), ('subject_activity', 0.1), ('own_activity', 0.15), ('teams', 0.35), ('company', 0.03),
       ('rising_words', 1), ('lasting_words', 4), ('mainstream_words', 0.5), ('property_share', 0.7),
       ('property_growth', 0.03), ('property_links', 0.15), ('property_new_links', 0.1), ('property_spread', 0.05),
       ('property_coverage', -0.5), ('topic', 0.12), ('near_topic', 0.12), ('on_topic', 0.2), ('author_taste', 0.05),
       ('co_mentions', 0.1), ('shared_papers', 0.3), ('off_topic', -0.15), ('same_element', 0.05), ('same_element_pair', 0.03),
       ('one_element_apart', 0.05), ('substitution', 0.1), ('same_columns', 0.15);

SELECT same_scores(format('SELECT entity, part / %s FROM have WHERE feature = %L', weight, feature),
                   format('SELECT entity, value FROM want WHERE feature = %L', feature), feature, 1e-4)
FROM weights;
SELECT set_eq('SELECT feature FROM have EXCEPT SELECT feature FROM weights', '{similar_entities,similar_links,implied_link,baseline}'::text[],
              'only what rests on a factorisation, and the baseline, has no definition here');
SELECT same_scores($$SELECT entity, hypgen.score('lit', entity, 'thermoelectric') FROM x$$,
                   'SELECT entity, 1 / (1 + exp(-sum(part))) FROM have GROUP BY entity', 'the score is the sigmoid of the parts');

-- The fixed intercept of fame is 2.5 below the ranker's.
CREATE TABLE chances AS
SELECT entity, hypgen.score('lit', entity, 'thermoelectric') AS p, 1 / (1 + exp(2.5 - part) / n ^ 0.7 / share ^ 0.85) AS p0
FROM x JOIN have USING (entity), y WHERE feature = 'baseline';
SELECT same_scores($$SELECT entity, hypgen.score('lit', entity, 'thermoelectric', 'surprise') FROM x$$,
                   'SELECT entity, p / p0 ^ 0.4 FROM chances', 'surprise', 1e-5);

CREATE VIEW early AS SELECT * FROM papers WHERE year < 2013;
SELECT results_eq($$SELECT * FROM hypgen.predict('lit', 'thermoelectric', NULL, before => 2013, options => '{"min_papers": 1}')$$,
                  $$SELECT * FROM hypgen.predict('early', 'thermoelectric', NULL, options => '{"min_papers": 1}')$$,
                  'later papers do not change the choice of words');

SELECT * FROM finish();
ROLLBACK;
