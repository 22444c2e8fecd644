"""Each format of hypgen-load gives the same paper, and names the place of a bad record."""

import gzip
import json
import re
import resource

import pytest

TITLE = "Néel order in Bi₂Te₃"
ABSTRACT = "We find x<y in 5% of films & wires."
PAPER = {
    "year": 2014,
    "title": TITLE,
    "abstract": ABSTRACT,
    "authors": ["Müller, Karl", "Chen, Wei"],
    "keywords": ["Neoplasms", "Diabetes Mellitus, Type 2"],
    "entities": None,
    "venue": "Phys. Rev. B",
    "doi": "10.1000/abc_1",
}

PUBMED = """<?xml version="1.0"?>
<!DOCTYPE PubmedArticleSet SYSTEM "absent.dtd">
<PubmedArticleSet><PubmedArticle><MedlineCitation><PMID>7</PMID>
<Article><Journal><JournalIssue><PubDate><MedlineDate>2014 Dec-2015 Jan</MedlineDate></PubDate></JournalIssue>
<Title>Phys. Rev. B</Title></Journal>
<ArticleTitle><i>Néel</i> order in Bi<sub>2</sub>Te<sub>3</sub></ArticleTitle>
<Abstract><AbstractText Label="AIM">We find x&lt;y</AbstractText>
<AbstractText>in 5% of films &amp; wires.</AbstractText></Abstract>
<AuthorList><Author><LastName>Müller</LastName><ForeName>Karl</ForeName></Author>
<Author ValidYN="N"><LastName>Chan</LastName><ForeName>Wei</ForeName></Author>
<Author><LastName>Chen</LastName><ForeName>Wei</ForeName></Author></AuthorList></Article>
<ChemicalList><Chemical><NameOfSubstance>poly(lactide)</NameOfSubstance></Chemical></ChemicalList>
<MeshHeadingList><MeshHeading><DescriptorName>Neoplasms</DescriptorName><QualifierName>diet</QualifierName>
</MeshHeading><MeshHeading><DescriptorName>Diabetes Mellitus, Type 2</DescriptorName></MeshHeading>
</MeshHeadingList></MedlineCitation>
<PubmedData><ArticleIdList><ArticleId IdType="doi">10.1000/ABC_1</ArticleId></ArticleIdList>
<ReferenceList><Reference><ArticleIdList><ArticleId IdType="doi">10.1000/cited</ArticleId></ArticleIdList>
</Reference></ReferenceList></PubmedData></PubmedArticle></PubmedArticleSet>"""

MEDLINE = f"""
PMID- 7
DP  - 2014 Dec
TI  - Néel order
      in Bi<sub>2</sub>Te<sub>3</sub>
AB  - {ABSTRACT}
FAU - Müller, Karl
AU  - Müller K
FAU - Chen, Wei
AU  - Chen W
JT  - Phys. Rev. B
RN  - 26100-51-6 (poly(lactide))
MH  - *Neoplasms/diet therapy/*prevention & control
MH  - Diabetes Mellitus, Type 2
AID - S0001 [pii]
AID - 10.1000/abc_1 [doi]
"""

RIS = f"""Provider: a library

TY  - JOUR
T1  - {TITLE}
A1  - Müller, Karl
A1  - Chen, Wei
Y1  - 2014/12//
N2  - {ABSTRACT}
KW  - Neoplasms/*therapy
Diabetes Mellitus, Type 2
JF  - Phys. Rev. B
UR  - https://doi.org/10.1000/abc%5F1
ER  -
"""

BIBTEX = r"""% From someone@example.org
@String{PRB = "Phys. Rev. B"}
@Comment{jabref-meta: mail@example.org}
@article{Müller Jr.2014,
  Author = {M{\"u}ller, Karl and Chen, Wei and others},
  % note = {draft},
  title = {N\'{e}el order in
           {Bi\textsubscript{2}Te_3}}, journal = prb, year = 2014, month = Dec,
  abstract = {We find x<y in 5% of films & wires.},
  keywords = {Neoplasms; Diabetes Mellitus, Type 2}, doi = {10.1000/abc\_1},
}
Write to someone@example.org
"""

