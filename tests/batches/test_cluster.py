"""A real scheduler and two worker processes, all on 127.0.0.1."""

import os
import signal
import threading

import pytest

from bros_cli.errors import MissingError
from bros_cli.extraction.batch.running import BatchOptions, run_batch
from bros_cli.extraction.batch.work import Failure
from tests.processes import INVOICE, Obedient, bros, orders, wait_until

distributed = pytest.importorskip("distributed")


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    with distributed.LocalCluster(
        host="127.0.0.1",
        protocol="tcp://",
        scheduler_port=0,
        dashboard_address="127.0.0.1:0",
        n_workers=2,
        processes=True,
        threads_per_worker=1,
        local_directory=tmp_path_factory.mktemp("dask"),
    ) as cluster:
        yield cluster


def run(cluster, files, job=None, timeout=0):
    options = BatchOptions(timeout=timeout, cluster=cluster.scheduler_address)
    return list(run_batch(job or Obedient(), files, options, 1))


def test_results_equal_local_ones_with_no_shared_disk(cluster, tmp_path):
    (tmp_path / "here.pdf").write_bytes(INVOICE.read_bytes())
    arguments = ["extract", "here.pdf", "absent.pdf", "here.pdf"]  # paths that workers cannot see
    local = bros(*arguments, cwd=tmp_path)
    remote = bros(*arguments, "--cluster", cluster.scheduler_address, cwd=tmp_path)
    assert (remote.returncode, remote.stdout, remote.stderr) == (1, local.stdout, local.stderr)
    assert remote.stdout.count('"status":"ok"') == 2


def test_the_model_is_sent_and_removed_afterwards(cluster, tmp_path):
    (tmp_path / "model").mkdir()
    (tmp_path / "model" / "weights").write_text("numbers")
    ((folder, content),) = run(
        cluster, orders(tmp_path, "show weights"), Obedient(tmp_path / "model")
    )
    assert content == "numbers"
    assert folder != tmp_path / "model" and not folder.exists()


def test_a_file_that_hangs_or_crashes_fails_alone(cluster, tmp_path):
    outputs = run(cluster, orders(tmp_path, "sleep 60", "die", "a"), timeout=3)
    assert [type(one) for one in outputs] == [Failure, Failure, str]


def test_a_missing_program_ends_the_batch(cluster, tmp_path):
    with pytest.raises(MissingError, match="no such program"):
        run(cluster, orders(tmp_path, "miss"))


def test_nothing_is_lost_when_a_worker_is_killed_midway(cluster, tmp_path):
    started, release = tmp_path / "started", tmp_path / "release"
    contents = ["a", "b", f"wait {started} {release}", *"cdefgh"]
    ours = {nanny.pid for nanny in cluster.workers.values()}
    killed = []

    def kill_the_busy_worker():
        wait_until(lambda: started.exists() and started.read_text())
        killed.extend(ours & {int(started.read_text())})
        for process in killed:
            os.kill(process, signal.SIGKILL)
        release.touch()

    killer = threading.Thread(target=kill_the_busy_worker)
    killer.start()
    assert run(cluster, orders(tmp_path, *contents)) == contents
    killer.join()
    assert len(killed) == 1
