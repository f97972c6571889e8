"""Phrases drawn from the files in wording/, whose notation common.toml explains."""

import re
import string
import tomllib
from functools import cache
from importlib.resources import files
from typing import Any

from faker import Factory

from bros_cli.datasets.synth.dice import Dice

_SEPARATOR = re.compile(r"\s+\|\s+|\s*\n\s*")
_CHOICE = re.compile(r"\[([^\[\]]*)\]|\{([\w.]+)\}|<([^<>]*)>")
_WILDCARDS = {
    "#": string.digits,
    "%": string.digits[1:],
    "?": string.ascii_uppercase,
    "~": string.ascii_lowercase,
    "*": "0123456789ABCDEF",
    "^": "0123456789abcdef",
}
_PROVIDERS = [f"faker.providers.{name}" for name in ("address", "company", "lorem", "person")]

Rule = tuple[list[str], bool]
"""The alternatives, and whether they are equally likely."""


class Wording:
    """How one language is written in one country."""

    def __init__(self, dice: Dice, language: str, country: str) -> None:
        self.dice, self.language, self.country = dice, language, country
        self.rules = rules_for(language, country)

    def __call__(self, key: str) -> str:
        alternatives, even = self.rules[key]
        return self.expand(self.dice.pick(alternatives) if even else self.dice.ranked(alternatives))

    def options(self, key: str) -> list[str]:
        return self.rules[key][0]

    def lines(self, key: str) -> list[str]:
        return [line.strip() for line in self(key).split("//") if line.strip()]

    def expand(self, pattern: str) -> str:
        return _CHOICE.sub(self._choose, pattern)

    def _choose(self, match: re.Match[str]) -> str:
        options, key, mask = match.groups()
        if options is not None:
            return self.expand(self.dice.pick(options.split("|")))
        if mask is not None:
            return "".join(self.dice.pick(_WILDCARDS.get(mark, mark)) for mark in mask)
        if key.startswith("fake."):
            fake = _faker(self("faker"))
            fake.random = self.dice
            return str(getattr(fake, key[5:])())
        if key[0].isupper():
            phrase = self(key.lower())
            return phrase[:1].upper() + phrase[1:]
        return self(key)


@cache
def wording_file(name: str) -> dict[str, Any]:
    return tomllib.loads((files(__package__) / "wording" / f"{name}.toml").read_text("utf-8"))


@cache
def rules_for(language: str, country: str) -> dict[str, Rule]:
    return (
        _rules("common")
        | _rules("countries", country)
        | _rules(language)
        | (_rules(language, country))
    )


@cache
def _rules(name: str, section: str | None = None) -> dict[str, Rule]:
    table = wording_file(name).get(section, {}) if section else wording_file(name)
    return {
        key: (_SEPARATOR.split(text.strip()), even)
        for even, entries in ((False, table), (True, table.get("even", {})))
        for key, text in entries.items()
        if isinstance(text, str)
    }


@cache
def _faker(locale: str) -> Any:
    return Factory.create(locale, providers=_PROVIDERS, use_weighting=False)