WOS_FIELDS = {
    "PT": "J",
    "AU": "Muller, K; Chen, W",
    "AF": "Müller, Karl; Chen, Wei",
    "TI": TITLE,
    "SO": "Phys. Rev. B",
    "DE": "Neoplasms",
    "ID": "Diabetes Mellitus, Type 2",
    "AB": ABSTRACT,
    "PY": "2014",
    "DI": "10.1000/abc_1",
    "UT": "WOS:000000000000007",
}
WOS_LINES = "".join(f"{tag} {value}\n" for tag, value in WOS_FIELDS.items()).replace("; ", "\n   ")
WOS_PLAIN = f"FN Clarivate Analytics Web of Science\nVR 1.0\n{WOS_LINES}ER\n\nEF"
WOS_TAB = "\t".join(WOS_FIELDS) + "\r\n" + "\t".join(WOS_FIELDS.values()) + "\t\r\n"

SCOPUS = f"""Authors,Author full names,Title,Year,Source title,DOI,Abstract,Author Keywords,Index Keywords,EID
"Müller K.; Chen W.","Müller, Karl (57190000001); Chen, Wei (57190000002)",{TITLE},2014,Phys. Rev. B,\
10.1000/abc_1,{ABSTRACT},Neoplasms,"Diabetes Mellitus, Type 2",2-s2.0-7"""

ATOM = f"""<feed xmlns="http://www.w3.org/2005/Atom" xmlns:arxiv="http://arxiv.org/schemas/atom">
<title>A query</title><entry><id>http://arxiv.org/abs/1412.0007v2</id><updated>2016-01-01</updated>
<published>2014-12-01T00:00:00Z</published><title>{TITLE}</title>
<summary> We find x&lt;y in 5% of\n films &amp; wires. </summary>
<author><name>Müller, Karl</name></author><author><name>Chen, Wei</name></author>
<arxiv:journal_ref>Phys. Rev. B 90, 7 (2015)</arxiv:journal_ref><arxiv:doi>10.1000/abc_1</arxiv:doi>
</entry></feed>"""

OPENALEX = {
    "id": "https://openalex.org/W7",
    "doi": "https://doi.org/10.1000/abc_1",
    "title": "Néel order in Bi<sub>2</sub>Te<sub>3</sub>",
    "publication_year": 2014,
    "authorships": [{"author": {"display_name": "Müller, Karl"}}, {"raw_author_name": "Chen, Wei"}],
    "abstract_inverted_index": {
        word: [place] for place, word in sorted(enumerate(ABSTRACT.split()), reverse=True)
    },
    "primary_location": {"source": {"display_name": "Phys. Rev. B"}},
    "mesh": [{"descriptor_name": "Neoplasms"}, {"descriptor_name": "Neoplasms"}],
    "concepts": [
        {"display_name": "Diabetes Mellitus, Type 2", "score": 0.6},
        {"display_name": "Art", "score": 0},
    ],
}
CROSSREF = {
    "DOI": "10.1000/abc_1",
    "title": ["Néel order in Bi<jats:sub>2</jats:sub>Te<jats:sub>3</jats:sub>"],
    "abstract": "<jats:title>Abstract</jats:title>"
    "<jats:p>We find x&lt;y in 5% of films &amp; wires.</jats:p>",
    "issued": {"date-parts": [[2014, 12]]},
    "author": [{"family": "Müller", "given": "Karl"}, {"family": "Chen", "given": "Wei"}],
    "container-title": ["Phys. Rev. B"],
}
SEMANTIC_SCHOLAR = {
    **{name: PAPER[name] for name in ("year", "title", "abstract", "venue")},
    "paperId": "f7",
    "externalIds": {"DOI": "10.1000/abc_1"},
    "authors": [{"name": name} for name in PAPER["authors"]],
}
ARXIV = {
    **{name: PAPER[name] for name in ("title", "abstract", "doi")},
    "id": "1412.0007",
    "journal-ref": "Phys. Rev. B 90, 7 (2015)",
    "versions": [{"created": "Mon, 1 Dec 2014 19:18:42 GMT"}, {"created": "Fri, 1 Jan 2016 10:00:00 GMT"}],
    "authors_parsed": [["Müller", "Karl", ""], ["Chen", "Wei", "", "Northtown University"]],
}

