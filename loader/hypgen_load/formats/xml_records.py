"""The XML of PubMed and EndNote, and arXiv's Atom. Expat loads no DTD and no external entity."""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element, ParseError, XMLParser, iterparse

from hypgen_load import LoadError
from hypgen_load.formats.tagged import Record, ris_paper
from hypgen_load.paper import (
    Paper,
    arxiv_journal,
    arxiv_version,
    distinct,
    full_name,
    is_retracted,
    person_ids,
    pubmed_version,
    source_id,
    squeeze,
)
from hypgen_load.source import Source, tidy

ATOM = "{http://www.w3.org/2005/Atom}"
MATHML = "{http://www.w3.org/1998/Math/MathML}"
SCRIPTS = {"sub": "sub", "inf": "sub", "subscript": "sub", "sup": "sup", "superscript": "sup"}
DEEPEST = 200

# Where EndNote keeps what these tags of RIS hold.
ENDNOTE_PATHS = {
    "AU": "contributors/authors/author",
    "TI": "titles/title",
    "PY": "dates/year",
    "DA": "dates/pub-dates/date",
    "AB": "abstract",
    "KW": "keywords/keyword",
    "JF": "periodical/full-title",
    "T2": "titles/secondary-title",
    "DO": "electronic-resource-num",
    "UR": "urls/*/url",
    "AN": "accession-num",
    "DP": "remote-database-provider",
    "M3": "work-type",
}


def elements(source: Source, *tags: str) -> Iterator[Element]:
    source.unit = "record"
    source.position = 1
    depth = 0
    # An editor that saves UTF-16 leaves the declaration as it was.
    parser = XMLParser(encoding="utf-16" if source.encoding.name.startswith("utf-16") else None)
    try:
        for event, element in iterparse(source.bytes, ("start", "end"), parser):
            if event == "start":
                depth += 1
                if depth > DEEPEST:
                    raise LoadError(f"the XML is nested more than {DEEPEST} deep")
                continue
            depth -= 1
            if element.tag in tags:
                yield element
                element.clear()
                source.position += 1
    except (ParseError, ValueError, LookupError) as error:
        raise LoadError(f"bad XML: {error}") from None


def content(element: Element) -> str:
    """Its text, with the tags of scripts and MathML. EndNote marks a script in the face of a style."""
    text = element.text or ""
    for child in element:
        names = [SCRIPTS.get(name) for name in (child.tag, *child.get("face", "").split())]
        tag = (
            child.tag.replace(MATHML, "mml:")
            if child.tag.startswith(MATHML)
            else next(filter(None, names), "")
        )
        text += f"<{tag}>{content(child)}</{tag}>" if tag else content(child)
        text += child.tail or ""
    return text


def texts(parent: Element, path: str) -> list[str]:
    return [squeeze(tidy(content(found))) for found in parent.iterfind(path)]


def first(parent: Element, *paths: str) -> str:
    return next((text for path in paths for text in texts(parent, path) if text), "")


def pubmed_author(author: Element) -> str:
    given = first(author, "ForeName", "Initials")
    return full_name(first(author, "LastName", "CollectiveName"), given, first(author, "Suffix"))


def read_pubmed(source: Source) -> Iterator[Paper]:
    for record in elements(source, "PubmedArticle", "PubmedBookArticle", "DeleteCitation"):
        if record.tag == "DeleteCitation":
            yield from (
                Paper(id=source_id("pmid", pmid), retracted=True) for pmid in texts(record, "PMID") if pmid
            )
            continue
        citation = next(iter(record), record)
        article = citation.find("Article") if citation.tag == "MedlineCitation" else citation
        if article is None or not first(citation, "PMID"):
            raise LoadError("the record has no PMID or no Article")
        lists = [
            found
            for found in article.findall("AuthorList") + article.findall("Book/AuthorList")
            if found.get("Type") != "editors"
        ]
        authors = [author for found in lists[:1] for author in found if author.get("ValidYN") != "N"]
        revised = "".join(part.zfill(2) for part in texts(citation, "DateRevised/*"))
        yield Paper(
            id=source_id("pmid", first(citation, "PMID")),
            year=first(article, "Journal/JournalIssue/PubDate/*", "Book/PubDate/*", "ArticleDate/Year"),
            title=first(article, "ArticleTitle", "VernacularTitle", "Book/BookTitle"),
            abstract=" ".join(texts(article, "Abstract/AbstractText")).strip(),
            authors=list(map(pubmed_author, authors)),
            keywords=distinct(
                texts(citation, "MeshHeadingList/MeshHeading/DescriptorName")
                + texts(citation, "KeywordList/Keyword")
            ),
            entities=distinct(texts(citation, "ChemicalList/Chemical/NameOfSubstance")),
            venue=first(article, "Journal/Title", "Book/BookTitle"),
            doi=first(record, "*/ArticleIdList/ArticleId[@IdType='doi']")
            or first(article, "ELocationID[@EIdType='doi']"),
            markup="html",
            author_ids=[person_ids(orcid=first(author, "Identifier[@Source='ORCID']")) for author in authors],
            version=pubmed_version(citation.findall("PMID")[0].get("Version", ""), revised),
            retracted=is_retracted(*texts(article, "PublicationTypeList/PublicationType")),
        )


def read_endnote(source: Source) -> Iterator[Paper]:
    for record in elements(source, "record"):
        yield ris_paper(
            Record({tag: [[text] for text in texts(record, path)] for tag, path in ENDNOTE_PATHS.items()})
        )


def read_arxiv(source: Source) -> Iterator[Paper]:
    for entry in elements(source, f"{ATOM}entry"):
        link = re.fullmatch(r".*arxiv\.org/abs/(.+?)(?:v([0-9]+))?", first(entry, f"{ATOM}id"))
        if not link:
            raise LoadError(f"this is no arXiv paper: {first(entry, f'{ATOM}summary', f'{ATOM}id')[:200]}")
        yield Paper(
            id=source_id("arxiv", link[1]),
            year=first(entry, f"{ATOM}published"),
            title=first(entry, f"{ATOM}title"),
            abstract=first(entry, f"{ATOM}summary"),
            authors=texts(entry, f"{ATOM}author/{ATOM}name"),
            venue=arxiv_journal(first(entry, "{*}journal_ref")),
            doi=first(entry, "{*}doi"),
            version=arxiv_version(int(link[2] or 0)),
        )
