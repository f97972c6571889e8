"""Chooses an OCR engine, and imports it only when a page needs it."""

from typing import TYPE_CHECKING, Literal

from bros_cli.errors import UsageError
from bros_cli.ingest.limits import usable_cores
from bros_cli.ingest.options import ReadOptions

if TYPE_CHECKING:
    from PIL.Image import Image

    from bros_cli.ingest.sheet import Sheet

# What RapidOCR's bundled model reads: Tesseract's codes, with the two-letter ones that people try.
_RAPID = """afr:af aze:az bos:bs cat:ca ces:cs chi_sim:zh chi_tra:zh-tw cym:cy dan:da deu:de eng:en
    est:et eus:eu fin:fi fra:fr gle:ga glg:gl hrv:hr hun:hu ind:id isl:is ita:it jpn:ja kmr:ku
    lat:la lav:lv lit:lt ltz:lb mlt:mt mri:mi msa:ms nld:nl nor:no oci:oc pol:pl por:pt que:qu
    ron:ro slk:sk slv:sl spa:es sqi:sq srp_latn:sr-latn swa:sw swe:sv fil:tl tur:tr uzb:uz vie:vi"""
_OTHERS = "ara:ar bul:bg ell:el fas:fa heb:he hin:hi kor:ko rus:ru srp:sr tha:th ukr:uk"
RAPID_LANGUAGES = [pair.split(":")[0] for pair in _RAPID.split()]
_LONG_CODES = {pair.split(":")[1]: pair.split(":")[0] for pair in f"{_RAPID} {_OTHERS}".split()}


def languages(options: ReadOptions) -> list[str]:
    codes = (options.lang or "").replace(",", " ").replace("+", " ").split()
    return [_LONG_CODES.get(code.lower(), code) for code in codes] or ["eng"]


def choose_engine(options: ReadOptions) -> Literal["rapidocr", "tesseract"]:
    foreign = [code for code in languages(options) if code.lower() not in RAPID_LANGUAGES]
    if foreign and options.engine == "rapidocr":
        raise UsageError(f"RapidOCR does not read {foreign[0]!r}; use --engine tesseract")
    return "tesseract" if foreign or options.engine == "tesseract" else "rapidocr"


def recognise(image: Image, options: ReadOptions, large_print: bool = False) -> Sheet:
    """The words in an 8-bit grey or RGB image, in its pixels."""
    if choose_engine(options) == "tesseract":
        from bros_cli.ingest import tesseract

        return tesseract.read_image(image, languages(options))
    from bros_cli.ingest import rapid

    return rapid.read_image(image, options.threads or usable_cores(), large_print)
