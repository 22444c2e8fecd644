import psycopg
import pytest


def copy_in(connection, data):
    with connection.cursor().copy("COPY copied FROM STDIN BINARY") as copy:
        copy.write(data)


def test_binary_copy_keeps_sets_and_refuses_damage(connection):
    connection.execute("""
        CREATE TABLE sets AS SELECT hypgen.author_agg(i, 2000 + i % 3) AS s FROM generate_series(1, 1000) i;
        CREATE TABLE copied (LIKE sets)""")
    with connection.cursor().copy("COPY sets TO STDOUT BINARY") as copy:
        data = b"".join(bytes(block) for block in copy)
    copy_in(connection, data)
    assert connection.execute("TABLE copied").fetchall() == connection.execute("TABLE sets").fetchall()
    with pytest.raises(psycopg.errors.InvalidBinaryRepresentation, match="out of order"):
        copy_in(connection, data[:100] + bytes(16) + data[116:])
