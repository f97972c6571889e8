"""`bros doctor`."""

import platform
from collections.abc import Callable

import typer

from bros_cli import __version__
from bros_cli.commands import options
from bros_cli.commands.output import printable
from bros_cli.errors import MissingError


def doctor(model: options.Model = None, device: options.Device = "auto") -> None:
    """Report the device, the model, the OCR engines and their languages."""
    from bros_cli.ingest.limits import usable_cores

    _row("bros", f"{__version__}, Python {platform.python_version()}, {platform.machine()}")
    _row("cores", str(usable_cores()))
    needed = [
        _check("device", lambda: _device(device)),
        _check("model", lambda: _model(model, device)),
        _check("pdf text", _pdfium),
        _check("rapidocr", _rapidocr),
    ]
    for name, describe in (("tesseract", _tesseract), ("poppler", _poppler), ("cluster", _dask)):
        _check(name, describe, "optional")
    if not all(needed):
        raise typer.Exit(MissingError.exit_code)


def _row(name: str, text: str) -> None:
    print(f"{name:<10} {printable(text)}")


def _check(name: str, describe: Callable[[], str], lack: str = "MISSING") -> bool:
    try:
        _row(name, describe())
    except (MissingError, ImportError) as error:
        _row(name, f"{lack}: {error}")
        return False
    return True


def _device(device: str) -> str:
    from importlib.metadata import version

    from bros_cli.extraction.cuda import has_cuda_driver

    if device == "cuda" or (device == "auto" and has_cuda_driver()):
        from bros_cli.model.devices import choose_device

        if choose_device(device).type == "cuda":
            return f"cuda, torch {version('torch')}"
        return f"cpu: there is a CUDA driver, but torch {version('torch')} finds no GPU"
    return f"cpu, ONNX Runtime {version('onnxruntime')}"


def _model(folder: options.Model, device: str) -> str:
    from bros_cli.api import load_model
    from bros_cli.extraction.results import field_names

    model = load_model(folder, device)
    return f"{model.name}; fields: {' '.join(field_names(model.schema))}"


def _pdfium() -> str:
    import pypdfium2

    return f"PDFium {pypdfium2.PDFIUM_INFO}"


def _rapidocr() -> str:
    from importlib.metadata import version

    from bros_cli.ingest.engines import RAPID_LANGUAGES
    from bros_cli.ingest.rapid_models import load_models

    load_models()
    return f"{version('rapidocr')}; languages: {' '.join(RAPID_LANGUAGES)}"


def _tesseract() -> str:
    import pytesseract

    from bros_cli.ingest.tesseract import installed_languages

    languages = " ".join(installed_languages())
    return f"{pytesseract.get_tesseract_version()}; languages: {languages}"


def _poppler() -> str:
    from bros_cli.ingest.tesseract import check_poppler

    check_poppler()
    return "found"


def _dask() -> str:
    from importlib.metadata import version

    from bros_cli.extraction.batch.running import check_dask

    check_dask()
    return f"Dask {version('distributed')}"
