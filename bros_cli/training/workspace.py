"""The output folder while a run lasts: its checkpoints, its log and its copy of the data."""

import os
import shutil
from contextlib import suppress
from pathlib import Path
from typing import Any

import orjson
import torch
from safetensors import safe_open
from safetensors.torch import save_file

from bros_cli.codec.config import CONFIG_FILE, ENCODER_DATA_FILE, GRAPH_FILES
from bros_cli.errors import UsageError
from bros_cli.model.folder import read_safetensors
from bros_cli.model.network import Bros
from bros_cli.training.settings import Run

Record = dict[str, Any]

_OPTIMIZER = "optimizer."


class Workspace:
    def __init__(self, run: Run, process: int) -> None:
        self.folder = run.output
        self._checkpoints = self.folder / "checkpoints"
        self.last = self._checkpoints / "last.safetensors"
        self.best = self._checkpoints / "best.safetensors"
        self.scratch = self._checkpoints / f"data-{process}"
        self._log = self.folder / "metrics.jsonl"
        self.resuming = run.resume and self.last.exists()
        self._refuse_to_overwrite(run)

    def _refuse_to_overwrite(self, run: Run) -> None:
        if self.folder.exists() and not self.folder.is_dir():
            raise UsageError(f"-o {self.folder} is a file; name a folder")
        if self.resuming or run.overwrite or not self.folder.exists():
            return
        if self.last.exists():
            raise UsageError(
                f"{self.folder} holds an earlier run; add --resume to go on with it, "
                "or --overwrite to replace it"
            )
        if {*self.folder.iterdir()} - {self._checkpoints, self._log}:
            raise UsageError(f"{self.folder} is not empty; name another folder, or add --overwrite")

    def clear_scratch(self) -> None:
        shutil.rmtree(self.scratch, ignore_errors=True)
        with suppress(OSError):  # a run that never began leaves no folder behind
            self._checkpoints.rmdir()
            self.folder.rmdir()

    def begin(self, step: int) -> None:
        """Forgets whatever came after `step`. An earlier model stays until the new one is whole."""
        kept = []
        if not self.resuming:
            self.last.unlink(missing_ok=True)
            self.best.unlink(missing_ok=True)
        elif self._log.exists():
            lines = self._log.read_bytes().splitlines(keepends=True)
            kept = [line for line in lines if line.endswith(b"\n") and _step_of(line) <= step]
        self._log.write_bytes(b"".join(kept))

    def log(self, record: Record) -> None:
        with self._log.open("ab") as log:
            log.write(orjson.dumps(record, option=orjson.OPT_APPEND_NEWLINE))

    def save_best(self, model: Bros) -> None:
        _save(model.state_dict(), self.best, {})

    def save_last(self, model: Bros, optimizer: torch.optim.Optimizer, state: Record) -> None:
        moments = {
            f"{_OPTIMIZER}{number}.{name}": tensor
            for number, values in optimizer.state_dict()["state"].items()
            for name, tensor in values.items()
        }
        _save(model.state_dict() | moments, self.last, state)

    def last_state(self) -> Record:
        with safe_open(self.last, "pt") as checkpoint:
            return dict(orjson.loads(checkpoint.metadata()["state"]))

    def load_last(self, model: Bros, optimizer: torch.optim.Optimizer) -> None:
        tensors = read_safetensors(self.last)
        moments: dict[int, Record] = {}
        for key in [key for key in tensors if key.startswith(_OPTIMIZER)]:
            _, number, name = key.split(".")
            moments.setdefault(int(number), {})[name] = tensors.pop(key).clone()
        model.load_state_dict(tensors)
        optimizer.load_state_dict(optimizer.state_dict() | {"state": moments})

    def publish(self, staged: Path) -> None:
        """Moves a finished model in. The config goes last, so no half model is ever loaded."""
        for name in (CONFIG_FILE, ENCODER_DATA_FILE, *GRAPH_FILES.values()):
            (self.folder / name).unlink(missing_ok=True)
        for file in sorted(staged.iterdir(), key=lambda file: file.name == CONFIG_FILE):
            file.replace(self.folder / file.name)


def _step_of(line: bytes) -> int:
    return int(orjson.loads(line)["step"])


def _save(tensors: dict[str, torch.Tensor], path: Path, state: Record) -> None:
    draft = path.with_suffix(".part")
    save_file(tensors, draft, metadata={"state": orjson.dumps(state).decode()})
    with draft.open("rb+") as written:
        os.fsync(written.fileno())
    draft.replace(path)
