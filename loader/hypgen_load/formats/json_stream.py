"""Finds the records in JSON, one at a time, however they are wrapped: in lines, arrays or pages of an API."""

import itertools
import json
from collections.abc import Iterator
from io import BufferedReader
from typing import Any

import ijson

from hypgen_load import LoadError
from hypgen_load.source import blocks_of, stream

WRAPPERS = ("results", "message", "items", "data", "works", "papers", "records")
LONGEST_LINE = 2 << 20
DEEPEST = 100
MOST_VALUES = 2_000_000


class Walker:
    """Builds only the records from the parser's events, and passes through what wraps them."""

    def __init__(self, file: BufferedReader) -> None:
        self.events = ijson.basic_parse(file, multiple_values=True)
        self.values = 0

    def members(self, depth: int) -> Iterator[tuple[str, str, Any]]:
        """The key, if any, and the first event of each value in the array or object that has just begun."""
        if depth > DEEPEST:
            raise LoadError(f"the JSON is nested more than {DEEPEST} deep")
        key = ""
        for event, value in self.events:
            if event == "map_key":
                key = value
            elif event in ("end_map", "end_array"):
                return
            else:
                yield key, event, value

    def build(self, event: str, depth: int) -> Any:
        built = [
            (key, self.build(kind, depth + 1) if kind in ("start_map", "start_array") else value)
            for key, kind, value in itertools.islice(self.members(depth), MOST_VALUES + 1)
        ]
        self.values += len(built)
        if self.values > MOST_VALUES:
            raise LoadError(f"the record holds more than {MOST_VALUES:,} values")
        return dict(built) if event == "start_map" else [value for _, value in built]

    def records(self, event: str, depth: int) -> Iterator[Any]:
        fields, is_wrapper, self.values = {}, event == "start_array", 0
        for key, kind, value in self.members(depth):
            is_container = kind in ("start_map", "start_array")
            if event == "start_array" and not is_container:
                yield value
            elif is_container and (event == "start_array" or key in WRAPPERS):
                is_wrapper = True
                yield from self.records(kind, depth + 1)
            else:
                fields[key] = self.build(kind, depth + 1) if is_container else value
        if not is_wrapper:
            yield fields


def is_record(value: Any) -> bool:
    return isinstance(value, dict) and value.keys().isdisjoint(WRAPPERS)


def read_records(file: BufferedReader) -> Iterator[Any]:
    """While each line is one record, the standard parser reads it, which is several times faster."""
    while line := file.readline(LONGEST_LINE):
        try:
            value = json.loads(line)
        except (ValueError, RecursionError):
            value = None
        if is_record(value):
            yield value
        elif line.strip():
            yield from Walker(stream([line], blocks_of(file))).records("start_array", 0)
