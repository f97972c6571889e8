"""The blocks that name the parties: logo, sender, recipient, bank details and footer."""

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
    stack,
)
from bros_cli.datasets.synth.card import Card
from bros_cli.datasets.synth.parties import Party
from bros_cli.datasets.synth.pen import Entry
from bros_cli.datasets.synth.text import Mark, Text, field, join, pair, plain


class Letterhead:
    """Decides once what is said of each party and where, so that it can be printed again."""

    def __init__(self, bill: Bill) -> None:
        self.bill, self.pen, self.dice = bill, bill.pen, bill.dice
        dice, continental = bill.dice, bill.pen.words.language != "en"
        self.seller_on_top = dice.chance(0.68 if bill.pen.words.language == "de" else 0.88)
        self.has_sender_line = dice.chance(0.65 if bill.pen.words.language == "de" else 0.05)
        self.seller_at_end = not self.seller_on_top and dice.chance(0.12 if continental else 0.45)
        self.must_be_in_footer = not (self.seller_on_top or self.seller_at_end)
        self.has_footer = self.must_be_in_footer or dice.chance(
            (0.55 if continental else 0.24) * min(bill.detail, 1.3)
        )
        # On printed stationery the text says nothing of the sender.
        has_sender = dice.chance(0.9 if bill.has("seller_name") else 0.35)
        self.has_address = {"seller": has_sender, "buyer": dice.chance(0.84)}
        self.tax_id_place = dice.weighted(
            {
                "top": 6 * (not self.must_be_in_footer),
                "footer": 7 * self.has_footer,
                "details": 1,
                "bank": 0.6,
            }
        )
        self.buyer_tax_id_place = dice.weighted({"top": 3, "details": 1})
        self.bank_in_footer = self.has_footer and dice.chance(0.65)
        self.bank_on_top = self.seller_on_top and not self.bank_in_footer and dice.chance(0.2)
        self.has_logo = False
        self.logo_form = dice.weighted({"image": 55, "name": 32, "brand": 11, "initials": 2})
        self.as_forms = dice.chance(0.12)
        domestic = "tax_number" in self.pen.words.options("has") and dice.chance(0.35)
        self.tax_number = self.pen.words("tax_number") if domestic else ""

    def address(self, party: Party) -> list[Text]:
        if not self.has_address.get(party.role, True):
            return []
        mark = Mark(f"{party.role}_address") if party.role in self.has_address else None
        return [plain(part, mark) for part in party.address]

    def tax_entries(self) -> list[Entry]:
        bill, pen = self.bill, self.pen
        entries = self._tax_id(bill.seller)
        if self.tax_number:
            mark = None if entries else Mark("seller_tax_id")
            entries.append((pen.label("tax_number_label"), plain(self.tax_number, mark)))
        if self.dice.chance(0.25 * bill.detail):
            entries.append(bill.decoy("registry"))
        return self.dice.jumbled(entries, 1.5)

    def contact_entries(self, party: Party, factor: float) -> list[Entry]:
        kinds = self.dice.each(
            {"phone": 0.6, "fax": 0.12, "mobile": 0.05, "email": 0.6, "web": 0.3}, factor
        )
        labelled = self.dice.chance(0.6)
        return [
            (
                self.pen.label(kind) if labelled or kind == "fax" else "",
                plain(party.contact(kind)),
            )
            for kind in self.dice.jumbled(kinds, 1)
        ]

    def bank_entries(self) -> list[Entry]:
        bill = self.bill
        chances = {
            "bank": 0.7,
            "holder": 0.35,
            "account": 0.12,
            "branch_code": 0.08,
            "bic": 0.75,
            "bank_address": 0.12,
        }
        if not bill.has("iban"):
            chances |= {"account": 1.0, "branch_code": 0.75, "bic": 0.25}
        entries = [bill.decoy(key) for key in self.dice.each(chances)]
        if bill.has("iban"):
            entries.insert(max(0, len(entries) - 1), bill.entry("iban"))
        return [entry for entry in self.dice.jumbled(entries, 1.2) if entry[1]]

    def logo(self, width: float, align: float) -> Block:
        """The name in large letters, or the space that an image takes."""
        bill, dice = self.bill, self.dice
        if self.logo_form == "image" or not bill.has("seller_name"):
            return Block(min(width, 90), dice.uniform(15, 75)) if dice.chance(0.7) else EMPTY
        name = bill.fact("seller_name")
        if self.logo_form == "brand":
            name = field("seller_name", bill.seller.brand)
        if self.logo_form == "initials":
            name = plain(bill.seller.initials)
        if dice.chance(0.3):
            name = [(word.upper(), mark, None) for word, mark, _ in name]
        large = paragraph(name, self.pen.bold.scaled(dice.uniform(1.3, 3)), width, align)
        slogan = bill.say("slogan") if dice.chance(0.35) else []
        return stack([large, paragraph(slogan, self.pen.body, width, align)], align=align)

    def seller(self, width: float, align: float, headed: bool) -> Block:
        bill, dice = self.bill, self.dice
        entries = self.contact_entries(bill.seller, min(1.3, 0.3 + bill.detail * 0.7))
        if self.tax_id_place == "top" or dice.chance(0.15):
            ids = self.tax_entries()
            entries = entries + ids if dice.chance(0.6) else ids + entries
        if self.bank_on_top:
            entries += self.bank_entries()
        heading = self.pen.label(dice.weighted({"from": 7, "remit_to": 1})) if headed else ""
        size = (
            1.0
            if dice.chance(0.7 if headed else 0.4)
            else dice.uniform(1.1, 1.5 if headed else 2.3)
        )
        in_logo = (
            self.seller_on_top
            and self.has_logo
            and self.logo_form == "name"
            and not headed
            and dice.chance(0.7)
        )
        name = [] if in_logo else bill.fact("seller_name")
        return self._block(bill.seller, name, heading, entries, size, width, align)

    def buyer(self, width: float, align: float, headed: bool) -> Block:
        bill, dice = self.bill, self.dice
        reachable = dice.chance(0.35 if self.has_address["buyer"] else 0.7)
        entries = self.contact_entries(bill.buyer, 0.8 * reachable)
        if bill.order_place == "buyer":
            entries.append(bill.order_entry())
        if self.buyer_tax_id_place == "top":
            entries += self._tax_id(bill.buyer)
        entries += map(bill.decoy, dice.each({"customer": 0.07, "registry": 0.06}, bill.detail))
        if dice.chance(0.015):
            entries.append((self.pen.label("iban"), plain(bill.buyer.iban())))
        heading = self.pen.label("bill_to") if headed else ""
        size = 1.0 if dice.chance(0.75) else dice.uniform(1.05, 1.4)
        entries = dice.jumbled(entries, 2)
        block = self._block(
            bill.buyer, bill.fact("buyer_name"), heading, entries, size, width, align
        )
        if not self.has_sender_line or (headed and self.seller_on_top):
            return block
        sender = line(self.one_line(), self.pen.body.scaled(dice.uniform(0.6, 0.8)))
        return stack([fit(sender, width), block], dice.uniform(2, 14), align)

    def ship_to(self, width: float, align: float) -> Block:
        bill, dice = self.bill, self.dice
        if dice.chance(0.06):
            return line(
                pair(self.pen.label("ship_to") + self.pen.heading_colon, [])[0], self.pen.keys
            )
        party = Party(self.pen, "other")
        if dice.chance(0.6):
            party.name, party.is_person = bill.buyer.name, bill.buyer.is_person
            if dice.chance(0.6):
                party.address = bill.buyer.address
        name = plain(party.name) if dice.chance(0.88) else []
        entries = self.contact_entries(party, 0.15)
        if bill.has("buyer_tax_id") and dice.chance(0.15):
            entries.append((self.pen.label("tax_id_label"), plain(bill.buyer.tax_id)))
        return self._block(party, name, self.pen.label("ship_to"), entries, 1.0, width, align)

    def remit_to(self, width: float, align: float) -> Block:
        name, heading = self.bill.fact("seller_name"), self.pen.label("remit_to")
        return self._block(self.bill.seller, name, heading, [], 1.0, width, align)

    def one_line(self) -> Text:
        parts = [self.bill.fact("seller_name"), *self.address(self.bill.seller)]
        return join(parts, self.pen.separator)

    def footer(self, width: float) -> Block:
        if not self.has_footer:
            return EMPTY
        bill, dice, pen = self.bill, self.dice, self.pen
        groups = [self.contact_entries(bill.seller, 1.2)]
        legal = [bill.decoy(key) for key in dice.each({"director": 0.3, "court": 0.15})]
        if self.tax_id_place == "footer" or dice.chance(0.3):
            legal += self.tax_entries()
        groups += dice.jumbled([legal, self.bank_entries() if self.bank_in_footer else []], 3)
        texts = [list(map(pen.phrase, group)) for group in groups if group]
        named = self.must_be_in_footer or dice.chance(0.7)
        if dice.chance(0.5):
            texts = [[bill.fact("seller_name"), *self.address(bill.seller)]] * named + texts
            columns = [lines(text, pen.small, width / len(texts) * 1.3) for text in texts]
            return (
                fit(grid([columns], [LEFT] * len(columns), 12, width=width), width)
                if texts
                else EMPTY
            )
        rows = [self.one_line()] * named + [join(text, pen.separator) for text in texts]
        if dice.chance(0.3):
            rows = [join(rows, pen.separator)]
        if dice.chance(0.2):
            rows.append(bill.say("legal_footer"))
        return lines(rows, pen.small, width, dice.weighted({CENTRE: 7, LEFT: 3, RIGHT: 0.5}))

    def _tax_id(self, party: Party) -> list[Entry]:
        label, number = self.bill.entry(f"{party.role}_tax_id", "tax_id_label")
        # A VAT id that starts with its country speaks for itself.
        bare = party.tax_id[:2].isalpha() and self.dice.chance(0.07)
        return [("" if bare else label, number)] if number else []

    def _block(
        self,
        party: Party,
        name: Text,
        heading: str,
        entries: list[Entry],
        name_size: float,
        width: float,
        align: float,
    ) -> Block:
        card = Card(self.pen, party, heading, name, self.address(party), entries)
        if self.as_forms and heading:
            return card.as_form(width)
        return card.as_address(name_size, width, align)
