-- The corpus option keywords_per_paper: a paper mentions only its top TF-IDF stems.
BEGIN;
SELECT no_plan();
\ir include/corpus.sql
CALL draw_corpus(0.6, 400);

-- Each paper gets more words, some of them repeated.
UPDATE papers SET abstract = concat_ws(' ', abstract, (
    SELECT string_agg(word, ' and ') FROM generate_series(1, 8) i JOIN words ON n = abs(hashint4(id * 8 + i)) % (5 + 3 * i)));

CREATE TABLE weights AS
WITH tf AS (SELECT id, year, term, count(*) AS tf
            FROM papers, regexp_split_to_table(concat_ws(' ', title, abstract), '\W+') word JOIN words USING (word)
            GROUP BY id, term)
SELECT id, year, term, tf * ln((SELECT count(*) FROM papers p WHERE p.year <= a.year)::float8 /
                               (SELECT count(*) FROM tf b WHERE b.term = a.term AND b.year <= a.year)) AS weight
FROM tf a;
CREATE TABLE kept AS
SELECT * FROM (SELECT *, row_number() OVER (PARTITION BY id ORDER BY weight DESC, term COLLATE "C") AS place FROM weights) w
WHERE place <= 3;
SELECT cmp_ok((SELECT count(*) FROM kept), '<', (SELECT count(*) * 2 / 3 FROM weights), 'many words are dropped');

CREATE MATERIALIZED VIEW top AS SELECT * FROM hypgen.corpus('papers', options => '{"keywords_per_paper": 3}');

SELECT same_rows(format($$SELECT term, papers FROM hypgen.keywords('top', %s) ORDER BY term$$, t),
                 format($$SELECT term, count(*) FROM kept WHERE year < %s GROUP BY term ORDER BY term$$, t),
                 'keywords count the papers that kept them, before ' || t)
FROM unnest('{2006,2011,2100}'::int[]) t;

SELECT same_rows($$SELECT entity, score FROM hypgen.predict('top', 'magnon', NULL, 'preferential_attachment', options =>
                       '{"min_keyword_papers": 0, "min_papers": 2, "min_shared": 999, "kinds": ["all"]}') ORDER BY entity$$,
                 $$WITH r AS (SELECT DISTINCT entity, term FROM mentions JOIN kept ON id = paper_id
                              WHERE entity IN (SELECT entity FROM mentions GROUP BY entity HAVING count(*) >= 2))
                   SELECT entity, count(*) * (SELECT count(*) FROM r WHERE term = 'magnon') FROM r GROUP BY entity ORDER BY entity$$,
                 'R holds the kept words, and every entity');

CREATE VIEW early_papers AS SELECT * FROM papers WHERE year < 2012;
CREATE VIEW early AS SELECT * FROM hypgen.corpus('early_papers', options => '{"keywords_per_paper": 3}');
SELECT same_rows($$SELECT * FROM hypgen.predict_links('top', NULL, before => 2012, options => '{"min_keyword_papers": 3}')$$,
                 $$SELECT * FROM hypgen.predict_links('early', NULL, before => 2012, options => '{"min_keyword_papers": 3}')$$,
                 'later papers reach no IDF');

SELECT throws_ok($$SELECT hypgen.corpus('papers', options => '{"keywords_per_paper": 0}')$$, '22023');

SELECT * FROM finish();
ROLLBACK;
