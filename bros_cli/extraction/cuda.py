"""Whether a GPU is worth looking for."""

import ctypes
import sys


def has_cuda_driver() -> bool:
    """A cheap first test, so that machines without a GPU never import torch."""
    try:
        ctypes.CDLL("nvcuda.dll" if sys.platform == "win32" else "libcuda.so.1")
    except OSError:
        return False
    return True