REFWORKS = f"""RT Journal Article
A1 Müller, Karl
A1 Chen, Wei
T1 {TITLE}
JF Phys. Rev. B
YR 2014
FD Dec
K1 Neoplasms; Diabetes Mellitus, Type 2
AB {ABSTRACT}
DO 10.1000/abc_1
"""
ENDNOTE = f"""%0 Journal Article
%A Müller, Karl
%A Chen, Wei
%D 2014
%T {TITLE}
%J Phys. Rev. B
%K Neoplasms
Diabetes Mellitus, Type 2
%X {ABSTRACT}
%R 10.1000/abc_1
"""
ENDNOTE_XML = """<xml><records><record><contributors><authors><author><style>Müller, Karl</style></author>
<author>Chen, Wei</author></authors><secondary-authors><author>Editor, An</author></secondary-authors>
</contributors><titles><title><style face="normal">Néel order in Bi</style><style face="subscript">2</style
><style face="normal">Te</style><style face="italic subscript">3</style></title>
<secondary-title>Phys. Rev. B</secondary-title></titles><dates><year>2014</year></dates>
<keywords><keyword>Neoplasms</keyword><keyword>Diabetes Mellitus, Type 2</keyword></keywords>
<abstract>We find x&lt;y in 5% of films &amp; wires.</abstract>
<electronic-resource-num>10.1000/abc_1</electronic-resource-num></record></records></xml>"""

EXPORTS = {
    "pubmed-xml": (PUBMED, {"id": "pmid:7", "entities": ["poly(lactide)"]}),
    "medline": (MEDLINE, {"id": "pmid:7", "entities": ["poly(lactide)"]}),
    "ris": (RIS, {"id": "doi:10.1000/abc_1"}),
    "refworks": (REFWORKS, {"id": "doi:10.1000/abc_1"}),
    "endnote": (ENDNOTE, {"id": "doi:10.1000/abc_1"}),
    "endnote-xml": (ENDNOTE_XML, {"id": "doi:10.1000/abc_1"}),
    "bibtex": (BIBTEX, {"id": "doi:10.1000/abc_1"}),
    "wos-plain": (WOS_PLAIN, {"id": "wos:000000000000007"}),
    "wos-tab": (WOS_TAB, {"id": "wos:000000000000007"}),
    "scopus-csv": (SCOPUS, {"id": "scopus:2-s2.0-7"}),
    "arxiv-atom": (ATOM, {"id": "arxiv:1412.0007", "keywords": None}),
    "arxiv-jsonl": (json.dumps(ARXIV), {"id": "arxiv:1412.0007", "keywords": None}),
    "openalex": (json.dumps({"meta": {}, "results": [OPENALEX]}), {"id": "openalex:W7"}),
    "crossref": (json.dumps({"message": CROSSREF}), {"id": "doi:10.1000/abc_1", "keywords": None}),
    "semantic-scholar": (json.dumps([None, SEMANTIC_SCHOLAR]), {"id": "s2:f7", "keywords": None}),
}


@pytest.mark.parametrize("name", EXPORTS)
def test_recognises_and_reads(loader, name):
    text, particular = EXPORTS[name]
    assert loader.load(text) == [PAPER | particular]
    assert f"({name})" in loader.messages


@pytest.mark.parametrize("name", EXPORTS)
def test_reads_a_gzipped_windows_file_from_a_pipe(loader, name):
    text, particular = EXPORTS[name]
    saved = text.replace("\r", "").replace("\n", "\r\n").encode("utf-8-sig")
    assert loader.run(stdin=gzip.compress(saved)) == 0, loader.messages
    assert loader.papers() == [PAPER | particular]


def test_all_exports_of_one_paper_are_one_row(loader):
    papers = loader.load(*(text for text, _ in reversed(EXPORTS.values())))
    assert papers == [PAPER | {"id": "pmid:7", "entities": ["poly(lactide)"]}]


@pytest.mark.parametrize("name", ["wos-tab", "ris", "crossref"])
def test_honours_a_byte_order_mark(loader, name):
    text, particular = EXPORTS[name]
    encoding = "utf-16-be" if name == "ris" else "utf-16-le"
    assert loader.load(f"\ufeff{text}".encode(encoding)) == [PAPER | particular]


LAYOUTS = [
    "%s\n%s",
    "%s%s",
    "[%s,%s]",
    '{"message":{"items":[%s,%s]}}',
    '{"items":[%s]}\n%s',
    '[{"items":[%s]},[%s]]',
]


