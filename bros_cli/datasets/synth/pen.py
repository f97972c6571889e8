"""One document's habits: its fonts, margins, and how it writes labels and lists of them."""

import re
from collections.abc import Callable, Sequence
from datetime import date, timedelta

from bros_cli.datasets.synth.blocks import (
    CENTRE,
    EMPTY,
    LEFT,
    RIGHT,
    Block,
    Style,
    grid,
    line,
    lines,
    paragraph,
    stack,
    widths_of,
)
from bros_cli.datasets.synth.dice import Dice
from bros_cli.datasets.synth.formats import Dates, Numbers
from bros_cli.datasets.synth.grammar import Wording, wording_file
from bros_cli.datasets.synth.sheet import PAPERS, Sheet
from bros_cli.datasets.synth.text import Text, glue, inline, join, pair

Entry = tuple[str, Text]
"""A label without its colon, and its value."""

FACT = re.compile(r"\{=(\w+)\}")
_FONTS = {"Helvetica": 66, "Times-Roman": 22, "Courier": 5, "Helvetica-Bold": 4, "Times-Bold": 3}
_CASES: dict[Callable[[str], str], float] = {
    str: 70,
    str.upper: 17,
    str.capitalize: 7,
    str.title: 4,
    str.lower: 2,
}
_LIST_FORMS = {"aligned": 52, "inline": 33, "stacked": 10, "tiles": 5}


def pick_country(dice: Dice, language: str) -> str:
    return str(dice.weighted(wording_file(language)["countries"]))


