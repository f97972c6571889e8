"""The top of the first page: title, details and parties, in any arrangement."""

from bros_cli.datasets.synth.blocks import (
    CENTRE,
    EMPTY,
    LEFT,
    RIGHT,
    Block,
    fit,
    line,
    paragraph,
    row,
    stack,
)
from bros_cli.datasets.synth.letterhead import Letterhead
from bros_cli.datasets.synth.pen import Entry
from bros_cli.datasets.synth.sheet import Sheet
from bros_cli.datasets.synth.text import Text, glue, inline, pair, plain

_DECOYS = {
    "customer": 0.3,
    "order": 0.16,
    "order_date": 0.1,
    "delivery_date": 0.14,
    "delivery_note": 0.06,
    "period": 0.09,
    "terms": 0.2,
    "reference": 0.12,
    "contact": 0.1,
    "payment_method": 0.1,
    "project": 0.08,
    "currency_label": 0.04,
    "status": 0.04,
    "other_date": 0.06,
    "other_number": 0.12,
    "other_detail": 0.12,
    "page": 0.05,
}


class Heading:
    """An arrangement names its parts by letter; wording/common.toml lists them."""

    def __init__(self, letterhead: Letterhead) -> None:
        self.letterhead, self.bill = letterhead, letterhead.bill
        self.pen, self.dice = letterhead.pen, letterhead.dice
        dice, bill = self.dice, self.bill
        self.number_in_title = bill.has("invoice_number") and dice.chance(0.36)
        self.date_place = dice.weighted(
            {"details": 82, "title": 16 * self.number_in_title, "alone": 8}
        )
        self.due_in_details = dice.chance(0.8)
        self.details = self._details()

    def draw(self, sheet: Sheet) -> None:
        dice, words = self.dice, self.pen.words
        if sheet.width > 480 and dice.chance(0.04):
            plan = self._sidebar(sheet)
        elif dice.chance(0.2):
            plan = self._any_arrangement()
        else:
            letter = dice.chance(float(words("letter_share")))
            plan = words("letter_arrangement" if letter else "arrangement")
        self.is_split = "E" in plan
        self.ships = dice.chance(0.15 + 0.2 * self.bill.detail)
        for band in plan.split("/"):
            sheet.add(self._band(band.split(), sheet.width), self.pen.gap * dice.uniform(0.5, 1.6))
        if self.date_place == "alone" and self.bill.has("issue_date"):
            dated = line(self.bill.say("dateline"), self.pen.body)
            sheet.add(dated, self.pen.gap, dice.pick((LEFT, RIGHT)))
        if dice.chance(0.06 * self.bill.detail):
            entries = [
                self.bill.decoy(key) for key in dice.sample(list(_DECOYS), dice.between(2, 5))
            ]
            sheet.add(self.pen.listing(entries, sheet.width, LEFT, "tiles"), self.pen.gap)

    def running(self) -> Block:
        """What later pages repeat."""
        bill, dice = self.bill, self.dice
        entries = [bill.entry("invoice_number", f"{bill.kind}_number"), bill.entry("issue_date")]
        listed = self.pen.listing(
            [e for e in entries if e[1]], 400, LEFT, dice.pick(("running", ""))
        )
        name = line(bill.fact("seller_name"), self.pen.bold) if dice.chance(0.5) else EMPTY
        return stack([name, listed], 6)

    def _any_arrangement(self) -> str:
        plan, count = "", 0
        for part in self.dice.jumbled("LSTDBH", 4) + ["A"] * self.dice.chance(0.1):
            joint = self.dice.weighted({",": 2, " ": 5 * (count < 2), "/": 3})
            count = {",": count, " ": count + 1, "/": 0}[joint]
            plan += joint + part
        return plan[1:]

    def _sidebar(self, sheet: Sheet) -> str:
        """Draws a column down one side, and returns the arrangement of the rest."""
        parts, plan = self.pen.words("sidebar_arrangement").split(":")
        width, self.is_split, self.ships = sheet.width * self.dice.uniform(0.24, 0.3), False, False
        align = self.dice.pick((LEFT, LEFT, RIGHT))
        blocks = [fit(self._part(part, width, align), width) for part in parts]
        column = stack(blocks, self.pen.gap, align)
        column = fit(column, column.width * min(1.0, sheet.room / max(column.height, 1)))
        sheet.width -= width + 18
        if self.dice.chance(0.5):
            sheet.put(column, sheet.left + sheet.width + 18, sheet.top)
        else:
            sheet.put(column, sheet.left, sheet.top)
            sheet.left += width + 18
        return plan

    def _band(self, cells: list[str], width: float) -> Block:
        dice, count = self.dice, len(cells)
        widths = [dice.uniform(0.85, 1.15) for _ in cells]
        if count == 2:
            widths[0] *= dice.uniform(1, 1.4)
        widths = [share / sum(widths) * (width - 14 * (count - 1)) for share in widths]
        blocks, places = [], []
        for index, (cell, room) in enumerate(zip(cells, widths, strict=True)):
            align = place = LEFT
            if cell.startswith("^"):
                align = place = CENTRE
            elif count > 1 and index == count - 1:
                align, place = dice.weighted({(RIGHT, RIGHT): 5, (LEFT, RIGHT): 3, (LEFT, LEFT): 3})
            parts = [fit(self._part(part, room, align), room) for part in cell if part not in "^,"]
            blocks.append(stack(parts, self.pen.gap * dice.uniform(0.2, 1), align))
            places.append(place)
        return row(blocks, widths, places, 14, dice.weighted({0.0: 8, 0.5: 1, 1.0: 1}))

    def _part(self, letter: str, width: float, align: float) -> Block:
        dice, letterhead = self.dice, self.letterhead
        match letter:
            case "L":
                return letterhead.logo(width, align)
            case "S" | "s" | "F":
                headed = dice.chance({"S": 0.12, "s": 0.02, "F": 0.8}[letter])
                return letterhead.seller(width, align, headed)
            case "B" | "b":
                return letterhead.buyer(width, align, dice.chance(0.9 if letter == "B" else 0.15))
            case "H" if self.ships:
                return letterhead.ship_to(width, align)
            case "T":
                return self._title(width, align)
            case "A":
                return self._headline(width, align)
            case "D" | "E":
                cut = (len(self.details) + 1) // 2 if self.is_split else len(self.details)
                forms = {"": 10, "tiles": 7, "columns": 3, "running": 1} if width > 380 else {"": 1}
                entries = self.details[:cut] if letter == "D" else self.details[cut:]
                return self.pen.listing(entries, width, align, dice.weighted(forms))
        return EMPTY

    def _title(self, width: float, align: float) -> Block:
        bill, dice, pen = self.bill, self.dice, self.pen
        style = pen.bold.scaled(dice.triangular(1, 3.6, 1.8))
        title = pen.label(f"{bill.kind}_title")
        title = title.upper() if dice.chance(0.45) else title
        under: list[Text] = []
        if self.number_in_title:
            number, form = (
                bill.fact("invoice_number"),
                dice.weighted({"bare": 3, "sign": 4, "under": 3}),
            )
            if form == "under":
                text, under = plain(title), [self._signed(number) if dice.chance(0.7) else number]
            else:
                sign = (
                    pen.words("number_sign")
                    if form == "sign"
                    else dice.pick(("", "", "", ":", "-"))
                )
                style = style.scaled(min(1.0, dice.uniform(13, 22) / style.size))
                key, value = pair(title + (sign if sign == ":" else f" {sign}"), number)
                text = glue(key, value) if sign == "#" and dice.chance(0.75) else key + value
            if self.date_place == "title" and form != "under" and dice.chance(0.7):
                text += bill.say("dated")
            elif self.date_place == "title":
                under.append(bill.fact("issue_date") if dice.chance(0.6) else bill.say("dated"))
        elif dice.chance(0.07):
            return EMPTY
        else:
            text = plain(" ".join(title) if dice.chance(0.04) and len(title) < 14 else title)
        if dice.chance(0.07):
            under.append(bill.say("stamp"))
        small = pen.body.scaled(dice.pick((1, 1, 1.25)))
        blocks = [paragraph(text, style, width, align), *(line(part, small) for part in under)]
        return stack(blocks, align=align)

    def _signed(self, number: Text) -> Text:
        sign = self.pen.words("number_sign")
        return (
            glue(plain(sign), number)
            if sign == "#" and self.dice.chance(0.6)
            else inline(sign, number)
        )

    def _closing_entry(self) -> Entry:
        bill = self.bill
        if bill.shows_due:
            return self.pen.label("amount_due"), bill.payable()
        return self.pen.label("amount_due" if bill.total_is_called_due else "total"), bill.payable()

    def _headline(self, width: float, align: float) -> Block:
        """The closing figure, repeated in large letters."""
        pen, dice = self.pen, self.dice
        large = pen.bold.scaled(dice.uniform(1.1, 2.2))
        sentence = self.bill.say("paid_headline" if self.bill.kind == "receipt" else "headline")
        if sentence and dice.chance(0.6 if width > 380 else 0.1):
            return paragraph(sentence, pen.bold.scaled(1.4), width, align)
        label, amount = self._closing_entry()
        if dice.chance(0.4):
            return line(pen.phrase((label, amount)), pen.bold.scaled(1.2))
        key, value = pair(label, amount)
        return stack([line(key, pen.keys), line(value, large)], 2, align)

    def _details(self) -> list[Entry]:
        bill, dice, pen, letterhead = self.bill, self.dice, self.pen, self.letterhead
        entries = []
        if not self.number_in_title or dice.chance(0.15):
            entries.append(bill.entry("invoice_number", f"{bill.kind}_number"))
        if self.date_place == "details":
            key = "issue_date" if bill.kind == "invoice" else f"{bill.kind}_date"
            label, day = bill.entry("issue_date", key)
            entries.append(
                (label, day + plain(pen.words("time")) if day and dice.chance(0.04) else day)
            )
        if self.due_in_details:
            entries.append(bill.entry("due_date"))
        entries = dice.jumbled([*entries, bill.entry("po_number")], 0.7)
        extras = [bill.decoy(key) for key in dice.each(_DECOYS, bill.detail)]
        if bill.kind != "invoice" and dice.chance(0.55):
            extras.append(bill.decoy("related_invoice"))
        if letterhead.tax_id_place == "details":
            extras += letterhead.tax_entries()
        if letterhead.buyer_tax_id_place == "details":
            extras.append(bill.entry("buyer_tax_id", "buyer_tax_id_label"))
        for extra in extras:
            entries.insert(dice.between(dice.chance(0.8), len(entries) + 1), extra)
        if dice.chance(0.08):
            entries.append(self._closing_entry())
        # A form prints some labels even when it has nothing to put beside them.
        blanks = dice.chance(0.1)
        return [
            (label, value) for label, value in entries if value or (blanks and dice.chance(0.7))
        ]
