"""Runs hypgen-load for the tests."""

import io
import subprocess
from dataclasses import dataclass
from pathlib import Path

import openpyxl
from psycopg.rows import dict_row

from servers import Database


@dataclass
class Loader:
    database: Database
    folder: Path

    def run(self, *arguments, stdin=b"", **options):
        command = ["hypgen-load", "-d", self.database.conninfo, *arguments]
        result = subprocess.run(command, input=stdin, capture_output=True, cwd=self.folder, **options)
        self.messages = result.stderr.decode()
        assert "Traceback" not in self.messages
        return result.returncode

    def write(self, contents):
        """Saves the texts or bytes as the files 1, 2, ..., whose names tell no format."""
        for number, content in enumerate(contents, 1):
            (self.folder / str(number)).write_bytes(
                content if isinstance(content, bytes) else content.encode()
            )
        return [str(number) for number in range(1, len(contents) + 1)]

    def load(self, *contents, options=()):
        assert self.run(*options, *self.write(contents)) == 0, self.messages
        return self.papers()

    def refusal(self, *contents, options=()):
        assert self.run(*options, *self.write(contents)) == 1, self.messages
        return self.messages

    def papers(self):
        with self.database.connect(row_factory=dict_row) as connection:
            return connection.execute("SELECT * FROM papers ORDER BY id").fetchall()


def table(*rows):
    return "id|year|title|authors|doi|abstract|keywords\n" + "".join(
        row + "|" * (6 - row.count("|")) + "\n" for row in rows
    )


def workbook(*sheets):
    book, file = openpyxl.Workbook(write_only=True), io.BytesIO()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    book.save(file)
    return file.getvalue()


def ids(papers):
    return [paper["id"] for paper in papers]
