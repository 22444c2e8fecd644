"""One input file, plain or gzipped, read once from start to end."""

import codecs
import gzip
import io
import itertools
import os
import re
import sys
import time
import unicodedata
from collections.abc import Iterable, Iterator
from typing import IO, Any

import webencodings

from hypgen_load import LoadError, say

HEAD_BYTES = 1 << 20
BLOCK_BYTES = 1 << 16
GZIP_MAGIC = b"\x1f\x8b"


class Blocks(io.RawIOBase):
    """A stream made of blocks, such as those already taken from a pipe and then the rest."""

    def __init__(self, *parts: Iterable[bytes]) -> None:
        self.blocks = filter(None, itertools.chain(*parts))
        self.block = memoryview(b"")

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        block = self.block or memoryview(next(self.blocks, b""))
        count = min(len(block), len(buffer))
        buffer[:count], self.block = block[:count], block[count:]
        return count


def stream(*parts: Iterable[bytes]) -> io.BufferedReader:
    return io.BufferedReader(Blocks(*parts), BLOCK_BYTES)


def blocks_of(file: IO[bytes] | io.BufferedIOBase) -> Iterator[bytes]:
    return iter(lambda: file.read(BLOCK_BYTES), b"")


def with_progress(file: IO[bytes], name: str) -> Iterator[bytes]:
    """Shows on a terminal how much has been read."""
    total, done = os.fstat(file.fileno()).st_size, 0
    due = time.monotonic() if sys.stderr.isatty() else float("inf")
    for block in blocks_of(file):
        done += len(block)
        if time.monotonic() >= due:
            due = time.monotonic() + 0.2
            share = f" ({done / total:.0%})" if total else ""
            print(f"\r\033[K{name}: {done / 1e6:,.0f} MB{share}", end="", file=sys.stderr, flush=True)
        yield block


class Source:
    """Its reader keeps `position`, the line or record at hand, up to date for messages."""

    def __init__(self, name: str, encoding: str) -> None:
        self.name = name
        self.encoding = webencodings.Encoding(encoding, codecs.lookup(encoding))
        self.unit = "line"
        self.position = 0

    def open(self, file: IO[bytes]) -> None:
        stored = stream(with_progress(file, self.name))
        unpacked = gzip.GzipFile(fileobj=stored) if stored.peek().startswith(GZIP_MAGIC) else stored
        head = unpacked.read(HEAD_BYTES)
        text, self.encoding = webencodings.decode(head, self.encoding, "replace")
        self.head = re.sub("\r\n?", "\n", text)
        self.bytes = stream([head], blocks_of(unpacked))

    def utf8(self, errors: str = "strict") -> io.BufferedReader:
        """A byte order mark overrides the encoding that was named."""
        texts, _ = webencodings.iter_decode(blocks_of(self.bytes), self.encoding, errors)
        return stream(text.encode(errors=errors) for text in texts)

    def place(self) -> str:
        return f"{self.name}, {self.unit} {self.position}" if self.position else self.name

    def warn(self, message: str) -> None:
        say(f"{self.place()}: {message}")

    def lines(self) -> Iterator[tuple[int, str]]:
        """Numbered lines, with any kind of line end as a newline."""
        text = io.TextIOWrapper(self.utf8("surrogateescape"), "utf-8", errors="surrogateescape")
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
            f"this is not {self.encoding.name} text: save a spreadsheet as CSV or xlsx, "
            "or name the encoding, as in --encoding cp1252"
        )


def tidy(text: str) -> str:
    """Evens out what looks the same. PostgreSQL cannot store a NUL."""
    return unicodedata.normalize("NFC", text.replace("\0", "").replace("\ufeff", "").replace("\xa0", " "))
