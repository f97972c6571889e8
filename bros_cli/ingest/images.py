"""Image files, frame by frame, as a viewer shows them."""

import io
import math
import warnings
from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np
from PIL import ExifTags, Image

from bros_cli.errors import BrosError, InputError
from bros_cli.ingest.engines import recognise
from bros_cli.ingest.limits import MAX_PIXELS, PIXEL_BUDGET, check_limit
from bros_cli.ingest.options import ReadOptions
from bros_cli.ingest.sheet import Sheet

Image.MAX_IMAGE_PIXELS = None  # our own limit gives a clearer message

_SHARP_ENOUGH = 3300  # pixels on the shorter side: A4 at 400 dpi
_Turn = Image.Transpose
_ORIENTATIONS = {
    2: _Turn.FLIP_LEFT_RIGHT,
    3: _Turn.ROTATE_180,
    4: _Turn.FLIP_TOP_BOTTOM,
    5: _Turn.TRANSPOSE,
    6: _Turn.ROTATE_270,
    7: _Turn.TRANSVERSE,
    8: _Turn.ROTATE_90,
}


def read_frames(data: bytes, options: ReadOptions) -> Iterator[tuple[int, Sheet]]:
    file, frames = _open_pages(data)
    for number in options.chosen_pages(range(1, len(frames) + 1)):
        image, size = _view_frame(file, frames[number - 1])
        yield number, recognise(image, options).resized(*size)


def viewed_pages(data: bytes, numbers: list[int]) -> Iterator[Image.Image]:
    """Those pages as a viewer shows them."""
    file, frames = _open_pages(data)
    for frame in [frames[number - 1] for number in numbers]:
        yield _view_frame(file, frame)[0]


def _open_pages(data: bytes) -> tuple[Image.Image, list[int]]:
    with _decoding():
        file = _open(data)
        return file, _page_frames(file)


def _view_frame(file: Image.Image, frame: int) -> tuple[Image.Image, tuple[int, int]]:
    with _decoding():
        file.seek(frame)
        return _viewed(file)


@contextmanager
def _decoding() -> Iterator[None]:
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    except BrosError, MemoryError:
        raise
    except Exception:  # each of Pillow's decoders fails in its own way
        raise InputError("the image is damaged or cut off") from None


def _open(data: bytes) -> Image.Image:
    if data[4:8] == b"ftyp":
        import pillow_heif

        pillow_heif.register_heif_opener()
    return Image.open(io.BytesIO(data))


def _page_frames(file: Image.Image) -> list[int]:
    """The frames that are pages, which a phone's depth map and a TIFF's previews are not."""
    frames = list(range(1 if file.format == "MPO" else getattr(file, "n_frames", 1)))
    if file.format != "TIFF":
        return frames
    pages = []
    for frame in frames:
        file.seek(frame)
        if not file.getexif().get(ExifTags.Base.NewSubfileType, 0) & 1:
            pages.append(frame)
    return pages or frames


def _viewed(file: Image.Image) -> tuple[Image.Image, tuple[int, int]]:
    """The frame made ready for OCR, and its full size."""
    check_limit(file.width * file.height, MAX_PIXELS, "pixels")
    width, height = file.size
    across, down = map(float, file.info.get("dpi", (1, 1)))
    if file.format == "TIFF" and down and 1.5 < across / down < 2.5:
        height = round(height * across / down)  # a fax's pixels are twice as tall as wide
    scale = min(math.sqrt(PIXEL_BUDGET / (width * height)), _SHARP_ENOUGH / min(width, height), 1)
    target = max(round(width * scale), 1), max(round(height * scale), 1)
    file.draft(None, target)
    image = _eight_bit(file)
    if image.size != target:
        image = image.resize(target, Image.Resampling.BICUBIC, reducing_gap=2)
    turn = _orientation(file)
    if turn is None:
        return image, (width, height)
    keeps_shape = turn in (_Turn.FLIP_LEFT_RIGHT, _Turn.FLIP_TOP_BOTTOM, _Turn.ROTATE_180)
    return image.transpose(turn), (width, height) if keeps_shape else (height, width)


def _orientation(file: Image.Image) -> Image.Transpose | None:
    try:
        return _ORIENTATIONS.get(file.getexif().get(ExifTags.Base.Orientation, 1))
    except Exception:  # viewers ignore broken EXIF too, and OCR finds the turn by itself
        return None


def _eight_bit(image: Image.Image) -> Image.Image:
    if image.mode.startswith(("I", "F")):
        levels = np.asarray(image, dtype=np.float32)
        return Image.fromarray((levels.clip(0) * (255 / levels.max(initial=1))).astype(np.uint8))
    if image.has_transparency_data:
        paper = Image.new("RGBA", image.size, "white")
        return Image.alpha_composite(paper, image.convert("RGBA")).convert("RGB")
    image.load()
    return (
        image if image.mode in ("L", "RGB") else image.convert("L" if image.mode == "1" else "RGB")
    )
