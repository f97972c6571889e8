"""Runs a job over files, and yields what it makes in their order, as soon as it is ready."""

import threading
from collections import Counter
from collections.abc import Generator, Iterator, Sequence
from concurrent.futures import Future
from contextlib import closing
from importlib.util import find_spec
from pathlib import Path
from queue import SimpleQueue
from typing import Any, NamedTuple

from bros_cli.errors import MissingError, UsageError
from bros_cli.extraction.batch.pool import LocalPool
from bros_cli.extraction.batch.tasks import make_tasks, may_hold_many
from bros_cli.extraction.batch.work import Executor, Failure, Job, Task
from bros_cli.ingest.files import STDIN
from bros_cli.ingest.limits import DEFAULT_TIMEOUT, usable_cores


class BatchOptions(NamedTuple):
    jobs: int | None = None
    """Cores to use; all usable ones by default."""
    timeout: float = DEFAULT_TIMEOUT
    """Seconds for each file; 0 for no limit."""
    cluster: str | None = None
    """A Dask scheduler's address."""
    done: Counter[str] | None = None
    """How many documents to leave out for each source's real path."""


class Plan(NamedTuple):
    """How the cores are shared: a lone file has them all, and a large batch one for each worker."""

    workers: int
    ocr_threads: int
    model_threads: int


def plan_for(files: Sequence[Path], options: BatchOptions, most_workers: int | None = None) -> Plan:
    if options.cluster:
        return Plan(1, 1, 1)
    cores = options.jobs or usable_cores()
    most = min(cores, most_workers or cores)
    busy = max(min(most, len(files)), 1)
    workers = most if busy < most and any(map(may_hold_many, files)) else busy
    return Plan(workers, cores // busy, cores // workers)


def run_batch(
    job: Job, files: Sequence[Path], options: BatchOptions, workers: int
) -> Generator[Any]:
    """Closing the generator stops the workers."""
    if files.count(STDIN) > 1:
        raise UsageError("standard input can be read only once")
    if not files:
        return
    tasks = make_tasks(files, Counter() if options.done is None else options.done)
    with closing(_executor(job, options, workers, len(files))) as executor:
        yield from _in_order(executor, tasks)


def check_dask() -> None:
    if not find_spec("distributed"):
        raise MissingError("--cluster needs Dask; run: pip install 'dask[distributed]'")


def _executor(job: Job, options: BatchOptions, workers: int, files: int) -> Executor:
    if not options.cluster:
        return LocalPool(job, workers, options.timeout, started=min(workers, files))
    check_dask()
    from bros_cli.extraction.batch.cluster import ClusterPool

    return ClusterPool(job, options.cluster, options.timeout)


def _in_order(executor: Executor, tasks: Iterator[Task | Failure]) -> Iterator[Any]:
    """A thread of its own submits, so that a slow standard input holds up no finished result."""
    pending: SimpleQueue[Future[list[Any]] | Failure | Exception | None] = SimpleQueue()
    room = threading.Semaphore(executor.window)
    stopped = threading.Event()

    def feed() -> None:
        try:
            for task in tasks:
                room.acquire()
                if stopped.is_set():
                    return
                pending.put(task if isinstance(task, Failure) else executor.submit(task))
            pending.put(None)
        except Exception as error:
            pending.put(error)

    threading.Thread(target=feed, daemon=True).start()
    try:
        while (item := pending.get()) is not None:
            if isinstance(item, Exception):
                raise item
            yield from [item] if isinstance(item, Failure) else item.result()
            room.release()
    finally:
        stopped.set()
        room.release()
