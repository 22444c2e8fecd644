-- Stored, live and direct corpora agree, are current, and notice damage.
BEGIN;
SELECT no_plan();
SET LOCAL client_min_messages = error;
\ir include/corpus.sql
CALL draw_corpus(0.9);

CREATE VIEW live AS SELECT * FROM hypgen.corpus('papers');
CREATE TABLE copied AS SELECT * FROM lit ORDER BY segment DESC;

CREATE TABLE calls (call) AS
VALUES ($$hypgen.corpus_info(%L)$$), ($$hypgen.entities(%L)$$), ($$hypgen.keywords(%L, 2012)$$), ($$hypgen.mentions(%L)$$),
       ($$hypgen.property_terms(%L, 'pho*')$$), ($$hypgen.discoveries(%L, 'qubit')$$),
       ($$hypgen.backtest(%L, '{qubit,glass}', '{2011,2013}', '{ysd,transition}')$$),
       ($$hypgen.backtest_details(%L, 'qubit', 2012, 'sd')$$),
       ($$materials, hypgen.score(%L, spelling, 'glass', 'ysd')$$)
UNION ALL
SELECT format($$hypgen.predict(%%L, 'qubit | laser', NULL, %L)$$, method) FROM hypgen.methods WHERE NOT needs_vectors;

SELECT same_rows(format('SELECT * FROM ' || call, corpus), format('SELECT * FROM ' || call, 'lit'), format(call, corpus))
FROM calls, unnest('{live,papers,copied}'::text[]) corpus;

SET LOCAL hypgen.cache_size = 0;
SELECT same_rows(format('SELECT * FROM ' || call, 'lit'), format('SELECT * FROM ' || call, 'papers'), 'with no cache: ' || call) FROM calls;
RESET hypgen.cache_size;

CREATE FUNCTION pages_of_second_question(cache_size text) RETURNS int LANGUAGE plpgsql AS $$
DECLARE
    plan json;
