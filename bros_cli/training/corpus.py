"""Training data, checked once and then kept on disk page by page, so memory does not grow."""

from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, replace
from pathlib import Path
from zlib import crc32

import numpy as np

from bros_cli.codec.targets import telling_page
from bros_cli.datasets.reading import document_files, read_data
from bros_cli.document import Document
from bros_cli.document.geometry import Ints
from bros_cli.document.order import words_by_page
from bros_cli.document.parts import part_of
from bros_cli.document.serial import dumps, loads, split_records
from bros_cli.document.types import KEY, VALUE
from bros_cli.errors import InputError
from bros_cli.training.census import Census

_INDEX = np.dtype(
    [(name, "i8") for name in ("shard", "document", "offset", "bytes", "words", "length")]
)


@dataclass(frozen=True)
class Corpus:
    shards: list[Path]
    index: np.ndarray  # one record for each page; `length` grows with its tokens
    repeats: Ints  # how often each shard was named
    census: Census
    checksum: int

    def page(self, number: int) -> Document:
        """A document of that one page."""
        record = self.index[number]
        with self.shards[record["shard"]].open("rb") as shard:
            shard.seek(record["offset"])
            return loads(shard.read(record["bytes"]))

    @property
    def document_count(self) -> int:
        return int(self.index["document"][-1]) + 1

    def pages_of(self, documents: Ints) -> Ints:
        return np.flatnonzero(np.isin(self.index["document"], documents))


def build_corpus(data: list[Path], folder: Path, jobs: int) -> Corpus:
    """Raises InputError, naming file, line and word, for data that cannot be trained on."""
    named = Counter(part for path in data for part in document_files(path) or [path])
    folder.mkdir(parents=True)
    shards = [folder / f"{number}.jsonl" for number in range(len(named))]
    if jobs > 1 and len(named) > 2 and all(path.is_file() for path in named):
        with ProcessPoolExecutor(min(jobs, len(named))) as pool:
            spooled = list(pool.map(_spool, named, shards))
    else:
        spooled = list(map(_spool, named, shards, strict=True))

    census, documents, checksum = Census(), 0, 0
    for number, (index, counts, shard_checksum) in enumerate(spooled):
        index["shard"] = number
        index["document"] += documents
        documents += len(np.unique(index["document"]))
        census.merge(counts)
        checksum = crc32(b"%d" % shard_checksum, checksum)
    if not documents:
        raise InputError(f"{', '.join(map(str, data))}: no document with words")
    index = np.concatenate([index for index, _, _ in spooled])
    return Corpus(shards, index, np.array(list(named.values())), census, checksum)


def _spool(path: Path, shard: Path) -> tuple[np.ndarray, Census, int]:
    census, checksum = Census(), 0

    def records() -> Iterator[tuple[int, ...]]:
        nonlocal checksum
        number = 0
        with shard.open("wb") as spool:
            for where, document in _located(path):
                check_layers(document, where)
                census.count(document)
                pages = split_pages(document)
                for page in pages:
                    line = dumps(replace(page, source=""))
                    length = sum(len(word.text) + 2 for word in page.words)
                    yield 0, number, spool.tell(), len(line), len(page.words), length
                    spool.write(line)
                    checksum = crc32(line, checksum)
                number += bool(pages)

    return np.fromiter(records(), dtype=_INDEX), census, checksum


def _located(path: Path) -> Iterator[tuple[str, Document]]:
    if document_files(path) is None:
        yield from ((f"{path}, {document.source}", document) for document in read_data(path))
        return
    with path.open("rb") as lines:
        for number, _, record in split_records(lines):
            where = f"{path}, line {number}"
            yield where, loads(record, where)


def check_layers(document: Document, where: str) -> None:
    owners: dict[tuple[bool, int], str] = {}
    for entity in document.entities:
        in_pairs = entity.label in (KEY, VALUE)
        for word in entity.words:
            if (in_pairs, word) in owners:
                raise InputError(
                    f"{where}: word {word} ({document.words[word].text!r}) is in two entities, "
                    f"{owners[in_pairs, word]!r} and {entity.label!r}; it can be in one only"
                )
            owners[in_pairs, word] = entity.label


def split_pages(document: Document) -> list[Document]:
    """One document for each page with words. An entity that spans pages is cut at the break."""
    on_page = words_by_page(document)
    if len(document.pages) == 1 and on_page:
        return [document]
    pages = [page for page in document.pages if page.number in on_page]
    telling = telling_page(document, [page.number for page in pages]) if pages else None
    return [
        replace(
            part_of(document, [page], on_page[page.number]),
            categories=document.categories if page.number == telling else [],
        )
        for page in pages
    ]
