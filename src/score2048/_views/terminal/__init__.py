"""Readings as text: for a terminal, and as JSON and CSV."""
