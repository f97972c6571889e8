"""The table of items."""

from collections.abc import Mapping

from bros_cli.datasets.synth.bill import Bill
from bros_cli.datasets.synth.blocks import (
    CENTRE,
    EMPTY,
    LEFT,
    RIGHT,
    Block,
    beside,
    column_widths,
    inset,
    line,
    paragraph,
    row,
    stack,
)
from bros_cli.datasets.synth.columns import MONEY, Columns
from bros_cli.datasets.synth.pen import Entry
from bros_cli.datasets.synth.sale import Item
from bros_cli.datasets.synth.sheet import Sheet
from bros_cli.datasets.synth.text import Mark, Text, inline, pair, plain

_WORDED = ("position", "date", "code", "category", "kind", "unit", "tariff")
_NOTES = {"item_note": 6, "item_prose": 3, "lorem_sentence": 1}


class Table:
    def __init__(self, bill: Bill, width: float) -> None:
        self.bill, self.pen, self.dice = bill, bill.pen, bill.dice
        dice, items = self.dice, bill.sale.items
        self.columns = Columns(bill)
        self.names, self.titles = self.columns.names, self.columns.titles()
        self.at = self.names.index("description")
        self.style = self.pen.body.scaled(dice.uniform(0.72, 0.95) if len(self.names) > 6 else 1)
        self.gap = self.style.size * dice.uniform(0.6, 1.5)
        self.spacing = self.style.size * dice.triangular(0, 2, 0.3) * (0.4 if len(items) > 8 else 1)
        self.level = dice.weighted({0.0: 68, 0.5: 26, 1.0: 6})
        self.notes_share = dice.weighted({0.0: 58, 0.4: 20, 1.0: 22})
        self.notes_key = dice.weighted(_NOTES)
        self.note_style = self.style.scaled(dice.pick((1, 0.9, 0.8)))
        self.form = dice.weighted({"plain": 80, "notes across": 12, "name above": 4, "prose": 4})
        self.prefix = dice.weighted(
            {"": 93, "[{code}]": 2.5, "{code} -": 2.5, "{day}": 1, "{day}:": 1}
        )
        self.numbered = "position" not in self.names and dice.chance(0.025)
        self.underlines = dice.weighted({"": 94, "quantity": 2, "unit_price": 2, "amount": 2})
        self.has_header = dice.chance(0.97 if len(self.names) > 2 else 0.75)

        numeric = dice.weighted({RIGHT: 72, LEFT: 16, CENTRE: 12})
        self.aligns = [self._align(name, numeric) for name in self.names]
        self.header_align = dice.weighted({None: 75, CENTRE: 17, LEFT: 8})
        self.marks = [Mark("description") for _ in items]
        self.texts = [
            [
                self.columns.cell(name, index, item, mark) if name != "description" else []
                for name in self.names
            ]
            for index, (item, mark) in enumerate(zip(items, self.marks, strict=True))
        ]
        self.cells = [[paragraph(text, self.style, 110) for text in texts] for texts in self.texts]
        self.widths = self._widths(width)
        self.width = sum(self.widths) + self.gap * (len(self.widths) - 1)
        if dice.chance(0.05):
            self._set_symbols_apart()

    def draw(self, sheet: Sheet) -> None:
        dice, items, spacing = self.dice, self.bill.sale.items, self.spacing
        grouped, carries = len(items) > 1 and dice.chance(0.11), dice.chance(0.5)
        sums_groups = grouped and dice.chance(0.4)
        itemised = self.names == ["description", "amount"] and dice.chance(0.08)
        if sheet.room < 90:
            sheet.turn()
        sheet.add(self._header(), spacing + dice.uniform(0, 8))
        if self.bill.order_place == "items":
            sheet.add(line(self.pen.phrase(self.bill.order_entry()), self.style), spacing)
        headed_groups = grouped and dice.chance(0.35)
        carried = group_start = 0
        for index, item in enumerate(items):
            block = self._row(index, item)
            if grouped and (not index or dice.chance(0.35)):
                if index and sums_groups:
                    sheet.add(self._sum_row("goods_sum", carried - group_start), spacing)
                title = line(self.bill.say("item_group"), self.pen.bold)
                header = self._header() if index and headed_groups else EMPTY
                block = stack([title, header, block], spacing)
                group_start = carried
            if block.height + 30 > sheet.room and index:
                sheet.add(self._carry(carried) if carries else EMPTY, align=RIGHT)
                sheet.turn()
                sheet.add(self._header() if dice.chance(0.85) else EMPTY, spacing + 3)
                sheet.add(self._carry(carried) if carries else EMPTY, spacing, RIGHT)
            sheet.add(block, spacing)
            for part in self._breakdown(item) if itemised else ():
                sheet.add(part, spacing / 2)
            carried += item.amount
        if sums_groups and group_start:
            sheet.add(self._sum_row("goods_sum", carried - group_start), spacing)
        if dice.chance(0.03):  # a spreadsheet's unused rows
            nothing = dice.pick((self.pen.numbers.money(0, self.bill.symbols == "all"), "-"))
            for _ in range(min(dice.between(1, 8), int(sheet.room / 60))):
                sheet.add(self._cells({"amount": plain(nothing)}), spacing)
        if "amount" in self.names and dice.chance(0.3 if "gross" in self.names else 0.03):
            sheet.add(self._column_sums(), spacing)

    def totals(self, entries: list[Entry]) -> Block:
        """The sums as further rows of the table, where they look much like items."""
        dice, last = self.dice, len(self.names) - 1
        first = dice.pick((0, self.at, max(0, last - 2), last - 1))
        align, colon = dice.pick((LEFT, RIGHT)), dice.pick(("", self.pen.colon))
        indent = sum(self.widths[:first]) + self.gap * first
        room = self.width - self.widths[-1] - self.gap
        rows = []
        for label, amount in entries:
            key, value = pair(label and label + colon, amount)
            named = paragraph(key, self.style, room, align)
            left = room - named.width if align == RIGHT else min(indent, room - named.width)
            cells = [inset(named, left), line(value, self.style)]
            rows.append(row(cells, [room, self.widths[-1]], [LEFT, self.aligns[-1]], self.gap))
        return stack(rows, self.spacing)

    def _align(self, name: str, numeric: float) -> float:
        if name in _WORDED:
            return self.dice.pick((LEFT, LEFT, CENTRE))
        if name == "description":
            return self.dice.weighted({LEFT: 96, CENTRE: 4})
        return numeric if name in MONEY else self.dice.pick((numeric, numeric, CENTRE))

    def _widths(self, width: float) -> list[float]:
        """What each column needs; the description takes most of what is left."""
        dice = self.dice
        wraps = dice.chance(0.7 if len(self.names) > 5 else 0.1)
        titles = [paragraph(plain(title), self.style, 30 if wraps else 95) for title in self.titles]
        widths = column_widths([titles, *self.cells])
        widths[self.at] = 0
        room = width - self.gap * (len(widths) - 1)
        spare = room * dice.uniform(0.35, 0.8) - sum(widths)
        if spare > 0:
            shares = [{"position": 0.25, "description": 0}.get(name, 1) for name in self.names]
            each = min(spare / sum(shares), dice.uniform(25, 120))
            widths = [width + each * share for width, share in zip(widths, shares, strict=True)]
        # If a row is now wider than the page, the sheet shrinks it.
        widths[self.at] = max(room - sum(widths), room * 0.22)
        return widths

    def _set_symbols_apart(self) -> None:
        """Accountants put the currency symbol at one end of a cell, the number at the other."""
        for texts, cells in zip(self.texts, self.cells, strict=True):
            for at, text in enumerate(texts):
                spare = self.widths[at] - cells[at].width
                if len(text) > 1 and text[0][0] == self.pen.numbers.symbol and spare > 14:
                    ends = [line(plain(text[0][0]), self.style), line(text[1:], self.style)]
                    cells[at] = beside(ends, spare)

    def _header(self) -> Block:
        if not self.has_header:
            return EMPTY
        aligns = self.aligns if self.header_align is None else [self.header_align] * len(self.names)
        titles = [
            paragraph(plain(title), self.style, width + 0.1, align)
            for title, width, align in zip(self.titles, self.widths, aligns, strict=True)
        ]
        return row(titles, self.widths, aligns, self.gap, self.level)

    def _row(self, index: int, item: Item) -> Block:
        at, mark, cells = self.at, self.marks[index], self._underlined(self.cells[index], item)
        indent, align = sum(self.widths[:at]) + self.gap * at, self.aligns[at]
        across = (self.width - indent) * 0.85
        name, notes = plain(item.description, mark), self._notes(mark)
        if self.prefix:
            name = (
                plain(self.prefix.format(code=self.columns.code(), day=self.pen.day()), mark) + name
            )
        if self.numbered:
            name = plain(f"{index + 1}.") + name
        if self.form == "prose":
            name, notes = name + [token for note in notes for token in note], []
        room = across if self.form == "notes across" else self.widths[at]
        under = stack([paragraph(note, self.note_style, room, align) for note in notes], 0, align)
        if self.form == "name above":
            lead = self._in_columns([*cells[:at], *[EMPTY] * (len(cells) - at)])
            title = paragraph(name, self.style, across)
            parts = [(0.0, 0.0, lead), (indent, 0.0, title)]
            upper = Block(self.width, max(lead.height, title.height), parts)
            return stack([upper, self._in_columns([*[EMPTY] * at, under, *cells[at + 1 :]])])
        title = paragraph(name, self.style, self.widths[at], align)
        if self.form == "notes across" and notes:
            cells[at] = title
            return stack([self._in_columns(cells), inset(under, indent)], 1)
        cells[at] = stack([title, under], self.spacing / 5, align)
        return self._in_columns(cells)

    def _underlined(self, cells: list[Block], item: Item) -> list[Block]:
        """The cells, one of them perhaps with a remark in a second line."""
        cells, numbers = list(cells), self.pen.numbers
        if self.underlines in self.names:
            remark = {
                "quantity": item.unit,
                "unit_price": f"({numbers.money(item.price * 1.2, True)})",
                "amount": f"{self.bill.sale.tax_name} {numbers.percent(item.rate)}",
            }[self.underlines]
            at = self.names.index(self.underlines)
            cells[at] = stack([cells[at], line(plain(remark), self.note_style)], 0, self.aligns[at])
        return cells

    def _notes(self, mark: Mark) -> list[Text]:
        dice, notes = self.dice, list[Text]()
        share = 1.0 if self.form == "prose" else self.notes_share
        while dice.chance(share * (0.3 if notes else 0.95)):
            said = self.bill.say(self.notes_key if dice.chance(0.7) else dice.weighted(_NOTES))
            notes.append([(word, mark, paired) for word, _, paired in said])
        return notes

    def _in_columns(self, cells: list[Block]) -> Block:
        return row(cells, self.widths, self.aligns, self.gap, self.level)

    def _cells(self, texts: Mapping[str, Text]) -> Block:
        return self._in_columns([line(texts.get(name, []), self.style) for name in self.names])

    def _sum_row(self, key: str, cents: int) -> Block:
        return self.totals([(self.pen.label(key), self.bill.money(cents))])

    def _breakdown(self, item: Item) -> list[Block]:
        """Indented lines that only explain an item's amount."""
        bill, tax = self.bill, round(item.amount * item.rate / (100 + item.rate))
        labels = (self.pen.label("base_column"), self.pen.label("tax_column"))
        return [
            self._in_columns(
                [
                    inset(line(plain(label), self.note_style), 10),
                    line(bill.money(cents), self.note_style),
                ]
            )
            for label, cents in zip(labels, (item.amount - tax, tax), strict=True)
        ]

    def _carry(self, cents: int) -> Block:
        return line(inline(self.pen.label("carried"), self.bill.money(cents)), self.style)

    def _column_sums(self) -> Block:
        """A last row with each column's sum. Only sums that are the document's own are fields."""
        bill, sale = self.bill, self.bill.sale
        whole = not any(sale.adjustments.values())
        gross = bill.money(sale.total, "total") if whole else []
        sums = {
            "description": plain(self.pen.label("sum_row")),
            "quantity": plain(self.pen.numbers.number(sum(item.quantity for item in sale.items))),
            "amount": bill.money(sale.goods, "subtotal" if whole else None),
            "tax": bill.money(sale.tax, "tax") if whole and self.names.count("tax") == 1 else [],
            "gross": gross,
        }
        if sale.inclusive or self.columns.amount_is_gross:
            sums["amount"] = gross
        return self._cells(sums)
