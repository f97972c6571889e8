"""The inside of a worker process: modules to import, a job and tasks arrive; answers go back."""

import gc
import os
import pickle
import shutil
import signal
import sys
import tempfile
import threading
from importlib import import_module
from queue import SimpleQueue
from typing import Any, BinaryIO, NoReturn

from bros_cli.errors import BrosError, InputError
from bros_cli.extraction.batch.work import Failure, Job, Task


def serve(scratch: str) -> NoReturn:
    """Talks on standard input and output. `scratch` is its own temporary folder, if it has one."""
    requests, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    # What libraries print must reach neither the answers nor the user's terminal.
    for descriptor in (0, 1, 2):
        os.dup2(os.open(os.devnull, os.O_RDWR), descriptor)
    if scratch:
        os.environ["TMPDIR"] = tempfile.tempdir = scratch

    inbox: SimpleQueue[Any] = SimpleQueue()
    gc.disable()  # loading makes many objects and no garbage
    try:
        for module in pickle.load(requests):
            import_module(module)
        job: Job = pickle.load(requests)
        threading.Thread(target=_listen, args=(requests, inbox, scratch), daemon=True).start()
        job.prepare()
    except Exception as error:
        send(answers, error if isinstance(error, BrosError) else BrosError(_describe(error)))
        os._exit(1)
    gc.freeze()
    gc.enable()
    send(answers, None)
    while True:
        send(answers, _answer(job, inbox.get()))


def _listen(requests: BinaryIO, inbox: SimpleQueue[Any], scratch: str) -> None:
    """Also notices, in the middle of a task, that the parent is gone."""
    try:
        while True:
            inbox.put(pickle.load(requests))
    finally:
        shutil.rmtree(scratch, ignore_errors=True)
        kill_with_children(os.getpid())


def kill_with_children(process: int) -> None:
    """A worker leads a process group, which holds any Tesseract or Poppler that it started."""
    if sys.platform == "win32":
        os.kill(process, signal.SIGTERM)
    else:
        os.killpg(process, signal.SIGKILL)


def _answer(job: Job, task: Task) -> list[Any] | BrosError:
    try:
        return job.run(task)
    except InputError as error:
        return [Failure(task.name, str(error))]
    except BrosError as error:
        return error
    except Exception as error:
        return [Failure.of(task, _describe(error))]


def _describe(error: Exception) -> str:
    if isinstance(error, MemoryError):
        return "out of memory"
    return f"unexpected {type(error).__name__}: {' '.join(str(error).split())}"


def send(stream: BinaryIO, message: object) -> None:
    pickle.dump(message, stream, pickle.HIGHEST_PROTOCOL)
    stream.flush()


if __name__ == "__main__":
    serve(sys.argv[1])
