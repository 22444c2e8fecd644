"""bench/experiments/kim_segev.sql, on generated papers and on the real ones."""

from servers import PROJECT

SCRIPT = f"\\i '{PROJECT}/bench/experiments/kim_segev.sql'"
RUNS = 20


def auroc(database, graph, keyword):
    query = "SELECT label, auroc FROM kim_segev.auroc WHERE (graph, property) = (%s, %s)"
    return dict(database.rows(query, (graph, keyword)))


def test_runs_twice_on_generated_papers(database):
    database.add_papers(16_000)
    database.rows("UPDATE papers SET venue = 'Phys. Rev. B' WHERE hashtext(id) % 3 <> 0")
    database.psql(SCRIPT)
    first = database.rows("SELECT * FROM kim_segev.curves ORDER BY graph, place, recommendations")
    database.psql(SCRIPT)

    assert len(first) == RUNS * 300
    assert first == database.rows("SELECT * FROM kim_segev.curves ORDER BY graph, place, recommendations")
    assert database.value("SELECT count(*) FROM kim_segev.auroc") == RUNS * 2


def test_popularity_helps_on_the_real_papers(database, shared_data):
    database.psql(f"""
        CREATE TABLE papers (id text, year int, title text, abstract text, authors text, venue text);
        \\copy papers FROM PROGRAM 'zcat {shared_data}/arxiv-cond-mat.csv.gz' CSV HEADER
        {SCRIPT}""")

    for graph in ("whole", "prb_prl"):
        scores = auroc(database, graph, "antiferromagnet")
        assert scores["user_mp"] > scores["user_cf"]
        assert scores["item_mp"] > scores["random"]
    hits = dict(
        database.rows(
            "SELECT label, hits FROM kim_segev.curves WHERE (graph, recommendations) = ('whole', 300)"
        )
    )
    assert hits["item_mp"] > 10 * hits["random"]
