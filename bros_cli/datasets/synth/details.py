"""The numbers and dates in a heading, among the many others that are no field."""

from bros_cli.datasets.synth.bill import Bill
from bros_cli.datasets.synth.letterhead import Letterhead
from bros_cli.datasets.synth.pen import Entry
from bros_cli.datasets.synth.text import plain

_DECOYS = {
    "customer": 0.3,
    "order": 0.1,
    "vague_order": 0.035,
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


def details(letterhead: Letterhead, fields: list[str]) -> list[Entry]:
    """`fields` are those that have no other place."""
    bill, dice, pen = letterhead.bill, letterhead.dice, letterhead.pen
    named = {name: _entry(bill, name) for name in dice.jumbled(fields, dice.pick((0.7, 0.7, 3)))}
    dated = pen.words("dated")
    tails = {
        "issue_date": (0.04, plain(pen.words("time"))),
        "po_number": (0.1, bill.fill(dated.replace("issue_date", "date"))),
        "invoice_number": (0.04, bill.fill(dated)),
    }
    for name, (chance, tail) in tails.items():
        if name in named and bill.has(name) and dice.chance(chance):
            named[name][1].extend(tail)
            if name == "invoice_number":
                named.pop("issue_date", None)
    entries = list(named.values())
    extras = [bill.decoy(key) for key in dice.each(_DECOYS, bill.detail)]
    if bill.kind in ("credit_note", "receipt") and dice.chance(0.55):
        extras.append(bill.decoy("related_invoice"))
    if not bill.has("due_date") and dice.chance(0.06):
        extras.append((pen.label("due_date"), bill.say("terms_value")))
    if bill.has("po_number") and dice.chance(0.15):
        extras.append(bill.decoy("order_date"))
    if letterhead.tax_id_place == "details":
        extras += letterhead.tax_entries()
    if letterhead.buyer_tax_id_place == "details":
        extras.append(bill.entry("buyer_tax_id", "buyer_tax_id_label"))
    if dice.chance(0.05):
        extras.append(bill.entry("buyer_name", "bill_to"))
    if dice.chance(0.015):
        extras.append(bill.entry("seller_name", "from"))
    if dice.chance(0.02):
        extras += letterhead.bank_entries()
    for extra in extras:
        entries.insert(dice.between(dice.chance(0.8), len(entries) + 1), extra)
    if dice.chance(0.1):
        entries.append(bill.closing_entry())
    return _printed(letterhead, entries, dice.chance(0.13))


def strip(letterhead: Letterhead, fields: list[str]) -> list[Entry]:
    """A row of boxes above the items, as word processors' templates have it."""
    bill, dice = letterhead.bill, letterhead.dice
    keys = dice.sample(list(_DECOYS), dice.between(2, 4))
    entries = [*(_entry(bill, name) for name in fields), *map(bill.decoy, keys)]
    entries = [(label, value if dice.chance(0.85) else []) for label, value in entries]
    return _printed(letterhead, dice.jumbled(entries, 5), True)


def _entry(bill: Bill, name: str) -> Entry:
    return bill.order_entry() if name == "po_number" else bill.entry(name)


def _printed(letterhead: Letterhead, entries: list[Entry], blanks: bool) -> list[Entry]:
    """A form prints some labels even when it has nothing to put beside them."""
    dice = letterhead.dice
    nothing = letterhead.pen.words("nothing") if dice.chance(0.4) else ""
    return [
        (label, value or plain(nothing))
        for label, value in entries
        if value or (blanks and dice.chance(0.7))
    ]
