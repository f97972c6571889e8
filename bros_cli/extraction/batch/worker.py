"""One worker process, as its parent sees it.

`multiprocessing` does not serve: its pools cannot stop one task, spawning imports the command
line again, and Dask's workers may not use it.
"""

import atexit
import os
import pickle
import shutil
import signal
import subprocess
import sys
import tempfile
import threading
from contextlib import suppress
from typing import Any

from bros_cli.errors import BrosError
from bros_cli.extraction.batch import child
from bros_cli.extraction.batch.work import Failure, Job, Task

_BROKEN = (EOFError, OSError, ValueError, pickle.UnpicklingError)
_ENVIRONMENT = {"OPENBLAS_NUM_THREADS": "1"}


class Worker:
    def __init__(self, modules: tuple[str, ...] = ()) -> None:
        """It imports `modules` while it waits for its job."""
        self.stopped = False
        self._ready = self._expired = False
        self._lock = threading.Lock()
        self._status = 0
        self._process: subprocess.Popen[bytes] | None = None
        self._scratch = ""
        with suppress(OSError):  # only Tesseract needs one, so a read-only disk is no obstacle
            self._scratch = tempfile.mkdtemp(prefix="bros-")
        (their_input, requests), (answers, their_output) = os.pipe(), os.pipe()
        self._id = (self._fork if _can_fork() else self._spawn)(their_input, their_output)
        os.close(their_input)
        os.close(their_output)
        self._requests, self._answers = os.fdopen(requests, "wb"), os.fdopen(answers, "rb")
        self.tell(modules)

    def tell(self, message: object) -> None:
        with suppress(OSError):  # reported with the first task
            child.send(self._requests, message)

    def _fork(self, their_input: int, their_output: int) -> int:
        """Starts at once, and with everything that the parent has imported."""
        if process := os.fork():
            return process
        try:
            os.setsid()
            signal.signal(signal.SIGTERM, signal.SIG_DFL)
            os.environ.update(_ENVIRONMENT)
            os.dup2(their_input, 0)
            os.dup2(their_output, 1)
            os.closerange(3, os.sysconf("SC_OPEN_MAX"))
            child.serve(self._scratch)
        finally:
            os._exit(1)

    def _spawn(self, their_input: int, their_output: int) -> int:
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", child.__name__, self._scratch],
            stdin=their_input,
            stdout=their_output,
            env={**os.environ, **_ENVIRONMENT, "PYTHONPATH": os.pathsep.join(sys.path)},
            start_new_session=True,
        )
        return self._process.pid

    def run(self, task: Task, timeout: float) -> list[Any]:
        timer = threading.Timer(timeout, self._expire)
        try:
            if not self._ready:
                self._receive()
                self._ready = True
            if timeout:
                timer.start()
            child.send(self._requests, task)
            return list(self._receive())
        except _BROKEN:
            self.stop()
            if self._expired:
                return [Failure.of(task, f"not done after {timeout:g} s; raise --timeout")]
            return [Failure.of(task, f"its worker died ({_cause(self._status)})")]
        finally:
            timer.cancel()
            if timer.is_alive():
                timer.join()

    def _receive(self) -> Any:
        answer = pickle.load(self._answers)
        if isinstance(answer, BrosError):
            raise answer
        return answer

    def _expire(self) -> None:
        self._expired = True
        self.stop()

    def stop(self) -> None:
        """Any thread may call this, at any time."""
        with self._lock:
            if self.stopped:
                return
            self.stopped = True
            # The second is for a process so new that it leads no group yet.
            for kill in (child.kill_with_children, lambda process: os.kill(process, 9)):
                with suppress(OSError):
                    kill(self._id)
            if self._process:
                self._status = self._process.wait()
            else:
                self._status = os.waitstatus_to_exitcode(os.waitpid(self._id, 0)[1])
            for stream in (self._requests, self._answers):
                with suppress(OSError):
                    stream.close()
            shutil.rmtree(self._scratch, ignore_errors=True)


_spares: list[Worker] = []


def start_spare(modules: tuple[str, ...]) -> None:
    """Has the first worker import `modules` on another core, while this process starts up."""
    if _can_fork():
        _spares.append(Worker(modules))
        atexit.register(_spares[-1].stop)


def worker_for(job: Job) -> Worker:
    worker = _spares.pop() if _spares else Worker()
    worker.tell(job)
    return worker


def _can_fork() -> bool:
    """Only a process with one thread can, and only Linux counts those that libraries started."""
    return sys.platform == "linux" and len(os.listdir("/proc/self/task")) == 1  # noqa: PTH208


def _cause(status: int) -> str:
    if status == -9:
        return "killed, perhaps for lack of memory"
    return signal.strsignal(-status) or "" if status < 0 else f"exit code {status}"
