CREATE TABLE young AS
SELECT id, 2020 AS year, title
FROM unnest('{"Magnons in NiO", "Phonons in NiO", "Phonons in CoO", "Excitons in ZnO"}'::text[]) WITH ORDINALITY p (title, id);

SELECT rank, entity FROM hypgen.predict('young', 'magnon', options => '{"min_papers": 1}');
SELECT rank, entity FROM hypgen.predict('young', 'magnon', options => '{"horizon": 0}');

-- Each paper has 24 words of its own: 65,520 before 2022, and then too many.
CREATE TABLE wordy AS
SELECT id, 2020 + id / 1365 AS year, '{NiO}'::text[] AS entities,
       ARRAY(SELECT concat('w', id, 'n', n) FROM generate_series(1, 24) n) AS keywords
FROM generate_series(0, 2730) id;
CREATE VIEW less_wordy AS SELECT * FROM wordy WHERE year < 2022;
SELECT count(*) > 0 AS built FROM hypgen.corpus('less_wordy');
SELECT count(*) > 0 AS built FROM hypgen.corpus('wordy');

DROP VIEW less_wordy;
DROP TABLE young, wordy;
