"""Whole screenshots of made-up apps, for measuring and for fixtures. Nothing is trained on these."""

from __future__ import annotations

import math
from dataclasses import dataclass, replace
from random import Random

import numpy as np

from models.synthetic import paint, wording
from models.synthetic.boards import draw_board, frame_of
from models.synthetic.lettering import pick_lettering
from models.synthetic.panels import pick_card
from models.synthetic.scenes import draw_clutter
from models.synthetic.themes import Theme, pick_theme, with_original_colours
from models.synthetic.tiles import Tile
from models.synthetic.veils import draw_ending
from models.synthetic.wear import camera, photographed, worn
from score2048 import likely
from score2048._record.observation import Box
from score2048._vision.grid import Grid
from score2048._vision.imaging import scaling
from score2048._vision.shown_score.vocabulary import BEST_WORDS, DECOY_WORDS, SCORE_WORDS

SCREENS = {(720, 1280): 5, (540, 1170): 2, (828, 1792): 1, (900, 1200): 1, (1366, 768): 1}
SIZES = {3: 4, 4: 80, 5: 8, 6: 4, 7: 2, 8: 2}


@dataclass(frozen=True)
class Screen:
    pixels: np.ndarray
    board: list[list[int]]
    score: int
    best: int | None
    tags: list[str]

    def label(self, file: str) -> dict:
        return {"file": file, "board": self.board, "score": self.score, "best": self.best, "tags": self.tags}


def draw_screen(rng: Random, theme: Theme | None = None, *, size: int = 0, ended: bool | None = None) -> Screen:
    """Fonts come from the held-out packages. A quarter of themes have the original's colour for each value."""
    classic = theme is None and rng.random() < 0.25
    theme = theme or pick_theme(rng, held_out=True)
    theme = with_original_colours(theme) if classic else theme
    size = size or rng.choices(list(SIZES), list(SIZES.values()))[0]
    ended = rng.random() < 0.2 if ended is None else ended
    width, height = rng.choices(list(SCREENS), list(SCREENS.values()))[0]

    pitch = min(width * rng.uniform(0.72, 0.94) / theme.aspect, height * rng.uniform(0.5, 0.6)) / size
    left, top = (width - pitch * theme.aspect * size) / 2, height * rng.uniform(0.28, 0.36)
    grid = Grid(size, size, scaling(pitch * theme.aspect, pitch, left, top))
    canvas, values = paint.backdrop(rng, width, height, theme.page), _position(rng, size, ended)
    draw_board(rng, canvas, grid, theme, [Tile.of(value) for value in values])
    if ended:
        draw_ending(rng, canvas, frame_of(grid, theme), held_out=True)
    score, best = _draw_header(rng, canvas, frame_of(grid, theme), theme, values)

    tags = ["classic" if classic else "other-palette", *["overlay"] * ended, *["not-4x4"] * (size != 4)]
    rows = [values[start : start + size] for start in range(0, len(values), size)]
    return Screen(worn(rng, canvas, min(theme.digit_height, 0.17) * pitch), rows, score, best, tags)


def at_an_angle(rng: Random, screen: Screen) -> Screen:
    """Turned by any angle and seen at a slant on a desk. Half are also given a camera's wear."""
    height, width = screen.pixels.shape[:2]
    side, is_photo = round(1.2 * max(width, height)), rng.random() < 0.5
    to_screen = scaling(1, 1, width / 2, height / 2) @ camera(rng, rng.uniform(-math.pi, math.pi), 0.15, side)
    pixels = paint.laid_on(draw_clutter(rng, side), screen.pixels, to_screen)
    pixels = photographed(rng, pixels, 12) if is_photo else pixels
    return replace(screen, pixels=pixels, tags=[*screen.tags, "photographed" if is_photo else "tilted"])


def _position(rng: Random, size: int, ended: bool) -> list[int]:
    """One large tile and more of each smaller kind, as in play."""
    top = rng.choices(range(2, 18), (1, 1, 1, 2, 3, 4, 5, 6, 6, 6, 3, 2, 1, 1, 1, 1))[0]
    count = size * size if ended and rng.random() < 0.8 else rng.randint(min(top, size * size - 1), size * size)
    values = [2**top, *(2 ** int(rng.triangular(1, top + 0.5, 1)) for _ in range(count - 1))]
    values += [0] * (size * size - count)
    rng.shuffle(values)
    return values


def _draw_header(
    rng: Random, canvas: np.ndarray, frame: Box, theme: Theme, values: list[int]
) -> tuple[int, int | None]:
    """A clock, the logo, and a row of boxes above or below the board. One score in five does not fit the board."""
    odds, unit = likely(values), max(frame.width, frame.height)
    score = rng.randint(odds.low // 4, odds.high // 4) * 4
    best = score + 4 * rng.choice((0, rng.randrange(3000))) if rng.random() < 0.75 else None
    score = rng.randrange(2 * score + 10) if rng.random() < 0.2 else score
    lettering, ink = pick_lettering(rng, held_out=True), paint.legible_on(rng, theme.page, 80)
    lettering.draw(canvas, f"{rng.randrange(24)}:{rng.randrange(60):02}", (50, 16), 13, ink)
    lettering.draw(canvas, "2048", (frame.x + unit * 0.22, frame.y * 0.25), unit * 0.09, ink)

    entries = [(SCORE_WORDS, score), (BEST_WORDS, best), (DECOY_WORDS, rng.choice((None, None, rng.randrange(999))))]
    entries = [
        (wording.label(rng, words), wording.grouped(rng, value)) for words, value in entries if value is not None
    ]
    if rng.random() < 0.25:
        rng.shuffle(entries)
    layout, height = rng.choices(("above", "inline", "below"), (7, 2, 1))[0], unit * rng.uniform(0.03, 0.06)
    style = pick_card(rng, theme.page, lettering, [("", height)])
    while True:
        cards = [replace(style, rows=_rows(*entry, layout, height, style.rows[0][2])) for entry in entries]
        if (spare := canvas.shape[1] - sum(card.size[0] + height * 1.5 for card in cards)) > 0:
            break
        height *= 0.85
    tall = cards[0].size[1]
    x = spare / 2 + height * 0.75
    y = (
        frame.y + frame.height + 12
        if rng.random() < 0.15 and frame.y + frame.height + tall + 12 < len(canvas)
        else frame.y - tall - 12
    )
    for card in cards:
        card.draw(canvas, round(x), y)
        x += card.size[0] + height * 1.5
    return score, best


def _rows(label: str, number: str, layout: str, height: float, ink: paint.Colour) -> tuple:
    stacked = ((label, height * 0.65, ink), (number, height, ink))
    return {"above": stacked, "below": stacked[::-1], "inline": ((f"{label}: {number}", height * 0.8, ink),)}[layout]
