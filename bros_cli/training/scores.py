"""Precision, recall and F1 of entities and links. A match needs the label and the exact words."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable
from typing import Any

from bros_cli.document import Document, Link

KINDS = ("entities", "links_paper", "links_given_entities", "links_end_to_end")
Labelled = set[tuple[str, Hashable]]


class Tally:
    def __init__(self) -> None:
        self.labels: dict[str, Counter[str]] = defaultdict(Counter)

    def add(self, found: Labelled, wanted: Labelled) -> None:
        for kind, things in (("found", found), ("wanted", wanted), ("right", found & wanted)):
            for label, _ in things:
                self.labels[label][kind] += 1

    def summary(self) -> dict[str, Any]:
        return summarise(self.labels)


def summarise(labels: dict[str, Counter[str]]) -> dict[str, Any]:
    """Micro averages of what was right, found and wanted, and the same for each label."""
    each = {label: _measures(counts) for label, counts in sorted(labels.items())}
    return _measures(sum(labels.values(), Counter())) | {"labels": each}


def _measures(counts: Counter[str]) -> dict[str, Any]:
    right, found, wanted = counts["right"], counts["found"], counts["wanted"]
    return {
        "precision": right / max(found, 1),
        "recall": right / max(wanted, 1),
        "f1": 2 * right / max(found + wanted, 1),
        "support": wanted,
    }


class Scores:
    """Links count three ways: by first words, given the gold entities, and end to end."""

    def __init__(self) -> None:
        self.tallies = {kind: Tally() for kind in KINDS}

    def add(self, gold: Document, found: Document, links_between_gold: list[Link]) -> None:
        """Only labels that `gold` was annotated for are scored."""
        whole_links = _links(gold, gold.links, None)
        compared = {
            "entities": (_entities(found), _entities(gold)),
            "links_paper": (_links(found, found.links, 1), _links(gold, gold.links, 1)),
            "links_given_entities": (_links(gold, links_between_gold, None), whole_links),
            "links_end_to_end": (_links(found, found.links, None), whole_links),
        }
        for kind, sets in compared.items():
            self.tallies[kind].add(
                *({thing for thing in things if gold.annotates(thing[0])} for things in sets)
            )

    def summary(self) -> dict[str, Any]:
        return {kind: tally.summary() for kind, tally in self.tallies.items()}


def _spelled(document: Document) -> list[tuple[int, ...]]:
    """Each entity's words, less the blank ones that no model is shown."""
    return [
        tuple(word for word in entity.words if document.words[word].text.strip())
        for entity in document.entities
    ]


def _entities(document: Document) -> Labelled:
    spelled = zip(document.entities, _spelled(document), strict=True)
    return {(entity.label, words) for entity, words in spelled if words}


def _links(document: Document, links: Iterable[Link], first_words: int | None) -> Labelled:
    """An end is its first word alone, or its label and all its words."""
    spelled = _spelled(document)
    ends = [
        words[:first_words] if first_words else (entity.label, words)
        for entity, words in zip(document.entities, spelled, strict=True)
    ]
    return {
        (link.label, (ends[link.parent], ends[link.child]))
        for link in links
        if spelled[link.parent] and spelled[link.child]
    }
