-- Author keys and bylines, on the model-labelled cases.
BEGIN;
SELECT no_plan();

CREATE TABLE pairs (kind text, a text, b text, same bool);
CREATE TABLE bylines (kind text, byline text, count int);
\copy pairs FROM 'test/cases/authors.tsv' (FORMAT csv, DELIMITER E'\t', QUOTE E'\b', HEADER)
\copy bylines FROM 'test/cases/author_lists.tsv' (FORMAT csv, DELIMITER E'\t', QUOTE E'\b', HEADER)

SELECT is_empty(format($$
    SELECT a, b, hypgen.author_key(a), hypgen.author_key(b) FROM pairs
    WHERE kind = %L AND (hypgen.author_key(a) = hypgen.author_key(b)) IS DISTINCT FROM same$$, kind), 'keys: ' || kind)
FROM pairs GROUP BY kind ORDER BY kind;

SELECT is_empty(format($$
    SELECT byline, hypgen.split_authors(byline) FROM bylines
    WHERE kind = %L AND cardinality(hypgen.split_authors(byline)) <> count$$, kind), 'bylines: ' || kind)
FROM bylines GROUP BY kind ORDER BY kind;

SELECT is_empty($$
    SELECT b FROM pairs, unnest(hypgen.split_authors('Jones, M.; ' || b)) WITH ORDINALITY s (name, place)
    WHERE place > 1 AND kind <> 'ids' AND hypgen.author_key(name) IS DISTINCT FROM hypgen.author_key(b)
$$, 'a name keeps its key inside a byline');

SELECT is_empty($$SELECT key FROM pairs, hypgen.author_key(b) key WHERE hypgen.author_key(key) IS DISTINCT FROM key$$,
                'a key is its own key');

SELECT is(hypgen.author_key('Wang, Yong-Ping'), 'wang y', 'the key is surname and initial');
SELECT is(hypgen.author_key('Wang, Yong-Ping A.', 'given_name'), 'wang yongping', 'or surname and given name');
SELECT is(hypgen.author_key('Wang YP', 'given_name'), 'wang y', 'of which initials give one letter');
SELECT throws_ok($$SELECT hypgen.author_key('Wang', 'full')$$, '22023', 'unknown author_match "full"');
SELECT is(hypgen.author_key(nobody), NULL, format('%L names nobody', nobody))
FROM unnest('{""," ",-,et al.,[Anonymous],Unknown,N/A,Jr.,(MIT)}'::text[]) nobody;
SELECT is(hypgen.author_key(' ' || id || ' '), id, id || ' is kept as it is')
FROM unnest('{42,-7,A17,author_12,0000-0002-1825-009X,https://openalex.org/A5023888391,
              a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11}'::text[]) id;

SELECT is(hypgen.split_authors($$K. M\"uller (1), J.~Smith, Jr.$^2$ and {The Alpha Team} et al.$$),
          '{K. Müller,"J. Smith, Jr.",The Alpha Team}', 'names lose their markup and affiliations');
SELECT is(hypgen.split_authors(E'Smith, John\r\nJones, Mary\r\n'), '{"Smith, John","Jones, Mary"}', 'a name a line');
SELECT is(hypgen.split_authors(E'John Smith, Mary\n  Jones'), '{John Smith,Mary Jones}', 'a wrapped byline');
SELECT is(hypgen.split_authors(''), '{}', 'an empty byline has no names');
SELECT is(cardinality(hypgen.split_authors(repeat(name, 5000))), 5000, format('5,000 times %L', name))
FROM unnest('{"Smith, J.; ","J. Smith (1), ","Smith JA, ","Smith, J., ","J. Smith (MIT, ","a17 "}'::text[]) name;

SELECT * FROM finish();
ROLLBACK;
