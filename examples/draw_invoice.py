"""Draws invoice.pdf beside this file. Both companies are fictional."""

from decimal import Decimal
from pathlib import Path

from reportlab.lib.pagesizes import A4
from reportlab.pdfgen.canvas import Canvas

LEFT, RIGHT = 56, 539
INK, GREY, BLUE, TINT = "#1b2430", "#66707d", "#1f4e79", "#eaf1f8"
SELLER = ["14 Lantern Quay", "Dublin 2, D02 X285", "Ireland", "VAT No. IE1234567T"]
BUYER = ["Attn: Accounts Payable", "82 Orchard Row", "Galway, H91 E2K3", "Ireland"]
DETAILS = {
    "Invoice number": "INV-2026-0142",
    "PO number": "PO-77310",
    "Invoice date": "16 March 2026",
    "Due date": "15 April 2026",
}
ITEMS = [
    ("Brand identity workshop", 2, Decimal("450.00")),
    ("Packaging design, coffee range", 12, Decimal("85.00")),
    ("Product photography", 1, Decimal("380.00")),
    ("Printed menu cards", 250, Decimal("0.60")),
]

canvas = Canvas(str(Path(__file__).with_name("invoice.pdf")), pagesize=A4, invariant=True)
canvas.setTitle("Invoice INV-2026-0142")


def write(
    x: float, y: float, text: str, size: float = 10, colour: str = INK, bold: bool = False
) -> None:
    """Text in the page's right half ends at `x`; other text starts there."""
    canvas.setFont("Helvetica-Bold" if bold else "Helvetica", size)
    canvas.setFillColor(colour)
    (canvas.drawRightString if x > A4[0] / 2 else canvas.drawString)(x, A4[1] - y, text)


def band(left: float, y: float, height: float, colour: str) -> None:
    canvas.setFillColor(colour)
    canvas.rect(left, A4[1] - y - height, RIGHT + 8 - left, height, stroke=False, fill=True)


write(LEFT, 84, "Paperkite Studio Ltd", 18, BLUE, bold=True)
write(RIGHT, 84, "INVOICE", 24, BLUE, bold=True)
for row, line in enumerate(SELLER):
    write(LEFT, 106 + 14 * row, line, colour=GREY)

write(LEFT, 200, "Bill to", colour=GREY)
write(LEFT, 217, "Bluefern Coffee Roasters Ltd", 11, bold=True)
for row, line in enumerate(BUYER):
    write(LEFT, 232 + 14 * row, line)
for row, (label, value) in enumerate(DETAILS.items()):
    write(430, 200 + 18 * row, label, colour=GREY)
    write(RIGHT, 200 + 18 * row, value)

columns = (LEFT, 350, 445, RIGHT)
band(LEFT - 8, 314, 24, BLUE)
for x, heading in zip(columns, ("Description", "Quantity", "Unit price", "Amount"), strict=True):
    write(x, 330, heading, colour="#ffffff", bold=True)
for row, (description, quantity, price) in enumerate(ITEMS):
    cells = (description, str(quantity), f"€{price:,.2f}", f"€{quantity * price:,.2f}")
    for x, cell in zip(columns, cells, strict=True):
        write(x, 356 + 28 * row, cell)
    band(LEFT - 8, 366 + 28 * row, 0.8, TINT)

subtotal = sum(quantity * price for _, quantity, price in ITEMS)
tax = subtotal * Decimal("0.23")
band(360, 510, 26, TINT)
for y, label, amount in ((478, "Subtotal", subtotal), (498, "VAT 23%", tax)):
    write(445, y, label, colour=GREY)
    write(RIGHT, y, f"€{amount:,.2f}")
write(445, 527, "Total", 12, bold=True)
write(RIGHT, 527, f"€{subtotal + tax:,.2f}", 12, bold=True)

write(LEFT, 600, "Payment details", colour=BLUE, bold=True)
write(LEFT, 618, "IBAN: IE29 AIBK 9311 5212 3456 78")
write(LEFT, 632, "Please pay by bank transfer and quote the invoice number.")
band(LEFT - 8, 776, 0.8, TINT)
write(LEFT, 794, "Thank you for your business. Questions? accounts@paperkite.example", 8, GREY)
canvas.save()
