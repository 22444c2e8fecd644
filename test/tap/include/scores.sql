-- Social density and transition in plain SQL, on the tables of corpus.sql. Entities that score 0 are left out.

-- SD over the papers that count as those of first_year .. last_year.
CREATE FUNCTION plain_density(property text, before int, first_year int, last_year int, options jsonb)
RETURNS TABLE (entity text, score float8) STABLE LANGUAGE sql AS $$
    WITH period AS MATERIALIZED (SELECT paper_id FROM plain_papers(before) WHERE year BETWEEN first_year AND last_year),
    members AS MATERIALIZED (
        SELECT paper_id, author AS member FROM authorships JOIN period USING (paper_id) WHERE NOT options @> '{"over": "venues"}'
        UNION ALL
        SELECT paper_id, venue FROM venues JOIN period USING (paper_id) WHERE options @> '{"over": "venues"}'),
    direct AS MATERIALIZED (
        SELECT DISTINCT entity, member
        FROM (SELECT paper_id, entity FROM mentions UNION ALL SELECT paper_id, '' FROM plain_property(property)) m
        JOIN members USING (paper_id)),
    sets AS MATERIALIZED (
        SELECT entity, member, count(*) OVER (PARTITION BY entity) AS size
        FROM (TABLE direct
              UNION
              SELECT entity, other.member FROM direct JOIN members own USING (member) JOIN members other USING (paper_id)
              WHERE options @> '{"over": "coauthors"}') s)
    SELECT x.entity, count(*)::float8 / (x.size + y.size - count(*) * (options @> '{"denominator": "union"}')::int)
    FROM sets x JOIN sets y USING (member) WHERE x.entity <> '' AND y.entity = ''
    GROUP BY x.entity, x.size, y.size
$$;

-- The cells of the yearwise arrays: age 1 is the year before the cut-off.
CREATE FUNCTION plain_yearwise(property text, before int, options jsonb)
RETURNS TABLE (entity text, age int, density float8) STABLE LANGUAGE sql AS $$
    SELECT entity, age, score
    FROM plain_cutoff(before) t, generate_series(1, coalesce((options ->> 'memory')::int, 5)) age,
         plain_density(property, before, t - age, t - age, options)
$$;

CREATE FUNCTION plain_ysd(property text, before int, options jsonb = '{}')
RETURNS TABLE (entity text, score float8) STABLE LANGUAGE sql AS $$
    SELECT entity, sum(density) FROM plain_yearwise(property, before, options) GROUP BY entity
$$;

CREATE FUNCTION plain_transition(property text, before int, options jsonb = '{}')
RETURNS TABLE (entity text, score float8) STABLE LANGUAGE sql AS $$
    WITH nodes AS MATERIALIZED (
        SELECT paper_id, kind, node, count(*) OVER (PARTITION BY kind, node) AS n, count(*) OVER (PARTITION BY paper_id) AS size
        FROM (SELECT paper_id, 'author', author FROM authorships
              UNION ALL SELECT paper_id, 'entity', entity FROM mentions
              UNION ALL SELECT paper_id, 'property', '' FROM plain_property(property)) m (paper_id, kind, node)
        JOIN plain_papers(before) USING (paper_id)
        WHERE year >= (SELECT plain_cutoff(before)) - coalesce((options ->> 'memory')::int, 5)),
    steps AS MATERIALIZED (
        SELECT i.kind || '>' || j.kind AS step, i.node AS i, j.node AS j, sum(1 / (i.n * i.size)::float8) AS p
        FROM nodes i JOIN nodes j USING (paper_id) WHERE i.node <> j.node GROUP BY 1, 2, 3),
    last_authors AS (
        SELECT j AS i, p FROM steps WHERE step = 'property>author' AND NOT options @> '{"steps": 3}'
        UNION ALL
        SELECT b.j, a.p * b.p FROM steps a JOIN steps b ON b.i = a.j
        WHERE a.step = 'property>author' AND b.step = 'author>author' AND options @> '{"steps": 3}')
    SELECT s.j, sum(a.p * s.p) FROM last_authors a JOIN steps s USING (i) WHERE s.step = 'author>entity' GROUP BY s.j
$$;
