"""Which of several equal values is meant: learned from a batch, with no labels but the values.

Each column gets a log-linear model of the surroundings of its words. It is fitted so that, in each
document, some match stands out from the other words of its kind. "Total" then outweighs "Cash",
because it is beside the value on every receipt and "Cash" only on some.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property

import numpy as np
from rapidfuzz.distance import Indel

from bros_cli.datasets.labelling.find_figures import is_currency
from bros_cli.datasets.labelling.printed import Match, Printed

_RIVALS = 40
_STEPS, _RATE, _DECAY = 40, 0.5, 0.5
# A word beside the value that is spelled like the column's name counts even in a single document.
_PRIOR = {"named by key": 2.0, "named by head": 0.7}
_LINES_UP = 40


class Surroundings:
    """What stands around each word of one document, as named features."""

    def __init__(self, printed: Printed) -> None:
        self.printed = printed
        self.letters = [
            "" if is_currency(text) else re.sub(r"\d", "", squeezed)
            for text, squeezed in zip(printed.texts, printed.squeezed, strict=True)
        ]
        self.shapes = [_shape(text) for text in printed.texts]
        self._known: dict[int, tuple[list[list[str]], list[str]]] = {}

    def features(self, position: int, label: str) -> list[str]:
        if position not in self._known:
            head = self._head(position)
            key = self._key(position) or head
            features = [*self._words(position, key, head), *self._place(position)]
            self._known[position] = [key, head], features
        names, features = self._known[position]
        met = zip(_PRIOR, names, strict=True)
        return features + [name for name, words in met for _ in range(_names_met(words, label))]

    def rivals(self, matches: list[Match]) -> list[int]:
        """Words that look like the matches and are none of them."""
        shapes = {self.shapes[match.anchor] for match in matches}
        taken = {position for match in matches for position in match.positions}
        alike = [at for at, shape in enumerate(self.shapes) if shape in shapes and at not in taken]
        return alike[:: len(alike) // _RIVALS + 1]

    def _key(self, position: int) -> list[str]:
        """The words that name this one: glued to it, or on its left."""
        printed = self.printed
        key = [self.letters[position]] if re.match(r"\D{3,}[\d:]", printed.texts[position]) else []
        for left in range(position - 1, printed.on_line[printed.lines[position]][0] - 1, -1):
            if (key and not printed.joined(left)) or self.shapes[left] == "cents":
                break
            key += [self.letters[left]] if self.letters[left] else []
        return key[:4]

    def _above(self, position: int) -> Iterator[int]:
        printed, line = self.printed, self.printed.lines[position]
        left, _, right, _ = printed.boxes[position]
        for higher in range(line - 1, max(-1, line - _LINES_UP), -1):
            for word in printed.on_line[higher]:
                if printed.pages[word] != printed.pages[position]:
                    return
                if printed.boxes[word][0] < right and printed.boxes[word][2] > left:
                    yield word
                    break

    def _head(self, position: int) -> list[str]:
        heads = (word for word in self._above(position) if len(self.letters[word]) > 1)
        first = last = next((word for word in heads if self.shapes[word] == "word"), -1)
        if first < 0:
            return []
        while self.printed.joined(first - 1) and last - first < 3:
            first -= 1
        while self.printed.joined(last) and last - first < 3:
            last += 1
        return [letters for letters in self.letters[first : last + 1] if letters]

    def _words(self, position: int, key: list[str], head: list[str]) -> Iterator[str]:
        printed, line = self.printed, self.printed.lines[position]
        yield "key " + " ".join(key)
        yield from {f"in key {word}" for word in key}
        yield from {f"stem {word[:4]}" for word in key}
        yield "head " + " ".join(head)
        after = position + 1
        yield "next " + (self.letters[after] if after in printed.on_line[line] else "$")
        for side, other in (("over", line - 1), ("under", line + 1)):
            words = (self.letters[word] for word in printed.on_line.get(other, ()))
            yield f"{side} {next(filter(None, words), '')}"

    def _place(self, position: int) -> Iterator[str]:
        printed = self.printed
        line = printed.on_line[printed.lines[position]]
        figures = [word for word in line if self.shapes[word] != "word"]
        left, _, right, _ = printed.boxes[position]
        same = self._repeats[printed.squeezed[position]]
        yield f"shape {self.shapes[position]}"
        yield f"figures before {min(3, sum(word < position for word in figures))}"
        yield f"figures after {min(3, sum(word > position for word in figures))}"
        yield f"left {int(left * 8)}"
        yield f"right {int(right * 8)}"
        yield f"depth {int(8 * position / len(printed))}"
        yield f"line {min(printed.lines[position], 6)}"
        yield f"opens phrase {not printed.joined(position - 1)}"
        yield f"first {position == same[0]}"
        yield f"last {position == same[-1]}"
        yield f"large {printed.height(position) > 1.2 * self._usual_height}"

    @cached_property
    def _repeats(self) -> dict[str, list[int]]:
        repeats = defaultdict(list)
        for position, text in enumerate(self.printed.squeezed):
            repeats[text].append(position)
        return repeats

    @cached_property
    def _usual_height(self) -> float:
        return float(np.median([bottom - top for _, top, _, bottom in self.printed.boxes]))


def _shape(text: str) -> str:
    if re.search(r"\d[./-]\d\d?[./-]\d\d", text):
        return "date"
    if re.search(r"\d[.,]\d\d(?![\d%])", text):
        return "cents"
    return "digits" if any(map(str.isdigit, text)) else "word"


def _names_met(key: list[str], label: str) -> int:
    """1 if the key holds a word of the label, and 2 if it holds nothing else."""
    names = label.split("_")
    met = [any(Indel.normalized_similarity(word, name) > 0.85 for name in names) for word in key]
    return any(met) + (all(met) and len(met) >= len(names))


class Context:
    """One column's model. `examples` are the matches of one value each."""

    def __init__(self, label: str, examples: list[tuple[Surroundings, list[Match]]]) -> None:
        self.label = label
        self.weights = _PRIOR
        examples = [(around, matches) for around, matches in examples if matches]
        if any(len(matches) > 1 for _, matches in examples):
            self._fit(examples)

    @property
    def has_learned(self) -> bool:
        return self.weights is not _PRIOR

    def score(self, around: Surroundings, match: Match) -> float:
        features = around.features(match.anchor, self.label)
        return sum(self.weights.get(feature, 0.0) for feature in features) - match.cost

    def _fit(self, examples: list[tuple[Surroundings, list[Match]]]) -> None:
        # What was seen in one document only would merely vouch for itself.
        seen_in = defaultdict(set)
        for around, matches in examples:
            for match in matches:
                for feature in around.features(match.anchor, self.label):
                    seen_in[feature].add(id(around))
        names = list({**_PRIOR, **{name: 0.0 for name in seen_in if len(seen_in[name]) > 1}})
        index = {name: number for number, name in enumerate(names)}
        if len({id(around) for around, _ in examples}) < 2:
            return

        words: list[tuple[int, float]] = []  # its example, and how well it matches
        cells: list[tuple[int, int]] = []  # a word and one of its features
        for example, (around, matches) in enumerate(examples):
            fits = [(match.anchor, np.exp(-match.cost)) for match in matches]
            for position, share in fits + [(rival, 0.0) for rival in around.rivals(matches)]:
                features = around.features(position, self.label)
                cells += [(len(words), index[name]) for name in features if name in index]
                words.append((example, share))
        group, fit = (np.array(part) for part in zip(*words, strict=True))
        word, column = np.array(cells, dtype=np.intp).reshape(-1, 2).T

        prior = np.array([_PRIOR.get(name, 0.0) for name in names])
        weights, squares = prior.copy(), np.ones(len(names))
        for _ in range(_STEPS):
            odds = np.exp(np.bincount(word, weights[column], len(words)))
            meant = odds * fit
            pull = meant / np.bincount(group, meant)[group] - odds / np.bincount(group, odds)[group]
            gradient = np.bincount(column, pull[word], len(names)) - _DECAY * (weights - prior)
            squares += gradient**2
            weights += _RATE * gradient / np.sqrt(squares)
        self.weights = dict(zip(names, weights.tolist(), strict=True))
