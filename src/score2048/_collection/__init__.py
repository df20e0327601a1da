"""What is remembered: the `store` is the SQLite file, and `remembering` runs a batch that skips what it holds."""
