"""Loads bibliographic exports into a table that hypgen.corpus reads.

A `Source` is read by one of the `formats` into `Paper`s, which `staging` copies to the server. Once all
files are there, `merge` joins them with the table's rows.
"""

import sys


class LoadError(Exception):
    """Something that the user can put right."""


def say(message: str) -> None:
    clear_progress = "\r\033[K" if sys.stderr.isatty() else ""
    print(clear_progress + message, file=sys.stderr)