class Pen:
    def __init__(self, dice: Dice, language: str) -> None:
        self.dice = dice
        self.words = Wording(dice, language, pick_country(dice, language))
        self.second: Wording | None = None
        if dice.chance(0.015 if language == "en" else 0.04):
            other = dice.pick(("de", "fr", "es", "it", "nl")) if language == "en" else "en"
            self.second = Wording(dice, other, self.words.country)
        # Labels in no known language leave only the layout to go by.
        self.gibberish = dice.chance(0.012)
        self.is_sample = dice.chance(0.17)  # filled with placeholders
        self.numbers, self.dates = Numbers(self.words), Dates(self.words)
        self.today = date(2008, 1, 1) + timedelta(int(7500 * dice.random() ** 0.55))

        font = dice.weighted(_FONTS)
        size = dice.triangular(7, 12.3, 9.3)
        stretch = dice.uniform(0.88, 1.0) if font == "Courier" else dice.triangular(0.8, 1.2, 1)
        self.body = Style(widths_of(font), size, stretch, dice.triangular(1.08, 1.75, 1.2))
        self.bold = self.body.scaled(1, 1.07)
        self.small = self.body.scaled(dice.uniform(0.68, 0.95))
        self.key_style = dice.weighted({0: 4, 1: 4, 2: 1.5})
        self.gap = size * dice.triangular(0.7, 3.8, 1.5)
        self.case = dice.weighted(_CASES)
        self.colon = dice.weighted({":": 58, "": 38, " :": 70 if language == "fr" else 5})
        self.heading_colon = dice.pick((self.colon, self.colon, ""))
        self.loud_headings = dice.chance(0.2)
        self.glues = dice.chance(0.04)
        self.separator = self.words("separator")

    @property
    def keys(self) -> Style:
        return (self.body, self.bold, self.body.scaled(0.85))[self.key_style]

    def shrink(self, size: float) -> None:
        """Smaller, closer type for a crowded page."""
        factor = min(1.0, size / self.body.size)
        self.body, self.bold, self.small = (
            style.scaled(factor)._replace(leading=min(style.leading, 1.25))
            for style in (self.body, self.bold, self.small)
        )
        self.gap *= 0.6

    def sheet(self) -> Sheet:
        dice = self.dice
        width, height = PAPERS[self.words("paper")]
        shape = dice.weighted({"upright": 92, "landscape": 3, "free": 5})
        if shape == "landscape":
            width, height = height, width
        elif shape == "free":
            width, height = dice.uniform(480, 900), dice.uniform(750, 1300)
        left = dice.triangular(14, 90, 42)
        right = left if dice.chance(0.7) else dice.uniform(18, 70)
        top, bottom = dice.triangular(14, 90, 30), height - dice.uniform(16, 55)
        return Sheet(
            width, height, left, width - left - right, top, bottom, dice.uniform(0.75, 1.4)
        )

    def label(self, key: str, **facts: str) -> str:
        if self.gibberish:
            return self.case(self.words("gibberish_label"))
        label = self.words(key)
        if self.second and (other := self.second(key)) != label:
            label = f"{label} / {other}"
        return self.case(FACT.sub(lambda match: facts[match[1]], label) if facts else label)

    def day(self, earliest: int = -40, latest: int = 0) -> str:
        return self.dates(self.today + timedelta(self.dice.between(earliest, latest)))

    def period(self) -> str:
        return f"{self.day(-62, -28)} {self.words('until')} {self.day(-3, 3)}"

    def phrase(self, entry: Entry) -> Text:
        """A label and its value in running text."""
        label, value = entry
        if not label:
            return value
        colon = self.colon or self.dice.pick(("", ":"))
        if label.endswith("#") and self.dice.chance(0.6):
            return glue(*pair(label, value)) if self.dice.chance(0.7) else inline(label, value)
        if self.glues and colon and self.dice.chance(0.6):
            return glue(*pair(label + colon, value))
        return inline(label + colon, value)

    def listing(
        self, entries: Sequence[Entry], width: float, align: float, form: str = ""
    ) -> Block:
        """Labels with their values, in one of the ways that documents list them."""
        if not entries:
            return EMPTY
        form = form or self.dice.weighted(_LIST_FORMS)
        if form == "inline":
            return lines(map(self.phrase, entries), self.body, width, align)
        if form == "running":
            text = join(map(self.phrase, entries), self.separator)
            return paragraph(text, self.body, width, align)
        if form == "aligned":
            return self._aligned(entries, width, align)
        if form == "stacked":
            gap = self.dice.triangular(0, 5, 0)
            tiles = self._tiles(entries, width, align, gap)
            return stack(tiles, gap + self.body.size * self.dice.uniform(0.1, 1.1), align)
        if form == "columns":
            half = (len(entries) + 1) // 2
            halves = [
                self._aligned(part, width / 2 - 12, LEFT) if part else EMPTY
                for part in (entries[:half], entries[half:])
            ]
            return grid([halves], [LEFT, self.dice.pick((LEFT, RIGHT))], 20, width=width)
        return self._tiled(entries, width)

    def _tiles(
        self, entries: Sequence[Entry], width: float, align: float, gap: float
    ) -> list[Block]:
        colon = self.dice.pick(("", "", self.colon))
        pairs = [pair(label and label + colon, value) for label, value in entries]
        return [
            stack(
                [
                    paragraph(key, self.keys, width, align),
                    paragraph(value, self.body, width, align),
                ],
                gap,
                align,
            )
            for key, value in pairs
        ]

    def _tiled(self, entries: Sequence[Entry], width: float) -> Block:
        """Rows of labels, each above its value."""
        most = max(2, int(width / (self.body.size * self.dice.uniform(8, 12))))
        count = -(-len(entries) // -(-len(entries) // most))
        align = self.dice.weighted({LEFT: 6, CENTRE: 3, RIGHT: 1})
        gap = self.dice.triangular(0, 12, 0)
        tiles = self._tiles(entries, width / count * 1.2, align, gap)
        tiles += [EMPTY] * (-len(entries) % count)
        rows = [tiles[start : start + count] for start in range(0, len(tiles), count)]
        filled = width * self.dice.pick((1, 1, 0.75, 0))
        return grid(rows, [align] * count, self.body.size * 1.6, gap + self.body.size * 0.5, filled)

    def _aligned(self, entries: Sequence[Entry], width: float, align: float) -> Block:
        dice, size = self.dice, self.body.size
        apart = bool(self.colon) and dice.chance(0.5 if self.colon == " :" else 0.06)
        key_align = RIGHT if dice.chance(0.12 + 0.35 * align) else LEFT
        value_align = RIGHT if dice.chance(0.08 + 0.55 * align) else LEFT
        key_width = size * dice.uniform(6, 9) if dice.chance(0.08) else width * 0.6
        rows = []
        for label, text in entries:
            key, value = pair(label and label + (" :" if apart else self.colon), text)
            cut = len(key) - apart
            rows.append(
                [
                    paragraph(key[:cut], self.keys, key_width, key_align),
                    line(key[cut:], self.body),
                    paragraph(value, self.body, width * 0.65, value_align),
                ]
            )
        filled = min(width, size * dice.uniform(22, 36)) * dice.pick((0, 0, 0.75, 1))
        spacing = size * dice.pick((0, 0, 0.2, 0.5, 0.8))
        aligns, level = [key_align, LEFT, value_align], dice.pick((0, 0, 0.5, 1))
        return grid(rows, aligns, size * dice.uniform(0.3, 1.1), spacing, filled, level)
