import subprocess
import sys
import time
from dataclasses import replace

import orjson
import pytest
import torch
from accelerate.state import AcceleratorState
from safetensors.torch import load_file

from bros_cli.codec.config import read_config
from bros_cli.document import Entity
from bros_cli.document.serial import dumps
from bros_cli.errors import InputError, UsageError
from bros_cli.extraction.extractor import load_model
from bros_cli.model import runtime
from bros_cli.training import runs, validation
from bros_cli.training.evaluation import evaluate
from bros_cli.training.runs import finetune, pretrain
from bros_cli.training.settings import Recipe, Run
from tests import tiny

ORDERS = ["given", "shuffled", "xy", "yx"]


def run(data, output, **settings):
    return Run([data], output, export=False, jobs=1, **settings)


def metrics(folder):
    return [orjson.loads(line) for line in (folder / "metrics.jsonl").read_bytes().splitlines()]


def weights(folder):
    return load_file(folder / "model.safetensors")


def command(data, start, output, *flags):
    usual = ["--no-export", "--device", "cpu", "--jobs", "1"]
    return ["-m", "bros_cli", "finetune", data, "--from", start, "-o", output, *usual, *flags]


@pytest.mark.parametrize("objective", ["both", "amlm", "tmlm"])
def test_pretraining_losses_fall_for_each_objective(tmp_path, forms, start, objective):
    recipe = Recipe(start, steps=30, objective=objective, learning_rate=2e-3, held_out=0.3)
    pretrain(run(forms, tmp_path), recipe)
    first, *_, last = (line["validation"] for line in metrics(tmp_path) if "validation" in line)
    assert set(last) == ({"amlm", "tmlm"} if objective == "both" else {objective})
    assert all(last[name]["loss"] < first[name]["loss"] - 0.2 for name in last)
    assert all(0 <= scores["accuracy"] <= 1 for scores in last.values())


@pytest.mark.parametrize("decoder", ["spade", "bio"])
def test_a_sorting_model_learns_forms_equally_in_every_order(tmp_path, forms, start, decoder):
    finetune(run(forms, tmp_path), Recipe(start, steps=80, decoder=decoder, learning_rate=1e-3))
    scores = evaluate(load_model(tmp_path), map(tiny.form, range(100, 104)), ORDERS)
    assert all(kind["f1"] > 0.9 for kind in scores["given"].values())
    assert all(scores[order] == scores["given"] for order in ORDERS)


@pytest.mark.parametrize("held_out", [0, 0.2])
def test_a_given_cutoff_is_stored_with_the_model(tmp_path, forms, start, held_out):
    finetune(run(forms, tmp_path, cutoff=0.7), Recipe(start, steps=2, held_out=held_out))
    assert read_config(tmp_path).cutoff == 0.7


@pytest.mark.parametrize("bf16", [False, True])
def test_either_precision_learns_on_any_processor(tmp_path, forms, start, monkeypatch, bf16):
    for module in (runs, validation, runtime):
        monkeypatch.setattr(module, "has_bf16", lambda device: bf16)
    AcceleratorState._reset_state(reset_partial_state=True)
    try:
        finetune(run(forms, tmp_path), Recipe(start, steps=60, learning_rate=1e-3))
    finally:
        AcceleratorState._reset_state(reset_partial_state=True)
    scores = evaluate(load_model(tmp_path), map(tiny.form, range(100, 104)), ["given"])
    assert all(kind["f1"] > 0.9 for kind in scores["given"].values())


def test_a_tagger_that_does_not_sort_suffers_from_shuffling(tmp_path, forms, start):
    recipe = Recipe(start, steps=60, decoder="bio", sort_words=False, learning_rate=1e-3)
    finetune(run(forms, tmp_path), recipe)
    scores = evaluate(load_model(tmp_path), map(tiny.form, range(100, 104)), ORDERS)
    assert scores["shuffled"]["entities"]["f1"] < scores["given"]["entities"]["f1"] - 0.2


@pytest.mark.parametrize("positions", ["bros", "hybrid", "absolute", "relative", "none"])
def test_the_papers_settings_train(tmp_path, forms, start, positions):
    settings = {"positions": positions, "heads": "plain", "plain_encoder": True, "held_out": 0}
    finetune(run(forms, tmp_path), Recipe(start, steps=12, limit=2, **settings))
    first, *_, last = (sum(line["loss"].values()) for line in metrics(tmp_path))
    assert last < 0.7 * first


def test_accumulation_changes_nothing(tmp_path, forms, start):
    recipe = Recipe(start, steps=4, batch_size=4, dropout=0.0, held_out=0)
    for parts in (1, 3):
        finetune(run(forms, tmp_path / str(parts), device="cpu"), replace(recipe, accumulate=parts))
    assert_nearly_equal_runs(tmp_path / "1", tmp_path / "3")


