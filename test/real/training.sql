-- Trained vectors foresee which drugs meet which conditions better than counting papers does.
\ir include/begin.sql
:quit_without_data
SELECT no_plan();
SET LOCAL client_min_messages = error;

CREATE VIEW tagged AS
SELECT *, ARRAY(SELECT drug FROM medline_drugs WHERE drug = ANY (string_to_array(keywords, '; '))) AS entities FROM medline;
CREATE MATERIALIZED VIEW drugs AS SELECT * FROM hypgen.corpus('tagged');

CALL hypgen.train_word2vec('drugs', 'vectors', 2000, dimensions => 64, threads => 1);
CALL hypgen.train_deepwalk('drugs', 'vectors', 2000, walks => 50000, dimensions => 64, threads => 1);
CALL hypgen.train_mf('drugs', 'vectors', 2000);

CREATE TABLE results AS
SELECT method, avg(auroc) AS auroc
FROM hypgen.backtest('drugs', ARRAY(TABLE medline_properties), '{2000}', '{popularity,embedding,deepwalk,mf}', vectors => 'vectors')
GROUP BY method;

SELECT cmp_ok(trained.auroc, '>', counted.auroc + 0.1, trained.method || ' beats popularity')
FROM results trained, results counted WHERE trained.method <> 'popularity' AND counted.method = 'popularity';

SELECT * FROM finish();
ROLLBACK;
