"""A loaded model: documents in, entities and links out."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from bros_cli.codec.columns import category_names, class_names, spans
from bros_cli.codec.config import BUNDLED, read_config
from bros_cli.codec.decoding import decode_entities, decode_links, softmax
from bros_cli.codec.pages import Codec, PageInput, entities_on
from bros_cli.codec.schema import Prediction
from bros_cli.codec.targets import telling_page
from bros_cli.codec.tokens import read_tokenizer
from bros_cli.document import Category, Document, Entity, Link
from bros_cli.document.geometry import Floats
from bros_cli.document.order import layouts
from bros_cli.errors import MissingError
from bros_cli.extraction.runtimes import Runtime, open_runtime


class Extractor:
    def __init__(self, codec: Codec, runtime: Runtime) -> None:
        self.config = codec.config
        self.name = codec.config.name
        self.schema = codec.config.schema
        self._codec = codec
        self._runtime = runtime

    def predict(self, document: Document) -> Prediction:
        """The document with the model's entities, links and categories in place of its own."""
        return self._read(document, link_own_entities=False)[0]

    def predict_and_link(self, document: Document) -> tuple[Prediction, list[Link]]:
        """Also the links that the model draws when it is given the document's own entities."""
        return self._read(document, link_own_entities=True)

    def _read(self, document: Document, link_own_entities: bool) -> tuple[Prediction, list[Link]]:
        schema = self.schema
        found = replace(
            document,
            entities=[],
            links=[],
            categories=[],
            annotated=[*schema.by_name, *schema.links, *schema.categories],
            types={label.name: label.type for label in schema.labels if label.type != "text"},
        )
        runners_up: list[Entity] = []
        given_links: list[Link] = []
        page_scores: dict[int, Floats] = {}
        for layout in layouts(document):
            page = self._codec.encode_page(document, layout)
            vectors = self._word_vectors(page)
            inputs = {"vectors": vectors, "boxes": page.boxes, "candidates": page.candidates}
            classes, previous = self._runtime.run("words", inputs)
            entities, others = decode_entities(classes, previous, page.candidates, self.config)
            indices = range(len(found.entities), len(found.entities) + len(entities))
            found.links += self._links(page, vectors, entities, indices)
            found.entities += _in_document(entities, page)
            runners_up += _in_document(others, page)
            page_scores[layout.page.number] = classes.mean(axis=0)
            if link_own_entities:
                own = entities_on(page, document, self.config)
                given_links += self._links(page, vectors, list(own.values()), list(own))
        if page_scores:
            found.categories = self._categories(page_scores[telling_page(found, list(page_scores))])
        return Prediction(found, runners_up), given_links

    def _word_vectors(self, page: PageInput) -> Floats:
        vectors = np.zeros((len(page.corners), self.config.encoder.hidden_size), dtype=np.float32)
        windows, step = page.windows, self._runtime.windows_at_once
        for start in range(0, len(windows.ids), step):
            part = slice(start, start + step)
            ids, words, weights = windows.ids[part], windows.words[part], windows.weights[part]
            inputs = {"ids": ids, "corners": page.corners[words], "features": page.features[words]}
            weighted = self._runtime.run("encoder", inputs)[0] * weights[..., None]
            for rows, tokens in zip(words, weighted, strict=True):
                firsts = np.flatnonzero(np.diff(rows, prepend=-1))
                vectors[rows[firsts]] += np.add.reduceat(tokens, firsts)
        return vectors[:-2]

    def _links(
        self, page: PageInput, vectors: Floats, entities: list[Entity], indices: Sequence[int]
    ) -> list[Link]:
        if len(entities) < 2 or not self.schema.links:
            return []
        links = self._codec.encode_links(page, entities)
        inputs = {name: array for name, array in links._asdict().items() if name != "allowed"}
        (scores,) = self._runtime.run("links", {"vectors": vectors, **inputs})
        return [
            link._replace(parent=indices[link.parent], child=indices[link.child])
            for link in decode_links(scores, links, self.config)
        ]

    def _categories(self, scores: Floats) -> list[Category]:
        columns = spans(class_names(self.config) + category_names(self.schema))
        categories = []
        for (label, values), span in zip(
            self.schema.categories.items(), columns[len(self.schema.layers) :], strict=True
        ):
            chances = softmax(scores[span])
            best = int(chances.argmax())
            categories.append(Category(label, values[best], round(float(chances[best]), 6)))
        return categories


def _in_document(entities: list[Entity], page: PageInput) -> list[Entity]:
    words = page.words.tolist()
    return [entity._replace(words=tuple(words[row] for row in entity.words)) for entity in entities]


def load_model(
    folder: Path | str | None = None, device: str = "auto", threads: int | None = None
) -> Extractor:
    """The model in `folder`, or the bundled invoice model."""
    folder = BUNDLED if folder is None else Path(folder)
    config = read_config(folder)
    if not config.schema.labels:
        raise MissingError(
            f"{folder} is only pretrained; give it labels with `bros finetune --from`"
        )
    codec = Codec(config, read_tokenizer(folder))
    return Extractor(codec, open_runtime(folder, config, device, threads))