def assert_nearly_equal_runs(one, other):
    # In bf16, rounding depends on how a batch is padded and cut.
    tolerance = 1e-2 if torch.cpu.get_capabilities().get("avx512_bf16") else 1e-4
    for first, second in zip(metrics(one), metrics(other), strict=True):
        assert first["loss"] == pytest.approx(second["loss"], abs=tolerance, rel=tolerance)
    torch.testing.assert_close(weights(one), weights(other), atol=tolerance, rtol=0)


def test_two_processes_on_loopback_match_one(tmp_path, forms, start, monkeypatch):
    # Five documents in fours leave a last batch with no page for the second process.
    flags = ["--steps", "4", "--batch-size", "4", "--dropout", "0", "--limit", "5"]
    monkeypatch.setenv("GLOO_SOCKET_IFNAME", "lo0" if sys.platform == "darwin" else "lo")
    torchrun = ["-m", "torch.distributed.run", "--nproc-per-node=2", "--local-addr=127.0.0.1"]
    torchrun += ["--rdzv-backend=c10d", "--rdzv-endpoint=127.0.0.1:0"]
    two = [sys.executable, *torchrun, *command(forms, start, tmp_path / "two", *flags)]
    subprocess.run(two, check=True, timeout=200)
    recipe = Recipe(start, steps=4, batch_size=4, dropout=0.0, limit=5)
    finetune(run(forms, tmp_path / "one", device="cpu"), recipe)
    assert_nearly_equal_runs(tmp_path / "one", tmp_path / "two")


def test_a_quiet_run_says_nothing_even_as_it_exits(tmp_path, forms, start):
    quiet = [sys.executable, *command(forms, start, tmp_path, "--steps", "1", "--quiet")]
    assert subprocess.run(quiet, capture_output=True, check=True).stderr == b""


def test_a_killed_run_resumes_to_the_same_weights(tmp_path, forms, start):
    killed, whole = tmp_path / "killed", tmp_path / "whole"
    flags = ["--steps", "40", "--checkpoint-seconds", "0"]
    with subprocess.Popen([sys.executable, *command(forms, start, killed, *flags)]) as process:
        log = killed / "metrics.jsonl"
        while process.poll() is None and not (log.exists() and log.read_bytes().count(b"\n") > 11):
            time.sleep(0.005)
        process.kill()
    assert not (killed / "model.safetensors").exists()

    recipe, steps = Recipe(start, steps=40), []
    finetune(run(forms, killed, resume=True, device="cpu"), recipe, steps.append)
    finetune(run(forms, whole, device="cpu"), recipe)
    assert steps[0].step > 10
    torch.testing.assert_close(weights(killed), weights(whole), atol=0, rtol=0)
    assert [line["step"] for line in metrics(killed)] == list(range(1, 41))


def test_a_model_folder_is_never_overwritten_unasked(tmp_path, forms, start):
    recipe = Recipe(start, steps=1, held_out=0)
    finetune(run(forms, tmp_path), recipe)
    before = read_config(tmp_path).name
    with pytest.raises(UsageError, match="--overwrite"):
        finetune(run(forms, tmp_path), recipe)
    with pytest.raises(UsageError, match="another seed"):
        finetune(run(forms, tmp_path, resume=True), replace(recipe, seed=1))
    assert read_config(tmp_path).name == before
    finetune(run(forms, tmp_path, overwrite=True), replace(recipe, seed=1))
    assert read_config(tmp_path).name != before


def test_bad_data_stops_the_run_before_it_leaves_anything(tmp_path, start):
    broken = tiny.form(1)
    broken.entities.append(Entity("header", (1,)))
    data = tmp_path / "data.jsonl"
    data.write_bytes(dumps(tiny.form(0)) + dumps(broken))
    with pytest.raises(InputError, match=r"data\.jsonl, line 2: word 1 \('\w+'\) is in two"):
        finetune(run(data, tmp_path / "model"), Recipe(start))
    assert not (tmp_path / "model").exists()


def test_pages_past_the_window_are_trained_on_and_read_whole(tmp_path, forms, start):
    long = tiny.write_forms(tmp_path / "long.jsonl", [0], rows=220)
    recipe = Recipe(start, steps=80, learning_rate=1e-3, held_out=0, batch_size=1)
    finetune(Run([forms, long, long], tmp_path / "model", export=False, jobs=1), recipe)
    scores = evaluate(load_model(tmp_path / "model"), [tiny.form(1, rows=220)], ["given"])
    assert scores["given"]["entities"]["labels"]["question"]["recall"] > 0.95
