"""Answers do not depend on the database's encoding, its collation or the session's settings."""

import re

import psycopg
import pytest
from psycopg.conninfo import make_conninfo

from catalog import answers, questions, stock, train
from servers import Database, run

# LATIN1 and LATIN5 hold all of this text, but not the characters that its markup stands for.
ACCENTED = r"""
    INSERT INTO papers
    SELECT 'É' || i, 2010, 'FERROMAGNETIC IRON in La$_2$CuO$_{4+\delta}$: Néel order at 5 µm, InI',
           'The $\Gamma$ point of SrTiO3 at Wroc&#322;aw',
           'Müller, Jürgen; IVANOV, I.; Dvo\v{r}\''ak, Anton', 'Österreich'
    FROM generate_series(1, 9) i;
    REFRESH MATERIALIZED VIEW lit"""
BLOCKS = """
    SELECT hypgen.tokenize(title), hypgen.materials(title), hypgen.split_authors(authors),
           hypgen.author_key(authors),
           (SELECT hypgen.author_agg(a) FROM unnest(hypgen.split_authors(authors)) a)
    FROM papers WHERE id = 'É1'"""


def outcome(database):
    """Every answer, with references to characters resolved."""
    database.conninfo = make_conninfo(database.conninfo, client_encoding="UTF8")
    stock(database, 400).rows(ACCENTED)
    train(database)
    statements = [*questions(database), BLOCKS, "SELECT * FROM hypgen.property_terms('lit', 'NÉEL')"]
    return {
        statement: re.sub(r"&#(\d+);", lambda match: chr(int(match[1])), str(rows))
        for statement, rows in answers(database.connect(), statements).items()
    }


@pytest.mark.parametrize(
    "options",
    ["ENCODING LATIN1 LOCALE 'C'", "ENCODING SQL_ASCII LOCALE 'C'", "LOCALE_PROVIDER icu ICU_LOCALE 'tr-TR'"],
)
def test_encodings_and_icu_collations(new_database, options):
    plain = new_database()
    if "icu" in options and not plain.rows("SELECT oid FROM pg_collation WHERE collname = 'tr-x-icu'"):
        pytest.skip("this server has no ICU")
    expected = outcome(plain)
    assert "Dvořák" in expected[BLOCKS]
    assert outcome(new_database(f"TEMPLATE template0 {options}")) == expected


def test_a_turkish_c_library(new_cluster, monkeypatch):
    cluster = new_cluster()
    locales = cluster.folder / "locales"
    locales.mkdir()
    run("localedef", "-i", "tr_TR", "-f", "ISO-8859-9", locales / "tr_TR")
    monkeypatch.setenv("LOCPATH", f"{locales}:/usr/lib/locale")
    cluster.configure(lc_numeric="tr_TR")
    cluster.database.rows("CREATE DATABASE turkish TEMPLATE template0 ENCODING LATIN5 LOCALE 'tr_TR'")
    turkish = Database(make_conninfo(cluster.database.conninfo, dbname="turkish"))
    assert turkish.value("SELECT to_char(1.5, 'FM9D9')") == "1,5"
    assert outcome(turkish) == outcome(cluster.database)
    turkish.close()


@pytest.fixture
def latin1(new_database):
    database = new_database("TEMPLATE template0 ENCODING LATIN1 LOCALE 'C'")
    database.conninfo = make_conninfo(database.conninfo, client_encoding="UTF8")
    stock(database, 400).rows(ACCENTED)
    return database


def test_a_name_with_a_reference_names_its_entity(latin1):
    [(key, name, papers)] = latin1.rows(
        "SELECT entity, name, papers FROM hypgen.entities('lit') WHERE name ~ '&#948;'"
    )
    assert latin1.value("SELECT hypgen.formula(%s)", [name]) == key
    assert latin1.value("SELECT hypgen.score('lit', %s, 'iron', 'popularity')", [name]) == papers == 9