@pytest.mark.parametrize("layout", LAYOUTS)
def test_json_layouts(loader, layout):
    works = tuple(json.dumps(CROSSREF | {"DOI": f"10.1/{n}"}) for n in (1, 2))
    assert [paper["doi"] for paper in loader.load(layout % works)] == ["10.1/1", "10.1/2"]


def with_little_memory():
    resource.setrlimit(resource.RLIMIT_AS, (250 << 20, 250 << 20))


def test_memory_does_not_depend_on_the_wrapping(loader):
    """Held whole, the second page would take more than the limit."""
    work = json.dumps(CROSSREF | {"reference": [{}] * 20_000}, separators=(",", ":"))
    pages = f'{{"items":[{work}]}}\n[{{"message":{{"items":[{",".join([work] * 170)}]}}}}]'
    assert loader.run(*loader.write([pages]), preexec_fn=with_little_memory) == 0, loader.messages
    assert "171 read" in loader.messages


@pytest.mark.parametrize(
    "text",
    [
        '{"DOI":"10.1/a","title":' + "[" * 30_000 + "]" * 30_000 + "}",
        '{"message-type":"work",' + '"message":{' * 30_000 + "}" * 30_001,
        PUBMED.replace("order", "<i>" * 2000 + "</i>" * 2000),
    ],
    ids=["JSON record", "JSON wrapper", "XML"],
)
def test_refuses_deep_nesting(loader, text):
    assert loader.run(*loader.write([text]), preexec_fn=with_little_memory) == 1
    assert re.fullmatch(
        r"hypgen-load: 1, record 1: the \w+ is nested more than \d+ deep\n.*\n", loader.messages
    )


