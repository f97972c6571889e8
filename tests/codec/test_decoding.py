from dataclasses import replace

import numpy as np
import pytest
from seqeval.metrics import classification_report

from bros_cli.codec.columns import class_names
from bros_cli.codec.decoding import decode_entities, decode_links, logit
from bros_cli.codec.pages import Codec, entities_on
from bros_cli.codec.schema import Label, Schema
from bros_cli.codec.targets import link_targets, word_targets
from bros_cli.document import Entity, Link
from bros_cli.document.order import layouts
from bros_cli.training.scores import Scores
from tests import tiny

DECODERS = [{}, {"heads": "plain"}, {"decoder": "bio"}]
TWO_LAYERS = Schema(
    (Label("total"), Label("name"), Label("key", role="pair"), Label("value", role="pair"))
)


def encoded(document, config):
    codec = Codec(config, tiny.tokenizer())
    page = codec.encode_page(document, layouts(document)[0])
    return codec, page, entities_on(page, document, config)


def recovered_entities(document, config):
    _, page, gold = encoded(document, config)
    targets = word_targets(page, list(gold.values()), document, config)
    previous = np.eye(1 + page.candidates.shape[1])[targets.previous.clip(min=0)].swapaxes(1, 2)
    found, _ = decode_entities(targets.classes * 30.0, previous * 30, page.candidates, config)
    return {(entity.label, tuple(page.words[list(entity.words)])) for entity in found}


@pytest.mark.parametrize("settings", DECODERS)
@pytest.mark.parametrize("rows", [1, 6, 300])
def test_each_decoder_recovers_its_own_gold(settings, rows):
    document = tiny.form(0, rows)
    gold = {(entity.label, entity.words) for entity in document.entities}
    assert recovered_entities(document, tiny.config(**settings)) == gold


def test_spade_follows_an_entity_that_wraps_beside_another():
    document = tiny.form(0, rows=4)
    first, second = document.entities[1], document.entities.pop(3)
    document.entities[1] = Entity("answer", first.words + second.words)
    assert ("answer", first.words + second.words) in recovered_entities(document, tiny.config())


def chain_of_three(config, join_chance):
    """The entities among three words of one class, each of which may follow the one before."""
    candidates = np.array([[0], [0], [1]])
    previous = np.zeros((3, 2, 1))
    previous[:, 1, 0] = [-30, *[logit(join_chance)] * 2]
    classes = np.tile(30.0 * np.eye(len(class_names(config)[0]))[1], (3, 1))
    return decode_entities(classes, previous, candidates, config)[0]


def test_a_doubtful_join_is_made_and_each_one_lowers_the_confidence():
    (entity,) = chain_of_three(tiny.config(), join_chance=0.45)
    assert entity.words == (0, 1, 2)
    assert entity.confidence == pytest.approx((0.9 / 1.45) ** 2, abs=1e-4)


@pytest.mark.parametrize(("role", "kept"), [("repeating", 0), ("field", 1), ("cell", 1)])
def test_the_cutoff_spares_fields_and_cells(role, kept):
    config = replace(tiny.config(Schema((Label("note", role=role),))), cutoff=0.5)
    assert len(chain_of_three(config, join_chance=0.45)) == kept


@pytest.mark.parametrize("settings", DECODERS)
def test_links_keep_every_parent_and_label(settings):
    document = tiny.form(1)
    document.links += [Link("link", 2, 1), Link("below", 0, 2)]
    config = tiny.config(replace(tiny.FORM, links=("below", "link")), **settings)
    codec, page, gold = encoded(document, config)
    links = codec.encode_links(page, list(gold.values()))
    scores = np.where(link_targets(links, gold, document, config.schema), 15.0, -15.0)
    index = list(gold)
    found = {
        (x.label, index[x.parent], index[x.child]) for x in decode_links(scores, links, config)
    }
    assert found == {link[:3] for link in document.links}


@pytest.mark.parametrize("settings", DECODERS)
@pytest.mark.parametrize("seed", range(12))
def test_any_scores_decode_with_no_word_twice_in_a_layer(settings, seed):
    rng = np.random.default_rng(seed)
    config = tiny.config(TWO_LAYERS, **settings)
    _, page, _ = encoded(tiny.form(seed, rows=1 + seed), config)
    count, scale = len(page.words), [0, 1, 10, 1000][seed % 4]
    classes = rng.normal(size=(count, sum(map(len, class_names(config))))) * scale
    previous = rng.normal(size=(count, 1 + page.candidates.shape[1], 2)) * scale
    found, runners_up = decode_entities(classes, previous, page.candidates, config)
    for layer in config.schema.layers:
        words = [word for entity in found if entity.label in layer for word in entity.words]
        assert len(words) == len(set(words))
    assert all(0 <= entity.confidence <= 1 for entity in found + runners_up)


def test_a_label_that_was_not_looked_for_is_not_taught_as_absent():
    document = tiny.form(0)
    document.entities = [entity for entity in document.entities if entity.label == "question"]
    document.links, document.annotated = [], ["question"]
    _, page, gold = encoded(document, tiny.config())
    targets = word_targets(page, list(gold.values()), document, tiny.config())
    title, question = targets.classes[:2].tolist()
    assert (title, question) == ([True, False, True], [False, True, False])


@pytest.mark.parametrize("settings", DECODERS)
def test_another_printing_of_a_total_is_not_taught_as_absent(settings):
    texts = ["total", "$9.50", "cash", "10.00", "paid", "9.50", "tip", "19.50"]
    words = [tiny.word(text, 0.1, 0.1 + 0.05 * row) for row, text in enumerate(texts)]
    document = replace(tiny.form(0), words=words, entities=[Entity("total", (1,))], links=[])
    config = tiny.config(Schema((Label("total", "amount"),)), **settings)
    _, page, gold = encoded(document, config)
    classes = word_targets(page, list(gold.values()), document, config).classes
    assert np.flatnonzero(classes[:, 1]).tolist() == [1, 5]
    assert np.flatnonzero(~classes[:, 0]).tolist() == [1]


def test_bio_scores_agree_with_seqeval():
    rng = np.random.default_rng(0)
    config = tiny.config(decoder="bio")
    tags = ["O", "B-question", "I-question", "B-answer", "I-answer"]
    scores, true_tags, guessed_tags = Scores(), [], []
    for seed in range(10):
        document = tiny.form(seed)
        _, page, gold = encoded(document, config)
        true = word_targets(page, list(gold.values()), document, config).classes.argmax(axis=1)
        guessed = np.where(rng.random(len(true)) < 0.3, rng.integers(5, size=len(true)), true)
        found, _ = decode_entities(np.eye(5)[guessed], np.empty(0), page.candidates, config)
        entities = [e._replace(words=tuple(page.words[list(e.words)].tolist())) for e in found]
        scores.add(document, replace(document, entities=entities, links=[]), [])
        true_tags.append([tags[tag] for tag in true])
        guessed_tags.append([tags[tag] for tag in guessed])
    ours = scores.summary()["entities"]
    theirs = classification_report(true_tags, guessed_tags, output_dict=True)
    assert 0.3 < ours["f1"] < 0.9
    for name, score in {"micro avg": ours, **ours["labels"]}.items():
        expected = [theirs[name][key] for key in ("precision", "recall", "f1-score")]
        assert [score["precision"], score["recall"], score["f1"]] == pytest.approx(expected)
