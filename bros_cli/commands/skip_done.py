"""What an interrupted run has left in its output file."""

import csv
import re
from collections import Counter
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import orjson

from bros_cli.commands.output import open_output
from bros_cli.commands.records import Layout
from bros_cli.errors import UsageError
from bros_cli.extraction.batch.tasks import source_key
from bros_cli.ingest.files import source_name


class Earlier(NamedTuple):
    """What an output file holds, by the real path of each source."""

    done: Counter[str]
    in_review: Counter[str]


def take_up(path: Path | None, layout: Layout, files: list[Path]) -> Earlier:
    """Also removes a torn last line, and the errors of files that are about to be tried again."""
    earlier = Earlier(Counter(), Counter())
    if path is None or not path.is_file():
        return earlier
    retried = {source_key(source_name(file)) for file in files}
    opening = layout.header or orjson.dumps({"format": layout.format})[:-1]
    dropped = set()
    with path.open("rb") as lines:
        for number, line in enumerate(lines, 1):
            is_whole = line.endswith(b"\n")
            entry = _entry(line, layout, number) if is_whole or not layout.header else None
            if entry is None:
                is_row = bool(layout.header) and number > 1
                if is_whole or not (is_row or opening.startswith(line[: len(opening)])):
                    raise UsageError(f"--skip-done: line {number} of {path} is other output")
                dropped.add(number)
            elif entry[0]:
                key, status = source_key(entry[0]), entry[1]
                if status == "error":
                    dropped.update([number] * (key in retried))
                else:
                    earlier.done[key] += 1
                    earlier.in_review[key] += status == "review"
    if dropped or (path.stat().st_size and not is_whole):
        with path.open("rb") as lines, open_output(path) as kept:
            for number, line in enumerate(lines, 1):
                if number not in dropped:
                    kept.write(line.removesuffix(b"\n") + b"\n")
    return earlier


def _entry(line: bytes, layout: Layout, number: int) -> tuple[str, str] | None:
    """The line's source and status, both empty if it is no record, or None if it is foreign."""
    with suppress(ValueError, KeyError, TypeError):
        text = line.decode("utf-8-sig").strip()
        if not text:
            return "", ""
        if not layout.header:
            record = orjson.loads(text)
            if record["format"] == layout.format:
                return str(record["source"]), record.get("status", "ok")
        elif number > 1:
            source, status, *_ = next(csv.reader([text]))
            return re.sub(r"^'(?=\s*[-=+@])", "", source), status
        elif text == layout.header.decode().strip():
            return "", ""
    return None
