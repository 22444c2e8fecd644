-- Author sets and their ratios, against plain SQL.
BEGIN;
SELECT no_plan();
SELECT setseed(0.1);
SET LOCAL search_path = public, hypgen;

-- Entity 0 is large enough to be stored out of line, and to have its repeats removed along the way.
CREATE TABLE wrote AS
SELECT i, floor(30 * random() ^ 6)::int AS entity, floor(6000 * random() ^ 2)::int - 20 AS author,
       nullif(floor(2000 + 8 * random())::int, 2003) AS year
FROM generate_series(1, 70000) i;
CREATE TABLE sets AS SELECT entity, author_agg(author, year) AS authors FROM wrote GROUP BY entity;

CREATE TABLE odd AS
SELECT i, author, ('{NULL,0,1,-1,2000,8191,8192,10192,-6192}'::int[])[1 + floor(9 * random())] AS year
FROM wrote;

-- Year 0 stands for all years.
CREATE TABLE overlap AS
WITH member AS (
    SELECT DISTINCT entity, year, author FROM wrote WHERE year IS NOT NULL
    UNION SELECT entity, 0, author FROM wrote
), size AS (
    SELECT entity, year, count(*)::float8 AS n FROM member GROUP BY entity, year
), shared AS (
    SELECT a.entity AS a, b.entity AS b, year, count(*) AS shared
    FROM member a JOIN member b USING (year, author) WHERE a.entity IN (0, 5, 29) GROUP BY 1, 2, 3
)
SELECT a, b, s.year, shared / (x.n + y.n) AS density, shared / (x.n + y.n - shared) AS jaccard
FROM shared s JOIN size x ON (x.entity, x.year) = (a, s.year) JOIN size y ON (y.entity, y.year) = (b, s.year);
CREATE VIEW pairs AS
SELECT a.entity AS a, b.entity AS b, a.authors AS x, b.authors AS y FROM sets a, sets b WHERE a.entity IN (0, 5, 29);

SELECT set_eq('SELECT a, b, social_density(x, y), jaccard(x, y) FROM pairs',
              'SELECT a, b, density, jaccard FROM overlap WHERE year = 0',
              'social_density and jaccard follow their definitions');
SELECT set_eq('SELECT a, b, yearwise_sd(x, y, 2007, 8) FROM pairs', $$
    SELECT a, b, array_agg(coalesce(density, 0) ORDER BY year DESC)
    FROM pairs CROSS JOIN generate_series(1999, 2006) year LEFT JOIN overlap USING (a, b, year) GROUP BY a, b
$$, 'yearwise_sd follows its definition');
SELECT set_eq('SELECT entity, author_count(authors) FROM sets',
              'SELECT entity, count(DISTINCT author) FROM wrote GROUP BY entity', 'author_count counts authors');
SELECT is(cardinality(yearwise_sd(x, y, 2007)), 5, 'memory is five years') FROM pairs LIMIT 1;
SELECT is(yearwise_sd(x, y, -2147483648, 1), '{0}', 'years do not wrap around') FROM pairs LIMIT 1;

SELECT is((SELECT author_union_agg(authors)::text FROM sets), author_agg(author, year ORDER BY i DESC)::text,
          'a union of parts is the set of the whole, in any order') FROM wrote;
SELECT is((SELECT author_union_agg(s)::text FROM (SELECT author_agg(author, year) FROM odd GROUP BY i % 500) parts (s)),
          author_agg(author, year)::text, 'a union drops no member as a repeat, whatever its year') FROM odd;
SELECT is(author_count(author_union_agg(s ORDER BY place)), 5001, 'nor the author whose hash is 0')
FROM (SELECT 1, author_agg(i) FROM generate_series(1, 5000) i
      UNION ALL SELECT 2, '\x0100000000000000010000000000000000000000') parts (place, s);
SELECT is(author_agg(author::text, year::smallint)::text, author_agg(author::bigint, year::bigint)::text,
          'a number is the same author as its text') FROM wrote;
SELECT is(author_agg(md5(author::text)::uuid)::text, author_agg(md5(author::text)::uuid::text)::text,
          'and so is a uuid') FROM wrote;
SELECT is(author_agg(name::varchar)::text, author_agg('Y. Wang')::text, 'names are matched by their keys')
FROM unnest('{"Wang, Yong",Wang Y,wang y,et al.,NULL}'::text[]) name;

SELECT is(author_count(author_agg(author)), 0, 'no rows give the empty set') FROM wrote WHERE false;
SELECT is(author_union_agg(NULL)::text, author_agg(NULL::uuid, 2000)::text, 'and so do NULLs');
SELECT is(ARRAY[social_density(s, s), jaccard(s, s)] || yearwise_sd(s, s, 2000, 1), '{0,0,0}', 'empty sets score 0')
FROM (SELECT author_agg(NULL)) empty (s);

SELECT throws_ok('SELECT yearwise_sd(author_agg(1), author_agg(1, 2000), 2001)', '22023',
                 'yearwise_sd needs author sets with years');
