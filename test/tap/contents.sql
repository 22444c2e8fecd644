-- What a corpus holds, against the tables that its papers were written from.
BEGIN;
SELECT no_plan();
\ir include/corpus.sql
CALL draw_corpus(0.2);

CREATE FUNCTION lists_follow_the_papers(t int) RETURNS SETOF text LANGUAGE sql AS $f$
    SELECT same_rows(format(have, t), format(want, t), format(have, t))
    FROM (VALUES
        ($$SELECT * FROM hypgen.mentions('lit', %L) ORDER BY 1, 2$$,
         $$SELECT paper_id::text, entity, p.year FROM mentions JOIN plain_papers(%L) USING (paper_id)
           JOIN papers p ON id = paper_id ORDER BY 1, 2$$),
        ($$SELECT entity, kind, papers, first_year FROM hypgen.entities('lit', %L)$$,
         $$SELECT entity, kind, count(*), min(p.year)
           FROM mentions JOIN plain_papers(%L) USING (paper_id) JOIN papers p ON id = paper_id JOIN materials USING (entity)
           GROUP BY entity, kind ORDER BY 3 DESC, entity COLLATE "C"$$),
        ($$SELECT * FROM hypgen.keywords('lit', %L)$$,
         $$SELECT term, name, count(*) FROM keyword_mentions JOIN plain_papers(%L) USING (paper_id)
           GROUP BY term, name ORDER BY 3 DESC, term COLLATE "C"$$),
        ($$SELECT entity, year, paper_id FROM hypgen.discoveries('lit', 'magnon|laser', %L) ORDER BY 1$$,
         $$SELECT DISTINCT ON (entity) entity, p.year, paper_id
           FROM mentions JOIN plain_papers(%L) USING (paper_id) JOIN plain_property('magnon|laser') USING (paper_id)
           JOIN papers p ON id = paper_id ORDER BY 1, 2, 3$$)) c (have, want)
    UNION ALL
    SELECT is_empty(format($$
        SELECT entity, name FROM hypgen.entities('lit', %1$L)
        EXCEPT
        (SELECT entity, name FROM mentions JOIN plain_papers(%1$L) USING (paper_id) GROUP BY entity, name
         ORDER BY rank() OVER (PARTITION BY entity ORDER BY count(*) DESC) FETCH FIRST ROW WITH TIES)$$, t),
        format('names are the commonest spellings before %L', t))
$f$;

SELECT lists_follow_the_papers(t) FROM unnest('{2005,2010,2013,2020,NULL}'::int[]) t;

CREATE TABLE long_ids AS
SELECT repeat(letter, n) AS id, 2000 AS year, 'MgB2' AS title FROM generate_series(1, 140) n, unnest('{a,é}'::text[]) letter;
SELECT set_eq($$SELECT paper_id FROM hypgen.mentions('long_ids')$$, 'SELECT id FROM long_ids', 'texts of any length come back');

SELECT * FROM finish();
ROLLBACK;
