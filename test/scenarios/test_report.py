"""The report, as headless Chromium reads it."""

import re
from html.parser import HTMLParser
from xml.etree.ElementTree import TreeBuilder

import psycopg
import pytest

from servers import run

TAGS = """html head meta title style body header main footer section div h1 h2 p b i small code bdi sub sup
    a cite q ol table tbody tr th td dl dt dd details summary ul li svg polyline circle rect text"""
ATTRIBUTES = """href rel lang charset http-equiv content name id class title style role aria-label
    viewbox width height points cx cy r x y text-anchor"""
HOSTILE = """</title></style></svg>"'><script>document.title=1</script><img src=x onerror=f()>&lt;%s%n"""


class Tree(HTMLParser):
    """Chromium writes every element with its end tag, but for the void ones."""

    def __init__(self, html):
        super().__init__()
        self.builder = TreeBuilder()
        self.feed(html)
        self.root = self.builder.close()

    def handle_starttag(self, tag, attributes):
        self.builder.start(tag, dict(attributes))
        if tag in ("meta", "img"):
            self.builder.end(tag)

    def handle_endtag(self, tag):
        self.builder.end(tag)

    def handle_data(self, data):
        self.builder.data(data)


@pytest.fixture
def browse(tmp_path):
    def load(html):
        (tmp_path / "report.html").write_text(html, encoding="ascii")
        flags = ["--headless", "--no-sandbox", "--disable-gpu", "--disable-background-networking"]
        flags += ["--host-resolver-rules=MAP * ~NOTFOUND", f"--user-data-dir={tmp_path}/profile"]
        page = Tree(run("chromium", *flags, "--dump-dom", (tmp_path / "report.html").as_uri())).root
        assert {element.tag for element in page.iter()} <= set(TAGS.split())
        assert {name for element in page.iter() for name in element.attrib} <= set(ATTRIBUTES.split())
        assert not re.search(r"url\(|@import|\b(nan|inf)\b", html)
        return page

    return load


def text(element):
    return "".join(element.itertext())


def cells(page, section):
    return [row.findall("td") for row in page.findall(f".//*[@id='{section}']//tr[td]")]


def test_shows_what_the_functions_return(database, browse):
    database.add_papers(3000)
    database.rows("CREATE MATERIALIZED VIEW lit AS SELECT * FROM hypgen.corpus('papers')")
    asked = "'lit', 'thermoelectric'"
    page = browse(database.value(f"SELECT hypgen.report({asked}, 10, before => 2016)"))
    [caveat] = page.findall(".//*[@class='caveat']")
    assert "predicts study, not truth" in text(caveat)

    candidates = cells(page, "candidates")
    predictions = database.rows(f"""
        SELECT rank, entity, name, hypgen.score('lit', entity, 'thermoelectric', before => 2016), papers
        FROM hypgen.predict({asked}, 10, 'surprise', 2016)""")
    assert len(predictions) == 10
    for row, (rank, _, name, score, papers) in zip(candidates, predictions, strict=True):
        assert [text(row[0]), text(row[1]), text(row[3])] == [str(rank), name, str(papers)]
        assert float(text(row[2]).rstrip("%")) == pytest.approx(
            100 * score if "%" in text(row[2]) else score, rel=0.05
        )

    entity = predictions[0][1]
    density = database.value(
        "SELECT hypgen.score('lit', %s, 'thermoelectric', 'ysd', 2016, options => '{\"memory\": 10}')",
        [entity],
    )
    trend = re.findall(r"\d{4}: (.*)", text(candidates[0][4]))
    assert len(trend) == len(candidates[0][4].find(".//polyline").get("points").split()) == 10
    assert 0 < density == pytest.approx(sum(map(float, trend)), rel=0.05)

    evidence = database.rows(
        "SELECT name, entity_papers, property_papers"
        " FROM hypgen.evidence('lit', %s, 'thermoelectric', 3, before => 2016)"
        " WHERE kind IN ('author', 'term', 'entity')",
        [entity],
    )
    assert (
        [text(item.find("b")) for item in candidates[0][5].iter("li")] == [row[0] for row in evidence] != []
    )
    cited = {text(cite).split()[0] for cite in candidates[0][5].iter("cite")}
    assert {side[-1] for row in evidence for side in row[1:]} <= cited
    why = text(candidates[0][5].find(".//*[@class='why']"))
    assert len(why.split("; ")) == 3
    assert "_" not in why

    years = database.rows(
        f"""SELECT year || ': ' || count(*)
            FROM (SELECT min(year) AS year FROM hypgen.mention_roles({asked}, 2016)
                  WHERE role = 'subject' AND property_role = 'subject' GROUP BY entity) first GROUP BY year"""
    )
    assert {(text(bar),) for bar in page.iter("rect") if not text(bar).endswith(": 0")} == set(years) != set()

    record = {text(row[0]): text(row[2]) for row in cells(page, "backtest")}
    trials = database.rows(
        "SELECT method, precision_at_k, discoveries::float8 / candidates"
        " FROM hypgen.backtest('lit', '{thermoelectric}', '{2013}', %s, 10)",
        [list(record)[:3]],
    )
    assert record == {method: f"{precision:.1%}" for method, precision, _ in trials} | {
        "chance": f"{trials[0][2]:.1%}"
    }


