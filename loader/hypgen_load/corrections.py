"""Tells a correction from another paper under the user's same id, as when two files both count from 1."""

from difflib import SequenceMatcher
from typing import Any, NamedTuple

LEAST_LIKENESS = 0.8
LONGEST_COMPARED = 300


class Description(NamedTuple):
    year: int | None
    doi: str | None
    title: str | None
    abstract: str | None
    keywords: list[str] | None
    entities: list[str] | None
    first_author: str | None

    def __str__(self) -> str:
        return (self.title or self.abstract or "; ".join(self.keywords or self.entities or [str(self.year)]))[
            :60
        ]


COMPARED = Description._fields[:-1]


def agreement(field: str, old: Any, new: Any) -> int:
    """What a field says for two records being one paper, or against it. A small change says nothing."""
    if not old or not new:
        return 0
    if old == new:
        return 1
    if field == "abstract":
        old, new = old.split(), new.split()
    if field in ("title", "abstract", "keywords", "entities"):
        matcher = SequenceMatcher(None, old[:LONGEST_COMPARED], new[:LONGEST_COMPARED], autojunk=False)
        if matcher.ratio() >= LEAST_LIKENESS:
            return 0
    return -2 if field in ("abstract", "doi") else -1


def is_correction(old: Description, new: Description) -> bool:
    """A record with neither year nor author only patches a paper that has them."""
    only_patches = not (new.year or new.first_author) and bool(old.year or old.first_author)
    votes = list(map(agreement, Description._fields, old, new))
    return only_patches or min(votes) >= 0 or sum(votes) > 0
