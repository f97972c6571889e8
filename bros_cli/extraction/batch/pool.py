"""The executor on this machine: worker processes, each replaced if it dies or overruns."""

import threading
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor
from typing import Any

from bros_cli.extraction.batch.work import Job, Task
from bros_cli.extraction.batch.worker import worker_for

# The others work on while one slow file holds up the output.
_AHEAD = 32


class LocalPool:
    def __init__(self, job: Job, size: int, timeout: float, started: int = 0) -> None:
        """`started` workers begin now, while forking is still safe, and the rest when needed."""
        self.window = _AHEAD * size
        self._job, self._timeout = job, timeout
        self._workers = [worker_for(job) for _ in range(started)]
        self._idle = list(self._workers)
        self._lock = threading.Lock()
        self._closed = False
        self._threads = ThreadPoolExecutor(size)

    def submit(self, task: Task) -> Future[list[Any]]:
        return self._threads.submit(self._run, task)

    def _run(self, task: Task) -> list[Any]:
        with self._lock:
            if self._closed:
                raise CancelledError
            if self._idle:
                worker = self._idle.pop()
            else:
                worker = worker_for(self._job)
                self._workers = [one for one in self._workers if not one.stopped] + [worker]
        outputs = worker.run(task, self._timeout)
        if not worker.stopped:
            self._idle.append(worker)
        return outputs

    def close(self) -> None:
        with self._lock:
            self._closed = True
        for worker in self._workers:
            worker.stop()
        self._threads.shutdown(cancel_futures=True)
