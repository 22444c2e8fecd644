"""PubMed's XML and arXiv's Atom. Expat loads no DTD and no external entity."""

import html
import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element, ParseError, iterparse

from hypgen_load import LoadError
from hypgen_load.markup import plain_text
from hypgen_load.paper import Paper, arxiv_journal, distinct, full_name, source_id, squeeze
from hypgen_load.source import Source, tidy

ATOM = "{http://www.w3.org/2005/Atom}"


def elements(source: Source, *tags: str) -> Iterator[Element]:
    source.unit = "record"
    source.position = 1
    try:
        for _, element in iterparse(source.bytes):
            if element.tag in tags:
                yield element
                element.clear()
                source.position += 1
    except (ParseError, ValueError, LookupError) as error:
        raise LoadError(f"bad XML: {error}") from None


def markup(element: Element) -> str:
    """MathML keeps only its characters, without the indentation between them."""
    if element.tag.endswith("}math"):
        return html.escape("".join(text.strip() for text in element.itertext()))
    inner = html.escape(element.text or "")
    for child in element:
        inner += f"<sup>{markup(child)}</sup>" if child.tag == "sup" else markup(child)
        inner += html.escape(child.tail or "")
    return inner


def texts(parent: Element, path: str) -> list[str]:
    return [
        plain_text(markup(found)) if len(found) else squeeze(tidy(found.text or ""))
        for found in parent.iterfind(path)
    ]


def first(parent: Element, *paths: str) -> str:
    return next((text for path in paths for text in texts(parent, path) if text), "")


def pubmed_author(author: Element) -> str:
    given = first(author, "ForeName", "Initials")
    return full_name(first(author, "LastName", "CollectiveName"), given, first(author, "Suffix"))


def read_pubmed(source: Source) -> Iterator[Paper]:
    for record in elements(source, "PubmedArticle", "PubmedBookArticle", "DeleteCitation"):
        if record.tag == "DeleteCitation":
            source.warn(f"PubMed has withdrawn {len(record):,} records; any that the table holds stay in it")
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
        )


def read_arxiv(source: Source) -> Iterator[Paper]:
    for entry in elements(source, f"{ATOM}entry"):
        link = re.fullmatch(r".*arxiv\.org/abs/(.+?)(v[0-9]+)?", first(entry, f"{ATOM}id"))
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
        )
