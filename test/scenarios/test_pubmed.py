"""A PubMed export gives the right entities with no options."""

RECORDS = """\
PMID- 1
DP  - 2018
TI  - An antipsychotic in schizophrenia.
RN  - N7U69T4SZR (Olanzapine)

PMID- 2
DP  - 2019
TI  - Desalination through MoS2.
RN  - 059QF0KO0R (Water)

PMID- 3
DP  - 2020
TI  - Olanzapine for nausea.
"""


def test_unindexed_records_have_drugs_and_indexed_ones_keep_their_materials(loader):
    loader.load(RECORDS)
    with loader.database.connect() as connection:
        mentions = connection.execute("SELECT paper_id, entity FROM hypgen.mentions('papers')").fetchall()
    assert {(paper[-1], entity) for paper, entity in mentions} == {
        ("1", "Olanzapine"),
        ("2", "Water"),
        ("2", "MoS2"),
        ("3", "Olanzapine"),
    }
