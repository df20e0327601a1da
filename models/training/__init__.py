"""Trains the built-in models on generated pictures: `python -m models.training`."""
