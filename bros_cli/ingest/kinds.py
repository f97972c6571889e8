"""Tells what a file is from its first bytes. Its name may be wrong."""

import re
from typing import Literal

from bros_cli.errors import InputError

Kind = Literal["pdf", "image", "documents", "json", "xml", "tsv"]

HEAD = 4096
_SUFFIXES = "pdf png jpg jpeg jpe jfif tif tiff bmp gif webp heic heif avif jp2 pbm pgm ppm pnm"
SCAN_SUFFIXES = frozenset(f".{suffix}" for suffix in _SUFFIXES.split())
_SIGNATURES: dict[Kind, bytes] = {
    "image": rb"\x89PNG|\xff\xd8\xff|II[*+]\0|MM\0[*+]|GIF8[79]a|RIFF.{4}WEBP|BM.{4}\0{4}"
    rb"|.{4}ftyp(hei[cxms]|hev[cxms]|m[is]f1|avi[fs])|\0\0\0\x0cjP  |P[1-6]\s+[\d#]",
    # With sorted keys, a document's labels can push its format out of sight.
    "documents": rb'\s*\{(.*"format"\s*:\s*"bros\.document/|\s*"(annotated|categories|entities)")',
    # Mail gateways and web servers put things before a PDF's header, and viewers allow it.
    "pdf": rb".{0,1024}%PDF-\d",
    "json": rb"\s*(\[\s*)?\{",
    "xml": rb"\s*<",
    "tsv": rb"(?i)[^\n]{0,100}level\W{1,4}page_num\W",
}
_BOM = b"\xef\xbb\xbf"


def kind_of(head: bytes) -> Kind | None:
    head = head[:HEAD].removeprefix(_BOM)
    return next((kind for kind, sign in _SIGNATURES.items() if re.match(sign, head, re.S)), None)


def unknown_kind(data: bytes) -> InputError:
    if not data.strip():
        return InputError("the file is empty")
    if data.startswith((b"\xff\xfe", b"\xfe\xff")):
        return InputError("the file is UTF-16 text; save it as UTF-8")
    return InputError("not a PDF, an image, a bros document or OCR output in a known format")


def is_ocr_output(head: bytes) -> bool:
    """Whether a file that was not named looks like ours or another engine's words."""
    marks = (
        rb"ocr_page|ocr-system|<(\w+:)?alto\b|\"(Blocks|DocumentMetadata|analyzeResult|apiVersion"
        rb"|(fullT|t)extAnnotations?|full_text_annotation|text_annotations)\""
    )
    kind = kind_of(head)
    return kind in ("documents", "tsv") or (kind is not None and bool(re.search(marks, head)))
