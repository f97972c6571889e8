"""The wording files are complete, and each of their alternatives can be drawn."""

import pytest

from bros_cli.datasets.synth.dice import Dice
from bros_cli.datasets.synth.generate import LANGUAGES
from bros_cli.datasets.synth.grammar import Wording, rules_for, wording_file


@pytest.mark.parametrize("language", LANGUAGES)
def test_each_language_has_the_rules_of_the_others(language: str) -> None:
    optional = {"salutation", "firm_salutation"}
    assert set(rules_for("it", "DE")) - set(rules_for(language, "DE")) <= optional
    assert set(rules_for(language, "DE")) - set(rules_for("it", "DE")) <= {
        "adjective",
        "numeral",
        "thing",
        "verb",
    }


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_alternative_expands(language: str) -> None:
    seen = set()
    for country in wording_file(language)["countries"]:
        words = Wording(Dice(0), language, country)
        for key in words.rules:
            for pattern in set(words.options(key)) - seen:
                phrase = words.expand(pattern)
                assert not set(phrase) & set("[]<>"), (country, key, pattern)
                assert "{" not in phrase.replace("{=", ""), (country, key, pattern)
                seen.add(pattern)
