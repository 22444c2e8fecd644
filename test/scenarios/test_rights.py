"""A role learns nothing through hypgen that it could not SELECT."""

import re
import uuid

import pytest
from psycopg import errors

from catalog import answers, questions, train, training

# For every function, operator and type of pg_catalog, a namesake that fails.
PLANT = """
    CREATE SCHEMA planted;
    SET check_function_bodies = off;
    DO $do$
    DECLARE
        body constant text := 'RETURNS bool LANGUAGE plpgsql AS $$BEGIN RAISE ''planted''; END$$';
        pseudo constant oid[] := ARRAY(SELECT oid FROM pg_type WHERE typtype = 'p' AND typname !~ '^any.');
        command text;
    BEGIN
        FOR command IN
            SELECT format('CREATE FUNCTION planted.%I(%s) %s', proname, oidvectortypes(proargtypes), body)
            FROM pg_proc WHERE pronamespace = 'pg_catalog'::regnamespace AND NOT proargtypes::oid[] && pseudo
            UNION ALL
            SELECT format('CREATE FUNCTION planted.op%s(%s, %s) %s; CREATE OPERATOR planted.%s '
                          '(function = planted.op%1$s, leftarg = %2$s, rightarg = %3$s)',
                          oid, oprleft::regtype, oprright::regtype, body, oprname)
            FROM pg_operator WHERE oprleft <> 0 AND NOT ARRAY[oprleft, oprright] && pseudo
            UNION ALL
            SELECT format('CREATE DOMAIN planted.%I AS point CHECK (false)', typname)
            FROM pg_type WHERE typnamespace = 'pg_catalog'::regnamespace AND typtype = 'b' AND typname !~ '^_'
            UNION ALL
            SELECT 'CREATE COLLATION planted."C" FROM "tr-x-icu"'
            FROM pg_collation WHERE collname = 'tr-x-icu'
        LOOP
            EXECUTE command;
        END LOOP;
    END $do$;
    CREATE TABLE planted.papers ();
    CREATE TABLE planted.lit ();
    CREATE TABLE planted.vectors ()"""


@pytest.fixture
def role(stocked):
    name = f"role_{uuid.uuid4().hex}"
    stocked.rows(f"CREATE ROLE {name} LOGIN")
    yield name
    stocked.close()
    stocked.rows(f"DROP OWNED BY {name} CASCADE; DROP ROLE {name}")


@pytest.fixture
def analyst(stocked, role):
    return stocked.connect(user=role)


def rows_of(connection, statements):
    return list(answers(connection, statements).values())


def assert_refused(connection, statements):
    for statement in statements:
        with pytest.raises(errors.InsufficientPrivilege):
            connection.execute(statement)


def test_an_ordinary_role_can_use_everything(stocked, role, analyst):
    stocked.rows(f"GRANT SELECT ON papers TO {role}; CREATE SCHEMA {role} AUTHORIZATION {role}")
    analyst.execute("CREATE MATERIALIZED VIEW lit AS SELECT * FROM hypgen.corpus('papers')")
    for statement in training(stocked, target=f"'{role}.vectors'"):
        analyst.execute(statement)
    analyst.execute("SET hypgen.cache_size = '1MB'")
    statements = questions(stocked)
    assert answers(analyst, statements) == answers(stocked.connect(), statements)
    withheld = f"""
        SELECT proname FROM pg_proc
        WHERE pronamespace = 'hypgen'::regnamespace
          AND NOT has_function_privilege('{role}', oid, 'EXECUTE')"""
    assert stocked.rows(withheld) == []
    assert_refused(analyst, ["SET hypgen.max_memory = '1TB'", "SET hypgen.max_threads = 64"])


@pytest.mark.parametrize(
    ("corpus", "revoke"),
    [
        ("lit", "SELECT ON lit"),
        ("lit", "USAGE ON SCHEMA public FROM PUBLIC; --"),
        ("papers", "SELECT ON papers"),
        ("live", "SELECT ON papers"),
        ("live", "SELECT ON live"),
    ],
)
def test_a_revoked_grant_holds_on_what_is_cached(stocked, role, analyst, corpus, revoke):
    stocked.rows(f"""
        CREATE VIEW live AS SELECT * FROM hypgen.corpus('papers');
        GRANT SELECT ON papers, lit, live, vectors TO {role}""")
    oids = {
        name: stocked.value(f"SELECT '{table}'::regclass::oid")
        for name, table in [("corpus", corpus), ("vectors", "vectors")]
    }
    statements = questions(stocked, every_method=False, **oids)
    answers(analyst, statements)
    stocked.rows(f"REVOKE {revoke} FROM {role}")
    assert_refused(analyst, statements)


