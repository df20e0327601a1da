"""A board as lines of text: in the game's colours, or as a ruled grid where there are too few."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from score2048._record.colours import BOARD, NEAREST_OF_256, tile_colours
from score2048._record.observation import Cell, cell_label
from score2048._views.terminal.screen import Screen

Rows = Sequence[Sequence[Cell | None]]  # None fills the short rows of a typed board that is not square

_TILE_WIDTH = 7  # columns; about square at three lines high
_GAP = 2  # columns; about as wide as the line between rows is high
_MOST_FILLED = 16  # cells in a row; filling out every row to match a very long one would take quadratic space
_DARK_INK = "#303030"  # the game's white on yellow cannot be read in a terminal's small digits
_DOUBT_STYLE = "bold #ffffff on #af0000"
_ASCII_RULES = str.maketrans("─│┌┬┐├┼┤└┴┘", "-|+++++++++")


class Drawing(NamedTuple):
    lines: list[str]
    width: int


def draw_board(cells: Sequence[Cell], screen: Screen, room: int) -> Drawing:
    """`room` is the number of columns to spare. A doubtful cell has a question mark, with or without colour."""
    rows = _rows(cells)
    columns = max(map(len, rows))
    gap = _GAP if screen.has_palette else 1
    longest = max(len(_label(cell)) for cell in cells)
    # Tiles lose their padding before the board outgrows the screen.
    width = max(longest, min(max(_TILE_WIDTH, longest + 2), (room - gap) // columns - gap))
    lines = _in_colour(rows, width, screen) if screen.has_palette else _ruled(rows, width)
    return Drawing(
        [line if screen.unicode else line.translate(_ASCII_RULES) for line in lines], columns * (width + gap) + gap
    )


def _rows(cells: Sequence[Cell]) -> Rows:
    rows = [list(row) for _, row in groupby(cells, lambda cell: cell.row)]
    columns = min(max(map(len, rows)), _MOST_FILLED)
    return [[*row, *[None] * (columns - len(row))] for row in rows]


def _label(cell: Cell | None) -> str:
    return cell_label(cell) if cell else ""


def _ruled(rows: Rows, width: int) -> list[str]:
    def rule(left: str, joint: str, right: str, columns: int) -> str:
        return left + joint.join(["─" * width] * columns) + right

    lines = [rule("┌", "┬", "┐", len(rows[0]))]
    for row in rows:
        lines += ["│" + "│".join(_label(cell).center(width) for cell in row) + "│", rule("├", "┼", "┤", len(row))]
    return [*lines[:-1], rule("└", "┴", "┘", len(rows[-1]))]


def _in_colour(rows: Rows, width: int, screen: Screen) -> list[str]:
    """Only background colours shape it: block characters leave hairlines in many terminals."""

    def frame(length: int) -> str:
        return screen.paint(" " * length, f"on {_shade(BOARD, screen)}")

    gap = frame(_GAP)
    lines = [frame(len(rows[0]) * (width + _GAP) + _GAP)]
    for row in rows:
        tiles = [_tile(cell, width, screen) for cell in row]
        lines += [gap + gap.join(pieces) + gap for pieces in zip(*tiles, strict=True)]
        lines.append(frame(len(row) * (width + _GAP) + _GAP))
    return lines


def _tile(cell: Cell | None, width: int, screen: Screen) -> tuple[str, str, str]:
    background, ink = tile_colours(cell.value) if cell else (BOARD, BOARD)
    if cell and (cell.value or 0) <= 2048:
        ink = _DARK_INK
    style = f"bold {ink} on {_shade(background, screen)}"
    padding = screen.paint(" " * width, style)
    return padding, screen.paint(_label(cell).center(width), _DOUBT_STYLE if cell and cell.doubtful else style), padding


def _shade(colour: str, screen: Screen) -> str:
    return colour if screen.has_true_colour or colour not in NEAREST_OF_256 else f"color({NEAREST_OF_256[colour]})"
