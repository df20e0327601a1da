"""Finding the files that may hold a game, and opening them."""
