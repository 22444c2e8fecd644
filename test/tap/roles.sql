-- Which mentions are subjects, and which background.
BEGIN;
SELECT no_plan();
SET LOCAL client_min_messages = error;
\ir include/compare.sql

CREATE TABLE papers (id serial, year int DEFAULT 2000, term text, role text, title text, abstract text, keywords text);
INSERT INTO papers (term, role, title, abstract, keywords) VALUES
    ('SnTe', 'subject', 'Phonons in SnTe', NULL, NULL),
    ('SnTe', 'subject', 'The effect of strain on SnTe', NULL, NULL),
    ('SrTiO3', 'background', 'FeSe films on SrTiO3', NULL, NULL),
    ('SrTiO3', 'background', 'FeSe on SrTiO3', NULL, NULL),
    ('water', 'background', 'BiVO4 for water splitting', NULL, NULL),
    ('SrRuO3', 'background', 'Thin BaTiO3', 'We study it between SrRuO3 electrodes.', NULL),
    ('graphene', 'background', 'Thin MoS2', 'It is softer than graphene and has, in contrast to graphene, a gap.', NULL),
    ('PbTe', 'background', 'Phonons in SnTe', 'Their lifetime is compared with that of GeTe and PbTe. Heavy PbTe is slower.', NULL),
    ('PbTe', 'background', 'Phonons in SnTe', 'They resemble what is known for PbTe.', NULL),
    ('PbTe', 'subject', 'Phonons in SnTe', 'PbTe is heavier. Phonons in PbTe are slower.', NULL),
    ('PbTe', 'subject', 'Phonons in SnTe', 'Here we also measure their lifetime in PbTe.', NULL),
    ('PbTe', 'subject', 'Slow phonons', 'Their lifetime in PbTe is short.', NULL),
    ('spin liquid', 'subject', 'A spin liquid', NULL, NULL),
    ('spin liquid', 'background', 'Spin waves in a liquid', 'It may be a spin liquid.', NULL),
    ('spintronics', 'background', 'Magnons', 'We find modes that are promising for spintronics.', NULL),
    ('summarization', 'background', 'A shared task', 'This report summarizes its results. We summarize the rules too.', NULL),
    ('summarization', 'subject', 'A shared task', 'Summarization is hard. Ten teams took part in video summarization.', NULL),
    ('Nausea', 'subject', 'A trial', 'It had two arms.', 'Nausea'),
    ('magnon -phonon', 'subject', 'Magnons', NULL, NULL);
CREATE TABLE lit AS SELECT * FROM hypgen.corpus('papers');

SELECT is((SELECT min(property_role) FROM hypgen.mention_roles('lit', term) WHERE paper_id = id::text), role,
          format('%s in "%s"', term, concat_ws(': ', title, abstract)))
FROM papers;

SELECT same_rows($$SELECT paper_id, entity, role, in_title FROM hypgen.mention_roles('lit') ORDER BY 1, 2$$,
                 $$SELECT paper_id, e.entity, property_role, property_in_title
                   FROM hypgen.entities('lit') e, hypgen.mention_roles('lit', e.entity) r WHERE r.entity = e.entity ORDER BY 1, 2$$,
                 'an entity has the same role when it is the property');
SELECT same_rows($$SELECT paper_id, entity, year, in_title FROM hypgen.mention_roles('lit') ORDER BY 1, 2$$,
                 $$SELECT paper_id, entity, m.year, entity = ANY (hypgen.materials(title))
                   FROM hypgen.mentions('lit') m JOIN papers ON id::text = paper_id ORDER BY 1, 2$$,
                 'each mention has a row, which says whether it is in the title');
SELECT results_eq($$SELECT entity, role, property_in_title FROM hypgen.mention_roles('lit', 'spin liquid')$$,
                  'VALUES (NULL::text, NULL::text, true), (NULL, NULL, false)', 'a paper without entities has one row');

SELECT * FROM finish();
ROLLBACK;
