"""The plain loops that people write with other libraries: `python peers.py NAME FOLDER`.

Each prints one JSON line for each file, with its `source` and its `words`.
"""

import json
import os
import sys
from pathlib import Path

os.environ["ORT_DISABLE_TELEMETRY"] = "1"


def pytesseract_loop(files):
    import pytesseract
    from PIL import Image

    for file in files:
        yield pytesseract.image_to_data(Image.open(file), output_type="dict")["text"]


def rapidocr_loop(files):
    from PIL import Image
    from rapidocr import RapidOCR

    engine = RapidOCR(params={"Global.log_level": "error"})
    for file in files:
        yield engine(Image.open(file).convert("RGB"), return_word_box=True).txts or ()


def pdfplumber_loop(files):
    import pdfplumber

    for file in files:
        with pdfplumber.open(file) as pdf:
            yield [word["text"] for page in pdf.pages for word in page.extract_words()]


LOOPS = {"pytesseract": pytesseract_loop, "rapidocr": rapidocr_loop, "pdfplumber": pdfplumber_loop}

if __name__ == "__main__":
    paths = sorted(Path(sys.argv[2]).iterdir())
    for path, texts in zip(paths, LOOPS[sys.argv[1]](paths), strict=True):
        words = [{"text": word} for text in texts for word in str(text).split()]
        print(json.dumps({"source": str(path), "words": words}))
