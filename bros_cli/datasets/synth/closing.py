"""What follows the sums: how to pay, notes, signatures, payment slips and terms."""

from bros_cli.datasets.synth.bill import Bill
from bros_cli.datasets.synth.blocks import (
    EMPTY,
    LEFT,
    RIGHT,
    Block,
    grid,
    line,
    lines,
    paragraph,
    row,
    stack,
)
from bros_cli.datasets.synth.letterhead import Letterhead
from bros_cli.datasets.synth.pen import Pen
from bros_cli.datasets.synth.sheet import Sheet
from bros_cli.datasets.synth.text import Text, pair_lines, plain


def note(bill: Bill, heading: str, texts: list[Text], width: float) -> Block:
    """Sentences under a heading, or without one."""
    dice, pen = bill.dice, bill.pen
    if not any(texts):
        return EMPTY
    if dice.chance(0.5):
        texts = [[token for text in texts for token in text]]
    key: Text = []
    if heading:
        key, texts = pair_lines(pen.label(heading) + pen.colon, texts)
        if dice.chance(0.25):
            key, texts[0] = [], key + texts[0]
    style = dice.pick((pen.body, pen.body, pen.small))
    return stack([line(key, pen.bold), lines(texts, style, width)], dice.uniform(0, 6))


def payment(letterhead: Letterhead, width: float, must_name_due_date: bool) -> Block:
    bill, dice, pen = letterhead.bill, letterhead.dice, letterhead.pen
    entries, sentences = [], []
    if bill.kind != "invoice":
        sentences.append(bill.say(f"{bill.kind}_sentence") if dice.chance(0.6) else [])
    elif must_name_due_date and dice.chance(0.45):
        entries.append(bill.entry("due_date"))
    elif must_name_due_date or dice.chance(0.15):
        sentences.append(bill.say("pay_by_sentence"))
    elif dice.chance(0.25 + 0.2 * bill.detail):
        sentences.append(bill.say("pay_sentence"))
    if bill.kind == "invoice" and dice.chance(0.08 * bill.detail):
        sentences.append(bill.say("early_payment_sentence"))
    elsewhere = letterhead.bank_in_footer or letterhead.bank_on_top
    if bill.has("iban") and not elsewhere and dice.chance(0.15):
        sentences.append(bill.say("iban_sentence"))
    elif dice.chance(0.1 if elsewhere else 1 if bill.has("iban") else 0.25 * bill.detail):
        entries += letterhead.bank_entries()
        if dice.chance(0.25):
            entries.append(bill.entry("invoice_number", "payment_reference"))
        if dice.chance(0.08):
            entries.append((pen.label("slip_amount"), bill.payable()))
    if letterhead.tax_id_place == "bank":
        entries += letterhead.tax_entries()
    entries += map(bill.decoy, dice.each({"terms": 0.08, "payment_method": 0.08}))
    entries = [entry for entry in entries if entry[1]]
    said = note(bill, "terms" if dice.chance(0.25) else "", sentences, width)
    title = plain(pen.label("payment_heading")) if len(entries) > 1 and dice.chance(0.6) else []
    listed = pen.listing(entries, width, LEFT, "running" if dice.chance(0.08) else "")
    return stack(dice.jumbled([said, stack([line(title, pen.bold), listed], 3)], 1), pen.gap / 2)


def remarks(bill: Bill, width: float) -> Block:
    dice = bill.dice
    chances = {"note_sentence": 0.33, "legal_sentence": 0.25, "lorem_sentence": 0.06}
    keys = [key for step in range(7) for key in dice.each(chances, bill.detail - step / 2)]
    if not bill.sale.taxed and dice.chance(0.4):
        keys.append("exempt_sentence")
    return note(bill, "notes" if dice.chance(0.55) else "", list(map(bill.say, keys)), width)


