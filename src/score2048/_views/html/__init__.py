"""Readings as HTML: the result card and look that the report and the web page share, and the report itself."""
