"""Boards that a program prints as text."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

import numpy as np

from models.synthetic import paint
from models.synthetic.fonts import pick_font
from models.synthetic.lettering import Lettering
from models.synthetic.paint import Colour
from models.synthetic.strokes import DotFont
from models.synthetic.tiles import Tile, Writing
from score2048._vision.grid import Grid

# The characters at a crossing, along a row's edge and along a column's edge, each with its weight.
# "─", "│" and "┼" join up with their neighbours, as all box-drawing characters do.
RULES = {
    **{"   ": 22, "┼─│": 16, "+-|": 14, "--|": 8, "|-|": 3, " -|": 4, "  |": 7, "-- ": 3, "==|": 2, "+=|": 1},
    **{"__|": 2, "|_|": 2, "***": 3, "+++": 3, "###": 2, "*-|": 1, "o-|": 1, "+  ": 1, "...": 1, "--:": 1, "-─│": 1},
}
SURROUNDS = {"all": 78, "inner": 5, "outer": 9, "boxes": 5, "brackets": 3}  # which edges have rules


@dataclass(frozen=True)
class Terminal:
    """A cell is `across` characters wide and `down` lines high, with its rules."""

    page: Colour
    ink: Colour
    rule_ink: Colour
    colours: tuple[Colour, ...]  # by index in VALUES
    colouring: str  # what the colours are for: "nothing", "digits" or "cells"
    lettering: Lettering
    across: int
    down: int
    character_aspect: float  # the width of a character's place over its height
    rules: str
    surround: str
    empty: str
    align: float  # 0 is flush left, 1 flush right

    @property
    def aspect(self) -> float:
        return self.across * self.character_aspect / self.down

    @property
    def shows_cells(self) -> bool:
        """Whether anything but the tiles tells where the board ends."""
        return bool(self.empty or self.rules.strip() or self.surround in ("boxes", "brackets"))


def pick_terminal(rng: Random, held_out: bool = False) -> Terminal:
    page = rng.choice((paint.BLACK, paint.hsv(rng.random(), rng.random(), 0.2), paint.WHITE, paint.any_colour(rng)))
    rules, surround = (rng.choices(list(kinds), list(kinds.values()))[0] for kinds in (RULES, SURROUNDS))
    rules = "   " if surround in ("boxes", "brackets") else rules
    ink, font = paint.legible_on(rng, page, 90), pick_font(rng, held_out, terminal=True)
    is_dotted, is_ruled = rng.random() < 0.12, rules[2] != " " and surround != "outer"
    has_rule_lines = rules[:2] != "  " and surround != "outer"
    return Terminal(
        page=page,
        ink=ink,
        rule_ink=rng.choice((ink, ink, paint.legible_on(rng, page, 35))),
        colours=(page, *(paint.legible_on(rng, page, 30) for _ in range(17))),
        colouring=rng.choice(("nothing", "nothing", "nothing", "digits", "digits", "cells", "cells")),
        lettering=Lettering(DotFont(font.path, rng.getrandbits(32)))
        if is_dotted
        else Lettering(font, pixel_rows=rng.choice((0, 0, 0, 9))),
        across=rng.choice((4, 5, 5, 5, 6, 6, 7, 7, 8, 8, 9, 11)) + 2 * (surround in ("boxes", "brackets")),
        down=3 if surround == "boxes" else rng.choice((2, 2, 2, 3, 4, 4) if has_rule_lines else (1, 1, 2, 2, 3)),
        character_aspect=rng.uniform(0.6, 0.8) if is_dotted else rng.uniform(0.42, 0.56),
        rules=rules,
        surround=surround,
        empty=rng.choice(("", "", "", "", ".", "0", "0", "-") if is_ruled else ("", ".", ".", "0", "0", *"-_·*")),
        align=rng.choice((0.5, 0.5, 1, 1, 0)),
    )


def draw_terminal(
    rng: Random, canvas: np.ndarray, grid: Grid, terminal: Terminal, tiles: Sequence[Tile]
) -> list[Writing | None]:
    line, advance = grid.pitch_y / terminal.down, grid.pitch_x / terminal.across
    height = min(rng.uniform(0.55, 0.75) * line, advance / terminal.lettering.width("8", 1))
    is_enclosed = terminal.surround in ("boxes", "brackets")
    field = terminal.across - (3 if is_enclosed or (terminal.across > 6 and rng.random() < 0.35) else 1)
    drop, is_motley = rng.choice((0, 0, 0.5, -0.5)) * (terminal.down > 2 and not is_enclosed), rng.random() < 0.4
    empty_face = rng.choice((None, paint.shade(terminal.page, 40), paint.any_colour(rng)))
    margins = advance / 2 * rng.choice((1, terminal.rules[2] != " ")), line / 2 * (terminal.rules[1] != " ")
    _draw_rules(canvas, grid, terminal, height)
    writings = []
    for place, tile in zip(grid.places, tiles, strict=True):
        slot, ink, writing = grid.slot(*place), terminal.ink, None
        face = terminal.colours[tile.rank] if tile.rank else empty_face
        if face and terminal.colouring == "cells":
            paint.plate(canvas, paint.grown(slot, -margins[0], -margins[1] * (terminal.down > 1)), face)
            ink = paint.BLACK if paint.luma(face) > 140 else paint.WHITE
            ink = paint.legible_on(rng, face, 10) if is_motley and tile.rank else ink
        elif tile.rank and terminal.colouring == "digits":
            ink = face
        if terminal.surround == "boxes" and (tile.rank or not terminal.empty):
            paint.plate(canvas, paint.grown(slot, -advance / 2, -line / 2), ink, advance * is_motley / 2, line / 14)
        if text := tile.text or terminal.empty:
            (x, y), spare = paint.centre(slot), max(field - len(text), 0)
            x += (int(spare * terminal.align) - spare / 2) * advance
            fitted = min(height, 0.95 * slot.width / terminal.lettering.width(text, 1))
            writing = Writing(terminal.lettering.draw(canvas, text, (x, y + drop * line), fitted, ink), fitted)
        writings.append(writing if tile.text else None)
    return writings


def _draw_rules(canvas: np.ndarray, grid: Grid, terminal: Terminal, height: float) -> None:
    """Lay the rules out as characters, whose middles lie on the edges of the cells."""
    line, advance = grid.pitch_y / terminal.down, grid.pitch_x / terminal.across
    rows, columns = np.indices((grid.rows * terminal.down + 1, grid.columns * terminal.across + 1))
    is_level, is_upright = rows % terminal.down == 0, columns % terminal.across == 0
    is_inner_row, is_inner_column = (rows > 0) & (rows < rows.max()), (columns > 0) & (columns < columns.max())
    if terminal.surround == "inner":
        is_level, is_upright = is_level & is_inner_row, is_upright & is_inner_column
    elif terminal.surround == "outer":
        is_level, is_upright = ~is_inner_row, ~is_inner_column
    crossing, level, upright = terminal.rules
    text = np.select([is_level & is_upright, is_level, is_upright], [crossing, level, upright], " ")
    ys = rows.astype(float)
    if terminal.rules[:2] == "  " or terminal.surround == "brackets":  # no line is spent on rules between the rows
        text, ys = np.where(is_upright, upright, " ")[:-1], ys[:-1] + 0.5
    if terminal.surround == "brackets":
        places = np.where(rows[:-1] % terminal.down == terminal.down // 2, columns[:-1] % terminal.across, 0)
        text = np.select([places == 1, places == terminal.across - 1], ["[", "]"], " ")
        ys -= 0.5 * (1 - terminal.down % 2)

    coverage, (left, top) = np.zeros(canvas.shape[:2], np.uint8), grid.corners[0]
    for sign in np.unique(text[text != " "]):
        glyph = _sign(str(sign), terminal.lettering, advance, line, height)
        for row, column in np.argwhere(text == sign):
            x, y = round(left + (column - 0.5) * advance), round(top + (ys[row, column] - 0.5) * line)
            place = coverage[max(y, 0) : max(y + len(glyph), 0), max(x, 0) : max(x + glyph.shape[1], 0)]
            np.maximum(place, glyph[max(-y, 0) :, max(-x, 0) :][: len(place), : place.shape[1]], out=place)
    if crossing == "┼" and terminal.surround != "inner":  # its outermost arms would stick out
        x, y, width, tall = paint.grown(grid.box, line / 14, line / 14)
        coverage[: max(y, 0)] = coverage[y + tall :] = coverage[:, : max(x, 0)] = coverage[:, x + width :] = 0
    paint.stamp(canvas, coverage / np.float32(255), 0, 0, terminal.rule_ink)


def _sign(sign: str, lettering: Lettering, advance: float, line: float, height: float) -> np.ndarray:
    """The coverage of one character's place."""
    place = paint.flat(int(advance) + 1, int(line) + 1, paint.BLACK)
    pen, x, y = max(1, round(line / 14)), int(advance / 2), int(line / 2)
    if sign in "─┼":
        place[y - pen // 2 : y - pen // 2 + pen] = 255
    if sign in "│┼":
        place[:, x - pen // 2 : x - pen // 2 + pen] = 255
    if sign not in "─│┼":
        lettering.draw(place, sign, (advance / 2, line / 2), height, paint.WHITE)
    return place[..., 0]
