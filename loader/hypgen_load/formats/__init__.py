"""The formats, and how each is known by its first lines."""

import importlib
import re
from collections.abc import Callable, Iterator

from hypgen_load import LoadError
from hypgen_load.formats import grid, tables
from hypgen_load.paper import Paper
from hypgen_load.source import Source
from hypgen_load.staging import CleanFields

Reader = Callable[[Source], Iterator[Paper | CleanFields]]

# A reader's module, and so its library, is imported only when it is needed.
READERS = {
    "csv": "tables.read_table",
    "tsv": "tables.read_table",
    "scopus-csv": "tables.read_table",
    "wos-tab": "tables.read_table",
    "xlsx": "tables.read_workbook",
    "wos-plain": "tagged.read_web_of_science",
    "medline": "tagged.read_medline",
    "ris": "tagged.read_ris",
    "refworks": "tagged.read_refworks",
    "endnote": "tagged.read_endnote",
    "embase": "tagged.read_embase",
    "bibtex": "bibtex.read_bibtex",
    "pubmed-xml": "xml_records.read_pubmed",
    "endnote-xml": "xml_records.read_endnote",
    "arxiv-atom": "xml_records.read_arxiv",
    "arxiv-jsonl": "json_records.read_arxiv",
    "openalex": "json_records.read_openalex",
    "crossref": "json_records.read_crossref",
    "semantic-scholar": "json_records.read_semantic_scholar",
}

# Within a family, the sign that comes first in the file decides.
XML_SIGNS = {
    "pubmed-xml": r"<Pubmed(Book)?Article",
    "endnote-xml": r"<records>\s*<record>",
    "arxiv-atom": r"<feed\b[^>]*www\.w3\.org/2005/Atom",
}
JSON_SIGNS = {
    "openalex": r'"(authorships|publication_year|abstract_inverted_index)"\s*:|openalex\.org\\?/W',
    "semantic-scholar": r'"(paperId|corpusId|corpusid|externalIds|externalids)"\s*:',
    "crossref": r'"(DOI|message-type)"\s*:',
    "arxiv-jsonl": r'"(submitter|authors_parsed|journal-ref)"\s*:',
}
LINE_SIGNS = {
    "ris": r"^TY  ?- ",
    "medline": r"^(PMID|PMC )- ",
    "wos-plain": r"^(FN .*\nVR |PT [A-Z] *$)",
    "refworks": r"^RT \w.*\n+[A-Z][A-Z0-9] ",
    "endnote": r"^%0 \w",
    "embase": r'^"?TITLE"?,.*\n(.*\n){0,3}"?(AUTHOR NAMES|SOURCE|PUBLICATION YEAR)"?,',
    "bibtex": r"^[ \t]*@[A-Za-z]+\s*[{(]",
}


def first_sign(signs: dict[str, str], head: str) -> tuple[int, str] | None:
    """Returns how many lines precede it, and the format."""
    found = {name: re.search(sign, head, re.MULTILINE) for name, sign in signs.items()}
    starts = sorted((sign.start(), name) for name, sign in found.items() if sign)
    return (head.count("\n", 0, starts[0][0]), starts[0][1]) if starts else None


def recognise(source: Source) -> str:
    head = source.head
    if not head.strip():
        raise LoadError("the file is empty")
    if grid.is_workbook(source):
        return "xlsx"
    header = grid.find_header(head, tables.known_columns)
    signs = {"<": XML_SIGNS, "{": JSON_SIGNS, "[": JSON_SIGNS}.get(head.lstrip()[0], LINE_SIGNS)
    sign = first_sign(signs, head)
    if header and (not sign or header.line <= sign[0]):
        return tables.format_name(header)
    if sign:
        return sign[1]
    if "\0" in head:
        raise source.wrong_encoding()
    raise LoadError(f"this is none of {', '.join(READERS)}. {tables.HEADER_HINT}")


def read(name: str, source: Source) -> Iterator[Paper | CleanFields]:
    module, function = READERS[name].split(".")
    reader: Reader = getattr(importlib.import_module(f"{__name__}.{module}"), function)
    return reader(source)
