"""Page-size invoices, credit notes, payment receipts and offers."""

from bros_cli.datasets.synth import closing
from bros_cli.datasets.synth.bill import Bill
from bros_cli.datasets.synth.blocks import (
    CENTRE,
    EMPTY,
    LEFT,
    RIGHT,
    Block,
    fit,
    line,
    lines,
    paragraph,
    placed,
    row,
    stack,
)
from bros_cli.datasets.synth.columns import MONEY
from bros_cli.datasets.synth.heading import Heading
from bros_cli.datasets.synth.letterhead import Letterhead
from bros_cli.datasets.synth.pen import Pen
from bros_cli.datasets.synth.sale import Item
from bros_cli.datasets.synth.sheet import Sheet
from bros_cli.datasets.synth.table import Table
from bros_cli.datasets.synth.text import Mark, plain
from bros_cli.datasets.synth.till import listed_items
from bros_cli.datasets.synth.totals import tax_summary, total_entries, totals


def invoice(pen: Pen, kind: str) -> Sheet:
    dice, sheet, bill = pen.dice, pen.sheet(), Bill(pen, kind)
    letterhead = Letterhead(bill)
    heading = Heading(letterhead)
    left, width = sheet.left, sheet.width

    # Each page's footer must say the same, in entities of its own.
    footer_state = dice.getstate()
    footer = fit(letterhead.footer(width), width)
    sheet.bottom -= footer.height + 8
    if dice.chance(0.6):
        sheet.running_head = heading.running

    heading.draw(sheet)
    _opening(bill, sheet)
    padding = dice.uniform(2, 14) * dice.chance(0.35)
    sheet.narrow(padding, padding + sheet.width * dice.uniform(0, 0.3) * dice.chance(0.06))
    table = _items(bill, sheet)
    _flow(pen, sheet, _ending(heading, sheet.width, table))
    if kind == "invoice" and dice.chance(0.05):
        sheet.sink(closing.slip(letterhead, sheet.width))
    if dice.chance(0.02 * bill.detail):
        if dice.chance(0.6):
            sheet.turn()
        closing.clauses(pen, sheet)

    top = sheet.bottom + 8
    if len(sheet.pages) == 1 and not heading.has_sidebar and dice.chance(0.2):
        top = min(top, sheet.cursor + pen.gap)
        if dice.chance(0.3):  # cropped to its content
            sheet.page_height = top + footer.height + dice.uniform(18, 60)
    place = dice.pick((CENTRE, CENTRE, LEFT))
    _overprint(bill, sheet)
    closing.page_numbers(pen, sheet)
    later_state = dice.getstate()
    for page in range(len(sheet.pages)):
        if page:
            dice.setstate(footer_state)
            footer = fit(letterhead.footer(width), width)
        sheet.put(footer, left + (width - footer.width) * place, top, page)
    dice.setstate(later_state)
    return sheet


def _opening(bill: Bill, sheet: Sheet) -> None:
    dice, pen, utility = bill.dice, bill.pen, bill.sale.trade == "utility"
    if dice.chance(0.12):
        sheet.add(paragraph(pen.phrase(bill.decoy("subject")), pen.bold, sheet.width), pen.gap)
    if bill.order_place == "opening":
        sheet.add(paragraph(bill.say("order_sentence"), pen.body, sheet.width), pen.gap)
    if dice.chance(float(pen.words("letter_share")) * 0.55):
        texts = [bill.say("greeting") if dice.chance(0.6) else [], bill.say("opening_sentence")]
        sheet.add(lines(texts, pen.body, sheet.width), pen.gap)
    if dice.chance(0.4 if utility else 0.015):
        summary = totals(bill, sheet.width * dice.uniform(0.5, 1))
        sheet.add(summary, pen.gap, dice.pick((LEFT, RIGHT)))
    if dice.chance(0.6 if utility else 0.025):
        sheet.add(closing.side_table(bill, sheet.width), pen.gap)
    if dice.chance(0.08):
        sheet.add(line(plain(pen.label("items_heading")), pen.bold.scaled(1.2)), pen.gap / 2)


def _items(bill: Bill, sheet: Sheet) -> Table | None:
    dice = bill.dice
    form = dice.weighted(
        {"table": 94, "list": 2.5, "keyed": 1.5, "none": 12 if bill.kind == "receipt" else 1}
    )
    if form == "table":
        table = Table(bill, sheet.width)
        table.draw(sheet)
        return table
    if form == "list":
        for block in listed_items(bill, sheet.width * dice.pick((1, 1, 0.7))):
            sheet.add(block, bill.pen.gap / 3)
    for item in bill.sale.items if form == "keyed" else ():
        sheet.add(_keyed_item(bill, item, sheet.width), bill.pen.gap / 2)
    return None


def _keyed_item(bill: Bill, item: Item, width: float) -> Block:
    """An item whose cells each have a label, the same for every item."""
    pen, mark = bill.pen, Mark("description")
    cells = {
        "description": plain(item.description, mark),
        "quantity": plain(pen.numbers.number(item.quantity), Mark("quantity", mark)),
        "unit_price": plain(pen.numbers.money(item.price, True), Mark("unit_price", mark)),
        "amount": plain(pen.numbers.money(item.amount, True), Mark("amount", mark)),
    }
    entries = [(pen.words.options(f"{name}_column")[0], text) for name, text in cells.items()]
    return pen.listing(entries, width, LEFT, "running" if bill.detail < 1 else "inline")


