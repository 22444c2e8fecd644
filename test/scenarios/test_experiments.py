"""The source papers' experiments run from end to end, on synthetic papers."""

import csv
import os
import re
import xml.etree.ElementTree as ET

from psycopg.conninfo import conninfo_to_dict

from servers import PROJECT, run


def test_experiments_draw_the_figures_of_their_page(new_database, tmp_path):
    (tmp_path / "papers.csv").write_text(run(PROJECT / "build" / "generate", 9000))
    (tmp_path / "properties").write_text("ferroelectric\nunheard of\n")
    database = new_database()
    variables = os.environ | {"PGDATABASE": conninfo_to_dict(database.conninfo)["dbname"]}
    script = PROJECT / "bench" / "experiments" / "run"
    run(script, "papers.csv", "thermoelectric", "properties", "out", cwd=tmp_path, env=variables)

    linked = re.findall(r"\]\(experiments/(.*?)\)", (PROJECT / "docs" / "experiments.md").read_text())
    assert {figure.name for figure in tmp_path.glob("out/*.svg")} <= set(linked)
    for name in linked:
        assert (PROJECT / "docs" / "experiments" / name).is_file()
        if name.endswith(".svg"):
            assert ET.parse(tmp_path / "out" / name).findall(".//{*}path")

    *_, fifth_year = csv.DictReader((tmp_path / "out" / "precision_of_one.csv").read_text().splitlines())
    expected = database.value("""
        SELECT avg(precision_at_k)
        FROM hypgen.backtest('lit', '{thermoelectric}', '{2010,2012}', '{ysd}', 50, 5,
                             options => '{"links": "any"}')
    """)
    assert abs(float(fifth_year["ysd"]) - expected) < 1e-9
