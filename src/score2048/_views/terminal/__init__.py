"""Readings as text for a terminal: a card for one, and a table for many."""
