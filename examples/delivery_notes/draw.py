"""Draws the tutorial's delivery notes and their spreadsheets. Every company in them is made up."""

import csv
import random
from datetime import date, timedelta
from pathlib import Path

from reportlab.pdfgen.canvas import Canvas

HERE = Path(__file__).parent
SPLITS = {"train": range(1, 31), "test": range(31, 41)}
FIELDS = ["note_number", "delivery_date", "supplier", "order_number"]
CELLS = ["product", "article", "quantity"]

NAMES = ["Example", "Sample", "Fictive", "Placeholder", "Specimen", "Imaginary", "Mock", "Demo"]
TRADES = ["Tools", "Fasteners", "Packaging", "Timber", "Electrics", "Supplies", "Plastics"]
THINGS = [
    "hex bolts",
    "wall plugs",
    "cable ties",
    "pallet wrap",
    "work gloves",
    "hinges",
    "washers",
]
KINDS = ["Steel", "Black", "Heavy duty", "Recycled", "Small", "Outdoor", "Coated", "Spare"]
# Title, the keys of number, date and order, the date's format, and the columns from left to right.
LAYOUTS = [
    (
        "Delivery note",
        "Note no.",
        "Delivered",
        "Your order",
        "%d %B %Y",
        "article product quantity",
    ),
    ("PACKING SLIP", "Slip #", "Delivery date", "PO #", "%b %d, %Y", "quantity product article"),
    ("Lieferschein", "Nummer", "Lieferdatum", "Bestellung", "%d.%m.%Y", "product article quantity"),
    (
        "Despatch advice",
        "Reference",
        "Arrival",
        "Order ref",
        "%Y-%m-%d",
        "article quantity product",
    ),
    ("Goods delivered", "Number", "Date", "Order", "%d-%b-%y", "product quantity article"),
]
HEADS = {
    "article": ["Article", "SKU"],
    "product": ["Product", "Goods"],
    "quantity": ["Qty", "Units"],
}
WIDTHS = {"article": 110, "product": 240, "quantity": 80}


def invent(dice: random.Random) -> tuple[dict, list[dict]]:
    fields = {
        "note_number": dice.choice(["DN-", "LS", "26/", "P"]) + str(dice.randint(1000, 99999)),
        "delivery_date": date(2026, 1, 5) + timedelta(dice.randrange(340)),
        "supplier": " ".join(map(dice.choice, (NAMES, TRADES, ["Ltd", "GmbH", "Inc."]))),
        "order_number": dice.choice(["", *[f"PO-{dice.randint(100, 9999)}"] * 4]),
    }
    items = [
        {
            "product": f"{dice.choice(KINDS)} {thing}",
            "article": f"{dice.choice('ABKMX')}{dice.randint(10, 99)}-{dice.randint(100, 999)}",
            "quantity": dice.choice([1, 2, 3, 5, 12, 20, 48, 100, 250]),
        }
        for thing in dice.sample(THINGS, dice.randint(1, 5))
    ]
    return fields, items


def draw(path: Path, layout: int, fields: dict, items: list[dict], dice: random.Random) -> None:
    title, number_key, date_key, order_key, date_format, columns = LAYOUTS[layout]
    page = Canvas(str(path), invariant=True)
    font = ["Helvetica", "Times-Roman", "Courier"][layout % 3]

    def write(x: float, y: float, *lines: object, size: int = 10) -> None:
        page.setFont(font, size)
        for number, line in enumerate(lines):
            page.drawString(x, 800 - y - 14 * number, str(line))

    near, far = (50, 330) if layout % 2 else (330, 50)
    write(near, 10, fields["supplier"], size=14)
    write(near, 28, f"{dice.randint(1, 99)} {dice.choice(NAMES)} Road", "Nowhere City")
    write(far, 10 + 60 * (layout > 2), title, size=18)
    write(far, 120, "Deliver to:", f"{dice.choice(NAMES)} Workshop Ltd", "1 Test Lane")
    day = fields["delivery_date"]
    pairs = [
        (number_key, fields["note_number"]),
        (date_key, day.strftime(date_format)),
        ("Packed", (day - timedelta(dice.randint(0, 3))).strftime(date_format)),
        ("Customer", f"C-{dice.randint(1000, 9999)}"),
        *([(order_key, fields["order_number"])] if fields["order_number"] else []),
    ]
    for place, (key, value) in enumerate(pairs):
        if layout in (1, 4):
            write(50 + 100 * place, 190, key, value)
        else:
            write(near, 110 + 15 * place, f"{key}:")
            write(near + 90, 110 + 15 * place, value)
    left = 85
    for row, text in enumerate(["Pos", *range(1, len(items) + 1)]):
        write(50, 260 + 20 * row, text)
    for column in columns.split():
        for row, text in enumerate([HEADS[column][layout % 2], *(item[column] for item in items)]):
            write(left, 260 + 20 * row, text)
        left += WIDTHS[column]
    page.line(50, 534, 545, 534)
    write(50, 310 + 20 * len(items), f"Parcels: {dice.randint(1, 5)}", "Received in good order by:")
    page.save()


for split, numbers in SPLITS.items():
    (HERE / split).mkdir(exist_ok=True)
    with (HERE / f"{split}.csv").open("w", newline="") as file:
        table = csv.writer(file, lineterminator="\n")
        table.writerow(["file", *FIELDS, *(f"items.{cell}" for cell in CELLS)])
        for number in numbers:
            dice, name = random.Random(number), f"note-{number:02}.pdf"
            fields, items = invent(dice)
            draw(HERE / split / name, number % len(LAYOUTS), fields, items, dice)
            table.writerows([name, *fields.values(), *item.values()] for item in items)
