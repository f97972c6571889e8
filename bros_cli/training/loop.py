"""The one training loop, for pretraining and fine-tuning, on one process or many."""

import math
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import nullcontext
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
import torch
from accelerate import Accelerator
from torch import Tensor
from torch.utils.data import DataLoader, Dataset

from bros_cli.errors import BrosError, UsageError
from bros_cli.model.folder import read_safetensors
from bros_cli.model.network import Bros
from bros_cli.training.batches import Batch, Examples
from bros_cli.training.losses import Losses
from bros_cli.training.plan import Plan
from bros_cli.training.settings import Recipe, Run
from bros_cli.training.workspace import Record, Workspace

_WARM_UP = 0.06
_VALIDATIONS = 5
_LOGS = 100
# Layers that start from nothing learn far faster than the pretrained encoder.
_FAST = ("words.", "links.", "masked.", "encoder.corners.", "encoder.buckets.", "encoder.features.")


class Verdict(NamedTuple):
    """A validation: higher scores are better, and closer ones than `margin` may be chance."""

    score: float
    margin: float
    details: Record


class Progress(NamedTuple):
    """Reported after every step. `record` is the line just logged, if there is one."""

    step: int
    steps: int
    record: Record | None = None


Listener = Callable[[Progress], None]


@dataclass(frozen=True)
class Steps(Dataset[tuple[int, list[Batch]]]):
    """For each step, the words in its whole batch and this process's parts of that batch."""

    examples: Examples
    plan: Plan
    process: int
    processes: int

    def __getitem__(self, step: int) -> tuple[int, list[Batch]]:
        pages, index = self.plan.pages_at(step), self.examples.corpus.index
        words = int(index["words"][pages].sum())
        own, seed = pages[self.process :: self.processes], (self.plan.seed, step)
        if not len(own):  # it must still take part, so it runs a page that counts for nothing
            return 0, [self.examples.batch(pages[:1], seed)]
        fitting = max(self.plan.part_length / index["length"][own].max(), 1)
        needed = math.ceil(len(own) / int(min(fitting, len(own))))
        parts = np.array_split(own, min(max(self.examples.recipe.accumulate, needed), len(own)))
        return words, [self.examples.batch(part, seed) for part in parts]


