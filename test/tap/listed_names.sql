-- Entities that some papers list are found in the text of papers that list none.
BEGIN;
SELECT no_plan();
SET LOCAL client_min_messages = error;
\ir include/compare.sql

CREATE TABLE papers (id, year, title, abstract, entities) AS
VALUES (1, 2010, 'Olanzapine before anyone listed it', NULL, NULL::text[]),
       (2, 2011, 'Psychosis', NULL, '{Olanzapine, Insulin, Lead, NO, AIDS, Tumor Necrosis Factor-alpha, Calcium Gluconate}'),
       (3, 2011, 'Tubes', NULL, '{"Anti-Inflammatory Agents, Non-Steroidal", Benzodiazepines, Solutions, Lithium}'),
       (4, 2011, 'Olanzapine in the year of its listing', NULL, NULL),
       (5, 2012, 'Olanzapine for nausea', NULL, '{}'),
       (6, 2012, 'Nausea', 'We gave a benzodiazepine, non-steroidal anti-inflammatory agents and lithium.', NULL),
       (7, 2012, 'Hearing aids lead to no change', 'NO CHANGE', NULL),
       (8, 2012, 'Tumour necrosis factor α and calcium gluconate in AIDS', NULL, NULL),
       (9, 2012, 'Insulin glargine', NULL, NULL),
       (10, 2012, 'MoS2 membranes, unlike olanzapine', NULL, '{Water}'),
       (11, 2012, 'Solutions for the eye', NULL, NULL),
       (12, 2013, 'Diabetes', NULL, '{Insulin Glargine}'),
       (13, 2014, 'Insulin glargine', NULL, NULL),
       (14, 2014, 'Solutions to a problem', NULL, NULL);
INSERT INTO papers SELECT id, 2013, 'A solution to waiting lists', NULL, '{Aspirin}' FROM generate_series(21, 24) id;

CREATE VIEW found AS SELECT paper_id::int, entity FROM hypgen.mentions('papers') WHERE paper_id::int NOT IN (2, 3, 12) AND entity <> 'Aspirin';
SELECT bag_eq('TABLE found',
              $$VALUES (4, 'Olanzapine'), (5, 'Olanzapine'), (6, 'Benzodiazepines'), (6, 'Anti-Inflammatory Agents, Non-Steroidal'),
                       (6, 'Lithium'), (8, 'Tumor Necrosis Factor-alpha'), (8, 'Calcium Gluconate'), (8, 'AIDS'), (9, 'Insulin'),
                       (10, 'Water'), (10, 'MoS2'), (11, 'Solutions'), (13, 'Insulin Glargine')$$,
              'the longest name listed by then is found, unless it is an ordinary word');

SELECT is_empty($$SELECT FROM hypgen.predict('papers', 'nausea', NULL, 'popularity', options => '{"min_papers": 1}') WHERE entity = 'Olanzapine'$$,
                'so a known pair is not predicted');
SELECT bag_eq($$SELECT entity FROM hypgen.discoveries('papers', 'necrosis factor alpha and calcium')$$,
              '{Tumor Necrosis Factor-alpha, Calcium Gluconate, AIDS}'::text[], 'its words stay');

SELECT format('CREATE VIEW papers_%1$s AS SELECT * FROM papers WHERE year < %1$s', t) FROM generate_series(2012, 2014) t \gexec
SELECT same_rows(format(query, 'papers', t), format(query, 'papers_' || t, t), 'nothing later reaches ' || t)
FROM generate_series(2012, 2014) t, unnest('{"SELECT * FROM hypgen.entities(%L, %s)", "SELECT * FROM hypgen.keywords(%L, %s)"}'::text[]) query;

CREATE VIEW reversed AS
SELECT id, year, title, abstract, ARRAY(SELECT e FROM unnest(entities) e ORDER BY e DESC) AS entities FROM papers ORDER BY id DESC;
SELECT is(corpus_bytes($$'reversed'$$), corpus_bytes($$'papers'$$), 'no order changes a byte');

CREATE VIEW lists_alone AS SELECT * FROM hypgen.corpus('papers', options => '{"find_listed": false, "materials": false}');
SELECT bag_eq($$SELECT paper_id::int, entity FROM hypgen.mentions('lists_alone')$$, 'SELECT id, unnest(entities) FROM papers', 'options leave the lists alone');

CREATE VIEW titles AS SELECT * FROM hypgen.corpus('papers', options => '{"entities_in": "title"}');
SELECT bag_eq($$SELECT paper_id::int FROM hypgen.mentions('titles') WHERE paper_id IN ('5', '6')$$, ARRAY[5], 'entities_in holds');

CREATE VIEW bare AS SELECT id, year, title, abstract FROM papers;
CREATE VIEW coded (paper_id, term, is_entity, kind, name) AS VALUES (2, 'D000077152', true, 'drug', 'Olanzapine');
CREATE VIEW normalised AS SELECT * FROM hypgen.corpus('bare', terms => 'coded');
SELECT bag_eq($$SELECT entity, kind, papers FROM hypgen.entities('normalised')$$, $$VALUES ('D000077152', 'drug', 4)$$, 'a term is found by its name');

SELECT * FROM finish();
ROLLBACK;
