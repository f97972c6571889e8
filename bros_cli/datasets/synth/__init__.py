"""Labelled synthetic documents, laid out from font metrics.

`generate.synthesize` makes one, `noise.add_scan_noise` makes any document look scanned, and
`pdf.draw_pdf` draws any document's words as a PDF.
"""
