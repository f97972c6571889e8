import numpy as np
import pillow_heif
import pytest
from PIL import Image

from bros_cli.document.order import reading_order
from bros_cli.errors import InputError, MissingError, UsageError
from bros_cli.ingest import images, tesseract
from bros_cli.ingest.engines import choose_engine
from bros_cli.ingest.options import ReadOptions
from bros_cli.ingest.rapid_models import Line, Models
from bros_cli.ingest.sheet import Sheet
from tests.scans import (
    WORDS,
    both_engines,
    needs_tesseract,
    pdf,
    picture,
    quad_of,
    read,
    rendered,
    saved,
    texts,
    turned,
)


def in_order(document):
    return [document.words[index].text for index in reading_order(document)]


@pytest.fixture
def seen(monkeypatch):
    """The images that reach an engine, as grey levels."""
    frames = []

    def recognise(image, options):
        assert image.mode in ("L", "RGB")
        frames.append(np.asarray(image.convert("L"), dtype=float))
        return Sheet(*image.size, "rapidocr")

    monkeypatch.setattr(images, "recognise", recognise)
    return frames


def is_the_picture(frame):
    expected = np.asarray(picture().convert("L"))
    return frame.shape == expected.shape and np.abs(frame - expected).mean() < 2


@both_engines
@pytest.mark.parametrize("quarters", range(4))
def test_a_turned_image_gives_the_same_words_in_its_own_places(engine, quarters):
    document = read(saved(picture().rotate(-90 * quarters, expand=True)), engine=engine)
    assert in_order(document) == WORDS
    assert document.pages[0].angle == pytest.approx(90 * quarters, abs=0.5)
    expected = turned(quad_of(read(pdf()), "Total"), quarters)
    assert quad_of(document, "Total") == pytest.approx(expected, abs=0.02)


@both_engines
@pytest.mark.parametrize("angle", [-3, 6, 183])
def test_skew_is_found(engine, angle):
    image = picture().rotate(-angle, Image.Resampling.BICUBIC, expand=True, fillcolor="white")
    document = read(saved(image), engine=engine)
    assert in_order(document) == WORDS
    assert document.pages[0].angle == pytest.approx(angle, abs=0.7)


@both_engines
def test_75_dpi_is_enough(engine):
    assert in_order(read(saved(picture(75)), engine=engine)) == WORDS


@both_engines
@pytest.mark.parametrize("size", [(400, 300), (1, 1), (9000, 2)])
def test_a_blank_image_is_a_warning(engine, size):
    document = read(saved(Image.new("L", size, 255)), engine=engine)
    assert (document.words, document.warnings[0].code) == ([], "blank_page")


def test_accents_and_double_letters_are_kept():
    line = "Müller Straße façade año Bill coffee 1000 € pay@shop.example"
    image = rendered(pdf(lambda canvas: canvas.drawString(20, 20, line), size=(400, 50)), 200)
    assert texts(read(saved(image))) == line.split()


def test_text_that_the_recogniser_passes_over_is_a_warning(monkeypatch):
    assert read(saved(picture())).warnings == []
    # As it answers for Cyrillic, which no font at hand can draw: only the digits, and sure of them.
    digits = Line("42", np.array([0.8, 0.9]), 0.99, np.zeros(1))
    monkeypatch.setattr(Models, "read_line", lambda models, pixels: digits)
    assert [notice.code for notice in read(saved(picture())).warnings] == ["unread_text"]


def test_a_lone_line_of_fine_print_is_found():
    def draw(canvas):
        canvas.setFont("Helvetica", 4)
        canvas.drawString(200, 400, "Carried forward")

    assert texts(read(saved(rendered(pdf(draw, size=(595, 842)), 300)))) == ["Carried", "forward"]


def test_a_long_strip_is_read_to_its_end_and_threads_change_nothing():
    strip = Image.new("RGB", (625, 5000), "white")
    for top in (0, 2400, 4580):
        strip.paste(picture(), (0, top))
    document = read(saved(strip))
    assert in_order(document) == WORDS * 3
    assert read(saved(strip), threads=3) == document


