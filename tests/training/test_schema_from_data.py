from dataclasses import replace

import numpy as np
import pytest

from bros_cli.codec.schema import Label, Schema
from bros_cli.document import Category, Entity, Link, Page
from bros_cli.model.network import Bros
from bros_cli.training.calibration import best_cutoff, platt
from bros_cli.training.census import Census
from bros_cli.training.corpus import split_pages
from tests import tiny

START = Schema((Label("total", "amount"), Label("seller"), Label("amount", "amount", "cell")))


def schema_of(entities, links=(), types=None):
    texts = ["€5.00", "5,00", "nuts", "bolts", "3", "4"]
    words = [tiny.word(text, 0.1, 0.1 * row) for row, text in enumerate(texts)]
    entities = [Entity(label, (word,)) for label, word in entities]
    census = Census()
    document = replace(tiny.form(0), words=words, entities=entities, links=list(links))
    census.count(replace(document, types=types or {}))
    return census.schema(START)


def test_roles_follow_from_how_labels_are_used():
    entities = [("sum", 0), ("sum", 1), ("part", 2), ("count", 4), ("note", 3), ("note", 5)]
    schema = schema_of(entities, [Link("row", 2, 3)], {"sum": "amount", "count": "number"})
    assert schema.labels == (
        Label("sum", "amount", "field"),
        Label("count", "number", "cell"),
        Label("part", "text", "cell"),
        Label("note", "text", "repeating"),
    )


def test_some_of_the_starts_labels_keep_all_of_them():
    assert schema_of([("total", 0)]) == START


def test_a_new_label_gives_the_users_own_set_and_keeps_what_was_learned():
    schema = schema_of([("shop", 2), ("total", 0)])
    assert schema.labels == (Label("shop"), Label("total", "amount"))
    old, new = tiny.random_model(tiny.config(START)), Bros(tiny.config(schema))
    new.adopt(old)
    assert new.words.classes.weight[[0, 2]].equal(old.words.classes.weight[[0, 1]])


def test_pages_are_split_with_their_own_entities_and_links():
    first, second = tiny.form(0, rows=1), tiny.form(1, rows=2)
    second.entities[0] = second.entities[0]._replace(label="header")
    shift, categories = len(first.words), [Category("kind", "form")]
    joined = replace(
        first,
        pages=[Page(1, 600, 800), Page(2, 600, 800), Page(3, 600, 800)],
        words=first.words + [word._replace(page=2) for word in second.words],
        entities=first.entities
        + [e._replace(words=tuple(word + shift for word in e.words)) for e in second.entities],
        links=[*first.links, Link("link", 2, 3), Link("link", 4, 5), Link("link", 0, 3)],
        categories=categories,
    )
    pages = [(page.entities, page.links, page.categories) for page in split_pages(joined)]
    assert pages == [(first.entities, first.links, []), (second.entities, second.links, categories)]


def test_calibration_finds_an_overconfident_models_true_slope():
    rng = np.random.default_rng(0)
    logits = rng.normal(2, 5, 5000)
    right = rng.random(5000) < 1 / (1 + np.exp(-0.5 * logits + 0.4))
    assert platt(logits, right) == pytest.approx((0.5, -0.4), abs=0.08)
    assert platt(np.empty(0), np.empty(0)) == (1.0, 0.0)


def test_the_cutoff_rises_only_where_enough_entities_show_that_it_helps():
    sure, doubtful = [(0.9, True)] * 200, [(0.25, False), (0.35, False), (0.45, True)] * 20
    assert best_cutoff(sure + doubtful, wanted=240) == 0.4
    assert best_cutoff(sure + [(0.25, True)] * 20, wanted=240) == 0.22
    assert best_cutoff(sure + [(0.6, False)] * 50 + [(0.45, False)], wanted=240) == 0.5
    assert best_cutoff(sure[:20] + doubtful, wanted=40) == 0.22