def test_vectors_need_a_grant_too(stocked, role, analyst):
    methods = stocked.rows("SELECT method FROM hypgen.methods WHERE needs_vectors")
    statements = [s for s in questions(stocked) if any(f"\"method\" => '{name}'" in s for (name,) in methods)]
    stocked.rows(f"GRANT SELECT ON lit, vectors TO {role}")
    answers(analyst, statements)
    stocked.rows(f"REVOKE SELECT ON vectors FROM {role}")
    assert_refused(analyst, statements)


def test_what_one_role_has_read_is_not_served_to_the_next(stocked, role):
    connection = stocked.connect()
    statements = questions(stocked, every_method=False)
    answers(connection, statements)
    connection.execute(f"""
        CREATE FUNCTION as_role() RETURNS float8 LANGUAGE sql STABLE SECURITY DEFINER
            RETURN hypgen.score('lit', 'SrTiO3', 'ferromagnetic');
        ALTER FUNCTION as_role OWNER TO {role}""")
    assert_refused(connection, ["SELECT hypgen.score('lit', 'SrTiO3', 'ferromagnetic'), as_role()"])
    connection.execute(f"SET ROLE {role}")
    assert_refused(connection, statements)


def test_column_grants(stocked, role, analyst):
    stocked.rows(f"GRANT SELECT (id, year, title, authors, venue) ON papers TO {role}")
    stocked.rows(f"GRANT SELECT (segment) ON lit TO {role}; GRANT SELECT ON vectors TO {role}")
    for corpus in ["'papers'", "'lit'"]:
        assert_refused(analyst, questions(stocked, every_method=False, corpus=corpus))
    analyst.execute("CREATE TEMP VIEW titles AS SELECT id, year, title FROM papers")
    assert analyst.execute("SELECT * FROM hypgen.entities('titles')").fetchall()


@pytest.fixture
def hidden_rows(stocked, role):
    """The role sees the papers of `visible`, and not the one that has secrets and a bad id."""
    stocked.rows(f"""
        CREATE TABLE visible AS SELECT * FROM papers WHERE id::int % 5 > 0;
        ALTER TABLE papers DROP CONSTRAINT papers_pkey;
        INSERT INTO papers
            VALUES ('1', 2001, 'Secretive ferromagnetic SrTiO3 and UO2', '', 'A. Secret', 'Secret');
        ALTER TABLE papers ENABLE ROW LEVEL SECURITY;
        CREATE POLICY partly ON papers USING (venue IS DISTINCT FROM 'Secret' AND id::int % 5 > 0);
        GRANT SELECT ON papers, vectors TO {role}""")


def test_row_security_holds_on_a_live_corpus(stocked, analyst, hidden_rows):
    assert rows_of(analyst, questions(stocked, every_method=False, corpus="'papers'")) == rows_of(
        stocked.connect(), questions(stocked, every_method=False, corpus="'visible'")
    )


def test_no_hint_names_a_hidden_term(stocked, analyst, hidden_rows):
    def hints(connection, corpus):
        heard = []
        connection.add_notice_handler(lambda notice: heard.append(notice.message_hint or ""))
        answers(connection, questions(stocked, every_method=False, corpus=corpus, property="'secretiveq'"))
        return " ".join(heard).lower()

    stocked.rows("CREATE VIEW secrets AS SELECT * FROM papers WHERE venue = 'Secret'")
    assert re.search(r"\bsecretive\b", hints(stocked.connect(), "'secrets'"))
    assert not re.search(r"\bsecretive\b", hints(analyst, "'papers'"))


def test_row_security_picks_between_stored_corpora(stocked, role, analyst):
    stocked.rows(f"""
        CREATE TABLE tenants AS
            SELECT 'all' AS tenant, * FROM lit
            UNION ALL SELECT 'recent', * FROM hypgen.corpus('papers', options => '{{"since": 2016}}');
        ALTER TABLE tenants ENABLE ROW LEVEL SECURITY;
        CREATE POLICY own ON tenants USING (tenant = current_setting('app.tenant'));
        GRANT SELECT ON tenants TO {role}""")
    analyst.execute("""
        CREATE FUNCTION pg_temp.first_year(tenant text) RETURNS int LANGUAGE plpgsql AS $$
        BEGIN
            PERFORM set_config('app.tenant', tenant, true);
            RETURN (SELECT min(year) FROM hypgen.mentions('tenants'));
        END $$""")
    years = analyst.execute("SELECT pg_temp.first_year(t) FROM unnest('{all,recent,all}'::text[]) t")
    assert years.fetchall() == [(1992,), (2016,), (1992,)]
    # The owner passes the policy, and sees both.
    with pytest.raises(errors.DataCorrupted, match="several corpora"):
        stocked.rows("SELECT * FROM hypgen.entities('tenants')")


