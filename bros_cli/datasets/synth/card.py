"""One party's name, address and numbers, set as an address or as a small form."""

from dataclasses import dataclass

from bros_cli.datasets.synth.blocks import LEFT, Block, beside, line, lines, paragraph, stack
from bros_cli.datasets.synth.parties import Party
from bros_cli.datasets.synth.pen import Entry, Pen
from bros_cli.datasets.synth.text import Text, glue, inline, join, pair_lines, plain


@dataclass
class Card:
    pen: Pen
    party: Party
    heading: str
    name: Text
    address: list[Text]
    entries: list[Entry]

    def as_address(self, name_size: float, width: float, align: float) -> Block:
        dice, pen, entries = self.pen.dice, self.pen, self.entries
        before, after = self._people() if self.name else ([], [])
        if entries and dice.chance(0.12):  # an e-mail address or tax id right under the name
            first, *entries = entries
            after.append(pen.phrase(first))
        texts = [*before, self.name, *after, *self._reflowed(width)]
        if self.heading and dice.chance(0.03):
            texts = [*before, join(texts[len(before) :], ",")]
        key: Text = []
        if self.heading and any(texts):
            heading = self.heading.upper() if pen.loud_headings else self.heading
            key, texts = pair_lines(heading + pen.heading_colon, texts)
        if key and dice.chance(0.08):
            texts[0], key = key + texts[0], []
        named = pen.bold.scaled(name_size)
        blocks = [
            paragraph(text, named if index == len(before) else pen.body, width, align)
            for index, text in enumerate(texts)
        ]
        name = texts[len(before)]
        if len(name) > 2 and not self.party.is_person and dice.chance(0.03 * len(name) - 0.05):
            cut = dice.between(len(name) // 2, len(name) - 1)
            blocks[len(before)] = lines([name[:cut], name[cut:]], named, width, align)
        if dice.chance(0.5 if name_size > 1 else 0.1):
            blocks.insert(
                len(before) + 1 + dice.pick((0, len(after))), Block(0, dice.uniform(1, 14))
            )
        forms = {"inline": 8, "aligned": 2, "running": 5 if width > 330 else 0.4, "stacked": 0.7}
        form = dice.weighted(forms) if all(label for label, _ in entries) else "inline"
        listed = pen.listing(entries, width, align, form)
        airy = dice.pick((0, 0, 0, 0, dice.uniform(1, 6)))
        block = stack([stack(blocks, airy, align), listed], dice.pick((0, 0, 0, 4, 11)), align)
        if key and align == LEFT and dice.chance(0.12):
            return beside([line(key, pen.keys), block], dice.uniform(6, 40))
        label = paragraph(key, pen.keys.scaled(dice.pick((1, 1, 1.15, 1.35))), width, align)
        return stack([label, block], dice.triangular(0, 18, 1), align)

    def as_form(self, width: float) -> Block:
        """Every line with a label of its own, as e-invoice viewers print it."""
        dice, pen = self.pen.dice, self.pen
        rows = [(pen.label("name_label") if dice.chance(0.85) else "", self.name)]
        if not self.party.is_person and dice.chance(0.25):
            rows.insert(dice.between(0, 1), (pen.label("contact"), plain(self.party.person)))
        form = dice.weighted({"joined": 4, "lines": 3, "parts": 3})
        if form == "joined" or len(self.address) not in (2, 3):
            rows.append((pen.label("address_label"), join(self.address, ",")))
        elif form == "lines":
            rows.append((pen.label("address_label"), self.address[0]))
            rows += [("", text) for text in self.address[1:]]
        else:
            keys = ("street_label", "city_label", "country_label")
            rows += [(pen.label(key), text) for key, text in zip(keys, self.address, strict=False)]
        for _ in range(dice.pick((0, 0, 0, 1, 1, 2))):
            rows.insert(dice.between(0, 1), (pen.label("id_label"), plain(pen.words("any_id"))))
        listed = pen.listing(rows + self.entries, width, LEFT, dice.pick(("aligned", "inline")))
        return stack([line(plain(self.heading), pen.bold), listed], dice.uniform(1, 9))

    def _people(self) -> tuple[list[Text], list[Text]]:
        """Lines above and below the name that are no part of it."""
        dice, words, party = self.pen.dice, self.pen.words, self.party
        selling = party.role == "seller"
        if party.is_person:
            greets = not selling and "salutation" in words.rules and dice.chance(0.2)
            above = [plain(words("salutation"))] if greets else []
            has_trade = dice.chance(0.3 if selling else 0.08)
            return above, [plain(words("occupation"))] if has_trade else []
        if not selling and "firm_salutation" in words.rules and dice.chance(0.07):
            return [plain(words("firm_salutation"))], []
        if selling and dice.chance(0.1):
            return [], [plain(words("slogan"))]
        if not dice.chance(0.18 if selling else 0.45):
            return [], []
        person = plain(party.person if dice.chance(0.85) else words("department"))
        if not selling and dice.chance(0.28):
            person = inline(words("attention"), person)
        return ([person], []) if dice.chance(0.33) else ([], [person])

    def _reflowed(self, width: float) -> list[Text]:
        dice, address = self.pen.dice, self.address
        if len(address) > 1 and dice.chance(0.55 if width > 330 else 0.14):
            cut = dice.between(2, len(address))
            return [join(address[:cut], dice.pick((",", ",", self.pen.separator))), *address[cut:]]
        if dice.chance(0.08):
            return [glue(text, plain(",")) for text in address[:-1]] + address[-1:]
        return address
