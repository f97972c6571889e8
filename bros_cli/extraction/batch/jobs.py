"""The two jobs: reading documents, and extracting from them. Both import their work late."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, Self

from bros_cli.document import Document
from bros_cli.extraction.batch.work import Task
from bros_cli.ingest.options import ReadOptions

if TYPE_CHECKING:
    from bros_cli.extraction.extractor import Extractor
    from bros_cli.extraction.results import Result, ResultOptions


class Extraction(NamedTuple):
    result: Result
    document: Document | None = None
    """The words, with the model's entities and links on them."""


@dataclass
class ReadJob:
    reading: ReadOptions
    folder: None = None

    def moved_to(self, folder: Path) -> Self:
        return self

    def prepare(self) -> None:
        pass

    def run(self, task: Task) -> list[Document]:
        return list(_documents(task, self.reading))


@dataclass
class ExtractJob:
    reading: ReadOptions
    options: ResultOptions
    folder: Path
    device: str
    threads: int
    keep_documents: bool

    def moved_to(self, folder: Path) -> Self:
        return replace(self, folder=folder)

    def prepare(self) -> None:
        from bros_cli.extraction.extractor import load_model

        self._model: Extractor = load_model(self.folder, self.device, self.threads)

    def run(self, task: Task) -> list[Extraction]:
        from bros_cli.extraction.pipeline import extract_document

        origin = None if task.line else task.source
        extractions = (
            extract_document(document, self._model, self.options, origin, self.reading)
            for document in _documents(task, self.reading)
        )
        return [
            Extraction(one, found if self.keep_documents else None) for one, found in extractions
        ]


def _documents(task: Task, reading: ReadOptions) -> Iterator[Document]:
    from bros_cli.ingest.reader import read_documents, read_saved

    if task.line and isinstance(task.source, bytes):
        return iter([read_saved(task.source, task.where, reading)])
    return read_documents(task.source, reading, task.name)
