"""Tables of figures, as in a document or a spreadsheet. Some hold only powers of two, and still are no game."""

from __future__ import annotations

from random import Random

import numpy as np

from models.synthetic import paint, wording
from models.synthetic.fonts import pick_font
from models.synthetic.lettering import Lettering
from score2048._vision.grid import Grid
from score2048._vision.imaging import scaling


def draw_table(rng: Random) -> tuple[np.ndarray, Grid]:
    """The grid takes in the row of headings, which is what tells a table from a game."""
    rows, columns, line = rng.randint(4, 8), rng.randint(3, 7), rng.uniform(18, 42)
    width = line * rng.uniform(1.8, 4)
    grid = Grid(rows, columns, scaling(width, line, width * rng.uniform(0.1, 0.8), line * 0.8))
    page = rng.choice((paint.WHITE, paint.WHITE, paint.any_colour(rng)))
    canvas = paint.flat(round(grid.corners[2, 0] + width * 0.8), round((rows + 1.6) * line), page)
    lettering, ink = Lettering(pick_font(rng)), paint.legible_on(rng, page, 110)
    heading, stripe = (paint.shade(page, rng.choice((0, rng.uniform(5, most)))) for most in (40, 15))
    rule, align = paint.shade(page, rng.uniform(20, 120)), rng.choice((-1, 0, 0, 1))
    has_names, is_binary = rng.random() < 0.4, rng.random() < 0.7
    for row, column in grid.places:
        slot = grid.slot(row, column)
        paint.plate(canvas, slot, heading if row == 0 else (stripe, page)[row % 2])
        paint.plate(canvas, paint.grown(slot, 1, 1), rule, outline=1)
        text = str(2 ** (row + column) if is_binary else rng.randrange(10 ** rng.randint(1, 4)))
        if row == 0 or (column == 0 and has_names):
            text = wording.word(rng)[:6].title() + rng.choice(("", "", "", text[:3]))
        height = min(0.35 * line, 0.85 * width / lettering.width(text, 1))
        (x, y), spare = paint.centre(slot), 0.85 * width - lettering.width(text, height)
        lettering.draw(canvas, text, (x + align * spare / 2, y), height, ink)
    return canvas, grid
