"""`bros` as a real process, and a job that misbehaves on request."""

import os
import signal
import subprocess
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path

from bros_cli.errors import InputError, MissingError
from bros_cli.extraction.batch.work import Task

ROOT = Path(__file__).parents[1]
INVOICE = ROOT / "examples" / "invoice.pdf"
BROS = [sys.executable, "-m", "bros_cli"]


def bros(*arguments: object, stdin: bytes = b"", **settings) -> subprocess.CompletedProcess[str]:
    command = [*BROS, *map(str, arguments)]
    run = subprocess.run(command, input=stdin, capture_output=True, timeout=120, **settings)
    run.stdout, run.stderr = run.stdout.decode(), run.stderr.decode()
    assert "Traceback" not in run.stderr, run.stderr
    return run


def start(*arguments: object, **settings) -> subprocess.Popen[bytes]:
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    return subprocess.Popen([*BROS, *map(str, arguments)], **pipes, **settings)


def wait_until(condition: Callable[[], object]) -> None:
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)


@dataclass
class Obedient:
    """Does what each file says."""

    folder: Path | None = None

    def moved_to(self, folder: Path) -> Obedient:
        return replace(self, folder=folder)

    def prepare(self) -> None:
        pass

    def run(self, task: Task) -> list[object]:
        content = task.source if isinstance(task.source, bytes) else task.source.read_bytes()
        match content.decode().split():
            case ["sleep", seconds]:
                time.sleep(float(seconds))
            case ["wait", started, release]:
                Path(started).write_text(str(os.getppid()))
                wait_until(Path(release).exists)
            case ["die"]:
                os.kill(os.getpid(), signal.SIGKILL)
            case ["refuse"]:
                raise InputError(f"{task.name}: refused")
            case ["bug"]:
                raise KeyError("oops")
            case ["miss"]:
                raise MissingError("no such program")
            case ["show", name]:
                return [(self.folder, (self.folder / name).read_text())]
            case ["pid"]:
                return [os.getpid()]
        print("noise that must not disturb the answer")
        return [content.decode()]


def orders(folder: Path, *contents: str) -> list[Path]:
    files = [folder / f"{number}.txt" for number in range(len(contents))]
    for file, content in zip(files, contents, strict=True):
        file.write_text(content)
    return files
