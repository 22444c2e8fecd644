BEGIN;
CREATE SCHEMA shared;
SET LOCAL search_path = shared;

CREATE TABLE arxiv (id text, year int, title text, abstract text, authors text, venue text);
\copy arxiv FROM PROGRAM 'zcat ../shared/data/arxiv-cond-mat.csv.gz' CSV HEADER
CREATE TABLE arxiv_properties (property text);
\copy arxiv_properties FROM '../shared/data/properties.txt'

CREATE TABLE solar (LIKE arxiv);
\copy solar FROM PROGRAM 'zcat ../shared/data/solar-cells.csv.gz' CSV HEADER
CREATE TABLE ml (LIKE arxiv);
\copy ml FROM PROGRAM 'zcat ../shared/data/machine-learning.csv.gz' CSV HEADER

CREATE TABLE medline (id text, year int, title text, authors text, keywords text);
\copy medline FROM PROGRAM 'zcat ../shared/data/medline-drugs.csv.gz' CSV HEADER
CREATE TABLE medline_drugs (drug text);
\copy medline_drugs FROM '../shared/data/medline-drug-list.txt'
CREATE TABLE medline_properties (property text);
\copy medline_properties FROM '../shared/data/medline-properties.txt'

ANALYZE arxiv, arxiv_properties, medline, medline_drugs, medline_properties;
COMMIT;
