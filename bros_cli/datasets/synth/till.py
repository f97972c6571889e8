"""Receipts from a till roll."""

from bros_cli.datasets.synth.bill import Bill
from bros_cli.datasets.synth.blocks import (
    CENTRE,
    EMPTY,
    LEFT,
    RIGHT,
    Block,
    inset,
    line,
    lines,
    paragraph,
    row,
    stack,
    widths_of,
)
from bros_cli.datasets.synth.letterhead import Letterhead
from bros_cli.datasets.synth.pen import Entry, Pen
from bros_cli.datasets.synth.sheet import Sheet
from bros_cli.datasets.synth.table import Table
from bros_cli.datasets.synth.text import Mark, Text, glue, join, pair, plain
from bros_cli.datasets.synth.totals import tax_summary, total_entries


def till_receipt(pen: Pen) -> Sheet:
    dice = pen.dice
    if dice.chance(0.55):
        pen.body = pen.bold = pen.body._replace(
            widths=widths_of("Courier"), stretch=dice.uniform(0.7, 1)
        )
    pen.small = pen.body
    width, margin = pen.body.size * dice.uniform(20, 30), dice.triangular(4, 60, 8)
    sheet = Sheet(
        width + 2 * margin, 0, margin, width, dice.uniform(6, 70), 1e5, dice.uniform(0.75, 1.3)
    )
    bill, gap = Bill(pen, "receipt", till=True), pen.gap * 0.5
    bill.symbols = dice.weighted({"none": 5, "total": 2, "all": 2, "sums": 1})
    align = dice.weighted({CENTRE: 85, LEFT: 15})
    sheet.add(_shop(bill, width, align), gap, align)
    if dice.chance(0.45):
        sheet.add(line(plain(pen.label("till_title")), pen.bold), gap, align)
    details_first = dice.chance(0.75)
    if details_first:
        sheet.add(_details(bill, width), gap)
    if dice.chance(0.25):
        bill.detail = 0.0
        Table(bill, width).draw(sheet)
    else:
        sheet.add(stack(listed_items(bill, width), dice.pick((0, 0, 3))))
    sheet.cursor += gap
    sheet.add(_sums(bill, width), gap)
    if dice.chance(0.35):
        sheet.add(tax_summary(bill, width), gap)
    if not details_first:
        sheet.add(_details(bill, width), gap)
    farewell = [bill.say("till_farewell") for _ in range(dice.between(0, 3))]
    sheet.add(lines(farewell, pen.body, width, align), gap, align)
    sheet.page_height = sheet.cursor + dice.uniform(6, 80)
    return sheet


def listed_items(bill: Bill, width: float) -> list[Block]:
    """Items without a grid: "2 x Tea", or "2 x 3.50" on a line of its own."""
    dice, pen, numbers = bill.dice, bill.pen, bill.pen.numbers
    form = dice.weighted(
        {
            "count first": 30,
            "price below": 25,
            "price above": 5,
            "sum below": 22,
            "price after": 8,
            "name only": 10,
            "equation": 0 if bill.till else 15,
        }
    )
    times, symbol = dice.ranked(("x", "X", "@", "*", "×", "")), bill.symbols == "all"
    counted = dice.weighted({"": 6, " x": 2, "x": 2})
    flag, coded, leaders = dice.chance(0.25), dice.chance(0.2), dice.chance(0.08)
    blocks = []
    for item in bill.sale.items:
        mark = Mark("description")
        name = plain(item.description, mark)
        count = plain(numbers.number(item.quantity), Mark("quantity", mark))
        price = plain(numbers.money(item.price, symbol), Mark("unit_price", mark))
        amount = plain(numbers.money(item.amount, symbol), Mark("amount", mark))
        amount += plain(pen.words("tax_flag")) if flag else []
        product = count + plain(times) + price
        code = plain(pen.words("item_barcode")) if coded else []
        if form == "count first":
            count = glue(count, plain("x")) if counted == "x" else count + plain(counted)
            blocks.append(_spread(pen, count + name, amount, width, leaders))
        elif form == "sum below":
            lower = _spread(pen, code + product, amount, width * 0.92)
            blocks.append(stack([paragraph(name, pen.body, width), inset(lower, width * 0.08)]))
        elif form == "equation":
            blocks.append(
                paragraph(name + plain("-") + product + plain("=") + amount, pen.body, width)
            )
        elif form == "price after":
            blocks.append(_spread(pen, name + product, amount, width, leaders))
        else:
            main = _spread(pen, code + name, amount, width, leaders)
            shown = form != "name only" and item.quantity != 1
            extra = inset(line(product, pen.body), width * 0.08) if shown else EMPTY
            blocks.append(stack([extra, main] if form == "price above" else [main, extra]))
    return blocks


