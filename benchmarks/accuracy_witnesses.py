"""What colour alone and OCR alone make of the grid that the product found."""

import numpy as np

from score2048._vision.board import read_board
from score2048._vision.engines import engine_named
from score2048._vision.engines.alphabet import VALUES
from score2048._vision.locate import locate
from score2048._vision.tiles import read_tiles
from score2048._vision.tiles.fusion import PRIOR
from score2048._vision.tiles.palette import ORIGINAL
from score2048._vision.trust.refusal import NoBoard

Guess = list[list[int | None]]

# With no digits to learn from, colour has only the original's palette: bare, under "Game over", and under "You win".
KNOWN_PALETTES = (ORIGINAL, (ORIGINAL + ORIGINAL[1]) / 2, (ORIGINAL + ORIGINAL[11]) / 2)


def each_witness(picture, ocr):
    engines = engine_named(ocr)
    board = read_board(picture, locate(picture.pixels), engines)
    if isinstance(board, NoBoard):
        return {}
    belief = read_tiles(picture, board.grid, engines.main)
    values = {
        "colour alone": np.take(VALUES, _nearest_known_colour(belief.faces)),
        "OCR alone": np.take(VALUES, (belief.digits * PRIOR)[:, : len(VALUES)].argmax(axis=1)),
        "both": np.array([cell.value for cell in board.cells]),
    }
    return {name: guess.reshape(board.grid.rows, -1).tolist() for name, guess in values.items()}


def _nearest_known_colour(faces):
    absent = np.where(faces.shares > 0, 0, np.inf)[..., None]
    distances = [
        (np.linalg.norm(faces.colours[:, :, None] - palette, axis=3) + absent).min(axis=1) for palette in KNOWN_PALETTES
    ]
    return min(distances, key=lambda distance: distance.min(axis=1).sum()).argmin(axis=1)
