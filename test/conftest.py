"""Fixtures. scripts/test starts the cluster that the PG* variables name."""

import tempfile
import uuid
from pathlib import Path

import pytest
from psycopg.conninfo import make_conninfo

from catalog import stock
from loading import Loader
from servers import SHARED_DATA, Cluster, Database


@pytest.fixture
def new_database():
    """Makes empty databases, with any options of CREATE DATABASE."""
    server = Database("")
    made = {}

    def make(options=""):
        name = f"test_{uuid.uuid4().hex}"
        server.rows(f"CREATE DATABASE {name} {options}")
        made[name] = Database(make_conninfo(dbname=name))
        return made[name]

    yield make
    for name, database in made.items():
        database.close()
        server.rows(f"DROP DATABASE {name} WITH (FORCE)")


@pytest.fixture
def database(new_database):
    """A fresh database that holds the extension."""
    database = new_database()
    database.rows("CREATE EXTENSION hypgen")
    return database


@pytest.fixture(scope="session")
def stocked_template():
    name = f"test_{uuid.uuid4().hex}"
    Database("").rows(f"CREATE DATABASE {name}")
    stock(Database(make_conninfo(dbname=name)))
    yield name
    Database("").rows(f"DROP DATABASE {name} WITH (FORCE)")


@pytest.fixture
def stocked(new_database, stocked_template):
    """A fresh database with the table `papers`, its corpus `lit`, and `vectors` of every model."""
    return new_database(f"TEMPLATE {stocked_template}")


@pytest.fixture
def connection(database):
    return database.connect()


@pytest.fixture
def new_cluster():
    """Starts private clusters, with any settings. hypgen is installed in them, but not yet created."""
    made = []

    def make(older=False, **settings):
        made.append(Cluster(Path(tempfile.mkdtemp(prefix="hypgen.", dir="/tmp")), older))
        made[-1].script("start")
        if settings:
            made[-1].configure(**settings)
        return made[-1]

    yield make
    for cluster in made:
        cluster.database.close()
        cluster.script("remove")


@pytest.fixture
def shared_data():
    if not SHARED_DATA.is_dir():
        pytest.skip("there is no ../shared/data")
    return SHARED_DATA


@pytest.fixture
def loader(database, tmp_path):
    return Loader(database, tmp_path)