class Trainer:
    def __init__(
        self, model: Bros, steps: Steps, accelerator: Accelerator, workspace: Workspace, run: Run
    ) -> None:
        self._model, self._steps, self._accelerator = model, steps, accelerator
        self._workspace, self._run = workspace, run
        self._plan = steps.plan
        model.to(accelerator.device)
        self._optimizer = _optimizer(model, steps.examples.recipe)
        self._peak_rates = [group["lr"] for group in self._optimizer.param_groups]
        self._losses = accelerator.prepare(Losses(model))

    def train(
        self, identity: Record, validate: Callable[[], Verdict] | None, tell: Listener
    ) -> None:
        """Leaves the best weights in the model. A run resumes only with the same `identity`."""
        workspace, total = self._workspace, self._plan.steps
        state: Record = {"step": 0, "best": None, "identity": identity}
        if workspace.resuming:
            state = _same_run(workspace.last_state(), identity)
            workspace.load_last(self._model, self._optimizer)
        main = self._accelerator.is_main_process
        if main:
            workspace.begin(state["step"])
            tell(Progress(state["step"], total))

        losses: dict[str, list[Tensor]] = defaultdict(list)
        began = saved = time.monotonic()
        for step, (words, batches) in enumerate(self._loader(state["step"]), state["step"] + 1):
            for name, loss in self._step(step, words, batches).items():
                losses[name].append(loss)
            state["step"] = step
            record: Record | None = None
            validating = _is_due(step, total, _VALIDATIONS)
            if validating or _is_due(step, total, _LOGS):
                record = {"step": step, "seconds": round(time.monotonic() - began, 1)}
                record["loss"] = self._means(losses, step)
            if not main:
                continue
            if record and validating and validate:
                record["validation"] = self._validate(validate, state)
            if record:
                workspace.log(record)
            if step == total or time.monotonic() - saved >= self._run.checkpoint_seconds:
                workspace.save_last(self._model, self._optimizer, state)
                saved = time.monotonic()
            tell(Progress(step, total, record))
        if main and validate:
            self._model.load_state_dict(read_safetensors(workspace.best))

    def _loader(self, done: int) -> Iterator[Any]:
        # On a CPU the model needs every core; a GPU needs them to keep it fed.
        on_gpu = self._accelerator.device.type == "cuda"
        wanted = math.ceil(self._plan.batch_size / 4) if on_gpu else 0
        workers = min(wanted, (self._run.jobs or 1) - 1)
        sampler = range(done, self._plan.steps)
        return iter(
            DataLoader(self._steps, None, sampler=sampler, num_workers=workers, pin_memory=on_gpu)
        )

    def _step(self, step: int, words: int, batches: list[Batch]) -> dict[str, Tensor]:
        accelerator, total = self._accelerator, self._plan.steps
        # Dropout is seeded for each step, so a resumed run needs no generator's state.
        sequence = np.random.SeedSequence([self._plan.seed, step, accelerator.process_index])
        torch.manual_seed(int(sequence.generate_state(1)[0]))
        rate = min(
            step / math.ceil(_WARM_UP * total), (total - step + 1) / (total * (1 - _WARM_UP))
        )
        for group, peak in zip(self._optimizer.param_groups, self._peak_rates, strict=True):
            group["lr"] = peak * min(rate, 1.0)

        if not self._model.training:
            self._model.train()
        scale = accelerator.num_processes / words if words else 0.0  # processes are averaged
        sums: dict[str, Tensor] = {}
        for batch in batches:
            with nullcontext() if batch is batches[-1] else accelerator.no_sync(self._losses):
                terms = self._losses(on_device(batch, accelerator.device))
                accelerator.backward(scale * sum(terms.values()))
            sums = {name: sums.get(name, 0) + scale * term.detach() for name, term in terms.items()}
        accelerator.clip_grad_norm_(self._model.parameters(), 1.0)
        self._optimizer.step()
        self._optimizer.zero_grad()
        return sums

    def _means(self, losses: dict[str, list[Tensor]], step: int) -> dict[str, float]:
        means = torch.stack([torch.stack(values).mean() for values in losses.values()])
        means = self._accelerator.reduce(means, "mean")
        if not means.isfinite().all():
            raise BrosError(f"the loss is no longer a number at step {step}; lower --lr")
        rounded = {name: round(mean, 5) for name, mean in zip(losses, means.tolist(), strict=True)}
        losses.clear()
        return rounded

    def _validate(self, validate: Callable[[], Verdict], state: Record) -> Record:
        verdict = validate()
        # A later model has seen more, so it is taken unless it is worse beyond chance.
        if state["best"] is None or verdict.score >= state["best"] - verdict.margin:
            state["best"] = max(verdict.score, state["best"] or verdict.score)
            self._workspace.save_best(self._model)
        return verdict.details


def on_device(batch: Batch, device: torch.device) -> Batch:
    return {name: tensor.to(device, non_blocking=True) for name, tensor in batch.items()}


def _is_due(step: int, total: int, times: int) -> bool:
    return step * times // total > (step - 1) * times // total


def _same_run(state: Record, identity: Record) -> Record:
    if changed := [
        name for name, value in identity.items() if state["identity"].get(name) != value
    ]:
        raise UsageError(
            f"--resume: the checkpoint was made with another {', '.join(changed)}; "
            "repeat its command, or start anew with --overwrite"
        )
    return state


def _optimizer(model: Bros, recipe: Recipe) -> torch.optim.Optimizer:
    slow = recipe.learning_rate or (1.5e-4 if model.config.encoder.hidden_size <= 512 else 6e-5)
    fast = recipe.head_learning_rate or 2e-3
    groups = defaultdict(list)
    for name, weight in model.named_parameters():
        groups[fast if name.startswith(_FAST) else slow, 0.01 * (weight.ndim > 1)].append(weight)
    return torch.optim.AdamW(
        [
            {"params": weights, "lr": rate, "weight_decay": decay}
            for (rate, decay), weights in groups.items()
        ],
        betas=(0.9, 0.98),
        eps=1e-6,
        fused=True,
    )
