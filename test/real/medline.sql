-- Drugs and conditions in MEDLINE, with the drug list as a table of terms and as a dictionary.
\ir include/begin.sql
:quit_without_data
SELECT no_plan();
\ir ../tap/include/compare.sql

CREATE VIEW citations AS SELECT id, year, authors FROM medline;
CREATE TABLE headings AS
SELECT DISTINCT id AS paper_id, year, term, term IN (TABLE medline_drugs) AS is_entity FROM medline, string_to_table(keywords, '; ') term;
CREATE TABLE drug_mentions AS SELECT paper_id, term AS entity, year FROM headings WHERE is_entity;
CREATE VIEW drugs AS SELECT drug AS entity, drug AS alias FROM medline_drugs;
CREATE VIEW untitled AS SELECT id, year, authors, keywords FROM medline;
ANALYZE headings, drug_mentions;

CREATE MATERIALIZED VIEW by_terms AS SELECT * FROM hypgen.corpus('citations', terms => 'headings');
CREATE MATERIALIZED VIEW by_dictionary AS SELECT * FROM hypgen.corpus('untitled', dictionary => 'drugs');
CREATE MATERIALIZED VIEW with_titles AS SELECT * FROM hypgen.corpus('medline', dictionary => 'drugs');

SELECT bag_eq(format('SELECT * FROM hypgen.mentions(%L)', corpus), 'TABLE drug_mentions', corpus || ' holds the drug headings')
FROM unnest('{by_terms,by_dictionary}'::text[]) corpus;

CREATE TABLE members AS
SELECT DISTINCT term, year, author
FROM medline JOIN (SELECT paper_id AS id, term FROM headings WHERE is_entity OR term IN (TABLE medline_properties)) h USING (id),
     unnest(hypgen.split_authors(authors)) name, hypgen.author_key(name) author
WHERE year BETWEEN 1995 AND 1999 AND author IS NOT NULL;
CREATE TABLE plain_ysd AS
WITH sized AS (SELECT term, year, author, count(*) OVER (PARTITION BY term, year) AS size FROM members)
SELECT y.term AS property, x.term AS entity, sum(1 / (x.size + y.size)::float8) AS score
FROM sized x JOIN sized y USING (year, author) WHERE x.term IN (TABLE medline_drugs) AND y.term IN (TABLE medline_properties)
GROUP BY 1, 2;

SELECT same_scores(
    format($$SELECT property || '/' || entity, score FROM medline_properties, hypgen.predict(%L, property, NULL, 'ysd', 2000)$$, corpus),
    $$SELECT property || '/' || entity, coalesce(score, 0)
      FROM (SELECT property, entity FROM medline_properties, drug_mentions WHERE year < 2000 GROUP BY 1, 2 HAVING count(*) >= 3
            EXCEPT
            SELECT term, entity FROM headings h JOIN drug_mentions USING (paper_id) WHERE h.year < 2000) candidates
      LEFT JOIN plain_ysd USING (property, entity)$$,
    'ysd follows its definition on ' || corpus)
FROM unnest('{by_terms,by_dictionary}'::text[]) corpus;

CREATE TABLE from_titles AS SELECT * FROM hypgen.mentions('with_titles') EXCEPT TABLE drug_mentions;
SELECT is_empty($$TABLE drug_mentions EXCEPT SELECT * FROM hypgen.mentions('with_titles')$$, 'reading titles loses no heading');
SELECT ok(count(*) > 100 AND every(regexp_replace(title, '\W', '', 'g') ~* regexp_replace(entity, '\W', '', 'g')),
          'and adds only drugs that a title names')
FROM from_titles JOIN medline ON id = paper_id;
SELECT cmp_ok(avg(auroc), '>', 0.55::float8, 'ysd predicts better than chance')
FROM hypgen.backtest('with_titles', ARRAY(TABLE medline_properties), '{1999,2000,2001}', '{ysd}');

SELECT * FROM finish();
ROLLBACK;