def signature(bill: Bill, width: float) -> Block:
    dice, pen = bill.dice, bill.pen
    texts = [bill.say("signature")]
    signer = bill.fact("seller_name") if bill.seller.is_person else plain(bill.seller.person)
    if dice.chance(0.6):
        texts = [
            plain(pen.words("regards")),
            signer if dice.chance(0.6) else bill.fact("seller_name"),
        ]
    elif dice.chance(0.6):
        texts.insert(0, bill.say("signed_for"))
    return stack([paragraph(text, pen.body, width) for text in texts], dice.uniform(0, 24))


def slip(letterhead: Letterhead, width: float) -> Block:
    """A part to tear off and send with the money."""
    bill, dice, pen = letterhead.bill, letterhead.dice, letterhead.pen
    entries = [
        bill.entry("invoice_number"),
        bill.decoy("customer"),
        bill.entry("due_date"),
        bill.entry("iban"),
        bill.decoy("slip_reference"),
        bill.closing_entry() if dice.chance(0.6) else (pen.label("slip_amount"), bill.payable()),
    ]
    entries = [entry for entry in dice.jumbled(entries, 2) if entry[1] and dice.chance(0.85)]
    entries += [(pen.label("enclosed"), [])] * dice.chance(0.5)
    half = width / 2 - 10
    payer = [bill.fact("buyer_name"), *letterhead.address(bill.buyer)]
    key, payer = pair_lines(pen.label("payer"), payer)
    parties = [letterhead.remit_to(half, LEFT), lines([key, *payer], pen.body, half)]
    sides = [stack(parties[: dice.between(1, 2)], 10), pen.listing(entries, half, LEFT)]
    title = line(plain(pen.label("slip_title")), pen.bold.scaled(dice.uniform(1, 1.6)))
    return stack([title, row(dice.jumbled(sides, 2), [half, half], [LEFT, LEFT], 20)], 10)


def clauses(pen: Pen, sheet: Sheet) -> None:
    """Numbered terms in small print."""
    dice = pen.dice
    sheet.add(line(plain(pen.label("terms_title")), pen.bold.scaled(1.3)), 8)
    count = dice.pick((1, 1, 2))
    width = sheet.width / count - 8
    blocks = [
        paragraph(plain(f"{number}. {pen.words('clause')} {pen.words('clause')}"), pen.small, width)
        for number in range(1, dice.between(4, 9))
    ]
    size = -(-len(blocks) // count)
    columns = [stack(blocks[start : start + size], 5) for start in range(0, len(blocks), size)]
    sheet.add(grid([columns], [LEFT] * len(columns), 16))


def page_numbers(pen: Pen, sheet: Sheet) -> None:
    dice, count = pen.dice, len(sheet.pages)
    if not dice.chance(0.8 if count > 1 else 0.25):
        return
    pattern, align = pen.words("page_number"), dice.pick((RIGHT, RIGHT, 0.5, LEFT))
    for page in range(count):
        text = pattern.replace("{=page}", str(page + 1)).replace("{=pages}", str(count))
        block = line(plain(text), pen.small)
        sheet.put(
            block,
            sheet.left + (sheet.width - block.width) * align,
            sheet.page_height - max(15, block.height + 2),
            page,
        )


def side_table(bill: Bill, width: float) -> Block:
    """Rows that are no items: payments, meter readings, ageing debts."""
    dice, pen = bill.dice, bill.pen
    title, *columns = dice.pick(pen.words.options("side_table")).split("//")
    headers, patterns = zip(*(column.split("=", 1) for column in columns), strict=True)
    style = dice.pick((pen.small, pen.body))
    rows = [[line(plain(pen.case(header)), style) for header in headers]]
    rows += [
        [line(bill.fill(pen.words.expand(pattern.strip())), style) for pattern in patterns]
        for _ in range(dice.between(1, 3))
    ]
    aligns = [LEFT] + [dice.pick((LEFT, RIGHT))] * (len(headers) - 1)
    table = grid(rows, aligns, 12, dice.uniform(1, 9), width * dice.pick((0, 1, 1)))
    return stack([line(plain(title), pen.bold) if dice.chance(0.7) else EMPTY, table], 4)
