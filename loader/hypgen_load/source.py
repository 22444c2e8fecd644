"""One input file, plain or gzipped, read once from start to end."""

import codecs
import gzip
import io
import os
import sys
import time
import unicodedata
from collections.abc import Iterator
from typing import IO, Any

from hypgen_load import LoadError, say

HEAD_BYTES = 1 << 20
GZIP_MAGIC = b"\x1f\x8b"


class Replay(io.RawIOBase):
    """Gives the bytes already taken from a stream, then the rest, since a pipe cannot be rewound."""

    def __init__(self, head: bytes, rest: IO[bytes] | io.BufferedIOBase) -> None:
        self.head = io.BytesIO(head)
        self.rest = rest

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        data = self.head.read(len(buffer)) or self.rest.read(len(buffer))
        buffer[: len(data)] = data
        return len(data)


class Progress(Replay):
    """Shows on a terminal how much has been read."""

    def __init__(self, head: bytes, rest: IO[bytes], name: str) -> None:
        super().__init__(head, rest)
        self.label = name
        self.total = os.fstat(rest.fileno()).st_size
        self.done = 0
        self.due = time.monotonic() if sys.stderr.isatty() else float("inf")

    def readinto(self, buffer: Any) -> int:
        count = super().readinto(buffer)
        self.done += count
        if time.monotonic() >= self.due:
            self.due = time.monotonic() + 0.2
            share = f" ({self.done / self.total:.0%})" if self.total else ""
            print(
                f"\r\033[K{self.label}: {self.done / 1e6:,.0f} MB{share}", end="", file=sys.stderr, flush=True
            )
        return count


class Source:
    """Its reader keeps `position`, the line or record at hand, up to date for messages."""

    def __init__(self, name: str, encoding: str) -> None:
        self.name = name
        self.encoding = encoding
        self.unit = "line"
        self.position = 0

    def open(self, file: IO[bytes]) -> None:
        magic = file.read(len(GZIP_MAGIC))
        stored = io.BufferedReader(Progress(magic, file, self.name), 1 << 16)
        unpacked = gzip.GzipFile(fileobj=stored) if magic == GZIP_MAGIC else stored
        head = unpacked.read(HEAD_BYTES).removeprefix(codecs.BOM_UTF8)
        self.head = io.TextIOWrapper(io.BytesIO(head), self.encoding, errors="replace").read()
        self.bytes = io.BufferedReader(Replay(head, unpacked), 1 << 16)

    def place(self) -> str:
        return f"{self.name}, {self.unit} {self.position}" if self.position else self.name

    def warn(self, message: str) -> None:
        say(f"{self.place()}: {message}")

    def lines(self) -> Iterator[tuple[int, str]]:
        """Numbered lines, with any kind of line end as a newline."""
        text = io.TextIOWrapper(self.bytes, self.encoding, errors="surrogateescape")
        for number, line in enumerate(text, 1):
            if line.isascii() and "\0" not in line:
                yield number, line
                continue
            try:
                line.encode()
            except UnicodeEncodeError:
                self.position = number
                raise self.wrong_encoding() from None
            yield number, tidy(line)

    def wrong_encoding(self) -> LoadError:
        return LoadError(
            f"this is not {self.encoding} text: unpack a zip file, save a spreadsheet as CSV, "
            "or name the encoding, as in --encoding cp1252 or --encoding utf-16"
        )


def tidy(text: str) -> str:
    """Evens out what looks the same. PostgreSQL cannot store a NUL."""
    return unicodedata.normalize("NFC", text.replace("\0", "").replace("\ufeff", "").replace("\xa0", " "))
