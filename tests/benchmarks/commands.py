"""Whole processes, start to exit, each in turn with its peer."""

import argparse
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

HERE = Path(__file__).parent
INVOICE = HERE.parents[1] / "examples" / "invoice.pdf"
PYTHON = sys.executable
BROS = Path(PYTHON).with_name("bros")


def contests(data, invoice):
    """For each: how often it is run, and the commands. Ours comes first."""
    receipts, dense = data / "sroie" / "img", data / "ad-invoices"
    peer = [PYTHON, HERE / "peers.py"]
    call = f"import bros_cli; bros_cli.extract({str(invoice)!r})"
    return {
        "help": (15, [[BROS, "--help"], [PYTHON, "-c", "import typer, rich.console"]]),
        "invoice": (
            7,
            [
                [BROS, "extract", invoice],
                [PYTHON, "-c", call],
                [BROS.with_name("invoice2data"), invoice],
                [PYTHON, "-c", "from transformers import BrosModel"],
            ],
        ),
        "scan": (3, [[BROS, "extract", min(receipts.iterdir())]]),
        "tesseract": (
            1,
            [[BROS, "ocr", "--engine", "tesseract", receipts], [*peer, "pytesseract", receipts]],
        ),
        "rapidocr": (1, [[BROS, "ocr", receipts], [*peer, "rapidocr", receipts]]),
        "dense": (1, [[BROS, "extract", dense], [*peer, "pdfplumber", dense]]),
    }


def run(command):
    """Seconds, the largest process's peak megabytes, the exit code, and the output."""
    with tempfile.TemporaryFile() as output:
        began = time.perf_counter()
        process = subprocess.Popen(command, stdout=output, stderr=subprocess.DEVNULL)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - began
        process.returncode = os.waitstatus_to_exitcode(status)
        output.seek(0)
        return seconds, usage.ru_maxrss / 1024, process.returncode, output.read()


def word_f1(output, boxes):
    """Words as a bag, in upper case as SROIE has them."""
    right = total = 0
    for document in map(json.loads, output.splitlines()):
        lines = (boxes / f"{Path(document['source']).stem}.csv").read_text("utf-8").splitlines()
        gold = Counter(word for line in lines for word in line.split(",", 8)[-1].upper().split())
        found = Counter(word["text"].upper() for word in document["words"])
        right, total = right + (gold & found).total(), total + gold.total() + found.total()
    return 2 * right / total


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="a folder that holds sroie and ad-invoices")
    parser.add_argument("names", nargs="*", help="which contests; all by default")
    parser.add_argument("--invoice", type=Path, default=INVOICE)
    parser.add_argument("--repeats", type=int, help="runs of each command")
    args = parser.parse_args()
    for name, (repeats, commands) in contests(args.data, args.invoice).items():
        if args.names and name not in args.names:
            continue
        rounds = [[run(command) for command in commands] for _ in range(args.repeats or repeats)]
        for command, runs in zip(commands, zip(*rounds, strict=True), strict=True):
            seconds, megabytes, codes, outputs = zip(*runs, strict=True)
            line = f"{statistics.median(seconds):.3f} s, {max(megabytes):.0f} MB, exit {codes[0]}"
            if name in ("tesseract", "rapidocr"):
                line += f", word F1 {word_f1(outputs[0], args.data / 'sroie' / 'box'):.3f}"
            shown = " ".join(part.name if isinstance(part, Path) else part for part in command[:4])
            print(f"{name}: {shown.replace(PYTHON, 'python')}: {line}", flush=True)


if __name__ == "__main__":
    main()
