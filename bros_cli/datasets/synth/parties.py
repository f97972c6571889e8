"""Companies and people, with their addresses, numbers and accounts."""

import re
import unicodedata

from bros_cli.datasets.synth.formats import country_name
from bros_cli.datasets.synth.grammar import Wording, wording_file
from bros_cli.datasets.synth.pen import Pen, pick_country


class Party:
    def __init__(self, pen: Pen, role: str) -> None:
        """`role` is seller, buyer, or anything else for a party that is only mentioned."""
        dice, language = pen.dice, pen.words.language
        self.role = role
        abroad = role != "seller" and dice.chance(0.16)
        country = pick_country(dice, language) if abroad else pen.words.country
        native = wording_file("countries")[country].get("language", "en")
        self.words = words = Wording(dice, native if dice.chance(0.8) else language, country)

        self.is_person = dice.chance(0.18 if role == "seller" else 0.32)
        origin = dice.pick(list(wording_file("countries"))) if dice.chance(0.2) else country
        self.person = Wording(dice, words.language, origin)("person")
        self.brand = self.name = self.person
        if dice.chance(0.65 if pen.is_sample else 0.02):
            self.brand = self.name = pen.words(
                f"sample_{'seller' if role == 'seller' else 'buyer'}"
            )
        elif not self.is_person:
            self.brand = words("brand")
            self.name = words("company").replace("{=brand}", self.brand)
            if dice.chance(0.05):
                self.name += f" {words('company_tail')}"
        self.name = dice.weighted({self.name.upper(): 12, self.name.lower(): 5, self.name: 83})

        side = words("seller_word" if role == "seller" else "buyer_word")
        forms = {"address": 1, "odd_address": 0.07, "sample_address": 2 * pen.is_sample}
        address = words.lines(dice.weighted(forms))
        self.address = [part.replace("{=role}", side) for part in address]
        if dice.chance(0.85 if abroad else 0.33):
            name = dice.ranked((country_name(country, language), words("country"), country))
            if dice.chance(0.2):
                self.address[-1] += dice.pick((", ", ", ", " ", " - ")) + name
            else:
                self.address.append(name)
        if dice.chance(0.6 if self.name.isupper() else 0.02):
            self.address = [line.upper() for line in self.address]
        self.tax_id = words("any_tax_id" if dice.chance(0.07) else "tax_id")

    @property
    def initials(self) -> str:
        return "".join(word[0] for word in self.name.split()).upper()

    @property
    def domain(self) -> str:
        letters = unicodedata.normalize("NFKD", self.brand.lower())
        stem = re.sub("[^a-z0-9]", "", letters)[:18] or "example"
        return f"{stem}.{self.words('tld')}"

    def contact(self, kind: str) -> str:
        if kind == "email" and self.words.dice.chance(0.7 if self.is_person else 0.15):
            return f"{self.domain.split('.')[0]}@{self.words('mail_provider')}"
        if kind == "email":
            return f"{self.words('mailbox').lower().replace(' ', '')}@{self.domain}"
        if kind == "web":
            return self.words("web_prefix") + self.domain
        return self.words("phone_number")

    def iban(self) -> str:
        """With right check digits, as a rule: sample invoices often make theirs up."""
        dice = self.words.dice
        pattern = self.words("iban_pattern")
        country, account = pattern[:2], pattern[2:]
        digits = "".join(str(int(character, 36)) for character in f"{account}{country}00")
        check = 98 - int(digits) % 97 if dice.chance(0.85) else dice.between(0, 99)
        iban = f"{country}{check:02}{account}"
        if dice.chance(0.4):
            return iban
        return " ".join(iban[start : start + 4] for start in range(0, len(iban), 4))
