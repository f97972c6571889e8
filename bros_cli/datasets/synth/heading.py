"""The top of the first page: title, details and parties, in any arrangement."""

from bros_cli.datasets.synth.blocks import (
    CENTRE,
    EMPTY,
    LEFT,
    RIGHT,
    Block,
    fit,
    inset,
    line,
    paragraph,
    row,
    stack,
    zoomed,
)
from bros_cli.datasets.synth.details import details, strip
from bros_cli.datasets.synth.letterhead import Letterhead
from bros_cli.datasets.synth.sheet import Sheet
from bros_cli.datasets.synth.text import Text, glue, inline, pair, plain


class Heading:
    """An arrangement names its parts by letter; wording/common.toml lists them."""

    def __init__(self, letterhead: Letterhead) -> None:
        self.letterhead, self.bill = letterhead, letterhead.bill
        self.pen, self.dice = letterhead.pen, letterhead.dice
        dice, bill = self.dice, self.bill
        self.number_in_title = bill.has("invoice_number") and dice.chance(0.38)
        self.date_place = dice.weighted(
            {"details": 82, "title": 18 if self.number_in_title else 3, "alone": 7}
        )
        due_place = dice.weighted({"details": 78, "strip": 4, "closing": 18})
        self.leaves_due_date = bill.has("due_date") and due_place == "closing"
        has_strip = due_place == "strip" or dice.chance(0.03 + 0.06 * bill.detail)
        listed = {
            "invoice_number": not self.number_in_title or dice.chance(0.15),
            "issue_date": self.date_place == "details",
            "due_date": due_place == "details",
            "po_number": not has_strip and bill.order_place in ("heading", ""),
        }
        self.narrow_form = dice.weighted({"aligned": 50, "inline": 32, "stacked": 13, "tiles": 5})
        self.details = details(letterhead, [name for name, wanted in listed.items() if wanted])
        in_strip = ["po_number"] + ["due_date"] * (due_place == "strip")
        self.strip = strip(letterhead, in_strip) if has_strip else []

    def draw(self, sheet: Sheet) -> None:
        dice, words = self.dice, self.pen.words
        self.has_sidebar = sheet.width > 480 and dice.chance(0.05)
        if self.has_sidebar:
            plan = self._sidebar(sheet)
        elif dice.chance(0.28):
            plan = self._any_arrangement()
        else:
            letter = dice.chance(float(words("letter_share")))
            plan = words("letter_arrangement" if letter else "arrangement")
        self.is_split = "E" in plan
        self.letterhead.has_logo = "L" in plan
        self.ships = dice.chance(0.15 + 0.2 * self.bill.detail)
        if "A" not in plan and dice.chance(0.06):
            plan = plan.replace(*dice.pick((("T", "T,A"), ("D", "D,A"))))
        for band in plan.split("/"):
            sheet.add(self._band(band.split(), sheet.width), self.pen.gap * dice.uniform(0.5, 1.6))
        if self.date_place == "alone" and self.bill.has("issue_date"):
            dated = line(self.bill.say("dateline"), self.pen.body)
            sheet.add(dated, self.pen.gap, dice.pick((LEFT, RIGHT)))
        sheet.add(self.pen.listing(self.strip, sheet.width, LEFT, "tiles"), self.pen.gap)

    def running(self) -> Block:
        """What later pages repeat."""
        bill, dice = self.bill, self.dice
        entries = [bill.entry("invoice_number"), bill.entry("issue_date")]
        listed = self.pen.listing(
            [e for e in entries if e[1]], 400, LEFT, dice.pick(("running", ""))
        )
        name = line(bill.fact("seller_name"), self.pen.bold) if dice.chance(0.5) else EMPTY
        return stack([name, listed], 6)

    def _any_arrangement(self) -> str:
        plan, count = "", 0
        parts = self.dice.jumbled(self.pen.words("heading_parts"), 4)
        for part in parts + ["A"] * self.dice.chance(0.1):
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
        column = zoomed(column, min(1.0, sheet.room / max(column.height, 1)))
        on_left = self.dice.chance(0.5)
        sheet.put(column, sheet.left + (0 if on_left else sheet.width - width), sheet.top)
        sheet.narrow((width + 18) * on_left, (width + 18) * (not on_left))
        return plan

    def _band(self, cells: list[str], width: float) -> Block:
        dice, count = self.dice, len(cells)
        if count > 3 or (count == 3 and dice.chance(0.15)):
            self.narrow_form = "stacked"
        widths = [dice.uniform(0.85, 1.15) for _ in cells]
        if count == 2:
            widths[0] *= dice.uniform(1, 1.4)
        widths = [share / sum(widths) * (width - 14 * (count - 1)) for share in widths]
        blocks, places = [], []
        for index, (cell, room) in enumerate(zip(cells, widths, strict=True)):
            align = place = LEFT
            if cell.startswith("^") or (count == 1 and cell == "T" and dice.chance(0.15)):
                align = place = CENTRE
            elif count > 1 and index == count - 1:
                align, place = dice.weighted({(RIGHT, RIGHT): 5, (LEFT, RIGHT): 3, (LEFT, LEFT): 3})
            zoom = dice.uniform(0.8, 1.15) if dice.chance(0.25) else 1.0
            parts = [fit(self._part(part, room / zoom, align), room / zoom) for part in cell]
            block = zoomed(stack(parts, self.pen.gap * dice.uniform(0.2, 1), align), zoom)
            if dice.chance(0.25):
                block = inset(block, dice.triangular(0, 25, 0), dice.triangular(0, 30, 0))
            blocks.append(block)
            places.append(place)
        return row(blocks, widths, places, 14, dice.weighted({0.0: 8, 0.5: 1, 1.0: 1}))

    def _part(self, letter: str, width: float, align: float) -> Block:
        dice, letterhead = self.dice, self.letterhead
        match letter:
            case "L":
                return letterhead.logo(width, align)
            case "S" | "s" | "F" if letterhead.seller_on_top:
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
                forms = {"": 10, "tiles": 7, "columns": 3, "running": 1}
                if width < 380:
                    forms = {self.narrow_form: 1}
                entries = self.details[:cut] if letter == "D" else self.details[cut:]
                return self.pen.listing(entries, width, align, dice.weighted(forms))
        return EMPTY

    def _title(self, width: float, align: float) -> Block:
        bill, dice, pen = self.bill, self.dice, self.pen
        style = pen.bold.scaled(dice.triangular(1, 3.6, 1.8))
        title = pen.label(f"{bill.kind}_title")
        title = title.upper() if dice.chance(0.45) else title
        text, under = plain(title), list[Text]()
        form = dice.weighted({"bare": 30, "sign": 38, "under": 28, "alone": 4})
        if not self.number_in_title:
            form = dice.weighted({"word": 87, "spaced": 3 * (len(title) < 14), "from": 3, "": 7})
        number = bill.fact("invoice_number")
        if form in ("bare", "sign"):
            sign = pen.words("number_sign") if form == "sign" else dice.pick(("", "", "", ":", "-"))
            key, value = pair(title + (sign if sign == ":" else f" {sign}"), number)
            text = glue(key, value) if sign == "#" and dice.chance(0.75) else key + value
        elif form == "under":
            under.append(self._signed(number) if dice.chance(0.65) else number)
        elif form == "alone":
            text = self._signed(number) if dice.chance(0.5) else number
        elif form == "from":
            text += bill.say("title_party")
        elif form != "word":
            text = plain(" ".join(title)) if form else []
        if self.date_place == "title" and form in ("bare", "sign") and dice.chance(0.65):
            text += bill.say("dated")
        elif self.date_place == "title":
            under.append(bill.fact("issue_date") if dice.chance(0.6) else bill.say("dated"))
        if dice.chance(0.07):
            under.append(bill.say("stamp"))
        if len(text) > 1:
            style = style.scaled(min(1.0, dice.uniform(12, 24) / style.size))
        small = pen.body.scaled(dice.pick((1, 1, 1.25)))
        blocks = [paragraph(text, style, width, align), *(line(part, small) for part in under)]
        return stack(blocks, dice.triangular(0, 8, 0), align)

    def _signed(self, number: Text) -> Text:
        sign = self.pen.words("number_sign")
        return (
            glue(plain(sign), number)
            if sign == "#" and self.dice.chance(0.6)
            else inline(sign, number)
        )

    def _headline(self, width: float, align: float) -> Block:
        """The closing figure, repeated in large letters."""
        pen, dice = self.pen, self.dice
        large = pen.bold.scaled(dice.uniform(1.1, 2.2))
        sentence = self.bill.say("paid_headline" if self.bill.kind == "receipt" else "headline")
        if sentence and dice.chance(0.6 if width > 380 else 0.1):
            return paragraph(sentence, pen.bold.scaled(1.4), width, align)
        label, amount = self.bill.closing_entry()
        if dice.chance(0.4):
            return line(pen.phrase((label, amount)), pen.bold.scaled(1.2))
        key, value = pair(label, amount)
        return stack([line(key, pen.keys), line(value, large)], 2, align)