def _spread(pen: Pen, left: Text, right: Text, width: float, leaders: bool = False) -> Block:
    """Two texts at the two ends of a line."""
    end = line(right, pen.body)
    room = max(width - end.width - 8, width * 0.3)
    start = paragraph(left, pen.body, room)
    dots = int((room - start.width) / pen.body.measure(plain("."))[0]) - 2
    if leaders and dots > 3 and start.run:
        start = line(left + plain("." * dots), pen.body)
    return row([start, end], [room, width - room - 8], [LEFT, RIGHT], 8)


def _shop(bill: Bill, width: float, align: float) -> Block:
    dice, pen, letterhead = bill.dice, bill.pen, Letterhead(bill)
    name = paragraph(
        bill.fact("seller_name"), pen.bold.scaled(dice.pick((1, 1, 1.3, 1.7))), width, align
    )
    address = letterhead.address(bill.seller)
    texts = [join(address, ",")] if dice.chance(0.25) else address
    entries = letterhead.contact_entries(bill.seller, 0.7) + letterhead.tax_entries()
    texts += map(pen.phrase, dice.jumbled(entries, 2))
    if dice.chance(0.2):
        texts.insert(0, bill.say("till_branch"))
    welcome = bill.say("till_welcome") if dice.chance(0.1) else []
    return stack([line(welcome, pen.body), name, lines(texts, pen.body, width, align)], align=align)


def _details(bill: Bill, width: float) -> Block:
    dice, pen = bill.dice, bill.pen
    label, day = bill.entry("issue_date", "till_date")
    time = plain(pen.words("time")) if day and dice.chance(0.85) else []
    entries: list[Entry] = [bill.entry("invoice_number", "till_number")] * dice.chance(0.8)
    entries.append((label if dice.chance(0.55) else "", day + time))
    entries += [
        bill.decoy(dice.pick(("till_staff", "till_place"))) for _ in range(dice.between(0, 3))
    ]
    entries = [entry for entry in dice.jumbled(entries, 3) if entry[1]]
    if dice.chance(0.55):
        return pen.listing(entries, width, LEFT, dice.pick(("inline", "aligned")))
    texts = [*map(pen.phrase, entries), []]
    ends = zip(texts[::2], texts[1::2], strict=False)
    return stack([_spread(pen, left, right, width) for left, right in ends])


def _sums(bill: Bill, width: float) -> Block:
    dice, pen, total = bill.dice, bill.pen, bill.sale.total
    entries = total_entries(bill)
    if dice.chance(0.25):
        count = plain(str(len(bill.sale.items)))
        entries.insert(dice.pick((0, len(entries))), (pen.label("till_count"), count))
    if dice.chance(0.6):
        note = dice.pick((1, 100, 500, 1000, 5000))
        given = -(-total // note) * note
        entries += [
            (pen.label("cash"), bill.money(given)),
            (pen.label("change"), bill.money(given - total)),
        ]
    elif dice.chance(0.8):
        entries.append((pen.label("card"), bill.money(total)))
        entries += [bill.decoy("card_detail") for _ in range(dice.between(0, 3))]
    colon, indent = dice.pick(("", pen.colon)), width * dice.pick((0, 0, 0.15, 0.3))
    rows = [_spread(pen, *pair(label + colon, value), width - indent) for label, value in entries]
    return inset(stack(rows, dice.pick((0, 0, 3))), indent)
