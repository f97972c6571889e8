"""Which pages each step sees. It follows from the seed alone, so a run can resume anywhere."""

import math
from dataclasses import dataclass, field

import numpy as np

from bros_cli.document.geometry import Ints
from bros_cli.training.corpus import Corpus
from bros_cli.training.settings import Recipe

_MOST_HELD_OUT = 200
_LEAST_TO_HOLD_OUT_FROM = 10
# Pages are sorted by length within pools of this many batches, which keeps padding low.
_POOL = 40
# About 900 tokens. More at once is no faster on a CPU, and only takes memory.
_CPU_PART_LENGTH = 3000


@dataclass
class Plan:
    pages: Ints
    lengths: Ints
    batch_size: int
    steps: int
    seed: int
    part_length: float  # a longer batch runs in parts
    _epoch: tuple[int, list[Ints]] = field(default=(-1, []), repr=False)

    def pages_at(self, step: int) -> Ints:
        epoch, place = divmod(step, math.ceil(len(self.pages) / self.batch_size))
        if self._epoch[0] != epoch:
            self._epoch = epoch, self._batches(epoch)
        return self._epoch[1][place]

    def _batches(self, epoch: int) -> list[Ints]:
        rng = np.random.default_rng([self.seed, epoch])
        order = rng.permutation(len(self.pages))
        # The noise keeps a small corpus from forming the same batches in every epoch.
        lengths = self.lengths[order] * rng.uniform(0.9, 1.1, len(order))
        order = order[np.lexsort((lengths, np.arange(len(order)) // (_POOL * self.batch_size)))]
        batches = np.split(self.pages[order], range(self.batch_size, len(order), self.batch_size))
        return [batches[place] for place in rng.permutation(len(batches))]


def split_documents(corpus: Corpus, recipe: Recipe, hold_out: bool) -> tuple[Ints, Ints]:
    """The pages to train on and those to validate on. No document is in both."""
    count = corpus.document_count
    documents = np.random.default_rng(recipe.seed).permutation(count)
    held = 0
    if hold_out and count >= _LEAST_TO_HOLD_OUT_FROM:
        held = min(math.ceil(recipe.held_out * count), _MOST_HELD_OUT)
    if recipe.limit is not None:
        held = min(held, max(count - recipe.limit, 0))
    return corpus.pages_of(documents[held:][: recipe.limit]), corpus.pages_of(documents[:held])


def make_plan(corpus: Corpus, pages: Ints, recipe: Recipe, on_gpu: bool, shares: int) -> Plan:
    """`shares` is how many parts each batch is cut into, for processes and accumulation."""
    pages = np.repeat(pages, corpus.repeats[corpus.index["shard"][pages]])
    count = len(pages)
    usual = 2 if count < 400 else 4 if count < 4000 else 32 if on_gpu else 8
    batch_size = recipe.batch_size or max(usual, shares)
    # Few pages need many passes and many pages few: 21 passes over 27 pages, 2 from 3,000 on.
    epochs = recipe.epochs or max(2.0, 110 / math.sqrt(count))
    steps = recipe.steps or math.ceil(epochs * math.ceil(count / batch_size))
    part_length = math.inf if on_gpu else _CPU_PART_LENGTH
    return Plan(pages, corpus.index["length"][pages], batch_size, steps, recipe.seed, part_length)