def test_discoverers_come_in_groups(database, browse):
    database.rows("""
        CREATE TABLE papers (id, year, title, authors) AS VALUES
            (1, 2020, 'Magnons in NiO', 'Ash, A.; Birch, B.; Cole, C.; Dunn, D.; Elm, E.'),
            (2, 2020, 'Phonons in NiO', 'Ash, A.'),
            (3, 2020, 'Magnons in YIG', 'Fox, F.; Gray, G.'), (4, 2020, 'More magnons', 'Fox, F.')""")
    page = browse(database.value("SELECT hypgen.report('papers', 'magnon')"))
    assert [text(group) for group in page.findall(".//*[@id='discoverers']//li")] == [
        "Fox, F. · Gray, G.4 (2020)",
        "Ash, A. · Birch, B. · Cole, C. and 2 more1 (2020)",
    ]


def test_cites_papers_with_the_callers_rights(database, browse):
    database.rows(r"""
        CREATE TABLE papers (id text, year int, title text, abstract text, doi text, url text);
        INSERT INTO papers
        SELECT n, 2010, CASE WHEN n % 10 = 0 THEN 'Thermoelectric thermopower' ELSE 'Magnets' END
        FROM generate_series(1, 99) n;
        INSERT INTO papers VALUES
            ('1406.5269', 2014, 'Films of SnO$_2$',
             'We grew SnO2. See Fig. A for its thermopower. It is large.'),
            ('pmid:7', 2014, 'Thermopower of ZnO', NULL);
        INSERT INTO papers VALUES ('a', 2014, 'Thermopower of GaN', NULL, '10.1/a#"b', 'javascript:alert(1)'),
                                  ('b', 2014, 'Thermopower of NiO', NULL, NULL, 'https://example.org/?b=1&c'),
                                  ('secret', 2014, 'Hidden thermopower of MgO', NULL, NULL, NULL);
        CREATE TABLE lit AS SELECT * FROM hypgen.corpus('papers');
        ALTER TABLE papers ENABLE ROW LEVEL SECURITY;
        CREATE POLICY public ON papers USING (id <> 'secret');
        GRANT SELECT ON lit TO PUBLIC""")
    reader = database.connect()
    reader.execute("SET ROLE pg_monitor")
    options = '{"min_papers": 1, "papers": "papers"}'
    query = f"SELECT hypgen.report('lit', 'thermoelectric', options => '{options}')"
    with pytest.raises(psycopg.errors.InsufficientPrivilege):
        reader.execute(query)
    database.rows("GRANT SELECT ON papers TO PUBLIC")
    page = browse(reader.execute(query).fetchone()[0])

    cited = {text(near.find("p")): near.find(".//a") for near in page.findall(".//*[@class='near']")}
    assert {words: None if link is None else link.get("href") for words, link in cited.items()} == {
        "Films of SnO2 (2014) See Fig. A for its thermopower.": "https://arxiv.org/abs/1406.5269",
        "Thermopower of ZnO (2014)": "https://pubmed.ncbi.nlm.nih.gov/7",
        "Thermopower of GaN (2014)": 'https://doi.org/10.1/a%23"b',
        "Thermopower of NiO (2014)": "https://example.org/?b=1&c",
        "secret (2014)": None,
    }


