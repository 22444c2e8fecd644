"""BibTeX and BibLaTeX."""

import json
import re
from collections.abc import Iterator

from pybtex.bibtex.utils import split_name_list
from pybtex.database.input.bibtex import LowLevelParser, month_names
from pybtex.exceptions import PybtexError
from pybtex.scanner import Pattern

from hypgen_load import LoadError
from hypgen_load.formats.grid import heading_key
from hypgen_load.paper import SECOND_HAND, Paper, first_date, is_retracted, source_id, squeeze, vendor_id
from hypgen_load.source import Source

ENTRY_START = re.compile(r"[^%@]*?(?<!\w)(?=@[A-Za-z]+\s*([{(]|$))")
BRACED_ENTRY = re.compile(r"[^(]*\{")


class Macros(dict[str, str]):
    """Names are in any letter case. One that is defined in another file stands for itself."""

    def __setitem__(self, name: str, value: str) -> None:
        super().__setitem__(name.lower(), value)

    def __getitem__(self, name: str) -> str:
        return self.get(name.lower(), name)


class Parser(LowLevelParser):  # type: ignore[misc]
    # Scopus writes spaces in field names, and spaces and commas in keys. Mendeley writes empty keys.
    KEY_BRACE = Pattern(r"[^=@\n]*(?=,[^,=%]*=)|[^,}]*", "entry key")
    NAME = Pattern(r"[\w-]++(?: [\w-]++)++(?=\s*=)|[^\s\d\"#%'(),={}][^\s\"#%'(),={}]*", "a valid name")


def entries(source: Source) -> Iterator[str]:
    """Cuts the file into entries, since pybtex reads only whole texts. Comments go, as they may hold an @."""
    lines: list[str] = []
    depth = 0
    for number, line in source.lines():
        if depth <= 0 and (start := ENTRY_START.match(line)):
            yield "".join(lines)
            source.position, lines, depth, line = number, [], 0, line[start.end() :]
        elif not lines or (depth <= 1 and line.lstrip().startswith("%")):
            continue
        lines.append(line)
        depth += line.count("{") - line.count("}")
        if depth <= 0 and BRACED_ENTRY.match(lines[0]):
            yield "".join(lines)
            lines = []
    yield "".join(lines)


def entry_to_paper(key: str, fields: dict[str, str]) -> Paper:
    def first(*names: str) -> str:
        return next((fields[name] for name in names if fields.get(name)), "")

    keywords = filter(None, map(first, ("keywords", "authorkeywords", "keywordsplus")))
    names = split_name_list(first("author"))
    paper_id = vendor_id(key, first("uniqueid"), first("url")) or source_id("pmid", first("pmid"))
    return Paper(
        id=paper_id,
        version=SECOND_HAND if paper_id.startswith("pmid:") else "",
        year=first_date(first("year"), first("date"), first("earlyaccessdate")),
        title=first("title"),
        abstract=first("abstract"),
        # Braces in a name tell its surname, so the server must see them.
        byline=json.dumps(names, ensure_ascii=False) if names else "",
        keyword_lists=[text if ";" in text else text.replace(",", ";") for text in keywords],
        venue=first("journal", "journaltitle", "booktitle"),
        markup="latex",
        retracted=is_retracted(first("type"), first("documenttype")),
        doi=re.sub(r"[\\{}]", "", first("doi")),
    )


def read_bibtex(source: Source) -> Iterator[Paper]:
    macros = Macros(month_names)
    for text in entries(source):
        if text.lower().startswith("@comment") and text.count("{") == text.count("}"):
            continue
        try:
            commands = list(Parser(text, macros=macros))
        except PybtexError as error:
            raise LoadError(f"bad BibTeX: {error.args[0]}") from None
        for command, body in commands:
            if command.lower() not in ("string", "preamble"):
                key, fields = body
                yield entry_to_paper(
                    key, {heading_key(name): squeeze("".join(parts)) for name, parts in fields}
                )
