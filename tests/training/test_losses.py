import numpy as np
import pytest
import torch

from bros_cli.codec.pages import Codec
from bros_cli.codec.schema import Label, Schema
from bros_cli.training.batches import Examples
from bros_cli.training.corpus import build_corpus
from bros_cli.training.losses import Losses
from bros_cli.training.settings import Recipe
from tests import tiny


@pytest.mark.parametrize(("decoder", "tags"), [("spade", 1), ("bio", 2)])
def test_fields_among_other_labels_get_a_term_of_their_own(tmp_path, forms, decoder, tags):
    schema = Schema((Label("question"), Label("answer", role="repeating")))
    model = tiny.random_model(tiny.config(schema, decoder=decoder))
    for weight in model.words.classes.parameters():
        torch.nn.init.zeros_(weight)
    corpus = build_corpus([forms], tmp_path / "corpus", 1)
    examples = Examples(corpus, Codec(model.config, tiny.tokenizer()), Recipe(augment=False))
    terms = Losses(model)(examples.batch(np.array([0]), (0,)))

    # All columns are equally likely. Any that is no field's will do for a word that is in none.
    columns, questions, others = 1 + 2 * tags, 6, len(tiny.form(0).words) - 6
    expected = questions * np.log(columns) + others * np.log(columns / (1 + tags))
    assert terms["fields"].item() == pytest.approx(3 * expected, rel=1e-4)