def test_users_text_stays_text(database, browse):
    database.rows("CREATE TABLE papers (id text, year int, authors text[], entities text[], keywords text[])")
    connection = database.connect()
    for i in range(60):
        entity = f"{HOSTILE} {i % 3}" if i % 3 < 2 else None
        keywords = [f"{HOSTILE} property", f"{HOSTILE} term"] if i % 6 == 0 else [f"{HOSTILE} term"]
        connection.execute(
            "INSERT INTO papers VALUES (%s, %s, %s, %s, %s)",
            [f"{HOSTILE}{i}", 2005 + i // 6, ['a_"><b>x</b>&lt;'], [entity], keywords if entity else []],
        )
    database.rows(
        "CREATE VIEW titled AS SELECT id, id || '$_{<b>}$' AS title, id AS abstract,"
        " 'https://' || id AS url FROM papers"
    )
    query = """SELECT hypgen.report('papers', %s, options => '{"papers": "titled"}')"""
    page = browse(database.value(query, [f"{HOSTILE} property"]))

    assert text(page.find("head/title")).startswith(HOSTILE)
    assert text(page.find(".//h1")).startswith(HOSTILE)
    [candidate] = cells(page, "candidates")
    [(key, name)] = database.rows(
        "SELECT entity, name FROM hypgen.predict('papers', %s)", [f"{HOSTILE} property"]
    )
    assert (candidate[1].find("bdi").get("title"), text(candidate[1])) == (key, name)
    assert "<script>" in name
    assert f"https://{HOSTILE}58".replace(" ", "%20") in [link.get("href") for link in candidate[5].iter("a")]
    assert text(page.find(".//*[@id='discoverers']//bdi")) == 'a_"><b>x</b>&lt;'


def test_typesets_formulas(database):
    typeset = {
        "La2-xSrxCuO4": "La<sub>2-x</sub>Sr<sub>x</sub>CuO<sub>4</sub>",
        "Ba(Fe0.9Co0.1)2As2": "Ba(Fe<sub>0.9</sub>Co<sub>0.1</sub>)<sub>2</sub>As<sub>2</sub>",
        "YBa2Cu3O7-δ": "YBa<sub>2</sub>Cu<sub>3</sub>O<sub>7-&#948;</sub>",
        "La2/3Sr1/3MnO3": "La<sub>2/3</sub>Sr<sub>1/3</sub>MnO<sub>3</sub>",
        "Dy2Ti2O7": "Dy<sub>2</sub>Ti<sub>2</sub>O<sub>7</sub>",
        "TiOy": "TiO<sub>y</sub>",
        "C60": "C<sub>60</sub>",
        "Bi2212": "Bi2212",
        "Tl-2201": "Tl-2201",
        "Hydrogen peroxide": "Hydrogen peroxide",
    }
    database.rows(
        "CREATE TABLE papers AS SELECT row_number() OVER () AS id, 2020 AS year, title"
        " FROM unnest(%s::text[]) title",
        [[*typeset, "magnon"]],
    )
    html = database.value("""SELECT hypgen.report('papers', 'magnon', options => '{"min_papers": 1}')""")
    assert "only rough" in html
    assert set(re.findall(r'class="entity"><bdi [^>]*>(.*?)</bdi>', html)) == set(typeset.values())


def test_one_paper_in_another_encoding(new_database, browse):
    database = new_database("ENCODING LATIN1 LOCALE 'C' TEMPLATE template0")
    database.rows("CREATE EXTENSION hypgen")
    database.rows("CREATE TABLE papers AS SELECT 1 id, 2020 AS year, 'magnon' title, 'Jörg Müller' authors")
    page = browse(database.value("SELECT hypgen.report('papers', 'magnon')"))

    assert "cannot be tested" in text(page.find(".//*[@id='backtest']"))
    assert text(page.find(".//*[@id='discoverers']//bdi")) == "Jörg Müller"
    assert "no candidate among 0 entities" in text(page.find(".//*[@id='candidates']"))
    assert "Entities were found in 0 papers only" in text(page)
    assert "Most of these papers mention the property" in text(page)
    assert database.value("SELECT hypgen.report('papers', 'unheard')") is None
