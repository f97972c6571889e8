"""Which columns an item table has, what they are called and what their cells say."""

from bros_cli.datasets.synth.bill import Bill
from bros_cli.datasets.synth.sale import Item
from bros_cli.datasets.synth.text import Mark, Text, glue, plain

CELLS = ("quantity", "unit_price", "amount")
MONEY = ("list_price", "unit_price", "gross_price", "amount", "tax", "gross")

_ESSENTIALS: dict[tuple[str, ...], float] = {
    CELLS: 79,
    ("amount",): 11,
    ("quantity", "amount"): 6,
    ("quantity", "unit_price"): 2,
    ("unit_price", "amount"): 1,
}
_EXTRAS = {"position": 0.36, "code": 0.2, "date": 0.08, "category": 0.04, "kind": 0.04}
_QUANTITY_FORMS = {"{}": 78, "{}{unit}": 1.5, "{} x": 2.5, "{}x": 2, "x{}": 1, "× {}": 1}
_PRICE_FORMS = {"{}": 94, "{} /{unit}": 2, "{}/{unit}": 2, "@ {}": 1, "{} / {unit}": 1}
_POSITION_FORMS = ("{}", "{}", "{}", "{}.", "{:02}", "{}0", "{:03}", "1.{}", "{})")


class Columns:
    def __init__(self, bill: Bill) -> None:
        self.bill, self.pen, self.dice = bill, bill.pen, bill.dice
        dice = self.dice
        self.names = self._names()
        self.quantity_places = dice.weighted({None: 72, 2: 19, 1: 4, 3: 3, 4: 2})
        with_unit = {"{} {unit}": 16 * ("unit" not in self.names)}
        self.quantity_form = dice.weighted(_QUANTITY_FORMS | with_unit)
        self.price_form = dice.weighted(_PRICE_FORMS)
        self.price_places = dice.weighted({None: 94, 3: 2, 4: 4})
        self.price_symbols = bill.symbols == "all" and dice.chance(0.88)
        self.position_form = dice.ranked(_POSITION_FORMS)
        self.code_pattern = dice.ranked(self.pen.words.options("item_code"))
        self.rate_form = dice.weighted({"percent": 75, "number": 13, "named": 9, "flag": 3})
        self.discount_in_money = dice.chance(0.25)
        self.nothing = dice.pick((None, "", "", "-"))  # printed in place of a zero
        self.periods = dice.chance(0.25)

    def titles(self) -> list[str]:
        dice, pen = self.dice, self.pen
        unit = dice.pick(("({})", "{}", "[{}]", "in {}")).format(pen.numbers.symbol)
        shows_unit, upper = self.bill.symbols != "all" and dice.chance(0.4), dice.chance(0.15)
        titles: list[str] = []
        for name in self.names:
            drawn = (pen.label(f"{name}_column") for _ in range(4))
            title = next((title for title in drawn if title not in titles), "")
            if name == "description" and "kind" in self.names:
                title = pen.case(pen.words.options("description_column")[0])
            titles.append(title)
        if "position" in self.names and dice.chance(0.15):
            titles[self.names.index("position")] = ""
        return [
            (title.upper() if upper else title) + f" {unit}" * (shows_unit and name in MONEY)
            for name, title in zip(self.names, titles, strict=True)
        ]

    def cell(self, name: str, index: int, item: Item, description: Mark) -> Text:
        numbers, symbol = self.pen.numbers, self.bill.symbols == "all"
        mark = Mark(name, description) if name in CELLS else None
        tax = item.amount * item.rate / (100 + item.rate * self.bill.sale.inclusive)
        match name:
            case "quantity":
                return _framed(self.quantity_form, plain(self._count(item), mark), item.unit)
            case "unit_price":
                price = numbers.money(item.price, self.price_symbols, self.price_places)
                return _framed(self.price_form, plain(price, mark), item.unit)
            case "amount":
                return plain(numbers.money(item.amount + tax * self.amount_is_gross, symbol), mark)
            case "gross_price":
                return plain(numbers.money(item.price * (1 + item.rate / 100), self.price_symbols))
            case "list_price":
                return plain(numbers.money(item.price * 1.25, self.price_symbols))
            case "ordered":
                return plain(self._count(item))
            case "gross":
                return plain(numbers.money(item.amount + tax, symbol))
            case "tax":
                return plain(numbers.money(tax / self.names.count("tax"), symbol))
        return plain(self._aside(name, index, item))

    def code(self) -> str:
        return self.pen.words.expand(self.code_pattern)

    def _count(self, item: Item) -> str:
        exact = item.quantity.is_integer() or self.quantity_places != 1
        places = self.quantity_places if exact else None
        return self.pen.numbers.number(item.quantity, places)

    def _aside(self, name: str, index: int, item: Item) -> str:
        """The text of a column that holds none of the item's fields."""
        pen, numbers = self.pen, self.pen.numbers
        match name:
            case "rate":
                return self._rate(item.rate / self.names.count("rate"))
            case "discount" if not item.discount and self.nothing is not None:
                return self.nothing
            case "discount" if self.discount_in_money:
                return numbers.money(item.price * item.quantity - item.amount, self.price_symbols)
            case "discount" if self.rate_form == "number":
                return numbers.number(item.discount, 2)
            case "discount":
                return numbers.percent(item.discount)
            case "position":
                return self.position_form.format(index + 1)
            case "code":
                return self.code() if self.dice.chance(0.93) else ""
            case "date":
                return pen.period() if self.periods else pen.day()
            case "unit":
                return item.unit
            case "weight":
                return numbers.number(self.dice.spread(0.1, 90), 2)
            case "outstanding":
                return numbers.number(0, self.quantity_places)
            case "kind":
                return pen.words.expand("[{Work}|{Topic}|{item_category}]")
        return pen.words(f"item_{name}")

    def _rate(self, rate: float) -> str:
        numbers = self.pen.numbers
        if self.rate_form == "flag":
            return "ABCD"[int(rate) % 4]
        if self.rate_form == "number":
            return numbers.number(rate, numbers.percent_places)
        return f"{self.bill.sale.tax_name * (self.rate_form == 'named')} {numbers.percent(rate)}"

    def _names(self) -> list[str]:
        dice, sale, detail = self.dice, self.bill.sale, min(self.bill.detail, 2)
        chosen = {"description", *dice.weighted(_ESSENTIALS)}
        extras = dict(_EXTRAS)
        if "quantity" in chosen:
            extras |= {"unit": 0.2, "weight": 0.012, "discount": 9 * sale.discounted}
            extras |= {"ordered": 0.025, "outstanding": 0.015, "term": 0.02}
        if "unit_price" in chosen:
            extras |= {"list_price": 0.025}
        if sale.taxed:
            extras |= {"rate": 0.36, "tax": 0.13}
        if sale.taxed and not sale.inclusive and "amount" in chosen:
            extras |= {"gross": 0.11, "gross_price": 0.02 * ("unit_price" in chosen)}
        indian = self.pen.words.country == "IN"
        if indian:
            extras |= {"tariff": 0.8, "position": 0.9, "tax": 0.35 * sale.taxed}
        chosen |= set(dice.each(extras, 0.45 + detail * 0.5))
        names = [name for name in self.pen.words("column_order").split() if name in chosen]
        if dice.chance(0.06):
            names = dice.jumbled(names, 1)
        # With the tax in a column before it, the line's only total often includes that tax.
        self.amount_is_gross = (
            chosen & {"tax", "amount", "gross"} == {"tax", "amount"}
            and not sale.inclusive
            and dice.chance(0.5)
        )
        if self.amount_is_gross:
            names.append(names.pop(names.index("amount")))
        if indian and "tax" in chosen and len({tax.name for tax in sale.taxes}) > 1:
            levies = [name for name in names if name in ("rate", "tax")]
            at = names.index(levies[-1]) + 1
            names[at:at] = levies
        return names


def _framed(form: str, value: Text, unit: str) -> Text:
    before, after = form.replace("{unit}", unit).split("{}")
    text = plain(before) + value if before.endswith(" ") else glue(plain(before), value)
    return text + plain(after) if after.startswith(" ") else glue(text, plain(after))
