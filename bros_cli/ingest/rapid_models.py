"""The detector and the recogniser that come in RapidOCR's wheel, run on ONNX Runtime.

RapidOCR's own pipeline is bypassed: it pads every line, misplaces the words of a turned page,
and can reach the network.
"""

from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

import numpy as np
import onnxruntime
from numpy.typing import NDArray

from bros_cli.document.geometry import Floats
from bros_cli.errors import MissingError

Pixels = NDArray[np.uint8]
"""[height, width, 3], blue first."""

LINE_HEIGHT = 48
_DETECTOR, _RECOGNISER = "PP-OCRv6_det_small.onnx", "PP-OCRv6_rec_small.onnx"


class Line(NamedTuple):
    text: str
    places: Floats  # each character's middle, as a fraction of the line's length
    confidence: float
    spaces: Floats  # the chance of a space between each character and the next


def find_models() -> Path:
    package = find_spec("rapidocr")
    folder = Path(package.origin if package and package.origin else "").parent / "models"
    if not all((folder / name).is_file() for name in (_DETECTOR, _RECOGNISER)):
        raise MissingError("RapidOCR's models are missing; run: pip install 'rapidocr==3.10.*'")
    return folder


@cache
def load_models() -> Models:
    return Models(find_models())


class Models:
    """Each call runs on one thread, and any number of threads may call at once."""

    def __init__(self, folder: Path) -> None:
        settings = onnxruntime.SessionOptions()
        settings.intra_op_num_threads = 1
        settings.log_severity_level = 3
        settings.enable_mem_pattern = False  # no two inputs have the same shape
        self._detector, self._recogniser = (
            onnxruntime.InferenceSession(folder / name, settings, ["CPUExecutionProvider"])
            for name in (_DETECTOR, _RECOGNISER)
        )
        alphabet = self._recogniser.get_modelmeta().custom_metadata_map["character"]
        self._alphabet = ["", *alphabet.rstrip("\n").split("\n"), " "]

    def text_map(self, pixels: Pixels) -> Floats:
        """How likely each pixel is to be in a line's core. Sides are multiples of 32."""
        # Memory kept for one size of page fits the next badly, and would pile up.
        release = onnxruntime.RunOptions()
        release.add_run_config_entry("memory.enable_memory_arena_shrinkage", "cpu:0")
        return np.array(self._detector.run(None, {"x": _network_input(pixels)}, release)[0][0, 0])

    def read_line(self, pixels: Pixels) -> Line:
        scores = self._recogniser.run(None, {"x": _network_input(pixels)})[0][0]
        best = scores.argmax(axis=1)
        starts = np.flatnonzero(np.diff(best, prepend=-1))
        printed = best[starts] > 0
        middles = (starts + np.append(starts[1:], len(best)))[printed] / 2
        sureness = np.maximum.reduceat(scores[np.arange(len(best)), best], starts)[printed]
        text = "".join(self._alphabet[code][0] for code in best[starts][printed].tolist())
        spaces = np.maximum.reduceat(scores[:, -1], starts[printed])[:-1]
        return Line(text, middles / len(best), float(sureness.mean()) if text else 0.0, spaces)


def _network_input(pixels: Pixels) -> Floats:
    return pixels.transpose(2, 0, 1)[None].astype(np.float32, order="C") / 127.5 - 1