def _ending(heading: Heading, width: float, table: Table | None) -> list[Block]:
    """The sums and all that follows them, as bands across the page."""
    bill, dice, pen = heading.bill, heading.dice, heading.pen
    indian = pen.words.country == "IN"
    chances = {
        "words": 0.7 if indian else 0.04,
        "taxes": 0.05 + 0.2 * (len(bill.sale.taxes) > 1) + 0.05 * bill.detail,
        "payment": 1.0,
        "remarks": 1.0,
        "remit": 0.04,
        "seller": heading.letterhead.seller_at_end,
        "history": 0.02,
        "signature": 0.7 if indian else 0.14,
    }
    names = dice.jumbled(dice.each(chances), 1.3)
    bands = [_part(heading, names.pop(0), width)] if dice.chance(0.06) else []
    if table and table.names[-1] in MONEY and len(table.names) > 1 and dice.chance(0.25):
        bands.append(table.totals(total_entries(bill)))
    elif dice.chance(0.4):
        room = width * dice.uniform(0.42, 0.55)
        aside = [_part(heading, name, room) for name in names[: dice.between(1, 2)]]
        del names[: len(aside)]
        sides = [stack(aside, pen.gap / 2), totals(bill, width - room - 12)]
        bands.append(row(sides, [room, width - room - 12], [LEFT, RIGHT], 12))
    else:
        bands.append(
            placed(totals(bill, width), width, dice.weighted({RIGHT: 93, LEFT: 6, 0.8: 1}))
        )
    while names:
        if len(names) > 1 and dice.chance(0.25):
            half = width / 2 - 8
            sides = [_part(heading, names.pop(0), half), _part(heading, names.pop(0), half)]
            bands.append(row(sides, [half, half], [LEFT, dice.pick((LEFT, RIGHT))], 16))
        else:
            align = dice.pick((LEFT, RIGHT)) if names[0] in ("signature", "taxes") else LEFT
            bands.append(placed(_part(heading, names.pop(0), width), width, align))
    if dice.chance(0.4):
        style, align = pen.body.scaled(dice.uniform(0.8, 1.3)), dice.pick((LEFT, CENTRE))
        bands.append(placed(paragraph(bill.say("thanks"), style, width, align), width, align))
    return [band for band in bands if band.height]


def _part(heading: Heading, name: str, width: float) -> Block:
    bill, letterhead = heading.bill, heading.letterhead
    match name:
        case "payment":
            return closing.payment(letterhead, width, heading.leaves_due_date)
        case "remarks":
            return closing.remarks(bill, width)
        case "taxes":
            return tax_summary(bill, width)
        case "words":
            return closing.note(bill, "in_words", [bill.say("in_words_value")], width)
        case "remit":
            return letterhead.remit_to(width, LEFT)
        case "seller":
            return letterhead.seller(width, LEFT, bill.dice.chance(0.6))
        case "history":
            return closing.side_table(bill, width)
        case "signature":
            return closing.signature(bill, width)
    return EMPTY


def _flow(pen: Pen, sheet: Sheet, bands: list[Block]) -> None:
    """Keeps the bands on this page if squeezing does it; spare room goes to one of the gaps."""
    dice, content = pen.dice, sum(band.height for band in bands)
    gap = min(pen.gap, (sheet.room - content - 1) / (len(bands) + 1))
    if gap < 3:
        gap = pen.gap
    spare = max(0.0, sheet.room - content - gap * (len(bands) + 1) - 1)
    widened = dice.between(0, len(bands) - 1) if dice.chance(0.4) else None
    sheet.cursor += gap * dice.triangular(0, 1, 0)
    for index, band in enumerate(bands):
        if index == widened:
            sheet.cursor += spare * min(1.0, dice.uniform(0.2, 1.6))
        sheet.add(band, gap)


def _overprint(bill: Bill, sheet: Sheet) -> None:
    """Stamps, watermarks, margin text and a browser's print header."""
    dice, pen, width, height = bill.dice, bill.pen, sheet.page_width, sheet.page_height
    if dice.chance(0.04):
        stamp = line(bill.say("stamp"), pen.bold.scaled(dice.uniform(1.5, 7)))
        left, top = width * dice.uniform(0.2, 0.5), height * dice.uniform(0.4, 0.7)
        sheet.put(
            fit(stamp, min(width, height) * 0.45), left, top, 0, dice.pick((0, -15, -30, -45))
        )
    if dice.chance(0.03):
        margin = fit(line(bill.say("legal_footer"), pen.body.scaled(0.6)), height * 0.7)
        sheet.put(margin, 4, height * 0.85, 0, -90)
    if dice.chance(0.03):
        sheet.put(fit(line(bill.say("print_header"), pen.body.scaled(0.75)), width - 40), 20, 3, 0)