@pytest.mark.parametrize(
    ("name", "text", "last"),
    [
        ("medline", MEDLINE + "SO  - Phys. Rev. B 2014\n", "SO  -"),
        ("ris", RIS.partition("\n\n")[2], "ER  -"),
        ("wos-plain", f"{WOS_LINES}ER\n", "\nER"),
        ("bibtex", "@article{a,\n title = {Films},\n year = 2014\n}\n", "\n}"),
    ],
    ids=lambda value: value[:9],
)
def test_a_file_that_was_cut_short_is_refused(loader, name, text, last):
    text = text.lstrip()
    for end in (2, text.index("\n") + 1, len(text) // 2, text.rindex("\n", 0, text.index(last) + 1) + 1):
        assert "Nothing was loaded" in loader.refusal(f"{text}\n{text[:end]}", options=["--format", name])


@pytest.mark.parametrize("text", ["PMID- 1\nTI  – Films\n\n", "TY  - JOUR\nTI  – Films\nER  – \n"])
def test_a_dash_after_a_tag(loader, text):
    assert loader.load(text)[0]["title"] == "Films"


@pytest.mark.parametrize("rest", ["IS  - 1\nTI  - Films of\n", "TI  - Films of\n    "])
def test_a_first_record_that_was_cut_short_is_refused(loader, rest):
    assert "cut short" in loader.refusal(f"PMID- 1\nOWN - NLM\nSTAT- MEDLINE\n{rest}")


ORCID = "0000-0002-1825-0097"
MARKED = {
    "medline": MEDLINE.replace("JT  -", f"AUID- ORCID: {ORCID}\nPT  - Retracted Publication\nJT  -"),
    "wos-plain": WOS_PLAIN.replace("PY ", f"DT Article; Retracted Publication\nOI Chen, Wei/{ORCID}\nPY "),
    "crossref": json.dumps(
        CROSSREF
        | {"updated-by": [{"type": "retraction"}]}
        | {
            "author": [
                {"family": "Müller"},
                {"name": ""},
                {"family": "Chen", "ORCID": f"http://orcid.org/{ORCID}"},
            ]
        }
    ),
    "openalex": json.dumps(
        OPENALEX
        | {"is_retracted": True}
        | {
            "authorships": [
                {"author": {"id": "A9999999999", "display_name": "Karl Müller"}},
                {"author": {"orcid": ORCID, "display_name": "Wei Chen"}},
            ]
        }
    ),
}


@pytest.mark.parametrize("name", MARKED)
def test_reads_retractions_and_authors_ids(loader, name):
    [paper] = loader.load(MARKED[name])
    assert (paper["retracted"], paper["author_ids"]) == (True, [None, f"orcid:{ORCID}"])


def test_ovid_lists_qualifiers_and_chemicals_among_keywords(loader):
    terms = [
        "*Ketamine/ad, ae [Administration & Dosage, Adverse Effects]",
        "exp Humans/",
        "690G0D6V8H (Ketamine)",
    ]
    lines = "".join(f"KW  - {term}\n" for term in terms)
    [paper] = loader.load(f"TY  - JOUR\nDB  - Ovid MEDLINE(R)\nID  - 7\nT1  - A trial\n{lines}ER  -\n")
    assert (paper["id"], paper["keywords"], paper["entities"]) == (
        "pmid:7",
        ["Ketamine", "Humans"],
        ["Ketamine"],
    )


@pytest.mark.parametrize("title", ['"Néel" order', '"Néel order', 'A 5" wafer'])
@pytest.mark.parametrize("quoted", [False, True], ids=["as exported", "from a spreadsheet"])
def test_quotes_in_web_of_science_titles(loader, title, quoted):
    cell = '"' + title.replace('"', '""') + '"' if quoted else title
    assert [paper["title"] for paper in loader.load(WOS_TAB.replace(TITLE, cell))] == [title]


def test_bibtex_entries_are_found_anywhere(loader):
    text = (
        "@a{1,title={A}} @a{2,title={B}}\n3. @a{,title={C}}\n%@a{4,title={X}}\n@comment{{\n}\n@a{5,title={D}}"
    )
    assert sorted(paper["title"] for paper in loader.load(text)) == ["A", "B", "C", "D"]


def test_a_charge_stays_apart_from_an_amount(loader):
    [paper] = loader.load(PUBMED.replace("Te<sub>3</sub>", "O<sub>4</sub><sup>2-</sup>"))
    assert paper["title"] == "Néel order in Bi₂O₄²⁻"


def test_bibtex_titles_lose_nothing_but_markup(loader):
    [paper] = loader.load(r"@book(k, title={{A} 5% & 7\% of \emph{La}$_{1-x}$ \ce{SnTe}}, year={in press})")
    assert (paper["title"], paper["year"]) == ("A 5% & 7% of La$_{1-x}$ SnTe", None)


def test_xml_loads_no_external_entity(loader):
    (loader.folder / "other").write_text("contents")
    declaration = f'[<!ENTITY other SYSTEM "file://{loader.folder}/other">]'
    assert "undefined entity" in loader.refusal(
        PUBMED.replace('SYSTEM "absent.dtd"', declaration).replace("order", "&other;")
    )


BAD = {
    "1, record 1: bad XML": PUBMED[:-30],
    "1, record 1: the record has no PMID": PUBMED.replace("PMID", "Id"),
    "1, line 2: cannot read a year": MEDLINE.replace("2014", "14"),
    "1, line 3: the file ends before": RIS.replace("ER  -", ""),
    "1, line 3: the record does not end": RIS.replace("ER  -", "") + RIS,
    "1, line 16: the record has no TY": RIS + RIS.replace("TY  -", "M3  -"),
    "1, line 4: bad BibTeX": BIBTEX.replace("Te_3}}", "Te_3}") + BIBTEX,
    "1, record 2: bad JSON": json.dumps(ARXIV) + '\n{"id": ',
    "1, record 2: the record has no id": json.dumps([OPENALEX, {"error": "too many requests"}]),
    "1, record 2: the record does not have the shape": json.dumps([OPENALEX, {"authorships": "Chen"}]),
    "1: Compressed file ended": gzip.compress(RIS.encode())[:-20],
    "1: the file is empty": "\n",
    "1: this is none of": "Dear reader,\nthere are no papers here.",
    "1: this is not utf-8 text": RIS.encode("utf-16-le"),
    "1, line 4: this is not utf-8 text": RIS.encode("cp1252", "replace"),
}


@pytest.mark.parametrize("message", BAD)
def test_names_the_bad_record(loader, message):
    assert message in loader.refusal(BAD[message])


@pytest.mark.parametrize(("name", "encoding"), [("wos-tab", "utf-16-le"), ("ris", "cp1252")])
def test_other_encodings_are_named(loader, name, encoding):
    text, particular = EXPORTS[name]
    assert loader.load(text.encode(encoding, "xmlcharrefreplace"), options=["--encoding", encoding]) == [
        PAPER | particular
    ]


def test_the_wrong_format_is_not_an_empty_load(loader):
    assert "found no medline records" in loader.refusal(BIBTEX, options=["--format", "medline"])
