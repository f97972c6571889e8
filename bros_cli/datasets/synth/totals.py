"""The sums under the items, and the summary of taxes."""

from bros_cli.datasets.synth.bill import Bill
from bros_cli.datasets.synth.blocks import (
    EMPTY,
    LEFT,
    RIGHT,
    Block,
    column_widths,
    grid,
    line,
    paragraph,
    row,
    stack,
)
from bros_cli.datasets.synth.pen import Entry
from bros_cli.datasets.synth.sale import Tax
from bros_cli.datasets.synth.text import Text, pair, plain


def total_entries(bill: Bill) -> list[Entry]:
    dice, pen, sale = bill.dice, bill.pen, bill.sale
    entries: list[Entry] = []

    def add(key: str, cents: int, label: str | None = None, **facts: str) -> None:
        entries.append((pen.label(key, **facts), bill.money(cents, label)))

    signed = dice.chance(0.65)
    shows_net = bill.shows_net
    if shows_net or sale.inclusive:
        if sale.adjustments or dice.chance(0.3):
            add("goods_sum", sale.goods)
    elif dice.chance(0.93 if sale.taxed or sale.adjustments else 0.42):
        add("sum_row" if sale.tax and dice.chance(0.06) else "subtotal", sale.goods, "subtotal")
    late: list[Entry] = []
    for key, cents in sale.adjustments.items():
        add(key, cents if signed else abs(cents), rate=pen.numbers.percent(sale.discount_rate))
        if key != "discount" and not shows_net and dice.chance(0.35):
            late.append(entries.pop())
    if shows_net:
        add("net_sum", sale.net, "subtotal")

    taxes = _tax_entries(bill)
    if sale.inclusive and dice.chance(0.45):
        taxes.insert(
            dice.pick((0, 0, len(taxes))), (pen.label("net_sum"), bill.money(sale.net, "subtotal"))
        )
    taxes_last = sale.inclusive and dice.chance(0.65)
    entries += late if taxes_last else taxes + late
    if sale.withheld:
        add("withholding", sale.withheld if signed else abs(sale.withheld))
    if sale.rounding is not None:
        add("rounding", sale.rounding)
    key = {"credit_note": "credit_total", "receipt": "receipt_total"}.get(bill.kind, "total")
    add("amount_due" if bill.total_is_called_due else key, sale.total, "total")
    if dice.chance(0.08):
        label, value = entries[-1]
        entries[-1] = (f"{label} {dice.pick(('({})', '{}')).format(pen.numbers.code)}", value)
    elif not (bill.shows_due or taxes_last or bill.till) and dice.chance(0.015):
        entries[-1] = ("", entries[-1][1])
    if taxes_last and len(taxes) == 1 and not bill.till and dice.chance(0.35):
        entries[-1][1].extend(bill.say("included_remark"))
    elif taxes_last:
        entries += taxes
    if bill.shows_due and (sale.settlements or not bill.due_is_repeated or dice.chance(0.5)):
        for key, cents in sale.settlements.items():
            add(key, cents if signed else abs(cents), date=pen.day(-20, 3))
        add("amount_due", sale.due, "amount_due")
    elif bill.kind == "receipt" and not bill.till and dice.chance(0.5):
        add("paid", sale.total, date=pen.day(0, 0))
    if dice.chance(0.03):
        add("other_sum", round(sale.total * dice.uniform(0.02, 1.3)))
    return entries


def _tax_entries(bill: Bill) -> list[Entry]:
    dice, pen, sale = bill.dice, bill.pen, bill.sale
    if not sale.taxes:
        zero = (pen.label("tax_sum", tax=sale.tax_name), bill.money(0, "tax"))
        if dice.chance(0.2):
            zero = (zero[0], plain(pen.words("nothing")) if dice.chance(0.7) else [])
        return [zero] if dice.chance(0.27) else []
    several = len(sale.taxes) > 1
    whole = (
        pen.label("included_tax" if sale.inclusive else "tax_sum", tax=sale.tax_name, rate=""),
        bill.money(sale.tax, "tax"),
    )
    if dice.chance(0.3):
        return [whole]
    key = (
        "included_tax"
        if sale.inclusive
        else dice.weighted({"tax": 9, "tax_on_base": 1 + 2 * several})
    )
    with_bases = several and key == "tax" and dice.chance(0.2)
    wording = dice.getstate()
    entries = []
    for tax in sale.taxes:
        dice.setstate(wording)  # each rate's line is worded alike
        rate, base = (
            pen.numbers.percent(tax.rate),
            pen.numbers.money(tax.base, bill.symbols == "all"),
        )
        if with_bases:
            entries.append((f"{pen.label('base_column')} {rate}", bill.money(tax.base)))
        label = pen.label(key, tax=tax.name, rate=rate, base=base)
        entries.append((label, bill.money(tax.amount, None if several else "tax")))
    if not several and "split_tax" in pen.words.rules and dice.chance(0.2):
        for name in pen.words.lines("split_tax"):  # a template lists the taxes that do not apply
            entries.insert(dice.between(0, len(entries)), (name, bill.money(0)))
    if dice.chance(0.35 if several else 0.04):
        entries.append((pen.label("all_taxes", tax=sale.tax_name), whole[1]))
    elif not several and not sale.inclusive and dice.chance(0.06):
        rate_line = (
            pen.label("tax_rate_label", tax=sale.tax_name),
            plain(pen.numbers.percent(sale.taxes[0].rate)),
        )
        return [rate_line, whole]
    return entries


