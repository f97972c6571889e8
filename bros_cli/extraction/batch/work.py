"""What passes between a batch and whatever executes it."""

from concurrent.futures import Future
from pathlib import Path
from typing import Any, NamedTuple, Protocol, Self


class Task(NamedTuple):
    """A file, or one document from a file of them."""

    name: str
    source: Path | bytes
    line: int | None = None

    @property
    def where(self) -> str:
        return f"{self.name}, line {self.line}" if self.line else self.name


class Failure(NamedTuple):
    """An input that failed by itself. The message begins with its name."""

    source: str
    message: str

    @classmethod
    def of(cls, task: Task, cause: object) -> Failure:
        return cls(task.name, f"{task.where}: {cause}")


class Job(Protocol):
    """The work to do on each task. It is pickled to the workers."""

    @property
    def folder(self) -> Path | None:
        """Files that it needs, which a cluster has to be sent."""

    def moved_to(self, folder: Path) -> Self: ...

    def prepare(self) -> None:
        """Runs once in each worker, outside any time limit. An error ends the batch."""

    def run(self, task: Task) -> list[Any]: ...


class Executor(Protocol):
    @property
    def window(self) -> int:
        """How many tasks may be under way or waiting for their turn in the output."""

    def submit(self, task: Task) -> Future[list[Any]]:
        """The job's outputs or one Failure. An exception here ends the batch."""

    def close(self) -> None: ...
