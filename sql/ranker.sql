CREATE TABLE young AS
SELECT id, 2020 AS year, title
FROM unnest('{"Magnons in NiO", "Phonons in NiO", "Phonons in CoO", "Excitons in ZnO"}'::text[]) WITH ORDINALITY p (title, id);

SELECT rank, entity FROM hypgen.predict('young', 'magnon', options => '{"min_papers": 1}');
SELECT rank, entity FROM hypgen.predict('young', 'magnon', options => '{"horizon": 0}');

DROP TABLE young;