def ink_on_glass():
    image = Image.new("RGBA", picture().size, "black")
    image.putalpha(picture().convert("L").point(lambda level: 255 - level))
    return image


def heic():
    pillow_heif.register_heif_opener()
    return saved(picture(), "HEIF", quality=90)


def deep():
    return Image.fromarray(np.asarray(picture().convert("L"), dtype=np.uint16) * 257)


@pytest.mark.parametrize(
    "make",
    [
        lambda: saved(ink_on_glass()),
        lambda: saved(ink_on_glass().quantize()),
        lambda: saved(picture().quantize(), "GIF"),
        lambda: saved(picture().convert("CMYK"), "JPEG"),
        lambda: saved(picture().convert("1", dither=None), "TIFF", compression="group4"),
        lambda: saved(deep()),
        lambda: saved(deep(), "TIFF"),
        lambda: saved(picture(), "WEBP"),
        lambda: saved(picture(), "BMP"),
        lambda: saved(picture(), "JPEG", exif=b"Exif\0\0MM\0*broken"),
        lambda: saved(picture(), "MPO", save_all=True, append_images=[picture(75)]),
        heic,
    ],
)
def test_every_encoding_reaches_the_engine_as_the_same_picture(seen, make):
    read(make())
    assert len(seen) == 1 and is_the_picture(seen[0])


@pytest.mark.parametrize("format", ["JPEG", "TIFF", "WEBP", "HEIF"])
@pytest.mark.parametrize(("orientation", "stored"), [(6, 90), (3, 180), (8, 270)])
def test_exif_orientation_is_applied_once(seen, format, orientation, stored):
    pillow_heif.register_heif_opener()
    exif = Image.Exif()
    exif[0x0112] = orientation
    document = read(saved(picture().rotate(stored, expand=True), format, exif=exif.tobytes()))
    assert is_the_picture(seen[0])
    assert document.pages[0][1:3] == picture().size


def test_an_orientation_that_does_not_exist_is_ignored(seen):
    exif = Image.Exif()
    exif[0x0112] = 42
    read(saved(picture(), "JPEG", exif=exif))
    assert is_the_picture(seen[0])


def test_every_frame_is_a_page(seen):
    data = saved(picture(75), "TIFF", save_all=True, append_images=[picture().copy()] * 2)
    assert [page.number for page in read(data, pages="2-").pages] == [2, 3]
    assert is_the_picture(seen[0])


def test_a_fax_gets_square_pixels(seen):
    width, height = picture().size
    read(saved(picture().resize((width, height // 2)), "TIFF", dpi=(200, 100)))
    assert seen[0].shape == pytest.approx((height, width), abs=1)


@pytest.mark.parametrize("format", ["PNG", "JPEG", "TIFF", "WEBP"])
def test_a_cut_off_image_is_an_error(format):
    data = saved(picture(), format)
    with pytest.raises(InputError, match="damaged or cut off"):
        read(data[: len(data) // 2])


def test_the_language_chooses_the_engine():
    assert choose_engine(ReadOptions(lang="de+fra")) == "rapidocr"
    assert choose_engine(ReadOptions(lang="eng+rus")) == "tesseract"
    with pytest.raises(UsageError, match="--engine tesseract"):
        choose_engine(ReadOptions(engine="rapidocr", lang="kor"))


@needs_tesseract
def test_a_missing_language_or_poppler_is_named_with_its_install_command(monkeypatch):
    with pytest.raises(MissingError, match=r"no language 'xyz'; run: \w+ install tesseract"):
        read(saved(picture()), lang="xyz")
    monkeypatch.setattr(tesseract.shutil, "which", lambda program: program == "tesseract")
    with pytest.raises(MissingError, match="install poppler"):
        read(pdf(), engine="tesseract")