def totals(bill: Bill, width: float) -> Block:
    """At most `width` wide, to stand at the right edge."""
    dice, pen, entries = bill.dice, bill.pen, total_entries(bill)
    form = dice.weighted({"column": 86, "inline": 6, "tiles": 7 * (width > 300), "stacked": 1})
    if form != "column":
        return pen.listing(entries, width, dice.pick((RIGHT, RIGHT, LEFT)), form)
    colon = dice.pick(("", pen.colon))
    large = pen.bold.scaled(1 if dice.chance(0.5) else dice.uniform(1.1, 1.6))
    apart = dice.chance(0.08)  # accountants set the symbol at the column's far edge
    rate_apart = dice.chance(0.12)
    stressed = dice.pick((["amount_due"], ["total"], ["total", "amount_due"]))
    rows = []
    for label, amount in entries:
        mark = amount[0][1] if amount else None

        style = large if mark and mark.label in stressed else pen.body
        middle: Text = []
        if apart and len(amount) > 1 and amount[0][0] == pen.numbers.symbol:
            middle, amount = plain(amount[0][0]), amount[1:]
        key, value = pair(label and label + colon, amount)
        if rate_apart and not middle and len(key) > 1 and "%" in key[-1][0]:
            cut = -1 if key[-1][0][0] != "%" else -2
            key, middle = key[:cut], key[cut:]
        rows.append([paragraph(key, style, width * 0.75), line(middle, style), line(value, style)])
    widths = column_widths(rows)
    spare = max(0.0, width - sum(widths) - 12)
    if widths[1]:
        widths[2] += 20
    widths[1] += min(spare, dice.uniform(2, 75))
    if dice.chance(0.12):
        widths[0] += max(0.0, width - sum(widths) - 12) * dice.pick((1, 1, 0.5))
    aligns = [dice.pick((LEFT, RIGHT)), RIGHT, dice.weighted({RIGHT: 9, LEFT: 1})]
    spacing = pen.body.size * dice.triangular(0, 1.4, 0.3)
    return stack([row(cells, widths, aligns, 6, 0.5) for cells in rows], spacing)


def tax_summary(bill: Bill, width: float) -> Block:
    """A line for each rate. The only line, or the line of sums, repeats the document's fields."""
    dice, pen, sale = bill.dice, bill.pen, bill.sale
    if not sale.taxes:
        return EMPTY
    columns = dice.jumbled(["rate", "base", "tax"], 0.6) + ["gross"] * dice.chance(0.4)
    exact = sale.total == sale.net + sale.tax
    is_subtotal = bill.shows_net or sale.inclusive or sale.net == sale.goods
    net = "subtotal" if is_subtotal else None

    def cells(tax: Tax, rate: str, is_whole: bool) -> list[Block]:
        texts = {
            "rate": plain(rate),
            "base": bill.money(tax.base, net if is_whole else None),
            "tax": bill.money(tax.amount, "tax" if is_whole else None),
            "gross": bill.money(tax.base + tax.amount, "total" if is_whole and exact else None),
        }
        return [line(texts[column], pen.small) for column in columns]

    named, single = dice.chance(0.3), len(sale.taxes) == 1
    rows = [[line(plain(pen.label(f"{column}_column")), pen.small) for column in columns]]
    rows += [
        cells(tax, f"{tax.name * named} {pen.numbers.percent(tax.rate)}", single)
        for tax in sale.taxes
    ]
    if dice.chance(0.1 if single else 0.5):
        rows.append(cells(Tax("", 0, sale.net, sale.tax), pen.label("sum_row"), True))
    table = grid(
        rows, [RIGHT] * len(columns), 12, dice.uniform(0, 5), width * dice.pick((0, 0, 0.9))
    )
    title = plain(pen.label("tax_summary")) if dice.chance(0.4) else []
    return stack([line(title, pen.bold), table], 4)
