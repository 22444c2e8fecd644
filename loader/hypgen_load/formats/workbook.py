"""Excel's xlsx."""

import shutil
import tempfile
import warnings
import zipfile
from collections.abc import Iterator
from typing import Any

import openpyxl
from openpyxl.utils.escape import unescape

from hypgen_load import LoadError
from hypgen_load.formats.grid import Rows
from hypgen_load.source import Source, tidy

UNREADABLE = (zipfile.BadZipFile, LookupError, SyntaxError, TypeError, ValueError, RecursionError)


def cell_text(value: Any) -> str:
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return "" if value is None else tidy(unescape(str(value)))


def sheet_rows(sheet: Any) -> Rows:
    # Some programs state a wrong size, which would cut the rows short.
    sheet.reset_dimensions()
    try:
        for number, row in enumerate(sheet.iter_rows(values_only=True), 1):
            yield number, list(map(cell_text, row))
    except UNREADABLE as error:
        raise LoadError(f"the workbook is damaged ({error})") from None


def read_sheets(source: Source) -> Iterator[Rows]:
    """A zip file is read from its end, so it is first copied out of what may be a pipe."""
    source.unit = "row"
    warnings.filterwarnings("ignore", module="openpyxl")
    with tempfile.TemporaryFile() as file:
        shutil.copyfileobj(source.bytes, file)
        try:
            workbook = openpyxl.load_workbook(file, read_only=True, data_only=True)
        except UNREADABLE:
            raise LoadError(
                "this is no whole xlsx workbook: unpack a zip file, or save a spreadsheet as CSV"
            ) from None
        yield from map(sheet_rows, workbook.worksheets)
