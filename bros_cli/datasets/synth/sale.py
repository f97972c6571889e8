"""What was sold, and the sums that follow from it. Amounts are in cents."""

from collections import defaultdict
from typing import NamedTuple

from bros_cli.datasets.synth.pen import Pen

_TRADES = {
    "goods": 30,
    "service": 31,
    "subscription": 10,
    "utility": 5,
    "travel": 4,
    "food": 4,
    "sample_item": 4,
    "lorem_item": 4,
    "odd_item": 3,
}
_COUNTS = {(1, 1): 28, (2, 3): 46, (4, 6): 19, (7, 12): 4.5, (13, 30): 2, (31, 60): 0.5}
_CHARGES = {"shipping": 0.12, "fee": 0.05}


class Item(NamedTuple):
    description: str
    quantity: float
    unit: str
    price: int
    discount: float
    rate: float
    amount: int


class Tax(NamedTuple):
    name: str
    rate: float
    base: int
    amount: int


class Sale:
    def __init__(self, pen: Pen, till: bool = False, sign: int = 1) -> None:
        dice, rounded = pen.dice, pen.numbers.rounded
        self.pen = pen
        self.trade = dice.weighted({"food": 3, "goods": 1} if till else _TRADES)
        if pen.is_sample and not till and dice.chance(0.5):
            self.trade = dice.pick(("sample_item", "sample_item", "lorem_item"))
        self.taxed = dice.chance(0.62 if pen.words.country == "US" else 0.87)
        self.inclusive = self.taxed and dice.chance(0.5 if till else 0.13)
        self.discounted = dice.chance(0.13)
        self.tax_name = pen.words("tax_name")
        self.items = self._items(till, sign)
        self.goods = sum(item.amount for item in self.items)

        self.discount_rate = dice.pick((2, 3, 5, 10, 10, 15, 20, 25))
        self.adjustments = {
            key: sign * rounded(dice.pick((0, 495, 500, 690, 1000, dice.between(100, 6000))))
            for key in dice.each(_CHARGES, 1.8 if self.trade == "goods" and not till else 0.6)
        }
        if dice.chance(0.14):
            discount = -rounded(self.goods * self.discount_rate / 100) * dice.chance(0.8)
            self.adjustments = {"discount": discount, **self.adjustments}
        adjusted = self.goods + sum(self.adjustments.values())
        self.taxes = self._taxes(adjusted) if self.taxed else []
        self.tax = sum(tax.amount for tax in self.taxes)
        self.net = adjusted - self.tax * self.inclusive
        withholds = not till and dice.chance(0.08 if pen.words.language in ("es", "it") else 0.004)
        self.withheld = -rounded(self.net * dice.pick((0.07, 0.15))) * withholds
        self.total = self.net + self.tax + self.withheld
        self.rounding = None
        if dice.chance(0.25 if till or pen.words.country in ("IN", "CH") else 0.015):
            step = 100 if pen.words.country == "IN" else 5
            self.rounding = round(self.total / step) * step - self.total
            self.total += self.rounding
        elif dice.chance(0.03):  # templates are often filled with figures that do not add up
            self.total = rounded(self.total * dice.uniform(1, 1.6))
        self.settlements = {} if till else self._settlements()
        self.due = self.total + sum(self.settlements.values())

    def _items(self, till: bool, sign: int) -> list[Item]:
        dice, words, rounded = self.pen.dice, self.pen.words, self.pen.numbers.rounded
        rates = [float(words("tax_rate")) for _ in range(dice.weighted({1: 72, 2: 23, 3: 5}))]
        level = dice.spread(150, 3000) if self.trade == "food" else dice.spread(400, 80_000)
        level *= 1 if self.pen.numbers.places else dice.pick((3, 100, 1000))
        step = dice.weighted({1: 4, 50: 1, 100: 3, 500: 2, 5000: level > 8000})
        single, upper = dice.chance(0.22), dice.chance(0.55 if till else 0.06)
        repeats, case = dice.chance(0.04), str if dice.chance(0.07) else _sentence_case
        unit_key = "time_unit" if self.trade in ("service", "subscription") else "unit"
        unit, count = words(unit_key), dice.between(*dice.weighted(_COUNTS))
        items: list[Item] = []
        for _ in range(min(count, 14) if till else count):
            quantity = 1.0 if single else self._quantity(till)
            worth = level * dice.spread(0.25, 4) / max(1, quantity / 20)
            price = rounded(max(1, round(worth / step)) * step) or 100
            price *= dice.weighted({1: 96, 0: 2 * bool(items), -1: 2 * bool(items)})
            if price < 0:
                quantity, price = 1.0, -rounded(abs(items[0].amount) * dice.pick((0.1, 0.2, 0.5)))
            if sign < 0:
                quantity, price = (-quantity, price) if step > 50 else (quantity, -price)
            discount = dice.pick((0, 0, 3, 5, 10, 15, 20, 50)) * self.discounted
            description = case(words(self.trade if dice.chance(0.93) else "extra_item"))
            if repeats and items:
                description = items[0].description
            items.append(
                Item(
                    description.upper() if upper else description,
                    quantity,
                    unit if dice.chance(0.7) else words(unit_key),
                    price,
                    discount,
                    dice.ranked(rates) * self.taxed,
                    rounded(quantity * price * (1 - discount / 100)),
                )
            )
        return items

    def _quantity(self, till: bool) -> float:
        dice = self.pen.dice
        kind = dice.weighted(
            {"one": 36, "few": 38, "many": 0 if till else 16, "part": 2 if till else 7}
        )
        if kind == "many":
            return float(round(dice.spread(8, 300)) * dice.pick((1, 1, 1, 5, 10)))
        if kind == "part":
            return round(dice.between(1, 90) * dice.pick((0.25, 0.5, 0.1, 0.13)), 2)
        return 1.0 if kind == "one" else float(dice.between(2, 4 if till else 10))

    def _taxes(self, adjusted: int) -> list[Tax]:
        dice, words, rounded = self.pen.dice, self.pen.words, self.pen.numbers.rounded
        bases: dict[float, int] = defaultdict(int)
        for item in self.items:
            bases[item.rate] += item.amount
        largest = max(bases, key=lambda rate: abs(bases[rate]))
        bases[largest] += adjusted - self.goods
        # Some countries levy two taxes on the same base.
        split = "split_tax" in words.rules and dice.chance(float(words("split_tax_share")))
        names = words.lines("split_tax") if split else [self.tax_name]
        taxes = []
        for rate, amount in bases.items():
            base = rounded(amount / (1 + rate / 100)) if self.inclusive else amount
            share = rate / len(names)
            levied = rounded(base * share / 100)
            base = amount - levied * len(names) * self.inclusive
            taxes += [Tax(name, share, base, levied) for name in names]
        return taxes

    def _settlements(self) -> dict[str, int]:
        """What stands between the total and the amount that is left to pay."""
        dice, rounded = self.pen.dice, self.pen.numbers.rounded
        settlements = {}
        if dice.chance(0.5 if self.trade == "utility" else 0.03):
            settlements["previous_balance"] = rounded(self.total * dice.uniform(0, 1.5))
        if not self.withheld and dice.chance(
            0.08 if self.pen.words.language in ("es", "it") else 0.01
        ):
            settlements["withholding"] = -rounded(self.net * dice.pick((0.07, 0.15, 0.2)))
        if dice.chance(0.18):
            share = dice.pick((0, 0, 1, 1, 0.5, 0.3, dice.random()))
            settlements["paid"] = -rounded(self.total * share)
        if dice.chance(0.03):
            settlements["credit"] = -rounded(self.total * dice.pick((0, 0.1, dice.random() / 3)))
        return settlements


def _sentence_case(phrase: str) -> str:
    return phrase[:1].upper() + phrase[1:]