SELECT throws_ok('SELECT yearwise_sd(author_union_agg(s), author_agg(1, 2000), 2001)
                  FROM (SELECT author_agg(1) UNION ALL SELECT author_agg(2, 2000)) mixed (s)', '22023');
SELECT throws_ok(format('SELECT yearwise_sd(x, y, 2001, %s) FROM pairs', memory), '22023')
FROM unnest('{0,-1,2147483647}'::int[]) memory;
SELECT throws_ok('SELECT author_agg(1, 1700000000000)', '22003', 'year 1700000000000 is out of range');

SELECT set_eq($$
    SELECT i, (author_agg(author, year) OVER (ORDER BY i))::text,
           (author_agg(author) OVER (ORDER BY i ROWS 3 PRECEDING))::text AS recent
    FROM wrote WHERE i <= 100
$$, $$
    SELECT n, author_agg(author, year)::text, (author_agg(author) FILTER (WHERE i >= n - 3))::text AS recent
    FROM generate_series(1, 100) n JOIN wrote ON i <= n GROUP BY n
$$, 'author_agg runs as a window function');
SELECT set_eq('SELECT entity, author_count(author_union_agg(authors) OVER (ORDER BY entity)) FROM sets',
              'SELECT s.entity, count(DISTINCT author) FROM sets s JOIN wrote w ON w.entity <= s.entity GROUP BY 1',
              'and so does author_union_agg');

-- Every later version must read this value: Y. Wang in 2013 and 2014, and author 42 in 2014.
\set stored '\\x010100000200000002000000dd07000003000000de0700000500000087cc73369063bd0d9121efc028cb171287cc73369063bd0d87cc73369063bd0d9121efc028cb1712'
SELECT is(author_agg(author, year)::text, :'stored', 'the stored form is fixed')
FROM (VALUES ('Y. Wang', 2013), ('Y. Wang', 2014), ('42', 2014)) v (author, year);
SELECT is(yearwise_sd(:'stored', author_agg(42, 2014), 2015, 2), ARRAY[1 / 3::float8, 0], 'and can be read');
SET LOCAL bytea_output = escape;
SELECT ok(bool_and(author_set_send(authors::text::author_set) = author_set_send(authors)), 'text loses nothing')
FROM sets;

SELECT throws_ok(format('SELECT %L::author_set', damaged), '22P02', NULL, 'input refuses ' || fault)
FROM (VALUES ('{1,2}', 'other text'),
             ('\x', 'no bytes'),
             (left(:'stored', -2), 'a cut value'),
             (:'stored' || '00', 'extra bytes'),
             (overlay(:'stored' PLACING '02' FROM 3), 'a later version'),
             (overlay(:'stored' PLACING '00' FROM 5), 'years in an undated set'),
             (overlay(:'stored' PLACING 'ffffffff' FROM 11), 'too many years'),
             (overlay(:'stored' PLACING 'ffffffff' FROM 19), 'too many authors'),
             (overlay(:'stored' PLACING 'ff07' FROM 27), 'years out of order'),
             (overlay(:'stored' PLACING repeat('f', 16) FROM 59), 'authors out of order'),
             (overlay(:'stored' PLACING repeat('0', 16) FROM 91), 'an author of one year only')) v (damaged, fault);
CREATE CAST (bytea AS author_set) WITHOUT FUNCTION;
SELECT throws_ok(format('SELECT author_count(%L::bytea::author_set)', left(:'stored', -2)), 'XX001', NULL,
                 'damage on disk is an error');
UPDATE sets SET authors = overlay(author_set_send(authors) PLACING '\xffffff00' FROM 9)::author_set WHERE entity = 0;
SELECT throws_ok('SELECT author_count(authors) FROM sets', 'XX001', NULL, 'also in a set that is stored out of line');
DELETE FROM sets WHERE entity = 0;

CREATE MATERIALIZED VIEW kept AS SELECT * FROM sets;
CREATE UNIQUE INDEX ON kept (entity);
SELECT lives_ok('REFRESH MATERIALIZED VIEW CONCURRENTLY kept', 'a view of sets can be refreshed concurrently');

CREATE TABLE small_sets AS SELECT entity, author_agg(author, year) AS authors FROM wrote GROUP BY entity, i % 100;
ANALYZE wrote, small_sets;
\ir include/parallel.sql
SELECT agrees_in_parallel(format('SELECT entity %% 3, %s::text FROM %s GROUP BY 1', call, source))
FROM (VALUES ('author_agg(author)', 'wrote'), ('author_agg(author, year)', 'wrote'),
             ('author_agg(author::text)', 'wrote'), ('author_agg(author::text, year)', 'wrote'),
             ('author_agg(md5(author::text)::uuid)', 'wrote'), ('author_agg(md5(author::text)::uuid, year)', 'wrote'),
             ('(author_agg(author, year) FILTER (WHERE i = 7))', 'wrote'),
             ('author_union_agg(authors)', 'small_sets')) v (call, source);

SELECT * FROM finish();
ROLLBACK;