BEGIN
    PERFORM set_config('hypgen.cache_size', cache_size, true);
    FOR i IN 1..2 LOOP
        EXECUTE $q$EXPLAIN (ANALYZE, BUFFERS, FORMAT JSON) SELECT * FROM hypgen.predict('lit', 'qubit')$q$ INTO plan;
    END LOOP;
    RETURN (plan #>> '{0,Plan,Shared Hit Blocks}')::int + (plan #>> '{0,Plan,Shared Read Blocks}')::int;
END $$;

SELECT is(current_setting('hypgen.cache_size'), '-1', 'the cache sizes itself by default');
SELECT is(pages_of_second_question('-1'), pages_of_second_question('1GB'), 'and then keeps all of a small corpus');
SELECT cmp_ok(pages_of_second_question('-1'), '<', pages_of_second_question('0'), 'which spares reading it again');
RESET hypgen.cache_size;

-- A sequence counts the readings of a live corpus.
CREATE SEQUENCE readings;
CREATE VIEW counted AS SELECT * FROM papers WHERE (SELECT nextval('readings')) > 0;
CREATE VIEW counted_live AS SELECT * FROM hypgen.corpus('counted');
SELECT ok(count(hypgen.score('counted', entity, word, 'ysd')) > 1000, 'score answers a join') FROM materials, words;
SELECT is(currval('readings'), 1::bigint, 'and reads a table of papers once');
SELECT ok(count(hypgen.score('counted_live', entity, word, 'sd')) > 100, 'score and predict answer a join')
FROM words, hypgen.predict('counted_live', word, 10, 'ysd');
SELECT is(currval('readings'), 2::bigint, 'and build a live corpus once');

-- Changes
CREATE FUNCTION size_of(corpus regclass) RETURNS int LANGUAGE sql
RETURN (SELECT value::int FROM hypgen.corpus_info(corpus) WHERE item = 'papers');
DELETE FROM papers WHERE id > 600;
SELECT is(ARRAY[size_of('papers'), size_of('live'), size_of('lit')], '{600,600,700}', 'only a stored corpus keeps deleted papers');
SAVEPOINT stale;
REFRESH MATERIALIZED VIEW lit;
SELECT size_of('lit') AS refreshed \gset
ROLLBACK TO stale;
SELECT is(ARRAY[:refreshed, size_of('lit')], '{600,700}', 'a refresh shows at once, and so does its rollback');

CREATE FUNCTION scores_between_changes() RETURNS SETOF float8 LANGUAGE plpgsql AS $$
BEGIN
    FOR i IN 1 .. 3 LOOP
        INSERT INTO papers (id, year, title) VALUES (1000 + i, 2015, 'A qubit of GaAs');
        RETURN NEXT hypgen.score('papers', 'GaAs', 'qubit', 'popularity');
    END LOOP;
END
$$;
SELECT is(ARRAY(SELECT scores_between_changes()), '{1,2,3}', 'a function sees its own changes');

-- Row order and threads, on enough text for several batches and segments.
CALL draw_corpus(0.9, 2000);
CREATE TABLE long_papers AS
SELECT id, year, title, concat_ws(' ', abstract, (SELECT string_agg('w' || (id * i) % 30011, ' ') FROM generate_series(1, 60) i)) AS abstract,
       authors, venue, ARRAY['Heading ' || id % 50, 'HEADING ' || id % 7] AS keywords
FROM papers;
CREATE VIEW shuffled AS
SELECT id, year, title, abstract, venue, ARRAY(SELECT a FROM unnest(authors) a ORDER BY random()) AS authors,
       ARRAY[keywords[2], keywords[1]] AS keywords
FROM long_papers ORDER BY random();
CREATE TABLE big AS SELECT * FROM hypgen.corpus('long_papers');

SET LOCAL hypgen.max_threads = 1;
SELECT corpus_bytes($$'long_papers'$$) AS expected \gset
SELECT is(corpus_bytes($$'shuffled'$$), :'expected', 'the order of rows, authors and keywords changes no byte');
SET LOCAL hypgen.max_threads = 8;
SELECT is(corpus_bytes($$'long_papers'$$), :'expected', 'nor do threads');
SELECT is(corpus_bytes($$'shuffled'$$), :'expected', 'nor both');
SELECT isnt(corpus_bytes($$'papers'$$), :'expected', 'other text does');
SELECT ok(count(*) > 2 AND max(length(data::bytea)) <= 2 ^ 20, 'there are several segments, of at most 1 MB') FROM big;

-- Damage
CREATE FUNCTION as_segment(bytes bytea) RETURNS hypgen.segment LANGUAGE sql RETURN bytes::text::hypgen.segment;
CREATE TABLE damaged (LIKE big);

CREATE FUNCTION is_refused(change text) RETURNS text LANGUAGE plpgsql AS $$
BEGIN
    TRUNCATE damaged;
    INSERT INTO damaged TABLE big;
    PERFORM hypgen.predict('damaged', 'qubit', 5, 'ysd');
    EXECUTE change;
    RETURN throws_ok($q$SELECT hypgen.predict('damaged', 'qubit', 5, 'ysd')$q$, 'XX001', NULL, 'refused after: ' || change);
END
$$;
SELECT is_refused(change) FROM unnest(ARRAY[
    'DELETE FROM damaged',
    'DELETE FROM damaged WHERE segment = 0',
    'DELETE FROM damaged WHERE segment = 1',
    'DELETE FROM damaged WHERE segment = (SELECT max(segment) FROM big)',
    'INSERT INTO damaged SELECT * FROM big WHERE segment = 1',
    'INSERT INTO damaged SELECT (SELECT count(*) FROM big), data FROM big WHERE segment = 1',
    'UPDATE damaged SET segment = -1 WHERE segment = 1',
    'UPDATE damaged SET segment = NULL WHERE segment = 1',
    'UPDATE damaged SET data = NULL WHERE segment = 2',
    'UPDATE damaged SET segment = 1 - segment WHERE segment IN (0, 1)',
    'UPDATE damaged SET segment = 3 - segment WHERE segment IN (1, 2)',
    'UPDATE damaged SET data = as_segment(substr(data::bytea, 1, 100)) WHERE segment = 0',
    'UPDATE damaged SET data = as_segment(substr(data::bytea, 1, 100)) WHERE segment = 1',
    'UPDATE damaged SET data = (SELECT data FROM lit WHERE segment = 0) WHERE segment = 0']) change;

-- A query reads only part of a corpus, so a flipped bit need not be noticed. It must never change an answer.
CALL draw_corpus(0.9, 200);
CREATE FUNCTION answers(corpus regclass) RETURNS text LANGUAGE plpgsql AS $$
BEGIN
    RETURN concat(ARRAY(SELECT hypgen.predict(corpus, 'qubit | laser of', NULL, 'transition')), ARRAY(SELECT hypgen.mentions(corpus)),
                  ARRAY(SELECT hypgen.predict(corpus, 'pho*', NULL, 'ysd')), ARRAY(SELECT hypgen.keywords(corpus)));
EXCEPTION WHEN data_corrupted THEN
    RETURN NULL;
END
$$;
CREATE FUNCTION answers_after_flip(target int) RETURNS text LANGUAGE plpgsql AS $$
BEGIN
    DELETE FROM damaged;
    INSERT INTO damaged
    SELECT segment, CASE segment WHEN target THEN as_segment(set_bit(data::bytea, at, 1 - get_bit(data::bytea, at))) ELSE data END
    FROM lit, LATERAL (SELECT 64 + floor(random() * (bit_length(data::bytea) - 64))::int OFFSET 0) b (at);
    RETURN answers('damaged');
END
$$;
CREATE TABLE flips AS SELECT answers_after_flip((i > 30)::int) AS answer FROM generate_series(1, 300) i;
SELECT is(count(*) FILTER (WHERE answer <> (SELECT answers('lit'))), 0::bigint, 'no flipped bit changes an answer') FROM flips;
SELECT ok(count(answer) < 200 AND answers('lit') IS NOT NULL, 'and many are reported') FROM flips;

SELECT * FROM finish();
ROLLBACK;
