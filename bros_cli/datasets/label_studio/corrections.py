"""Label Studio's JSON export of our tasks, as labelled documents."""

import math
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from bros_cli.datasets.label_studio.tasks import (
    CATEGORY_PREFIX,
    DOCUMENT,
    SIDES,
    region_id,
    region_of,
)
from bros_cli.datasets.native import read_json, reading
from bros_cli.document import Category, Document, Entity, Link, Notice
from bros_cli.document.geometry import box_around
from bros_cli.document.order import reading_order
from bros_cli.document.serial import FORMAT, Json, loads
from bros_cli.document.types import KEY, PAIR, ROW, VALUE
from bros_cli.errors import InputError

_UNMOVED = 0.02  # percent of the page


def read(files: list[Path]) -> Iterator[Document]:
    """A task that nobody submitted is left out: its predictions are no labels."""
    for path in files:
        count = 0
        for number, task in enumerate(read_json(path), 1):
            with reading(where := f"{path}, task {number}"):
                if isinstance(task, dict) and task.get("format") == FORMAT:
                    raise ValueError("documents go one to a line, as `jq -c '.[]'` writes them")
                if not isinstance(task, dict) or DOCUMENT not in task.get("data", ()):
                    raise ValueError("export tasks from `bros convert` as JSON, not JSON-MIN")
                done = [one for one in task.get("annotations", ()) if not one.get("was_cancelled")]
                if not done:
                    continue
                last = max(reversed(done), key=_authority)
                document = _corrected(loads(task["data"][DOCUMENT].encode(), where), last["result"])
            count += 1
            yield document
        if not count:
            raise InputError(f"{path}: no task has a submitted annotation")


def _authority(annotation: Json) -> tuple[bool, str]:
    return bool(annotation.get("ground_truth")), annotation.get("updated_at") or ""


def _corrected(original: Document, results: list[Json]) -> Document:
    regions = [one for one in results if one["type"] == "rectanglelabels"]
    regions = [region for region in regions if region["value"]["rectanglelabels"]]
    words_of = _words_by_region(original, regions)
    entities: list[Entity] = []
    index, notices, unsure = dict[str, int](), [], set[str]()
    for region in regions:
        label = region["value"]["rectanglelabels"][0]
        if words := words_of[region["id"]]:
            index[region["id"]] = len(entities)
            entities.append(Entity(label, words))
        else:
            unsure.add(label)
            notices.append(Notice("empty_box", f"a {label} box holds no word of its own", label))
    categories = [
        Category(one["from_name"].removeprefix(CATEGORY_PREFIX), choice)
        for one in results
        if one["type"] == "choices"
        for choice in one["value"]["choices"][:1]
    ]
    links = _links(original, entities, index, [one for one in results if one["type"] == "relation"])
    document = replace(
        original, entities=entities, links=links, categories=categories, warnings=notices
    )
    if original.annotated is not None or unsure:
        labels = [*(original.annotated or _labels(original)), *_labels(document)]
        document.annotated = [label for label in dict.fromkeys(labels) if label not in unsure]
    return document


def _labels(document: Document) -> Iterator[str]:
    yield from (entity.label for entity in document.entities)
    yield from (link.label for link in document.links)
    yield from (category.label for category in document.categories)


def _words_by_region(document: Document, regions: list[Json]) -> dict[str, tuple[int, ...]]:
    """A box that was not moved keeps its words. Of two boxes on a word, the smaller one has it."""
    before = {region_id(index): entity for index, entity in enumerate(document.entities)}
    order = reading_order(document)
    words_of, taken = {}, set[tuple[bool, int]]()
    for region in sorted(regions, key=lambda one: one["value"]["width"] * one["value"]["height"]):
        box, page = region["value"], region.get("item_index") or 0
        entity = before.get(region["id"])
        if entity and _is_unmoved(box, page, *region_of(document, entity)):
            words = list(entity.words)
        else:
            words = _words_in(document, order, page, box)
        layer = box["rectanglelabels"][0] in (KEY, VALUE)
        words_of[region["id"]] = tuple(word for word in words if (layer, word) not in taken)
        taken.update((layer, word) for word in words)
    return words_of


def _is_unmoved(box: Json, page: int, first_page: int, first_box: dict[str, float]) -> bool:
    same = all(abs(box[side] - first_box[side]) < _UNMOVED for side in SIDES)
    return same and page == first_page and not box.get("rotation")


def _words_in(document: Document, order: list[int], place: int, box: Json) -> list[int]:
    """The words whose middle is in the box, and one that the box's own middle is in."""
    page = document.pages[place]
    across, down = page.width / 100, page.height / 100
    x, y, width, height = (
        box[side] * unit for side, unit in zip(SIDES, (across, down) * 2, strict=True)
    )
    # A box turns clockwise around its top left corner.
    turn = math.radians(box.get("rotation") or 0)
    cos, sin = math.cos(turn), math.sin(turn)
    middle = (x + (width * cos - height * sin) / 2, y + (width * sin + height * cos) / 2)
    inside, under = [], []
    for word in order:
        if document.words[word].page == page.number:
            sides = zip(box_around(document, [word]), (page.width, page.height) * 2, strict=True)
            left, top, right, bottom = (side * extent for side, extent in sides)
            dx, dy = (left + right) / 2 - x, (top + bottom) / 2 - y
            if 0 <= dx * cos + dy * sin <= width and 0 <= dy * cos - dx * sin <= height:
                inside.append(word)
            elif left <= middle[0] <= right and top <= middle[1] <= bottom:
                under.append(word)
    return inside or under[:1]


def _links(
    original: Document, entities: list[Entity], index: dict[str, int], relations: list[Json]
) -> list[Link]:
    kinds = {link.label for link in original.links} - {PAIR}
    links = set()
    for relation in relations:
        ends = [index.get(relation[end]) for end in ("from_id", "to_id")]
        parent, child = ends[::-1] if relation.get("direction") == "left" else ends
        if parent is None or child is None or parent == child:
            continue
        if {entities[parent].label, entities[child].label} == {KEY, VALUE}:
            ordered = (parent, child) if entities[parent].label == KEY else (child, parent)
            links.add(Link(PAIR, *ordered))
        elif labels := relation.get("labels") or (len(kinds) < 2 and (kinds or [ROW])):
            links.update(Link(label, parent, child) for label in labels)
        else:
            texts = [original.text_of(entities[end].words) for end in (parent, child)]
            raise ValueError(f"the relation from {texts[0]!r} to {texts[1]!r} needs a label")
    rows = [link for link in links if link.label == ROW]
    return sorted([*links.difference(rows), *_from_heads(original, entities, rows)])


def _from_heads(original: Document, entities: list[Entity], rows: list[Link]) -> Iterator[Link]:
    """However an item's cells were joined, its links go from one head, as the model's do."""
    item_of: dict[int, frozenset[int]] = {}
    for _, *ends, _ in rows:
        item = frozenset(ends).union(*(item_of.get(end, ()) for end in ends))
        item_of.update(dict.fromkeys(item, item))
    heads = {original.entities[link.parent].label for link in original.links if link.label == ROW}

    def rank(cell: int) -> tuple[bool, bool, int]:
        label, words, _ = entities[cell]
        return label not in heads, original.types.get(label, "text") != "text", words[0]

    for item in set(item_of.values()):
        head = min(item, key=rank)
        yield from (Link(ROW, head, cell) for cell in item - {head})
