"""Read the cells of a grid by two witnesses, digits and colour."""

from __future__ import annotations

from score2048._vision.grid import Grid
from score2048._vision.load import Picture
from score2048._vision.ocr.engine import Engine
from score2048._vision.tiles.faces import sample_faces
from score2048._vision.tiles.fusion import Belief, fuse


def read_tiles(picture: Picture, grid: Grid, engine: Engine) -> Belief:
    digits = engine.read_tiles(picture.pixels, [grid.slot(*place) for place in grid.places])
    return fuse(digits, sample_faces(picture, grid))
