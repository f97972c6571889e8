"""The executor on a Dask cluster. Files and the model are sent along, so no disk is shared."""

import logging
import shutil
import uuid
import warnings
from concurrent.futures import Future
from contextlib import suppress
from pathlib import Path
from typing import Any

from distributed import Client, KilledWorker, WorkerPlugin, get_worker

from bros_cli.errors import BrosError, InputError, MissingError
from bros_cli.extraction.batch.pool import LocalPool
from bros_cli.extraction.batch.work import Failure, Job, Task
from bros_cli.ingest.files import read_bytes

_CONNECT_SECONDS = 10
_AHEAD = 4  # tasks for each of the cluster's threads; each holds its file's bytes


class _Outpost(WorkerPlugin):
    """A local pool beside each Dask worker, since Dask cannot stop a task that hangs."""

    def __init__(self, job: Job, timeout: float) -> None:
        self.name = f"bros-{uuid.uuid4().hex}"
        self._job, self._timeout = job, timeout
        files = job.folder.iterdir() if job.folder else ()
        self._files = {file.name: file.read_bytes() for file in files if file.is_file()}

    def setup(self, worker: Any) -> None:
        self._folder = Path(worker.local_directory) / self.name
        self._folder.mkdir(mode=0o700, exist_ok=True)
        while self._files:
            name, content = self._files.popitem()
            (self._folder / name).write_bytes(content)
        self.pool = LocalPool(
            self._job.moved_to(self._folder), worker.state.nthreads, self._timeout
        )

    def teardown(self, worker: Any) -> None:
        self.pool.close()
        shutil.rmtree(self._folder, ignore_errors=True)


def _run(outpost: str, task: Task) -> list[Any]:
    plugin: Any = get_worker().plugins[outpost]
    return list(plugin.pool.submit(task).result())


class ClusterPool:
    def __init__(self, job: Job, address: str, timeout: float) -> None:
        logging.getLogger("distributed").setLevel(logging.CRITICAL)  # failures are ours to report
        warnings.filterwarnings("ignore", "Sending large graph")
        self._address = address
        try:
            self._client = Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
        except OSError, ValueError:
            raise MissingError(f"no Dask scheduler answers at {address}") from None
        outpost = _Outpost(job, timeout)
        self._outpost = outpost.name
        try:
            self._client.wait_for_workers(1, timeout=timeout or None)
            self._client.register_plugin(outpost)
        except Exception as error:
            self.close()
            message = f"the cluster at {address} needs workers with bros-cli[cluster] installed"
            raise MissingError(f"{message} ({error})") from None
        self.window = _AHEAD * max(sum(self._client.nthreads().values()), 8)

    def submit(self, task: Task) -> Future[list[Any]]:
        outputs: Future[list[Any]] = Future()
        try:
            loaded = task._replace(source=read_bytes(task.source))
        except InputError as error:
            outputs.set_result([Failure.of(task, error)])
            return outputs

        def deliver(remote: Any) -> None:
            try:
                outputs.set_result(remote.result())
            except KilledWorker:
                outputs.set_result([Failure.of(task, "every Dask worker that took it died")])
            except BrosError as error:
                outputs.set_exception(error)
            except BaseException as error:  # Dask's cancellations are no Exception
                outputs.set_exception(MissingError(f"lost the cluster at {self._address}: {error}"))

        self._client.submit(_run, self._outpost, loaded, pure=False).add_done_callback(deliver)
        return outputs

    def close(self) -> None:
        if self._client.status == "running":
            with suppress(Exception):
                self._client.unregister_worker_plugin(self._outpost)
        self._client.close()