def test_a_message_may_hold_any_character(latin1):
    connection = latin1.connect()
    heard = []
    connection.add_notice_handler(lambda notice: heard.append(notice.message_hint))
    connection.execute("SELECT * FROM hypgen.predict('lit', 'wroclav')")
    assert "&#322;" in heard[0]


def test_a_message_survives_a_value_cut_within_a_character(database):
    database.rows("CREATE TABLE papers AS SELECT 7 AS id, 'x' || repeat('é', 200) AS year")
    with pytest.raises(psycopg.errors.InvalidDatetimeFormat, match='é" of paper "7"'):
        database.rows("SELECT * FROM hypgen.corpus('papers')")


def test_sql_ascii_refuses_bytes_that_are_not_utf8(new_database):
    database = new_database("TEMPLATE template0 ENCODING SQL_ASCII LOCALE 'C'")
    database.rows(
        r"CREATE EXTENSION hypgen; CREATE TABLE papers AS SELECT 1 AS id, 2000 AS year, E'N\xe9el' AS title"
    )
    for query in ["SELECT hypgen.tokenize(title) FROM papers", "SELECT * FROM hypgen.corpus('papers')"]:
        with pytest.raises(psycopg.errors.CharacterNotInRepertoire, match="0xe9"):
            database.rows(query)


def test_settings_change_no_answer(stocked):
    statements = [*questions(stocked), "SELECT data::bytea FROM hypgen.corpus('dated')"]
    stocked.rows("""
        CREATE VIEW dated AS
            SELECT id, make_timestamptz(year, 12, 31, 23, 0, 0, 'UTC') AS year, title FROM papers""")
    connection = stocked.connect()
    connection.execute("""
        SET TimeZone = 'Asia/Tokyo'; SET DateStyle = German; SET bytea_output = escape; SET work_mem = '64kB';
        SET standard_conforming_strings = off; SET quote_all_identifiers = on; SET array_nulls = off;
        SET parallel_setup_cost = 0; SET min_parallel_table_scan_size = 0;
        SET default_transaction_read_only = on;
        SET hypgen.cache_size = 0; SET hypgen.max_threads = 1""")
    assert answers(connection, statements) == answers(stocked.connect(), statements)


def test_keys_that_the_encoding_lacks_find_their_entities_and_vectors(new_database):
    """Escapes and folding (of µ to the Greek letter) make such keys. So does a key that is typed back."""

    def scores(database):
        database.conninfo = make_conninfo(database.conninfo, client_encoding="UTF8")
        database.rows(r"""
            CREATE EXTENSION hypgen;
            CREATE TABLE papers AS
                SELECT i AS id, 2000 + i % 9 AS year,
                    (ARRAY['µ-receptor', 'pain', 'sleep'])[1 + i % 3] AS keywords,
                    (ARRAY['["\u03b2-carotene"]', '["&#945;-pinene"]', '["Caf&#233;ine"]', 'Aspirin'])
                        [1 + i % 4] AS entities
                FROM generate_series(1, 120) i WHERE i % 12 > 1;
            CREATE MATERIALIZED VIEW lit AS SELECT * FROM hypgen.corpus('papers')""")
        database.rows("CALL hypgen.train_word2vec('lit', 'vectors', dimensions => 8, threads => 1)")
        return database.rows("""
            SELECT entity, hypgen.score('lit', entity, 'µ-receptor', 'embedding', vectors => 'vectors')
            FROM hypgen.entities('lit') ORDER BY papers, entity ~ 'carotene', entity ~ 'Aspirin'""")

    expected = scores(new_database())
    assert len(expected) == 4
    assert all(score is not None for _, score in expected)
    assert scores(new_database("TEMPLATE template0 ENCODING LATIN1 LOCALE 'C'")) == [
        (entity.replace("β", "&#946;"), score) for entity, score in expected
    ]
