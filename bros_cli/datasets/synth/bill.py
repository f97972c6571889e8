"""The facts of one invoice, credit note, receipt or offer. Each printing is labelled anew."""

from datetime import timedelta

from bros_cli.datasets.synth.parties import Party
from bros_cli.datasets.synth.pen import FACT, Entry, Pen
from bros_cli.datasets.synth.sale import Sale
from bros_cli.datasets.synth.text import Text, field, glue, inline, plain
from bros_cli.document import ValueType

TYPES: dict[str, ValueType] = {
    "invoice_number": "identifier",
    "po_number": "identifier",
    "issue_date": "date",
    "due_date": "date",
    "seller_name": "text",
    "buyer_name": "text",
    "seller_address": "text",
    "buyer_address": "text",
    "seller_tax_id": "identifier",
    "buyer_tax_id": "identifier",
    "iban": "iban",
    "subtotal": "amount",
    "tax": "amount",
    "total": "amount",
    "amount_due": "amount",
    "description": "text",
    "quantity": "number",
    "unit_price": "amount",
    "amount": "amount",
}


class Bill:
    def __init__(self, pen: Pen, kind: str, till: bool = False) -> None:
        dice, words = pen.dice, pen.words
        self.pen, self.dice, self.kind, self.till = pen, dice, kind, till
        self.seller, self.buyer = Party(pen, "seller"), Party(pen, "buyer")
        self.sale = Sale(pen, till, -1 if kind == "credit_note" and dice.chance(0.5) else 1)
        # How much besides the essentials is printed.
        self.detail = dice.weighted({0.1: 14, 0.3: 20, 0.7: 27, 1.2: 21, 2.0: 11, 3.5: 7})
        if self.detail > 1.5:
            pen.shrink(dice.uniform(7, 9))
        self.symbols = dice.weighted({"all": 56, "sums": 13, "total": 13, "none": 18})

        self.shows_due = bool(self.sale.settlements) or dice.chance(0.13)
        self.due_is_repeated = False
        # Whether the net sum is printed again after discounts and charges.
        taxed_on_top = self.sale.taxed and not self.sale.inclusive
        self.shows_net = bool(self.sale.adjustments) and taxed_on_top and dice.chance(0.45)
        if kind == "offer":
            self.shows_due = False
        if kind == "receipt":
            self.shows_due = self.shows_due and not till and dice.chance(0.4)
        # Where the only closing figure is called "amount due", that figure is the total.
        self.total_is_called_due = kind == "invoice" and not self.shows_due and dice.chance(0.17)

        days = dice.ranked((30, 14, 30, 15, 7, 10, 0, 60, 45, 21, 28, 90, 20, 5, 1))
        european = "iban_pattern" in words.options("has")
        printed = {
            "invoice_number": 0.96,
            "issue_date": 0.97,
            "due_date": 0.62 if kind == "invoice" else 0.06,
            "po_number": 0.0 if till else 0.38,
            "seller_name": 0.94,
            "buyer_name": 0.97,
            "seller_tax_id": 0.75 if european or words.country in ("IN", "AU") else 0.33,
            "buyer_tax_id": 0.08 if self.buyer.is_person else 0.42,
            "iban": (0.62 if european else 0.04) * (0.15 if kind == "receipt" else 1),
        }
        facts = {
            "invoice_number": self.identifier(f"{kind}_id"),
            "issue_date": pen.dates(pen.today),
            "due_date": pen.dates(pen.today + timedelta(days)),
            "po_number": self.identifier("po_id"),
            "seller_name": self.seller.name,
            "buyer_name": self.buyer.name,
            "seller_tax_id": self.seller.tax_id,
            "buyer_tax_id": self.buyer.tax_id,
            "iban": self.seller.iban(),
        }
        for name in ("po_number", "seller_tax_id", "buyer_tax_id", "iban"):
            printed[name] *= 0.6 if self.detail < 0.5 else 1.15
        self.facts = {name: facts[name] for name in dice.each(printed)}
        self.facts["days"] = str(days or 30)
        places = {"heading": 82, "opening": 8, "items": 5, "buyer": 5}
        self.order_place = dice.weighted(places) if self.has("po_number") else ""

    def identifier(self, key: str) -> str:
        today = self.pen.today
        parts = {"y": f"{today:%Y}", "yy": f"{today:%y}", "mm": f"{today:%m}", "dd": f"{today:%d}"}
        parts["next"] = f"{(today.year + 1) % 100:02}"
        return FACT.sub(lambda match: parts[match[1]], self.pen.words(key))

    def has(self, name: str) -> bool:
        return name in self.facts

    def fact(self, name: str) -> Text:
        """Empty where this document does not print it."""
        is_field = name in TYPES and (name, self.kind) != ("invoice_number", "offer")
        return field(name if is_field else None, self.facts.get(name, ""))

    def entry(self, name: str, key: str = "") -> Entry:
        """A field under its label, which is the wording of `key` if that is given."""
        own = {"invoice_number": f"{self.kind}_number"}
        if self.kind != "invoice":
            own["issue_date"] = f"{self.kind}_date"
        label, value = self.pen.label(key or own.get(name, name)), self.fact(name)
        if value and name.endswith("_number") and "#" not in label and self.dice.chance(0.05):
            value = glue(plain("#"), value)
        return label, value

    def order_entry(self) -> Entry:
        """Some labels, such as "Order no.", name the buyer's order only more often than not."""
        return self.entry("po_number", self.dice.weighted({"po_number": 3, "vague_order": 1}))

    def closing_entry(self) -> Entry:
        """The last of the sums, to be repeated elsewhere."""
        self.due_is_repeated = self.shows_due
        due = self.shows_due or self.total_is_called_due
        return self.pen.label("amount_due" if due else "total"), self.payable()

    def money(self, cents: int, label: str | None = None) -> Text:
        """An amount outside the item table."""
        closing = label in ("total", "amount_due")
        symbol = self.symbols in ("all", "sums") or (closing and self.symbols == "total")
        return field(label, self.pen.numbers.money(cents, symbol))

    def payable(self) -> Text:
        """The amount that a sentence or a slip asks for."""
        label, cents = (
            ("amount_due", self.sale.due) if self.shows_due else ("total", self.sale.total)
        )
        return field(label, self.pen.numbers.money(cents, True))

    def say(self, key: str) -> Text:
        """A phrase with its facts filled in, or nothing if it needs one that is not printed."""
        text = self._drawn(key)
        colon = next((at for at, token in enumerate(text[:4]) if token[0].endswith(":")), None)
        if colon is None or any(mark for _, mark, _ in text[: colon + 1]):
            return text
        return inline(" ".join(word for word, _, _ in text[: colon + 1]), text[colon + 1 :])

    def _drawn(self, key: str) -> Text:
        for _ in range(5):
            if text := self.fill(self.pen.words(key)):
                return text
        return []

    def fill(self, phrase: str) -> Text:
        parts = FACT.split(phrase)
        values = [self._mention(name) for name in parts[1::2]]
        if not all(values):
            return []
        text = plain(parts[0])
        for before, value, after in zip(parts[::2], values, parts[2::2], strict=False):
            text = glue(text, value) if before[-1:].strip() else text + value
            text = glue(text, plain(after)) if after[:1].strip() else text + plain(after)
        return text

    def _mention(self, name: str) -> Text:
        pen, total = self.pen, self.sale.total
        match name:
            case "payable":
                return self.payable()
            case "total":
                return field("total", pen.numbers.money(total, True))
            case "tax":
                return self.money(self.sale.tax, "tax")
            case "early_amount":
                return plain(pen.numbers.money(total * self.dice.pick((0.98, 0.97, 0.02)), True))
            case "money":
                return plain(pen.numbers.money(self.dice.between(1, 90) * 500, True))
            case "date":
                return plain(pen.day())
            case "early_date":
                return plain(pen.day(3, 9))
            case "period":
                return plain(pen.period())
            case "month":
                return plain(pen.dates.month(pen.today))
            case "year":
                return plain(str(pen.today.year))
            case "currency":
                return plain(pen.numbers.code)
            case "email" | "web" | "phone":
                return plain(self.seller.contact(name))
            case "buyer_person":
                return self.fact("buyer_name") if self.buyer.is_person else plain(self.buyer.person)
            case "seller_brand":
                return plain(self.seller.brand)
            case "id":
                return plain(self.identifier("any_id"))
            case "other_invoice":
                return plain(self.identifier("invoice_id"))
            case "buyer_iban":
                return plain(self.buyer.iban())
        return self.fact(name)

    def decoy(self, key: str) -> Entry:
        """A labelled value that is no field. The wording of `key` + `_value` gives its form."""
        value = f"{key}_value"
        return self.pen.label(key), self._drawn(
            value if value in self.pen.words.rules else "id_value"
        )
