"""The table of vectors across connections, dumps and other programs."""

import os
import re
from pathlib import Path

import pytest
from psycopg import errors

from servers import PROJECT, run

RANKING = "SELECT entity, score FROM hypgen.predict('lit', '{}', NULL, '{}', {}, 'lit_vectors')"
EMBEDDING = RANKING.format("magnon", "embedding", 2014)


@pytest.fixture
def db(database):
    database.add_papers(1500)
    database.psql("""
        CREATE MATERIALIZED VIEW lit AS SELECT * FROM hypgen.corpus('papers');
        CALL hypgen.train_word2vec('lit', 'lit_vectors', 2014, dimensions => 50, epochs => 1);""")
    return database


def example(language):
    """The block of the manual that is in this language."""
    return re.search(f"```{language}\n(.*?)```", (PROJECT / "docs/training.md").read_text(), re.S)[1]


def warnings_of(database, query):
    connection, heard = database.connect(), []
    connection.add_notice_handler(lambda notice: heard.append(notice.message_primary))
    connection.execute(query)
    return heard


def test_a_warm_connection_sees_each_commit_and_no_sooner(db):
    reader, frozen, writer = db.connect(), db.connect(), db.connect()
    old = reader.execute(EMBEDDING).fetchall()
    frozen.execute("BEGIN ISOLATION LEVEL REPEATABLE READ; SELECT")
    with writer.transaction():
        writer.execute("UPDATE lit_vectors SET output = NULL")
        # A later transaction ends first, so only the list of running ones tells the next two snapshots apart.
        db.rows("SELECT pg_current_xact_id()")
        assert reader.execute(EMBEDDING).fetchall() == old
    assert {score for _, score in reader.execute(EMBEDDING)} == {None}
    assert frozen.execute(EMBEDDING).fetchall() == old


def test_vectors_of_other_papers_get_one_warning(db):
    assert warnings_of(db, EMBEDDING) == []
    later = "SELECT hypgen.backtest('lit', '{magnon,exciton}', '{2015}', '{embedding}', 5, 1, 'lit_vectors')"
    assert warnings_of(db, later) == [
        "the word2vec vectors for 2014 were trained on other papers than the question's"
    ]
    db.psql("DELETE FROM papers WHERE year = 2015; REFRESH MATERIALIZED VIEW lit")
    assert warnings_of(db, EMBEDDING) == []
    db.psql("UPDATE papers SET title = title || ' again' WHERE id = '9'; REFRESH MATERIALIZED VIEW lit")
    assert len(warnings_of(db, EMBEDDING)) == 1


@pytest.mark.parametrize("method", ["embedding", "mf"])
def test_the_hint_is_the_call_that_is_missing(db, method):
    query = RANKING.format("magnon", method, 2013)
    with pytest.raises(errors.ObjectNotInPrerequisiteState) as caught:
        db.rows(query)
    db.rows(re.search(r"CALL .*\)", caught.value.diag.message_hint)[0])
    assert db.rows(query)[0][1] is not None


def test_a_dump_keeps_the_loss_of_a_factorisation(db, new_database):
    query = RANKING.format("magnon | exciton", "mf", 2014)
    db.rows("CALL hypgen.train_mf('lit', 'lit_vectors', 2014, binary_links => false)")
    restored = new_database()
    restored.psql(run("pg_dump", db.conninfo))
    assert (restored.rows(query), warnings_of(restored, query)) == (db.rows(query), [])


def test_pgvector_agrees(db):
    if not db.rows("SELECT 1 FROM pg_available_extensions WHERE name = 'vector'"):
        pytest.skip("this server has no pgvector")
    assert db.psql(example("pgsql")).split()[0] == "magnon"
    error = db.value(f"""
        SELECT max(abs(score - (1 - (x.output::vector <=> y.input::vector))))
        FROM ({EMBEDDING}) p JOIN lit_vectors x ON x.term = entity JOIN lit_vectors y ON y.term = 'magnon'""")
    assert error < 1e-6


def test_vectors_from_gensim(db):
    tools = Path(os.environ.get("HYPGEN_TOOLS", PROJECT / "build/tools"))
    if not list(tools.glob("conda-meta/gensim-*")):
        pytest.skip("gensim comes with scripts/setup bench")
    report = "for e in entities & model.wv.key_to_index.keys():"
    report += " print(model.syn1neg[model.wv.key_to_index[e]] @ model.wv['magnon'], e)"
    environment = {**os.environ, "PGDATABASE": db.value("SELECT current_database()")}
    printed = run(tools / "bin/python", "-c", example("python") + report, env=environment)
    theirs = {
        entity: float(product) for product, entity in (line.split(" ", 1) for line in printed.splitlines())
    }
    ours = db.rows("""
        SELECT entity, hypgen.score('lit', entity, 'magnon', 'embedding', 2014, 'gensim_vectors',
                                    '{"similarity": "dot"}')
        FROM hypgen.entities('lit', 2014)""")
    assert {entity: score for entity, score in ours if score is not None} == pytest.approx(theirs, abs=1e-4)
    assert len(theirs) > 10
