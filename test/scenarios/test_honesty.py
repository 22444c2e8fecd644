"""What would mislead a user if it passed in silence."""

import pytest


def messages(database, query):
    connection = database.connect()
    heard = []
    connection.add_notice_handler(lambda notice: heard.append(notice.message_primary))
    connection.execute(query)
    return " ".join(heard)


def add_years(database, counts):
    """Makes the table `papers`, with so many papers in each year."""
    database.rows("CREATE TABLE papers (id serial, year int, title text, authors text)")
    for year, count in counts.items():
        database.rows(
            """INSERT INTO papers (year, title, authors)
               SELECT %s, (ARRAY['Magnons in NiO', 'Phonons in SnTe', 'Phonons in PbTe'])[1 + n %% 3],
                      'Ash, A.'
               FROM generate_series(0, %s - 1) n""",
            [year, count],
        )


@pytest.mark.parametrize(
    ("last_years", "observed"),
    [([110], 2), ([90], 2), ([30], 1), ([40, 5], 1), ([110, 3], 2)],
)
def test_a_partial_year_is_not_observed(database, last_years, observed):
    add_years(database, dict(enumerate([100] * 4 + last_years, 2011)))
    query = "SELECT years_observed FROM hypgen.backtest('papers', '{magnon}', '{2014}', '{popularity}', 5, 2)"
    assert database.value(query) == observed
    assert ("plainly incomplete" in messages(database, query)) == (observed < 2)


def test_a_dip_among_few_papers_is_no_partial_year(database):
    add_years(database, {2013: 9, 2014: 9, 2015: 5})
    query = "SELECT years_observed FROM hypgen.backtest('papers', '{magnon}', '{2014}', '{popularity}', 5, 2)"
    assert database.value(query) == 2


@pytest.mark.parametrize(
    ("counts", "test"),
    [
        ([100] * 8, "before 2016, .* by 2018"),
        ([100] * 8 + [20], "before 2016, .* by 2018"),
        ([100] * 4, "before 2013, .* by 2014"),
        ([100] * 2 + [20], "before 2012, .* by 2012"),
    ],
)
def test_the_track_record_takes_whole_years_that_there_are(database, counts, test):
    add_years(database, dict(enumerate(counts, 2011)))
    assert database.value("SELECT hypgen.report('papers', 'magnon') ~ %s", [test])


@pytest.mark.parametrize(
    ("year", "cut_off"), [(1014, "2016"), (1915, "2016"), (2205, "2016"), (2041, "2016"), (2025, "2026")]
)
def test_a_stray_year_in_a_tiny_corpus_is_named(database, year, cut_off):
    add_years(database, {2013: 2, 2014: 2, 2015: 1, year: 1})
    query = "SELECT value FROM hypgen.corpus_info('papers') WHERE item = 'default cut-off'"
    assert database.value(query) == cut_off
    assert f'paper "6" is dated {year}' in messages(database, query)


def test_a_fields_early_paper_is_no_stray(database):
    add_years(database, {1975: 1, 2013: 2, 2014: 2, 2015: 1})
    assert messages(database, "SELECT hypgen.corpus_info('papers')") == ""


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (
            """predict('papers', 'magnon', 5, 'sd', options => '{"among": ["SnTe", "Snte2x"]}')""",
            "1 of the 2",
        ),
        (
            """backtest('papers', '{magnon}', '{2012}', '{sd}', 5, 1, options => '{"among": ["GeTe"]}')""",
            "GeTe",
        ),
        ("teams('papers', NULL, 'magnon')", "the entity is NULL"),
        ("paths('papers', NULL, 'magnon')", "the entity is NULL"),
    ],
)
def test_an_argument_that_finds_nothing_is_named(database, call, message):
    add_years(database, {2011: 9, 2012: 9})
    assert message in messages(database, f"SELECT hypgen.{call}")
    assert messages(database, "SELECT hypgen.teams('papers', 'SnTe', 'magnon')") == ""
