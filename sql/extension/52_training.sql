-- Training

-- What a set of vectors was trained on. It is found by a hash of the vectors, so it follows their copies, and it
-- holds nothing that a role could learn from.
CREATE TABLE hypgen.provenance (
    vectors bigint NOT NULL,
    papers bigint NOT NULL,
    regularization float8 NOT NULL,
    binary_links boolean NOT NULL,
    min_keyword_papers int NOT NULL
);
CREATE INDEX ON hypgen.provenance (vectors);
COMMENT ON TABLE hypgen.provenance IS 'internal: fingerprints of trained vectors and of their papers';
GRANT SELECT ON hypgen.provenance TO PUBLIC;
-- So that the owner can restore a dump.
GRANT INSERT ON hypgen.provenance TO pg_database_owner;
ALTER TABLE hypgen.provenance REPLICA IDENTITY FULL;
SELECT pg_catalog.pg_extension_config_dump('hypgen.provenance', '');

CREATE PROCEDURE hypgen.train_word2vec(
    corpus regclass, target text, before int = NULL,
    dimensions int = 200, window_size int = 8, negative int = 15, epochs int = 5, min_count int = 5,
    sample float8 = NULL, author_weighting boolean = false,
    threads int = NULL, seed bigint = 1, wait boolean = true
) AS 'MODULE_PATHNAME', 'hypgen_train_word2vec' LANGUAGE c;
COMMENT ON PROCEDURE hypgen.train_word2vec IS 'trains skip-gram vectors on the text of the papers';

CREATE PROCEDURE hypgen.train_deepwalk(
    corpus regclass, target text, before int = NULL, property text = NULL,
    alpha float8 = 1, alternate boolean = false, walks int = 250000, length int = 20, memory int = 5,
    dimensions int = 200, window_size int = 8, negative int = 15, epochs int = 5, min_count int = 5,
    sample float8 = NULL, author_weighting boolean = false,
    threads int = NULL, seed bigint = 1, wait boolean = true
) AS 'MODULE_PATHNAME', 'hypgen_train_deepwalk' LANGUAGE c;
COMMENT ON PROCEDURE hypgen.train_deepwalk IS 'trains skip-gram vectors on walks over authors, entities and keywords';

CREATE PROCEDURE hypgen.train_mf(
    corpus regclass, target text, before int = NULL,
    factors int = 32, iterations int = 15, regularization float8 = NULL, binary_links boolean = true,
    threads int = NULL, seed bigint = 1, wait boolean = true, min_keyword_papers int = 100
) AS 'MODULE_PATHNAME', 'hypgen_train_mf' LANGUAGE c;
COMMENT ON PROCEDURE hypgen.train_mf IS 'factorises the matrix of entities by keywords';

CREATE FUNCTION hypgen.author_vectors(corpus regclass, vectors regclass, before int = NULL)
RETURNS TABLE (author text, name text, vector real[])
AS 'MODULE_PATHNAME', 'hypgen_author_vectors' LANGUAGE c STABLE CALLED ON NULL INPUT PARALLEL RESTRICTED;
COMMENT ON FUNCTION hypgen.author_vectors IS 'each author''s place in the word space';

