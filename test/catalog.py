"""Calls of the whole extension, made from the catalogs, so that a new function is tested at once."""

import os
from dataclasses import dataclass

import psycopg

# .ci/run sets it, for the long versions of the tests.
FULL = "HYPGEN_FULL" in os.environ
SANITIZED = "HYPGEN_SANITIZER" in os.environ

ROUTINES = """
    SELECT proname, prokind, provolatile, pronargdefaults, coalesce(proargnames[:pronargs], '{}'),
           ARRAY(SELECT format_type(t, NULL) FROM unnest(proargtypes) t), provariadic <> 0
    FROM pg_proc
    WHERE pronamespace = 'hypgen'::regnamespace AND NOT 'internal'::regtype = ANY (proargtypes)
    ORDER BY proname, proargtypes::text"""

# What suits the generator's papers, and keeps training short and repeatable.
BY_NAME = {
    "corpus": "'lit'",
    "papers": "'papers'",
    "vectors": "'vectors'",
    "target": "'vectors'",
    "property": "'ferromagnetic'",
    "properties": "'{ferromagnetic}'",
    "entity": "'Lu2V2O7'",
    "term": "'Lu2V2O7'",
    "before": "2012",
    "years": "'{2012}'",
    "date": "'2012-03-15'",
    "markup": "'html'",
    "author_match": "'initial'",
    "dimensions": "8",
    "factors": "4",
    "epochs": "1",
    "iterations": "2",
    "walks": "2000",
    "min_count": "1",
    "min_keyword_papers": "5",
    "threads": "1",
    "seed": "1",
}
BY_TYPE = {
    "text": "'SrTiO3'",
    "integer": "2",
    "bigint": "2",
    "double precision": "0.5",
    "boolean": "true",
    "uuid": "'00000000-0000-0000-0000-000000000001'",
    "text[]": "'{SrTiO3}'",
    "real[]": "'{1,2}'",
    "double precision[]": "'{1,1,2}'",
    "cstring": "'x'",
    "hypgen.author_set": "(SELECT hypgen.author_agg(1, 2000))",
    "hypgen.segment": "(SELECT data FROM lit WHERE segment = 0)",
}


@dataclass
class Routine:
    name: str
    kind: str
    volatility: str
    defaults: int
    names: list
    types: list
    is_variadic: bool

    @property
    def is_question(self):
        return self.kind == "f" and self.names[:1] == ["corpus"]

    def ask(self, **given):
        """A statement that names its arguments, and no operator or type. Ignores what the routine lacks."""
        values = {name: value for name, value in (BY_NAME | given).items() if value is not None}
        arguments = ", ".join(f'"{name}" => {values[name]}' for name in self.names if name in values)
        return f"{'CALL' if self.kind == 'p' else 'SELECT * FROM'} hypgen.{self.name}({arguments})"

    def call_with(self, place, value):
        """A statement that has this value in one place, and ordinary ones elsewhere."""
        arguments = []
        for index, type_name in enumerate(self.types):
            name = self.names[index] if index < len(self.names) else ""
            is_optional = index >= len(self.types) - self.defaults
            chosen = value if index == place else BY_NAME.get(name)
            if chosen is not None or not is_optional:
                label = f'"{name}" => ' if is_optional else ""
                arguments.append(f"{label}({chosen or BY_TYPE[type_name]})::{type_name}")
        if self.is_variadic:
            arguments[-1] = f"VARIADIC {arguments[-1]}"
        verb = "CALL" if self.kind == "p" else "SELECT"
        return f"{verb} hypgen.{self.name}({', '.join(arguments)})"


def routines(database):
    return [Routine(*row) for row in database.rows(ROUTINES)]


def methods_of(database, routine):
    """The error for an unknown method lists those that a function takes."""
    try:
        database.rows(routine.ask(method="'?'"))
    except psycopg.errors.InvalidParameterValue as error:
        return error.diag.message_hint.partition(": ")[2].rstrip(".").split(", ")
    raise AssertionError(f"{routine.name} takes an unknown method")


def questions(database, every_method=True, every_pair=False, **given):
    """Statements that call each function of a corpus, and each method: in one function, or in every one."""
    asked = [routine for routine in routines(database) if routine.is_question]
    found = [routine.ask(**given) for routine in asked]
    covered = []
    for routine in sorted(asked, key=lambda routine: routine.name != "predict"):
        if every_method and "method" in routine.names:
            methods = methods_of(database, routine)
            if every_pair or methods not in covered:
                found += [routine.ask(**given, method=f"'{name}'") for name in methods]
            covered.append(methods)
    return found


def training(database, **given):
    """Statements that train each model."""
    procedures = [routine for routine in routines(database) if routine.kind == "p"]
    with_property = [routine.ask(**given) for routine in procedures if "property" in routine.names]
    return [routine.ask(**given, property=None) for routine in procedures] + with_property


def answers(connection, statements):
    return {statement: connection.execute(statement).fetchall() for statement in statements}


def stock(database, papers=1000):
    """Fills a database with all that the statements above refer to."""
    database.rows("CREATE EXTENSION hypgen")
    database.add_papers(papers)
    database.rows("""
        CREATE MATERIALIZED VIEW lit AS SELECT * FROM hypgen.corpus('papers');
        CREATE UNIQUE INDEX ON lit (segment)""")
    train(database)
    return database


def train(database, **given):
    for statement in training(database, **given):
        database.rows(statement)
