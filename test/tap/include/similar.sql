-- The other entities of two papers or more whose cosine with x is above 0.
CREATE FUNCTION plain_similar(x text, t int) RETURNS TABLE (entity text, cosine float8) LANGUAGE sql AS $$
    WITH shares AS (SELECT term, count(*) / (SELECT count(*) FROM plain_papers(t))::float8 AS share
                    FROM keyword_mentions JOIN plain_papers(t) USING (paper_id) GROUP BY term),
    excesses AS (SELECT entity, term, papers, (count(*) - 2 * share * papers) / sqrt(share + 0.003) AS excess
                 FROM mentions JOIN plain_papers(t) USING (paper_id) JOIN keyword_mentions USING (paper_id)
                 JOIN shares USING (term) JOIN plain_counts(x, t) USING (entity)
                 GROUP BY entity, term, share, papers),
    cells AS MATERIALIZED (
        SELECT entity, term, papers, excess / sqrt(sum(excess ^ 2) OVER (PARTITION BY entity)) AS cell FROM excesses WHERE excess > 0)
    SELECT other.entity, sum(own.cell * other.cell) FROM cells own JOIN cells other USING (term)
    WHERE own.entity = x AND other.entity <> x AND other.papers >= 2 GROUP BY other.entity
$$;
