"""Properties of results, on predictions drawn at random."""

import random
from dataclasses import replace

import pytest

from bros_cli.codec.schema import Prediction
from bros_cli.document import Entity, Link
from bros_cli.values import all_readings
from tests.predictions import SCHEMA, prediction, result

TEXTS = [
    *["1", "2", "0", "10.00", "20.00", "30,00", "1.500", "-10.00", "$10.00", "€", "19%", "9" * 26],
    *[
        "03/04/2026",
        "1 May 2026",
        "NL91ABNA0417164300",
        "NL00ABNA0417164300",
        "Acme",
        "Acme Ltd",
        ":",
    ],
]


def random_prediction(rng: random.Random) -> Prediction:
    def part() -> str:
        label = rng.choice(SCHEMA.labels[:-2]).name
        mark = rng.choice(["? .2", "? 0", " .5", " .9", " .9", " 1"])
        return f"[{label}{mark}|{rng.choice(TEXTS)}]" if rng.random() < 0.8 else rng.choice(TEXTS)

    lines = (" ".join(part() for _ in range(rng.randint(1, 4))) for _ in range(rng.randint(1, 16)))
    found = prediction("\n".join(lines))
    count = len(found.document.entities)
    for label in ("row", "row", "row", "pair") if count else ():
        found.document.links.append(Link(label, rng.randrange(count), rng.randrange(count), 0.7))
    return found


def shuffled(found: Prediction, rng: random.Random) -> Prediction:
    document = found.document
    words = rng.sample(range(len(document.words)), len(document.words))
    entities = rng.sample(range(len(document.entities)), len(document.entities))

    def moved(entity: Entity) -> Entity:
        return entity._replace(words=tuple(map(words.index, entity.words)))

    document = replace(
        document,
        words=[document.words[index] for index in words],
        entities=[moved(document.entities[index]) for index in entities],
        links=[
            link._replace(parent=entities.index(link.parent), child=entities.index(link.child))
            for link in reversed(document.links)
        ],
    )
    return Prediction(document, [moved(entity) for entity in reversed(found.runners_up)])


@pytest.mark.parametrize("checks", [True, False])
def test_values_are_as_printed_whatever_the_order_of_the_words(checks: bool) -> None:
    for seed in range(100):
        rng = random.Random(seed)
        found = random_prediction(rng)
        built = result(found, checks=checks)
        assert result(shuffled(found, rng), checks=checks) == built, seed
        for fields in (built.fields, *built.items):
            for name, field in fields.items():
                assert 0 <= field.confidence <= 1, seed
                label = SCHEMA.by_name.get(name)
                if label and label.type != "text" and field.value is not None:
                    assert field.value in all_readings(field.text, label.type), seed
