"""How a document writes its numbers, dates and money, judged from all of its text."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from operator import itemgetter

from bros_cli.document import Document
from bros_cli.document.order import Layout
from bros_cli.document.types import DateOrder
from bros_cli.values.countries import country_votes
from bros_cli.values.currencies import Mention, certain_mentions, currency_decimals
from bros_cli.values.dates import numeric_readings
from bros_cli.values.languages import language_of
from bros_cli.values.numbers import OTHER_MARK, figure_readings
from bros_cli.values.tables import country_facts
from bros_cli.values.text import fold, plain

_MARKED_FIGURE = re.compile(
    r"(?<![\w.,/:-])(?:[A-Z][A-Za-z]{0,2})?(\d+[.,][\d.,]*\d)(?![\w/:]|\.\B| ?%)"
)
_DATE_IN_FIGURES = re.compile(r"(?<![\w./-])(\d\d?)([-./])(\d\d?)\2(\d{4}|\d\d)(?![\w/-]|\.\d)")
_WORD = re.compile(r"[^\W\d_]+")
_SELLER_WEIGHT = 3
_SURE_COUNTRY = 3
# A statement of a thousand pages shows its conventions in its first few.
_EVIDENCE_PAGES = 20


def page_text(document: Document, layouts: Iterable[Layout]) -> str:
    """The evidence for `Conventions`: a line for each phrase, in reading order."""
    return "\n".join(
        plain(document.text_of(word for _, word in phrase))
        for layout, _ in zip(layouts, range(_EVIDENCE_PAGES), strict=False)
        for _, phrase in groupby(
            zip(layout.phrase.tolist(), layout.words.tolist(), strict=True), itemgetter(0)
        )
    )


def leader[Choice: str](votes: Counter[Choice]) -> Choice | None:
    """The choice with the most votes, unless it is tied."""
    ranked = (+votes).most_common(2)
    return ranked[0][0] if len(ranked) == 1 or (ranked and ranked[0][1] > ranked[1][1]) else None


@dataclass(frozen=True)
class Conventions:
    """Each convention is worked out when a value first needs it; None means no evidence."""

    text: str = ""
    issuer: str = ""
    """The issuer's address and ids, where known. They outweigh the rest of the text."""
    period: tuple[str, str] | None = None
    """Two printed dates of which the second cannot be the earlier, as issue and due date."""
    date_order: DateOrder | None = None
    """The user's, for dates whose order the document does not prove."""
    currency: str | None = None
    """The user's, for a symbol that the document does not explain."""

    @cached_property
    def folded(self) -> str:
        return "\n".join(map(fold, self.text.splitlines()))

    @cached_property
    def words(self) -> set[str]:
        return set(_WORD.findall(self.folded))

    @cached_property
    def language(self) -> str | None:
        return language_of(self.words)

    @cached_property
    def countries(self) -> Counter[str]:
        votes = country_votes(self.text)
        for code, weight in country_votes(plain(self.issuer)).items():
            votes[code] += _SELLER_WEIGHT * weight
        return votes

    @cached_property
    def country(self) -> str | None:
        return leader(self.countries)

    @cached_property
    def mentions(self) -> Counter[Mention]:
        return Counter(
            mention for line in self.text.splitlines() for mention in certain_mentions(line)
        )

    @cached_property
    def main_currency(self) -> str | None:
        """The currency that is named most often without doubt."""
        votes: Counter[str] = Counter()
        for mention, count in self.mentions.items():
            if len(mention.codes) == 1:
                votes[mention.codes[0]] += count
        return leader(votes)

    @cached_property
    def money_decimals(self) -> int:
        local = self.country and not self.mentions and country_facts(self.country).currency
        return currency_decimals(self.main_currency or self.currency or local or "")

    @cached_property
    def decimal_mark(self) -> str | None:
        """The mark that the document's figures show."""
        certain: Counter[str] = Counter()
        doubtful: Counter[str] = Counter()
        faint = set()  # 2.5 and 2026.0160 may be a version and an identifier
        for figure, count in Counter(_MARKED_FIGURE.findall(self.text)).items():
            readings = figure_readings(figure)
            if not readings or not (mark := readings[-1].mark):
                continue
            if len(readings) > 1:
                doubtful[mark] += count
            elif OTHER_MARK[mark] in figure:
                certain[mark] += 6 * count
            elif figure[-3:-2] == mark:
                certain[mark] += 2 * count
            else:
                faint.add(mark)
        certain.update(faint)
        mark = leader(certain)
        if not mark:
            return None
        if certain[mark] == 1 and self.country and country_facts(self.country).decimal_mark != mark:
            return None
        # One `1.00` among many a `25.000` is a quantity on a bill in a currency without cents.
        outnumbered = doubtful[mark] > 1.5 * certain[mark] + 3 * doubtful[OTHER_MARK[mark]]
        return OTHER_MARK[mark] if outnumbered and self.money_decimals != 3 else mark

    def proven_order(self, separators: str = "-./") -> DateOrder | None:
        """The order of the dates that have one of these separators and only one reading."""
        votes: Counter[DateOrder] = Counter()
        for first, separator, second, year in set(_DATE_IN_FIGURES.findall(self.text)):
            orders = {reading.order for reading in numeric_readings(first, second, year)} - {"ymd"}
            if separator in separators and len(orders) == 1:
                votes["dmy" if "dmy" in orders else "mdy"] += 1
        return leader(votes)

    def settle_currency(self, codes: tuple[str, ...]) -> tuple[str, ...]:
        """Those of a symbol's meanings that remain: one, unless there is no evidence."""
        if len(codes) == 1:
            return codes
        named = Counter(
            mention.codes[0]
            for mention in self.mentions.elements()
            if len(mention.codes) == 1 and mention.codes[0] in codes
        )
        if code := leader(named):
            return (code,)
        # Many more dollars are printed as $ than are worth listing as candidates.
        if self.currency and (
            self.currency in codes or ("USD" in codes and self.currency[2] == "D")
        ):
            return (self.currency,)
        local: Counter[str] = Counter()
        for country, votes in self.countries.items():
            local[country_facts(country).currency] += votes
        strongest = max(local.values(), default=0)
        home = Counter({code: local[code] for code in codes if 4 * local[code] > strongest})
        if code := leader(home):
            return (code,)
        if "USD" in codes and not home and self._suggests_us_dollars(strongest):
            return ("USD",)
        spoken = {"sv": "SEK", "da": "DKK", "nb": "NOK"}.get(self.language or "")
        return (spoken,) if spoken in codes else codes

    def _suggests_us_dollars(self, votes: int) -> bool:
        """Where the dollar is foreign money, it is the American one."""
        american = "sales tax" in self.folded or self.proven_order() == "mdy"
        return votes >= _SURE_COUNTRY or (american and "gst" not in self.words)
