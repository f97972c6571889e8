"""The output of other OCR engines."""
