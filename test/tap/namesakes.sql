-- People who share a surname and an initial are one person only if their given names agree.
BEGIN;
SELECT no_plan();
SET LOCAL client_min_messages = error;

CREATE TABLE papers (id serial, year int, title text, authors text[]);
INSERT INTO papers (year, title, authors) VALUES
    (2010, 'magnon', '{Yong Wang}'),             (2010, 'SnTe', '{Ying Wang}'),
    (2010, 'magnon', '{John A. Smith}'),         (2011, 'SnTe', '{J. Smith}'),
    (2011, 'magnon', '{John A. Smith}'),
    (2010, 'magnon', '{Anna Oak,Alba Oak}'),     (2011, 'SnTe', '{Anna Oak,Alba Oak}'),
    (2010, 'magnon', '{Mary Elm,Mark Elm}'),     (2011, 'SnTe', '{M. Elm}'),
    (2010, 'phonon', '{Peter Ash}'),             (2010, 'PbTe', '{Paula Ash}'),
    (2011, 'other', '{Peter Ash,Clara Yew}'),    (2011, 'PbTe', '{Clara Yew}'),
    (2011, 'PbTe', '{Clara Yew}'),               (2011, 'other', '{Paula Ash,Boris Fir}'),
    (2012, 'PbTe magnon', '{Ying Wang,John Smith,Yuri Wang}');

SELECT bag_eq($$SELECT item, name, entity_papers, property_papers
                FROM hypgen.evidence('papers', 'SnTe', 'magnon', before => 2012) WHERE kind = 'author'$$,
              $$VALUES ('smith j', 'John A. Smith', '{4}'::text[], '{3,5}'::text[]),
                       ('oak a', 'Alba Oak', '{7}', '{6}'), ('oak a', 'Anna Oak', '{7}', '{6}')$$,
              'conflicting names are no bridge, nor is an initial that fits two people equally');

SELECT results_eq($$SELECT author, name, score FROM hypgen.discoverers('papers', 'magnon', 'SnTe', method => 'ysd', before => 2012)$$,
                  $$VALUES ('smith j', 'John A. Smith', 2::float8), ('oak a', 'Alba Oak', 1), ('oak a', 'Anna Oak', 1)$$,
                  'discoverers keeps namesakes apart, in order of name');

SELECT ok(bool_and(author = hypgen.author_key(name)), 'author joins with author_key') FROM hypgen.discoverers('papers', 'magnon');

SELECT results_eq($$SELECT names, papers FROM hypgen.paths('papers', 'PbTe', 'phonon', before => 2012)$$,
                  $$VALUES ('{Peter Ash,Clara Yew}'::text[], '{10,12,14}'::text[])$$, 'a path takes no short cut through a namesake');

SELECT results_eq($$SELECT names, papers FROM hypgen.teams('papers', 'PbTe', 'phonon', before => 2012)$$,
                  $$VALUES ('{Peter Ash,Clara Yew}'::text[], '{12,10,13,14}'::text[])$$, 'a team borrows no papers from a namesake');

SELECT results_eq($$SELECT name, prior_property_papers FROM hypgen.discovery_authors('papers', 'magnon')$$,
                  $$VALUES ('John A. Smith', 2), ('Ying Wang', 0), ('Yuri Wang', 0)$$, 'nor does a discoverer');

SELECT results_eq($$SELECT discoveries, unreachable, precision_at_k
                    FROM hypgen.backtest_discoverers('papers', '{magnon}', '{2012}', '{popularity}', 1, 1)$$,
                  $$VALUES (2, 1, 1::float8)$$, 'a backtest follows a new spelling, and counts a new namesake as unreachable');

INSERT INTO papers (year, title, authors) SELECT 2013, 'magnon', '{Mary Elm}' FROM generate_series(1, 3);
CREATE VIEW early AS SELECT * FROM papers WHERE year < 2012;

SELECT is(array_agg(name), '{Mary Elm}', 'an initial joins the person who wrote most of the papers that it could be')
FROM hypgen.discoverers('papers', 'magnon', 'SnTe', method => 'ysd') WHERE author = 'elm m';
SELECT results_eq($$SELECT * FROM hypgen.discoverers('papers', 'magnon', 'SnTe', before => 2012)$$,
                  $$SELECT * FROM hypgen.discoverers('early', 'magnon', 'SnTe', before => 2012)$$,
                  'later papers do not decide who is who');

