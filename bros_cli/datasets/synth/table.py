"""The table of items."""

from bros_cli.datasets.synth.bill import Bill
from bros_cli.datasets.synth.blocks import (
    CENTRE,
    EMPTY,
    LEFT,
    RIGHT,
    Block,
    beside,
    column_widths,
    line,
    paragraph,
    row,
    stack,
)
from bros_cli.datasets.synth.sale import Item
from bros_cli.datasets.synth.sheet import Sheet
from bros_cli.datasets.synth.text import Mark, Text, glue, inline, plain

_ORDERS = {
    "position date code description category quantity unit unit_price discount rate tax amount gross": 36,
    "position date code description category quantity unit unit_price discount amount rate tax gross": 14,
    "position code description category date unit_price unit quantity discount rate tax amount gross": 16,
    "position date quantity unit code description category unit_price discount rate tax amount gross": 13,
    "position description code date category rate unit_price discount quantity unit amount tax gross": 5,
    "position description code category date unit quantity unit_price discount tax rate amount gross": 6,
    "position code quantity unit description date category rate unit_price discount amount tax gross": 5,
    "position code description date category quantity unit rate unit_price discount amount tax gross": 4,
    "position quantity unit unit_price code description date category discount amount rate tax gross": 1,
}
_WORDED = ("position", "date", "code", "description", "category", "unit")
_CELLS = ("quantity", "unit_price", "amount")


