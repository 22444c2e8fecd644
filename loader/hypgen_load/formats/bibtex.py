"""BibTeX and BibLaTeX."""

import re
from collections.abc import Iterator

from pybtex.bibtex.utils import split_name_list
from pybtex.database.input.bibtex import LowLevelParser, month_names
from pybtex.exceptions import PybtexError
from pybtex.scanner import Pattern
from pylatexenc.latex2text import LatexNodes2Text

from hypgen_load import LoadError
from hypgen_load.paper import Paper, distinct, source_id, split_terms, squeeze, vendor_id
from hypgen_load.source import Source, tidy

ENTRY_START = re.compile(r"[^%@]*?(?<!\w)(?=@[A-Za-z]+\s*([{(]|$))")
BRACED_ENTRY = re.compile(r"[^(]*\{")
LATEX = LatexNodes2Text(math_mode="verbatim")


class Macros(dict[str, str]):
    """Names are in any letter case. One that is defined in another file stands for itself."""

    def __setitem__(self, name: str, value: str) -> None:
        super().__setitem__(name.lower(), value)

    def __getitem__(self, name: str) -> str:
        return self.get(name.lower(), name)


class Parser(LowLevelParser):  # type: ignore[misc]
    # Scopus writes keys that hold spaces, and Mendeley empty ones.
    KEY_BRACE = Pattern(r"[^,}]*", "entry key")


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


def plain(latex: str) -> str:
    """Exports leave % and & bare, which in LaTeX would start a comment or a cell."""
    if "\\" in latex or "{" in latex:
        latex = tidy(LATEX.latex_to_text(re.sub(r"(?<!\\)([%&])", r"\\\1", latex)))
    return squeeze(latex)


def entry_to_paper(key: str, fields: dict[str, str]) -> Paper:
    def first(*names: str) -> str:
        return next((fields[name] for name in names if fields.get(name)), "")

    keywords = [plain(first(name)) for name in ("keywords", "author_keywords", "keywords-plus")]
    return Paper(
        id=vendor_id(key, first("unique-id"), first("url")) or source_id("pmid", first("pmid")),
        year=first("year", "date"),
        title=plain(first("title")),
        abstract=first("abstract"),
        authors=[plain(name) for name in split_name_list(first("author")) if name != "others"],
        keywords=distinct(
            term for text in keywords for term in split_terms(text if ";" in text else text.replace(",", ";"))
        ),
        venue=plain(first("journal", "journaltitle", "booktitle")),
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
                yield entry_to_paper(key, {name.lower(): squeeze("".join(parts)) for name, parts in fields})
