"""Pages with what was found drawn on them, as a picture or as a web page."""
