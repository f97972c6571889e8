"""How large an input may be, and how much time and how many cores it may have."""

import os

from bros_cli.errors import InputError

MAX_BYTES = 1_000_000_000
MAX_PAGES = 10_000
MAX_PIXELS = 250_000_000  # of one image: phone cameras reach 200 million
MAX_WORDS = 3_000_000
MAX_PAGE_WORDS = 50_000
DEFAULT_TIMEOUT = 600.0  # seconds for one file
# Larger pages are scaled down to this before OCR.
PIXEL_BUDGET = 30_000_000


def check_limit(count: int, limit: int, unit: str, advice: str = "") -> None:
    if count > limit:
        raise InputError(f"{count:,} {unit}, and the limit is {limit:,}{advice and '; '}{advice}")


def usable_cores() -> int:
    """The cores that this process may run on, within its container's quota."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    try:
        with open("/sys/fs/cgroup/cpu.max") as limits:  # noqa: PTH123
            quota, period = map(int, limits.read().split())
    except OSError, ValueError:
        return cores or 1
    return min(cores or 1, -(-quota // period))
