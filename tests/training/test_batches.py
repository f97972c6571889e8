import pickle

import numpy as np
import torch

from bros_cli.codec.pages import Codec
from bros_cli.training.batches import Examples
from bros_cli.training.corpus import build_corpus
from bros_cli.training.settings import Recipe
from tests import tiny


def test_a_process_that_feeds_a_gpu_makes_the_same_batch(tmp_path, forms):
    corpus = build_corpus([forms], tmp_path / "corpus", jobs=1)
    here = Examples(corpus, Codec(tiny.config(), tiny.tokenizer()), Recipe())
    there = pickle.loads(pickle.dumps(here))
    torch.testing.assert_close(there.batch(np.arange(3), (0,)), here.batch(np.arange(3), (0,)))