@pytest.fixture
def tenants(stocked, role):
    """A connection of the role, whose tenant follows from a setting and from the current user."""
    connection = stocked.connect()
    connection.execute(f"""
        CREATE FUNCTION tenant() RETURNS text LANGUAGE plpgsql STABLE AS $$ BEGIN
            RETURN coalesce(current_setting('app.tenant', true), 'a') || (current_user <> '{role}')::int;
        END $$;
        CREATE TABLE shared (tenant text, LIKE papers);
        CREATE TABLE corpora (tenant text, LIKE lit);
        CREATE TABLE models (tenant text, LIKE vectors);
        CREATE VIEW live AS SELECT * FROM hypgen.corpus('shared');
        CREATE VIEW picked AS SELECT * FROM corpora WHERE tenant = tenant()""")
    for n, tenant in enumerate(["a0", "b0", "a1"], 3):
        connection.execute(f"""
            CREATE OR REPLACE VIEW own AS SELECT * FROM papers WHERE id::int % {n} = 0;
            INSERT INTO shared SELECT '{tenant}', * FROM own;
            INSERT INTO corpora SELECT '{tenant}', * FROM hypgen.corpus('own');
            INSERT INTO models SELECT '{tenant}', * FROM vectors WHERE is_entity OR term ~ '^ferro';
            UPDATE models SET output[1] = {n} WHERE is_entity AND tenant = '{tenant}'""")
    for table in ["shared", "models", "corpora"]:
        connection.execute(f"ALTER TABLE {table} ENABLE ROW LEVEL SECURITY")
        connection.execute(f"CREATE POLICY own ON {table} USING (tenant = tenant())")
    connection.execute(f"GRANT SELECT ON ALL TABLES IN SCHEMA public TO PUBLIC; SET ROLE {role}")
    return connection


@pytest.fixture(params=["corpora", "picked", "live", "shared", "lit"])
def answer(request):
    """An expression whose value depends on the tenant, and that is worked out for each value of `s`."""
    corpus = request.param
    # The cut-off is NULL, but depends on the row. Where the corpus is everybody's, the vectors are not.
    how = "'embedding', {}, 'models'" if corpus == "lit" else "'sd', {}"
    how = how.format("NULLIF(length(s), length(s))")
    return f"""(SELECT sum(hypgen.score('{corpus}', entity, 'ferromagnetic', {how}))
                FROM hypgen.predict('{corpus}', 'ferromagnetic', 5, {how}))"""


def test_a_tenant_that_a_volatile_policy_finds_in_a_table_is_followed(tenants, role, answer):
    tenants.execute(f"""
        RESET ROLE;
        CREATE TABLE context AS SELECT 'a0' AS tenant;
        GRANT ALL ON context TO PUBLIC;
        CREATE OR REPLACE FUNCTION tenant() RETURNS text LANGUAGE plpgsql
            AS 'BEGIN RETURN (TABLE context); END';
        CREATE FUNCTION become(text) RETURNS text LANGUAGE sql
            AS 'UPDATE context SET tenant = $1 RETURNING tenant';
        SET ROLE {role}""")
    query = f"SELECT {answer} FROM unnest(%s::text[]) t, become(t) s"
    expected = [tenants.execute(query, [[tenant]]).fetchone() for tenant in ["a0", "b0"]]
    assert len(set(expected)) == 2
    assert tenants.execute(query, [["a0", "b0"]]).fetchall() == expected


def test_a_change_of_tenant_within_a_statement_is_followed(tenants, answer):
    # The first step leaves the setting undefined, and the last changes the role alone.
    steps = [("app.other", "1"), ("app.tenant", "b"), ("app.tenant", "a"), ("role", "pg_read_all_data")]
    listed = ", ".join(map(str, steps))

    tenants.execute(f"BEGIN; DECLARE c CURSOR FOR SELECT {answer} FROM unnest('{{1,2,3,4}}'::text[]) s")
    fetched, expected = [], []
    for step in steps:
        tenants.execute("SELECT set_config(%s, %s, true)", step)
        fetched += tenants.execute("FETCH c").fetchall()
        expected += tenants.execute(f"SELECT {answer} FROM lower('1') s").fetchall()
    tenants.execute("ROLLBACK; SET app.tenant = 'a'")
    assert len(set(expected)) == 3
    assert fetched == expected
    joined = f"SELECT {answer} FROM (VALUES {listed}) v(name, value), set_config(name, value, true) s"
    assert tenants.execute(joined).fetchall() == expected


