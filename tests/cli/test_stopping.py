"""A named pipe that nobody writes to stands in for a file that takes for ever."""

import json
import os
import signal

import psutil
import pytest

from tests.processes import INVOICE, bros, start, wait_until


@pytest.fixture
def endless(tmp_path):
    os.mkfifo(tmp_path / "endless.pdf")
    return tmp_path / "endless.pdf"


def is_gone(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@pytest.mark.parametrize(
    ("sign", "code"), [(signal.SIGINT, 130), (signal.SIGTERM, 143), (signal.SIGKILL, -9)]
)
def test_a_signal_leaves_whole_lines_and_no_worker_or_file(tmp_path, endless, sign, code):
    output, scratch = tmp_path / "out.jsonl", tmp_path / "scratch"
    scratch.mkdir()
    settings = {
        "env": {**os.environ, "TMPDIR": str(scratch)},
        "preexec_fn": lambda: signal.signal(
            signal.SIGINT, signal.SIG_DFL
        ),  # off in background jobs
    }
    with start("ocr", INVOICE, endless, "-o", output, "--jobs", 2, **settings) as process:
        wait_until(lambda: output.exists() and output.stat().st_size)
        workers = psutil.Process(process.pid).children()
        process.send_signal(sign)
        assert (process.wait(60), process.stderr.read()) == (code, b"")
    assert len(workers) == 2
    wait_until(lambda: all(map(is_gone, workers)))
    assert json.loads(output.read_text())["source"] == str(INVOICE)
    assert list(scratch.iterdir()) == []


def test_a_file_past_its_time_fails_alone(endless):
    run = bros("ocr", endless, INVOICE, "--timeout", 3, "--jobs", 1)
    assert (run.returncode, json.loads(run.stdout)["source"]) == (1, str(INVOICE))
    assert run.stderr == f"error: {endless}: not done after 3 s; raise --timeout\n"


def test_lines_stream_and_a_closed_pipe_is_a_quiet_stop():
    line = bros("ocr", INVOICE).stdout.encode()
    with start("ocr", "-", bufsize=0) as process:
        process.stdin.write(line)
        assert process.stdout.readline() == line  # while its input is still open
        process.stdout.close()
        process.stdin.write(line)
        assert (process.wait(60), process.stderr.read()) == (141, b"")
