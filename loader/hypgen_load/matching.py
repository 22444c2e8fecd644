"""Tells which records are one paper.

The server lists the members that share a key, from the surest kind of key to the least. Those of one key
pair off, in an order that does not depend on the files', unless their marks or DOIs show them to be
different papers. Only members that join another are held in memory.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby
from operator import itemgetter
from typing import Any

from hypgen_load.paper import OWN

# The statements that give keys, each with the marks that it overlooks.
KEYS: dict[str, set[str]] = {
    "by_other_id": set(),
    "by_doi": {OWN},
    "by_doi_less_subtitle": {OWN},
    "by_title": set(),
}

# The mark of a row of the table. Two rows never become one, since the loader deletes none.
ROW = "row"

# Among more papers with one title, year and first author, a match means little and the search costs much.
CROWD = 100


@dataclass(slots=True, eq=False)
class Cluster:
    """The members of one paper. It is named by the user's own id, or else by its row, or by precedence."""

    name: tuple[bool, bool, int, str]
    members: list[str]
    marks: frozenset[str]
    doi: str | None


class Clusters:
    def __init__(self) -> None:
        self.joined: dict[str, Cluster] = {}
        self.mark_sets: dict[frozenset[str], frozenset[str]] = {}

    def papers(self) -> Iterator[tuple[str, str]]:
        """Each member that has joined another, with the id of their paper."""
        return ((member, cluster.name[-1]) for member, cluster in self.joined.items())

    def add(self, candidates: Iterable[tuple[Any, ...]], overlooked: set[str]) -> None:
        for _, rows in groupby(candidates, itemgetter(0)):
            self.pair_off(dict.fromkeys(self.cluster(*row[1:]) for row in rows), overlooked)

    def cluster(
        self, member: str, is_row: bool, precedence: int, doi: str | None, marks: list[str]
    ) -> Cluster:
        name = (precedence > 0, not is_row, precedence, member)
        return self.joined.get(member) or Cluster(name, [member], frozenset(marks + [ROW] * is_row), doi)

    def pair_off(self, clusters: Iterable[Cluster], overlooked: set[str]) -> None:
        apart: list[Cluster] = []
        first_free: dict[frozenset[str], int] = {}
        for cluster in clusters:
            marks = cluster.marks - overlooked
            start = first_free.get(marks, 0)
            while start < len(apart) and marks & apart[start].marks:
                start += 1
            first_free[marks] = start
            for other in apart[start : start + CROWD]:
                if not marks & other.marks and len({cluster.doi, other.doi} - {None}) < 2:
                    self.join(other, cluster)
                    break
            else:
                apart.append(cluster)

    def join(self, kept: Cluster, other: Cluster) -> None:
        marks = kept.marks | other.marks
        kept.marks = self.mark_sets.setdefault(marks, marks)
        kept.name = min(kept.name, other.name)
        kept.doi = kept.doi or other.doi
        kept.members += other.members
        self.joined.update(dict.fromkeys([kept.members[0], *other.members], kept))
