"""Reading and extracting open no socket and leave no file."""

import os
import subprocess
import sys

import psutil
import pytest

from tests.processes import INVOICE, ROOT, bros, start
from tests.scans import needs_tesseract, pdf, picture, saved

WATCH = """
import os, sys
def watch(event, arguments):
    if event in ("socket.connect", "socket.getaddrinfo", "socket.sendto", "socket.bind"):
        open(os.environ["SOCKET_LOG"], "a").write(event)
        raise OSError("no network in this test")
sys.addaudithook(watch)
"""


@pytest.fixture
def home(tmp_path):
    (tmp_path / "home").mkdir()
    return tmp_path / "home"


@pytest.fixture
def settings(tmp_path, home):
    (tmp_path / "sitecustomize.py").write_text(WATCH)
    inherited = {key: value for key, value in os.environ.items() if not key.startswith("XDG_")}
    own = {
        "HOME": home,
        "TMPDIR": home,
        "PYTHONPATH": f"{tmp_path}{os.pathsep}{ROOT}",
        "SOCKET_LOG": home / "sockets",
    }
    return {"cwd": home, "env": inherited | {key: str(value) for key, value in own.items()}}


@pytest.mark.skipif(sys.platform != "linux", reason="needs /proc to see native libraries' sockets")
def test_extracting_opens_no_socket_and_leaves_no_file(tmp_path, home, settings):
    (tmp_path / "scan.png").write_bytes(saved(picture()))
    inputs = [INVOICE, tmp_path / "scan.png", "-"]
    with start("extract", *inputs, "--jobs", 1, "--device", "cpu", **settings) as process:
        assert all(b'"status":"ok"' in process.stdout.readline() for _ in range(2))
        # It now waits for standard input, with every library loaded.
        parent = psutil.Process(process.pid)
        (worker,) = parent.children()
        assert parent.net_connections("all") + worker.net_connections("all") == []
        process.communicate(pdf())
    assert (process.returncode, list(home.iterdir())) == (0, [])


@needs_tesseract
@pytest.mark.parametrize(("timeout", "code"), [(0, 0), (1, 1)])
def test_tesseract_leaves_no_file_even_when_it_is_stopped(tmp_path, home, settings, timeout, code):
    if timeout:
        stalled = tmp_path / "pdftoppm"
        stalled.write_text('#!/bin/sh\n[ "$1" = -v ] || sleep 60\n')
        stalled.chmod(0o755)
        settings["env"]["PATH"] = f"{tmp_path}{os.pathsep}{os.environ['PATH']}"
    run = bros("ocr", "-", "--engine", "tesseract", "--timeout", timeout, stdin=pdf(), **settings)
    assert (run.returncode, list(home.iterdir())) == (code, [])


def test_onnx_runtime_is_told_to_send_nothing():
    script = "import os, bros_cli; print(os.environ['ORT_DISABLE_TELEMETRY'])"
    assert subprocess.check_output([sys.executable, "-c", script], env={}) == b"1\n"