CREATE TABLE crowd AS
SELECT row_number() OVER () AS id, 2020 AS year, 'magnon' AS title, ARRAY[format(spelling, a, b)] AS authors
FROM unnest('{a,e,i,o,u,an,en}'::text[]) a, unnest('{bo,da,fu,li,mo,ze,pi}'::text[]) b,
     unnest('{Y%s%s Wang,Y%s-%s Wang}'::text[]) spelling;

SELECT results_eq($$SELECT score, count(*)::int FROM hypgen.discoverers('crowd', 'magnon', k => NULL, method => 'ysd') GROUP BY 1$$,
                  $$VALUES (2::float8, 49)$$, 'in a crowd, a person is those with the same letters');

CREATE TABLE signed (id serial, year int, title text, authors text[], author_ids text[]);
INSERT INTO signed (year, title, authors, author_ids) VALUES
    (2010, 'magnon', '{Wei Wang}', '{openalex:A1}'),    (2010, 'SnTe', '{Wei Wang}', '{openalex:A2}'),
    (2010, 'magnon', '{Mary Elm}', '{openalex:A3}'),    (2011, 'SnTe', '{Mary Oak}', '{openalex:A3}'),
    (2010, 'magnon', '{Bill Ash}', '{openalex:A4}'),    (2011, 'SnTe', '{William Ash}', '{"orcid:1 openalex:A4"}'),
    (2010, 'magnon', '{Clara Yew}', NULL),              (2011, 'SnTe', '{NULL,C. Yew}', '{NULL,openalex:A5}'),
    (2010, 'magnon', '{Boris Fir}', '{openalex:A6}'),   (2011, 'SnTe', '{Fir B}', '{scopus:7}'),
    (2010, 'magnon', '{Ying Li}', '{openalex:A8}'),     (2010, 'phonon', '{Yong Li}', '{openalex:A9}'),
    (2011, 'PbTe', '{"Li, Yong"}', '{NA}'),             (2012, 'PbTe', '{Mary Oak}', NULL),
    (2012, 'PbTe', '{Liam Birch}', '{orcid:1}'),        (2012, 'PbTe', '{Ann Box,Tom Box}', '{openalex:A1}');

CREATE FUNCTION bridges(corpus regclass, entity text, property text, before int = NULL) RETURNS text[] LANGUAGE sql AS $$
    SELECT array_agg(item ORDER BY item) FROM hypgen.evidence(corpus, entity, property, before => before) WHERE kind = 'author'
$$;

SELECT is(bridges('signed', 'SnTe', 'magnon'), '{ash b,elm m,fir b,yew c}',
          'ids part namesakes, join spellings, and meet a bare name or another source''s id');
SELECT is(bridges('signed', 'PbTe', 'phonon'), '{openalex:A9}', 'a bare name goes to the namesake whom it fits');
SELECT is(bridges('signed', 'PbTe', 'magnon'), '{ash b,elm m}',
          'a later surname and a second id are known too; ids that are fewer than the names are not used');
SELECT is(value, '10', 'the scores see the same people') FROM hypgen.corpus_info('signed') WHERE item = 'authors';

CREATE VIEW signed_early AS SELECT * FROM signed WHERE year < 2011;
SELECT results_eq($$SELECT * FROM hypgen.discoverers('signed', 'magnon', k => NULL, method => 'ysd', before => 2011)$$,
                  $$SELECT * FROM hypgen.discoverers('signed_early', 'magnon', k => NULL, method => 'ysd', before => 2011)$$,
                  'later ids do not decide who is who');

CREATE VIEW signed_as_text AS
SELECT * FROM (VALUES (1, 2010, 'magnon', 'Wang W., Elm M.', '1; 3'), (2, 2010, 'SnTe', 'Wang W., Oak M.', '2; 3'))
              v (id, year, title, authors, author_ids);
SELECT is(bridges('signed_as_text', 'SnTe', 'magnon'), '{elm m}', 'names and ids may be texts');

SELECT * FROM finish();
ROLLBACK;
