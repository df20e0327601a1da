"""What colour alone and OCR alone make of the grid that the product found."""

import numpy as np

from score2048._vision.engines.alphabet import VALUES
from score2048._vision.tiles.fusion import PRIOR
from score2048._vision.tiles.palette import ORIGINAL

# With no digits to learn from, colour has only the original's palette: bare, under "Game over", and under "You win".
KNOWN_PALETTES = (ORIGINAL, (ORIGINAL + ORIGINAL[1]) / 2, (ORIGINAL + ORIGINAL[11]) / 2)


def each_witness(board):
    values = {
        "colour alone": np.take(VALUES, _nearest_known_colour(board.belief.faces)),
        "OCR alone": np.take(VALUES, (board.belief.digits * PRIOR)[:, : len(VALUES)].argmax(axis=1)),
        "both": np.array([cell.value for cell in board.cells]),
    }
    return {name: guess.reshape(board.grid.rows, -1).tolist() for name, guess in values.items()}


def _nearest_known_colour(faces):
    absent = np.where(faces.shares > 0, 0, np.inf)[..., None]
    distances = [
        (np.linalg.norm(faces.colours[:, :, None] - palette, axis=3) + absent).min(axis=1) for palette in KNOWN_PALETTES
    ]
    return min(distances, key=lambda distance: distance.min(axis=1).sum()).argmin(axis=1)
