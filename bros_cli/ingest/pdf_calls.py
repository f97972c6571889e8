"""Asks PDFium about all of a page's characters at once."""

import ctypes
from collections import deque
from collections.abc import Callable
from functools import cache
from itertools import repeat
from typing import Any

import numpy as np
from pypdfium2 import raw

from bros_cli.document.geometry import Floats, Ints


@cache
def text_function(name: str, result: Any, *extra: Any) -> Callable[..., Any]:
    """A PDFium function that takes plain addresses, so `map` can call it with no Python between."""
    address = ctypes.cast(getattr(raw, f"FPDFText_{name}"), ctypes.c_void_p).value or 0
    return ctypes.PYFUNCTYPE(result, ctypes.c_void_p, ctypes.c_int, *extra)(address)


def ask(name: str, handle: int, indices: Ints, result: Any = ctypes.c_int) -> Any:
    answers = map(text_function(name, result), repeat(handle), indices.tolist())
    return np.fromiter(answers, result, len(indices))


def fill(name: str, handle: int, indices: Ints, width: int) -> Floats:
    rows = np.zeros((len(indices), width), dtype=np.float32)
    addresses = range(rows.ctypes.data, rows.ctypes.data + rows.nbytes, 4 * width)
    function = text_function(name, ctypes.c_int, ctypes.c_void_p)
    deque(map(function, repeat(handle), indices.tolist(), addresses), maxlen=0)
    return np.nan_to_num(rows, posinf=0, neginf=0).astype(float)
