"""Documents as tasks, and the labelling config that fits them."""

from collections import defaultdict
from dataclasses import dataclass, field
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from bros_cli.document import Document, Entity
from bros_cli.document.geometry import box_around
from bros_cli.document.serial import Json, dumps
from bros_cli.document.types import PAIR, ROW

# The task's data holds the whole document, so that its words come back with the corrections.
DOCUMENT = "bros_document"
CATEGORY_PREFIX = "category_"
SIDES = ("x", "y", "width", "height")
_IMAGE, _LABELS = "page", "label"


def region_id(index: int) -> str:
    return f"entity{index}"


def region_of(document: Document, entity: Entity) -> tuple[int, dict[str, float]]:
    """The place of its first page among the pages, and its box there in percent."""
    page = document.words[entity.words[0]].page
    words = (word for word in entity.words if document.words[word].page == page)
    left, top, right, bottom = box_around(document, words)
    sides = (round(100 * side, 4) for side in (left, top, right - left, bottom - top))
    return [one.number for one in document.pages].index(page), dict(zip(SIDES, sides, strict=True))


def task(document: Document, images: list[tuple[str, tuple[int, int]]]) -> Json:
    """`images` has each page's path under Label Studio's document root, and its size."""
    results: list[Json] = []
    for index, entity in enumerate(document.entities):
        page, box = region_of(document, entity)
        width, height = images[page][1]
        results.append(
            {
                "id": region_id(index),
                "type": "rectanglelabels",
                "from_name": _LABELS,
                "to_name": _IMAGE,
                "item_index": page,
                "original_width": width,
                "original_height": height,
                "image_rotation": 0,
                "value": {**box, "rotation": 0, "rectanglelabels": [entity.label]},
                **({} if entity.confidence is None else {"score": entity.confidence}),
            }
        )
    for label, parent, child, _ in document.links:
        ends = {"from_id": region_id(parent), "to_id": region_id(child)}
        results.append({"type": "relation", **ends, "direction": "right", "labels": [label]})
    for label, value, _ in document.categories:
        names = {"from_name": CATEGORY_PREFIX + label, "to_name": _IMAGE}
        results.append({"id": label, "type": "choices", **names, "value": {"choices": [value]}})
    confidences = [one.confidence for one in document.entities if one.confidence is not None]
    # The least sure entity is the task's score, so sorting by it brings the doubtful ones first.
    prediction = {
        "model_version": "bros",
        "score": min(confidences, default=1.0),
        "result": results,
    }
    data = {
        "source": document.source,
        "pages": [f"/data/local-files/?d={path}" for path, _ in images],
        DOCUMENT: dumps(document).decode().strip(),
    }
    return {"data": data, "predictions": [prediction] if results else []}


@dataclass
class Config:
    """Collects the labels of the documents that it is shown."""

    labels: set[str] = field(default_factory=set)
    links: set[str] = field(default_factory=set)
    categories: dict[str, set[str]] = field(default_factory=lambda: defaultdict(set))

    def add(self, document: Document) -> None:
        self.labels.update(document.types, document.annotated or ())
        self.labels.update(entity.label for entity in document.entities)
        self.links.update({ROW, PAIR} & self.labels, (link.label for link in document.links))
        for label, value, _ in document.categories:
            self.categories[label].add(value)

    def xml(self) -> str:
        view = Element("View")
        boxes = SubElement(view, "RectangleLabels", name=_LABELS, toName=_IMAGE)
        for label in sorted(self.labels - self.links - set(self.categories)) or ["field"]:
            SubElement(boxes, "Label", value=label)
        relations = SubElement(view, "Relations")
        for label in sorted(self.links or {ROW}):
            SubElement(relations, "Relation", value=label)
        for label, values in sorted(self.categories.items()):
            choices = SubElement(view, "Choices", name=CATEGORY_PREFIX + label, toName=_IMAGE)
            for value in sorted(values):
                SubElement(choices, "Choice", value=value)
        SubElement(view, "Image", name=_IMAGE, valueList="$pages", zoom="true", zoomControl="true")
        indent(view)
        return tostring(view, encoding="unicode") + "\n"
