-- Evidence and people on the real papers.
\ir include/begin.sql
:quit_without_data
SELECT no_plan();

CREATE MATERIALIZED VIEW people_lit AS SELECT * FROM hypgen.corpus('arxiv');

CREATE TABLE precisions AS
SELECT method, avg(precision_at_k) AS mean
FROM hypgen.backtest_discoverers('people_lit', ARRAY(TABLE arxiv_properties), '{2012,2013,2014}') GROUP BY method;

SELECT cmp_ok(own.mean, '>', 1.15 * baseline.mean, 'discoverers leads those with the most papers on the property')
FROM precisions own, precisions baseline WHERE own.method = 'transition' AND baseline.method = 'popularity';

CREATE TABLE cited AS
SELECT entity, kind, item, id, side
FROM hypgen.predict('people_lit', 'thermoelectric', 10), hypgen.evidence('people_lit', entity, 'thermoelectric', 5) e,
     LATERAL (SELECT unnest(entity_papers), 'entity' UNION ALL SELECT unnest(property_papers), 'property') p (id, side);

SELECT set_has('SELECT kind FROM cited', $$VALUES ('author'), ('term'), ('entity')$$, 'each kind cites papers');
SELECT ok(bool_and(CASE side WHEN 'entity' THEN entity ELSE (hypgen.tokenize('thermoelectric'))[1] END = ANY (terms)
                   AND (item = ANY (CASE kind WHEN 'author' THEN keys ELSE terms END)
                        -- A word of a material's name, as "tin" in "tin selenide".
                        OR kind = 'term' AND title || ' ' || abstract ~* ('\m' || item))),
          'a cited paper holds the author or the term, and its side')
FROM cited JOIN arxiv USING (id),
     LATERAL (SELECT hypgen.tokenize(title) || hypgen.tokenize(abstract),
                     ARRAY(SELECT hypgen.author_key(a) FROM unnest(hypgen.split_authors(authors)) a)) t (terms, keys)
WHERE kind IN ('author', 'term');

SELECT * FROM finish();
ROLLBACK;