class Table:
    def __init__(self, bill: Bill, width: float) -> None:
        self.bill, self.pen, self.dice, self.width = bill, bill.pen, bill.dice, width
        dice, pen = self.dice, self.pen
        self.columns = self._columns()
        self.style = pen.body.scaled(dice.uniform(0.78, 0.95) if len(self.columns) > 6 else 1)
        self.gap = self.style.size * dice.uniform(0.7, 1.5)
        self.spacing = self.style.size * dice.triangular(0, 2, 0.4)
        self.level = dice.weighted({0.0: 70, 0.5: 24, 1.0: 6})
        self.notes_share = dice.weighted({0.0: 55, 0.4: 22, 1.0: 23})
        self.notes_span = dice.chance(0.15)
        self.on_two_lines = dice.chance(0.04)
        self.quantity_places = dice.weighted({None: 72, 2: 19, 1: 4, 3: 3, 4: 2})
        self.quantity_form = dice.weighted(
            {
                "{}": 78,
                "{} {unit}": 15 * ("unit" not in self.columns),
                "{}{unit}": 1.5,
                "{} x": 2.5,
                "{}x": 2,
                "x{}": 1,
                "× {}": 1,
            }
        )
        self.price_form = dice.weighted(
            {"{}": 94, "{} /{unit}": 2, "{}/{unit}": 2, "@ {}": 1, "{} / {unit}": 1}
        )
        self.price_places = dice.weighted({None: 94, 3: 2, 4: 4})
        self.position_form = dice.ranked(
            ("{}", "{}", "{}.", "{:02}", "{}0", "{:03}", "1.{}", "{})")
        )
        self.code_pattern = dice.ranked(pen.words.options("item_code"))
        self.price_symbols = bill.symbols == "all" and dice.chance(0.88)

        numeric = dice.weighted({RIGHT: 75, LEFT: 14, CENTRE: 11})
        self.aligns = [
            LEFT if column == "description" else
            dice.pick((LEFT, LEFT, CENTRE)) if column in _WORDED else
            dice.pick((numeric, numeric, CENTRE)) if column in ("quantity", "rate") else numeric
            for column in self.columns
        ]  # fmt: skip
        self.titles = [pen.label(f"{column}_column") for column in self.columns]
        if bill.symbols != "all" and dice.chance(0.4):
            unit = dice.pick(("({})", "{}", "[{}]", "in {}")).format(pen.numbers.symbol)
            self.titles = [
                f"{title} {unit}" if column in ("unit_price", "amount", "gross") else title
                for column, title in zip(self.columns, self.titles, strict=True)
            ]
        self.header_align = dice.weighted({None: 75, CENTRE: 17, LEFT: 8})
        self.has_header = dice.chance(0.96 if len(self.columns) > 2 else 0.75)

        self.marks = [Mark("description") for _ in bill.sale.items]
        self.cells = [
            [line(self._cell(column, index, item), self.style) for column in self.columns]
            for index, item in enumerate(bill.sale.items)
        ]
        self.widths = self._widths()

    def draw(self, sheet: Sheet) -> None:
        dice, pen, items = self.dice, self.pen, self.bill.sale.items
        grouped, carries = len(items) > 2 and dice.chance(0.09), dice.chance(0.5)
        spacing = self.spacing * (0.4 if len(items) > 10 else 1)
        if sheet.room < 90:
            sheet.turn()
        sheet.add(self._header(), spacing + 3)
        carried = 0
        for index, item in enumerate(items):
            block = self._row(index, item)
            if grouped and (not index or dice.chance(0.3)):
                block = stack([line(self.bill.say("item_group"), pen.bold), block], spacing)
            if block.height + 30 > sheet.room and index:
                sheet.add(self._carry(carried) if carries else EMPTY, align=RIGHT)
                sheet.turn()
                sheet.add(self._header() if dice.chance(0.85) else EMPTY, spacing + 3)
                sheet.add(self._carry(carried) if carries else EMPTY, spacing, RIGHT)
            sheet.add(block, spacing)
            carried += item.amount
        if {"quantity", "amount"} <= set(self.columns) and dice.chance(
            0.3 if "gross" in self.columns else 0.03
        ):
            sheet.add(self._sums(), spacing)

    def _columns(self) -> list[str]:
        dice, sale, detail = self.dice, self.bill.sale, self.bill.detail
        chosen = {"description"} | set(
            dice.weighted(
                {
                    _CELLS: 80,
                    ("amount",): 10,
                    ("quantity", "amount"): 6,
                    ("quantity", "unit_price"): 1.5,
                    ("unit_price", "amount"): 1,
                }
            )
        )
        if "quantity" in chosen:
            chosen |= set(dice.each({"unit": 0.2}, min(detail, 1.3)))
            chosen |= {"discount"} if sale.discounted else set()
        extras = {"position": 0.36, "code": 0.2, "date": 0.08, "category": 0.04}
        if sale.taxed:
            extras |= {"rate": 0.36, "tax": 0.13, "gross": 0.1 * (not sale.inclusive)}
        chosen |= set(dice.each(extras, 0.45 + detail * 0.5))
        if "amount" not in chosen:
            chosen.discard("gross")
        # With tax in a column before it, the line's only total often includes that tax.
        self.amount_is_gross = (
            "tax" in chosen and "gross" not in chosen and not sale.inclusive and dice.chance(0.5)
        )
        order = dice.weighted(_ORDERS).split()
        if self.amount_is_gross:
            order.append(order.pop(order.index("amount")))
        if self.pen.words.country == "IN" and dice.chance(0.6):
            chosen.add("tariff")
            order.insert(order.index("description") + 1, "tariff")
        columns = [column for column in order if column in chosen]
        if (
            self.pen.words.country == "IN"
            and "rate" in chosen
            and "tax" in chosen
            and len(sale.taxes) > 1
        ):
            at = max(columns.index("rate"), columns.index("tax")) + 1
            columns[at:at] = [column for column in columns if column in ("rate", "tax")]
        return columns

    def _cell(self, column: str, index: int, item: Item) -> Text:
        numbers, symbol = self.pen.numbers, self.bill.symbols == "all"
        mark = Mark(column, self.marks[index]) if column in _CELLS else None
        tax = item.amount * item.rate / (100 + item.rate * self.bill.sale.inclusive)
        match column:
            case "quantity":
                places = self.quantity_places if item.quantity.is_integer() else None
                number = numbers.number(item.quantity, places)
                return _framed(self.quantity_form, plain(number, mark), item.unit)
            case "unit_price":
                price = numbers.money(item.price, self.price_symbols, self.price_places)
                return _framed(self.price_form, plain(price, mark), item.unit)
            case "amount":
                return plain(numbers.money(item.amount + tax * self.amount_is_gross, symbol), mark)
            case "tax":
                return plain(numbers.money(tax / self.columns.count("tax"), symbol))
            case "gross":
                return plain(numbers.money(item.amount + tax, symbol))
            case "rate":
                rate = item.rate / self.columns.count("rate")
                if self.quantity_places == 1:
                    return plain(f"{self.bill.sale.tax_name} {numbers.percent(rate)}")
                return plain(numbers.percent(rate) if self.level < 1 else numbers.number(rate, 2))
            case "discount" if self.price_symbols and self.level:
                return plain(numbers.money(item.price * item.quantity - item.amount, True))
            case "discount":
                return plain(
                    numbers.percent(item.discount) if item.discount or self.notes_share else ""
                )
            case "position":
                return plain(self.position_form.format(index + 1))
            case "code":
                return plain(self.pen.words.expand(self.code_pattern))
            case "date":
                return plain(self.pen.day())
            case "unit":
                return plain(item.unit)
            case "category" | "tariff":
                return plain(self.pen.words(f"item_{column}"))
        return []

    def _widths(self) -> list[float]:
        """What each column needs; the description takes most of what is left."""
        style, dice = self.style, self.dice
        wraps = len(self.columns) > 5 and dice.chance(0.7)
        titles = [paragraph(plain(title), style, 30 if wraps else 95) for title in self.titles]
        widths = column_widths([titles, *self.cells])
        at = self.columns.index("description")
        widths[at] = 0
        room = self.width - self.gap * (len(widths) - 1)
        wanted = room * dice.uniform(0.26, 0.6)
        spare = room - sum(widths) - wanted
        if spare > 0:
            shares = [0.25 if column == "position" else 1.0 for column in self.columns]
            each = min(spare / sum(shares), 70)
            widths = [width + each * share for width, share in zip(widths, shares, strict=True)]
            widths[at] = 0
        # If the row is now wider than the page, the sheet shrinks it.
        widths[at] = max(room - sum(widths), room * 0.22)
        return widths

    def _header(self) -> Block:
        if not self.has_header:
            return EMPTY
        aligns = [
            align if self.header_align is None else self.header_align for align in self.aligns
        ]
        titles = [
            paragraph(plain(title), self.style, width + 0.1, align)
            for title, width, align in zip(self.titles, self.widths, aligns, strict=True)
        ]
        return row(titles, self.widths, aligns, self.gap, self.level)

    def _row(self, index: int, item: Item) -> Block:
        dice, style, mark = self.dice, self.style, self.marks[index]
        at, cells = self.columns.index("description"), list(self.cells[index])
        indent, full = (
            sum(self.widths[:at]) + self.gap * at,
            sum(self.widths) + self.gap * (len(cells) - 1),
        )
        name = item.description
        if "code" not in self.columns and self.position_form == "{:03}":
            name = f"[{self.pen.words.expand(self.code_pattern)}] {name}"
        notes = []
        while dice.chance(self.notes_share * (0.3 if notes else 0.95)):
            said = self.bill.say(
                dice.weighted({"item_note": 6, "item_prose": 3, "lorem_sentence": 1})
            )
            notes.append([(word, mark, None) for word, _, _ in said])
        note_style = style.scaled(0.85 if self.spacing > style.size * 0.6 else 1)
        room = (full - indent) * 0.85 if self.notes_span else self.widths[at]
        under = stack([paragraph(note, note_style, room) for note in notes])
        title = paragraph(
            plain(name, mark), style, full - indent if self.on_two_lines else self.widths[at]
        )
        if self.on_two_lines:
            upper = beside(
                [
                    row(
                        [*cells[:at], EMPTY],
                        [*self.widths[:at], 0],
                        self.aligns[: at + 1],
                        self.gap,
                    ),
                    title,
                ],
                0,
            )
            cells[: at + 1] = [EMPTY] * at + [EMPTY if self.notes_span else under]
            lower = row(cells, self.widths, self.aligns, self.gap)
            return stack([upper, lower])
        cells[at] = title if self.notes_span else stack([title, under])
        block = row(cells, self.widths, self.aligns, self.gap, self.level)
        if self.notes_span and notes:
            return stack([block, beside([Block(indent, 1), under], 0)], 1)
        return block

    def _carry(self, cents: int) -> Block:
        return line(inline(self.pen.label("carried"), self.bill.money(cents)), self.style)

    def _sums(self) -> Block:
        """A last row with each column's sum. Only sums that are the document's own are fields."""
        bill, sale = self.bill, self.bill.sale
        whole = not any(sale.adjustments.values())
        gross = bill.money(sale.total, "total") if whole else []
        sums = {
            "description": plain(self.pen.label("sum_row")),
            "quantity": plain(self.pen.numbers.number(sum(item.quantity for item in sale.items))),
            "amount": bill.money(sale.goods, "subtotal" if whole else None),
            "tax": bill.money(sale.tax, "tax") if whole and self.columns.count("tax") == 1 else [],
            "gross": gross,
        }
        if sale.inclusive or self.amount_is_gross:
            sums["amount"] = gross
        cells = [line(sums.get(column, []), self.style) for column in self.columns]
        return row(cells, self.widths, self.aligns, self.gap)


def _framed(form: str, value: Text, unit: str) -> Text:
    before, after = form.replace("{unit}", unit).split("{}")
    text = plain(before) + value if before.endswith(" ") else glue(plain(before), value)
    return text + plain(after) if after.startswith(" ") else glue(text, plain(after))
