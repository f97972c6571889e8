"""Where the model runs, and in what precision."""

import ctypes
import os
import platform

import torch

from bros_cli.errors import MissingError, UsageError

_MALLOC_TRIM_THRESHOLD, _MALLOC_MMAP_MAX = -1, -4


def reuse_memory() -> None:
    """Keeps a CPU's training steps, whose shapes all differ, within the same memory."""
    # oneDNN would keep a kernel for each of the last thousand shapes, and fragment the heap.
    for setting in ("ONEDNN_PRIMITIVE_CACHE_CAPACITY", "LRU_CACHE_CAPACITY"):
        os.environ.setdefault(setting, "16")
    # glibc would hand large tensors back to the system, and each step would fault them in again.
    if platform.libc_ver()[0] == "glibc":
        mallopt = ctypes.CDLL(None).mallopt
        mallopt(_MALLOC_MMAP_MAX, 0)
        mallopt(_MALLOC_TRIM_THRESHOLD, 2**31 - 1)


def choose_device(name: str) -> torch.device:
    if name == "auto":
        name = "cuda" if torch.cuda.is_available() else "cpu"
    if name.partition(":")[0] not in ("cpu", "cuda"):
        raise UsageError(f"--device must be auto, cpu or cuda, not {name!r}")
    device = torch.device(name)
    if device.type == "cuda" and (device.index or 0) >= torch.cuda.device_count():
        raise MissingError(f"--device {name}: torch {torch.__version__} finds no such GPU")
    if device.type == "cuda":  # cuDNN plans anew for each shape, and no two batches are alike
        torch.backends.cuda.enable_cudnn_sdp(False)
    return device


def has_bf16(device: torch.device) -> bool:
    """Whether the hardware multiplies in bf16. Emulated, it is far slower than fp32."""
    if device.type == "cuda":
        return bool(torch.cuda.is_bf16_supported(including_emulation=False))
    capabilities = torch.cpu.get_capabilities()
    return any(capabilities.get(name) for name in ("avx512_bf16", "amx_bf16", "bf16"))
