"""CORD's test receipts for scoring line items: `python cord_items.py FOLDER words|truth > FILE`."""

import json
import re
import sys
from pathlib import Path

from deepcpcfg import read_boxes

from bros_cli.document.serial import dumps

NUMBERS = {"MenuCnt": "quantity", "MenuUnitprice": "unit_price", "MenuPrice": "amount"}


def number(text: str) -> str | None:
    """In rupiah, three digits after a mark are thousands and two are cents."""
    found = re.search(r"(\d[\d.,]*?)(?:[.,](\d\d?))?\D*$", text)
    return found and re.sub(r"\D", "", found[1]) + (f".{found[2]}" if found[2] else "")


def truth(path: Path) -> dict[str, object]:
    record = json.loads(path.read_bytes())
    items = [
        {
            "description": item["MenuNm"],
            **{ours: number(item[key]) for key, ours in NUMBERS.items()},
        }
        for item in record["LineItem"]
    ]
    fields = {"total": total} if (total := number(record["TotalPrice"])) else {}
    return {"file": path.stem, "kind": "scan", "lang": "id", "fields": fields, "line_items": items}


if __name__ == "__main__":
    folder = Path(sys.argv[1])
    for path in sorted(folder.glob("annotations/*.json")):
        if sys.argv[2] == "truth":
            print(json.dumps(truth(path)))
        else:
            boxes = folder / "ocr_bounding_boxes" / f"{path.stem}.xml"
            sys.stdout.buffer.write(dumps(read_boxes(boxes)))
