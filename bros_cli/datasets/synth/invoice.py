"""Page-size invoices, credit notes and payment receipts."""

from bros_cli.datasets.synth import closing
from bros_cli.datasets.synth.bill import Bill
from bros_cli.datasets.synth.blocks import (
    CENTRE,
    EMPTY,
    LEFT,
    RIGHT,
    Block,
    fit,
    grid,
    line,
    lines,
    paragraph,
    row,
    stack,
)
from bros_cli.datasets.synth.heading import Heading
from bros_cli.datasets.synth.letterhead import Letterhead
from bros_cli.datasets.synth.pen import Pen
from bros_cli.datasets.synth.sheet import Sheet
from bros_cli.datasets.synth.table import Table
from bros_cli.datasets.synth.text import plain
from bros_cli.datasets.synth.till import listed_items
from bros_cli.datasets.synth.totals import tax_summary, totals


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
    sums_first = dice.chance(0.4 if bill.sale.trade == "utility" else 0.01)
    if sums_first:
        sheet.add(totals(bill, sheet.width * 0.7), pen.gap, dice.pick((LEFT, RIGHT)))
    _items(bill, sheet)
    _ending(letterhead, sheet, bill.has("due_date") and not heading.due_in_details)
    if kind == "invoice" and dice.chance(0.05):
        sheet.sink(closing.slip(letterhead, sheet.width))
    if dice.chance(0.025):
        sheet.turn()
        closing.clauses(pen, sheet)

    if len(sheet.pages) == 1 and dice.chance(0.06):  # cropped to its content
        spare = max(0.0, sheet.room - 10) * (sheet.width == width)
        sheet.bottom -= spare
        sheet.page_height -= spare
    top = sheet.bottom + 8
    if len(sheet.pages) == 1 and sheet.width == width and dice.chance(0.15):
        top = min(top, sheet.cursor + pen.gap)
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
    dice, pen = bill.dice, bill.pen
    if dice.chance(0.12):
        sheet.add(paragraph(pen.phrase(bill.decoy("subject")), pen.bold, sheet.width), pen.gap)
    if dice.chance(float(pen.words("letter_share")) * 0.55):
        texts = [bill.say("greeting") if dice.chance(0.6) else [], bill.say("opening_sentence")]
        sheet.add(lines(texts, pen.body, sheet.width), pen.gap)
    elif dice.chance(0.05):
        sheet.add(line(plain(pen.label("items_heading")), pen.bold.scaled(1.2)), pen.gap / 2)
    if dice.chance(0.6 if bill.sale.trade == "utility" else 0.015):
        sheet.add(_side_table(bill, sheet.width), pen.gap)


def _items(bill: Bill, sheet: Sheet) -> None:
    dice, pen = bill.dice, bill.pen
    form = dice.weighted({"table": 95, "list": 3, "none": 12 if bill.kind == "receipt" else 1})
    if form == "table":
        Table(bill, sheet.width).draw(sheet)
    elif form == "list":
        for block in listed_items(bill, sheet.width * dice.pick((1, 1, 0.7))):
            sheet.add(block, pen.gap / 3)
    if dice.chance(0.12):  # a table of fixed height
        sheet.cursor += max(0.0, sheet.room - 230) * dice.uniform(0.3, 1)
    sheet.cursor += pen.gap * dice.triangular(0, 1.2, 0)


