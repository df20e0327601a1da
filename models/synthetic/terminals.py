"""Boards that a program prints as text."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

import numpy as np

from models.synthetic import paint
from models.synthetic.boards import Tile
from models.synthetic.fonts import pick_font
from models.synthetic.lettering import Lettering
from models.synthetic.paint import Colour
from score2048._record.observation import Box
from score2048._vision.grid import Grid

CHARACTER_ASPECT = 0.5  # the width of a character's place over its height
BOXED = ("ascii", "lines", "signs")  # the rules that go all round each cell


@dataclass(frozen=True)
class Terminal:
    """A cell is `across` characters wide and `down` lines high, with its rules."""

    page: Colour
    ink: Colour
    colours: tuple[Colour, ...]  # by index in VALUES
    colouring: str  # what the colours are for: "nothing", "digits" or "cells"
    lettering: Lettering
    across: int
    down: int
    rules: str  # "none", "frame", "bars", or one of BOXED
    empty: str
    align: float  # 0 is flush left, 1 flush right

    @property
    def aspect(self) -> float:
        return self.across * CHARACTER_ASPECT / self.down


def pick_terminal(rng: Random, held_out: bool = False) -> Terminal:
    page = rng.choice((paint.BLACK, paint.hsv(rng.random(), rng.random(), 0.2), paint.WHITE, paint.any_colour(rng)))
    rules = rng.choice(("none", "none", "none", "frame", "bars", "ascii", "ascii", "lines", "lines", "signs"))
    return Terminal(
        page=page,
        ink=paint.legible_on(rng, page, 90),
        colours=(page, *(paint.legible_on(rng, page, 30) for _ in range(17))),
        colouring=rng.choice(("nothing", "nothing", "digits", "cells")),
        lettering=Lettering(pick_font(rng, held_out, terminal=True), pixel_rows=rng.choice((0, 0, 0, 9))),
        across=rng.choice((5, 5, 6, 7, 7, 8, 9)),
        down=rng.choice((2, 2, 2, 3, 4) if rules in BOXED else (1, 1, 2, 2, 3)),
        rules=rules,
        empty=rng.choice(("", ".", ".", "0", "0", "-", "_") if rules in ("none", "frame") else ("", "", "", ".", "0")),
        align=rng.choice((0.5, 0.5, 1, 1, 0)),
    )


def draw_terminal(
    rng: Random, canvas: np.ndarray, grid: Grid, terminal: Terminal, tiles: Sequence[Tile]
) -> list[Box | None]:
    """Returns where each tile's text is."""
    line, advance = grid.pitch_y / terminal.down, grid.pitch_x / terminal.across
    field = terminal.across - rng.choice((1, 1, 3)) if terminal.across > 6 else terminal.across - 1
    ruled, drop = terminal.rules in BOXED, rng.choice((0, 0, 0.5)) * (terminal.down > 2)
    height = min(0.6 * line, advance / terminal.lettering.width("8", 1))
    texts, is_motley = [], rng.random() < 0.4
    for place, tile in zip(grid.places, tiles, strict=True):
        slot, ink, written = grid.slot(*place), terminal.ink, None
        if tile.rank and terminal.colouring == "cells":
            face = terminal.colours[tile.rank]
            paint.plate(canvas, paint.grown(slot, -advance / 2 * (terminal.rules != "none"), -line / 2 * ruled), face)
            ink = paint.BLACK if paint.luma(face) > 140 else paint.WHITE
            ink = paint.legible_on(rng, face, 10) if is_motley else ink
        elif tile.rank and terminal.colouring == "digits":
            ink = terminal.colours[tile.rank]
        if text := tile.text or terminal.empty:
            (x, y), spare = paint.centre(slot), field - len(text)
            x += (int(max(spare, 0) * terminal.align) - max(spare, 0) / 2) * advance
            fitted = min(height, 0.95 * slot.width / terminal.lettering.width(text, 1))
            written = terminal.lettering.draw(canvas, text, (x, y + drop * line), fitted, ink)
        texts.append(written if tile.text else None)
    (_draw_signs if terminal.rules == "signs" else _draw_rules)(rng, canvas, grid, terminal)
    return texts


def _draw_signs(rng: Random, canvas: np.ndarray, grid: Grid, terminal: Terminal) -> None:
    """Rules made of one character, such as an asterisk."""
    line, advance, sign = grid.pitch_y / terminal.down, grid.pitch_x / terminal.across, rng.choice("**#+")
    height = min(0.6 * line, advance / terminal.lettering.width(sign, 1))
    for row, column in np.ndindex(grid.rows * terminal.down + 1, grid.columns * terminal.across + 1):
        if row % terminal.down == 0 or column % terminal.across == 0:
            at = grid.corners[0] + (column * advance, row * line)
            terminal.lettering.draw(canvas, sign, at, height, terminal.ink)


def _draw_rules(rng: Random, canvas: np.ndarray, grid: Grid, terminal: Terminal) -> None:
    line, advance = grid.pitch_y / terminal.down, grid.pitch_x / terminal.across
    pen, (x, y, width, height) = max(1, line * rng.uniform(0.05, 0.1)), grid.box
    if terminal.rules == "frame":
        paint.plate(canvas, paint.grown(grid.box, advance, line * rng.choice((0, 0.5))), terminal.ink, outline=pen)
    if terminal.rules in ("none", "frame"):
        return
    xs, ys = np.arange(-2, width + 3), np.arange(-2, height + 3)[:, None]
    uprights, levels = (xs + pen / 2) % grid.pitch_x < pen, (ys + pen / 2) % grid.pitch_y < pen
    if terminal.rules == "ascii" and rng.random() < 0.25:  # "=" in place of "-"
        levels = np.roll(levels, round(pen), axis=0) | np.roll(levels, -round(pen), axis=0)
    if terminal.rules != "lines":  # each character leaves a little of its place blank
        uprights = uprights & ((ys + line * 0.4 + line / 2 * (terminal.down % 2)) % line < line * 0.8)
        if rng.random() < 0.6:  # nothing marks where two rules cross
            uprights = uprights & (abs(ys % grid.pitch_y - grid.pitch_y / 2) < max(grid.pitch_y - line, line) / 2)
        levels = (
            levels
            & ((xs + advance * 0.35) % advance < advance * rng.choice((0.6, 0.8, 1)))
            & (terminal.rules == "ascii")
        )
    paint.stamp(canvas, uprights | levels, x - 2, y - 2, terminal.ink)
