"""Readings as people see them: in a terminal, as HTML, and drawn on the picture."""