@pytest.mark.parametrize("language", ["plpgsql", "sql"])
@pytest.mark.parametrize("isolation", ["READ COMMITTED", "REPEATABLE READ"])
def test_a_stable_function_follows_the_policy_of_each_statement(stocked, role, analyst, language, isolation):
    call = "hypgen.score('papers', 'SrTiO3', 'ferromagnetic', 'popularity')"
    body = f"SELECT {call}" if language == "sql" else f"BEGIN RETURN {call}; END"
    stocked.rows(f"""
        ALTER TABLE papers ENABLE ROW LEVEL SECURITY;
        CREATE POLICY own ON papers USING (year >= current_setting('app.since')::int);
        GRANT SELECT ON papers TO {role};
        CREATE FUNCTION wrapped() RETURNS float8 LANGUAGE {language} STABLE AS $${body}$$""")
    analyst.execute(f"BEGIN ISOLATION LEVEL {isolation}")

    def scores(expression):
        for since in [1990, 1990, 2005, 2005, 1990]:
            analyst.execute(f"SET app.since = {since}")
            yield analyst.execute(f"SELECT {expression}").fetchone()

    expected = list(scores(call))
    assert len(set(expected)) == 2
    assert list(scores("wrapped()")) == expected


def test_the_extension_refuses_a_schema_that_an_ordinary_role_owns(new_database, role):
    database = new_database()
    database.rows(f"CREATE SCHEMA hypgen AUTHORIZATION {role}")
    with pytest.raises(errors.InsufficientPrivilege, match='schema "hypgen"'):
        database.rows("CREATE EXTENSION hypgen")
    database.rows("DROP SCHEMA hypgen; CREATE SCHEMA hypgen; CREATE EXTENSION hypgen")


def test_objects_planted_on_the_search_path_change_nothing(stocked):
    stocked.rows("""
        CREATE VIEW dated AS
            SELECT id, make_timestamptz(year, 6, 1, 0, 0, 0) AS year, title, abstract FROM papers;
        CREATE VIEW authorships AS
            SELECT id AS paper_id, unnest(hypgen.split_authors(authors)) AS author FROM papers;
        CREATE VIEW terms AS SELECT id AS paper_id, venue AS term, false AS is_entity FROM papers;
        CREATE VIEW aliases AS SELECT 'STO' AS entity, 'SrTiO3' AS alias, true AS case_sensitive""")
    names = {"corpus": "'public.lit'", "vectors": "'public.vectors'", "target": "'public.vectors'"}
    statements = questions(stocked, **names) + [
        "SELECT * FROM hypgen.corpus('public.dated', 'public.authorships', 'public.terms', 'public.aliases')",
        "SELECT * FROM hypgen.corpus('public.papers')",
        "TABLE hypgen.methods",
    ]
    expected = answers(stocked.connect(), statements)
    retraining = training(stocked, **names)
    stocked.rows(PLANT)
    connection = stocked.connect(options="-c search_path=planted,pg_catalog")
    with pytest.raises(errors.RaiseException, match="planted"):
        connection.execute("SELECT 1 = 1")
    with connection.transaction():
        for statement in retraining:
            connection.execute(statement)
    assert answers(connection, statements) == expected


def test_odd_identifiers_change_nothing(stocked):
    schema = '"My ""Schema"".; --%s"'
    expected = rows_of(stocked.connect(), questions(stocked, every_method=False))
    stocked.rows(f"""
        CREATE SCHEMA {schema};
        CREATE TABLE {schema}."select" ("ID", "YEAR", "Title", " abstract ", "Authors", "VENUE")
            AS TABLE papers;
        CREATE TABLE {schema}."r r" ("Segment", "DATA") AS TABLE lit""")
    vectors = f"""'{schema}."Vectors; $1"'"""
    train(stocked, corpus=f"""'{schema}."r r"'""", target=vectors)
    for corpus in ['"select"', '"r r"']:
        statements = questions(stocked, every_method=False, corpus=f"'{schema}.{corpus}'", vectors=vectors)
        assert rows_of(stocked.connect(), statements) == expected
