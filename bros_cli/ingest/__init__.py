"""Files to documents: PDF text, OCR engines and other engines' output."""