def _ending(letterhead: Letterhead, sheet: Sheet, must_name_due_date: bool) -> None:
    bill, dice, pen, width = letterhead.bill, letterhead.dice, letterhead.pen, sheet.width

    def part(name: str, room: float) -> Block:
        match name:
            case "payment":
                return closing.payment(letterhead, room, must_name_due_date)
            case "remarks":
                return closing.remarks(bill, room)
            case "taxes":
                return tax_summary(bill, room)
            case "words":
                return closing.note(bill, "in_words", [bill.say("in_words_value")], room)
            case "remit":
                return letterhead.remit_to(room, LEFT)
            case "history":
                return _side_table(bill, room)
        return closing.signature(bill, room)

    indian = pen.words.country == "IN"
    chances = {
        "words": 0.7 if indian else 0.04,
        "taxes": 0.07 + 0.2 * (len(bill.sale.taxes) > 1) + 0.04 * bill.detail,
        "payment": 1.0,
        "remarks": 1.0,
        "remit": 0.04,
        "history": 0.02,
        "signature": 0.7 if indian else 0.14,
    }
    names = dice.jumbled(dice.each(chances), 1.3)
    if dice.chance(0.33):
        room = width * dice.uniform(0.42, 0.55)
        aside = stack([part(names.pop(0), room) for _ in range(dice.between(1, 2))], pen.gap / 2)
        sums = totals(bill, width - room - 12)
        sheet.add(row([aside, sums], [room, width - room - 12], [LEFT, RIGHT], 12), pen.gap)
    else:
        sheet.add(totals(bill, width), pen.gap, dice.weighted({RIGHT: 94, LEFT: 5, 0.8: 1}))
    if dice.chance(0.12):
        sheet.cursor += max(0.0, sheet.room - 150) * dice.uniform(0.5, 1)
    while names:
        if len(names) > 1 and dice.chance(0.25):
            half = width / 2 - 8
            pair = [part(names.pop(0), half), part(names.pop(0), half)]
            sheet.add(row(pair, [half, half], [LEFT, dice.pick((LEFT, RIGHT))], 16), pen.gap)
        else:
            align = dice.pick((LEFT, RIGHT)) if names[0] in ("signature", "taxes") else LEFT
            sheet.add(part(names.pop(0), width), pen.gap, align)
    if dice.chance(0.4) and sheet.room > 40:
        style, align = pen.body.scaled(dice.uniform(0.8, 1.3)), dice.pick((LEFT, CENTRE))
        thanks = paragraph(bill.say("thanks"), style, width, align)
        if dice.chance(0.4):
            sheet.cursor = max(sheet.cursor, sheet.bottom - thanks.height - 1)
        sheet.add(thanks, pen.gap, align)


def _side_table(bill: Bill, width: float) -> Block:
    """Rows that are no items: payments, meter readings, ageing debts."""
    dice, pen = bill.dice, bill.pen
    title, *columns = dice.pick(pen.words.options("side_table")).split("//")
    headers, patterns = zip(*(column.split("=", 1) for column in columns), strict=True)
    rows = [[line(plain(pen.case(header)), pen.small) for header in headers]]
    rows += [
        [line(bill.fill(pen.words.expand(pattern.strip())), pen.small) for pattern in patterns]
        for _ in range(dice.between(1, 3))
    ]
    table = grid(rows, [dice.pick((LEFT, RIGHT))] * len(headers), 12, 3, width * dice.pick((0, 1)))
    return stack([line(plain(title), pen.bold) if dice.chance(0.7) else EMPTY, table], 4)


def _overprint(bill: Bill, sheet: Sheet) -> None:
    """Stamps, watermarks, margin text and a browser's print header."""
    dice, pen, width, height = bill.dice, bill.pen, sheet.page_width, sheet.page_height
    if dice.chance(0.04):
        stamp = fit(line(bill.say("stamp"), pen.bold.scaled(dice.uniform(1.5, 7))), width * 0.45)
        left, top = width * dice.uniform(0.2, 0.5), height * dice.uniform(0.35, 0.7)
        sheet.put(stamp, left, top, 0, dice.pick((0, -15, -30, -45)))
    if dice.chance(0.03):
        margin = fit(line(bill.say("legal_footer"), pen.body.scaled(0.6)), height * 0.7)
        sheet.put(margin, 4, height * 0.85, 0, -90)
    if dice.chance(0.03):
        sheet.put(fit(line(bill.say("print_header"), pen.body.scaled(0.75)), width - 40), 20, 3, 0)
