"""A board as lines of text: in the game's colours, or as a ruled grid where there are none."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import groupby

from score2048._observed import Cell
from score2048._output.colours import BOARD, tile_colours
from score2048._output.screen import Screen

Rows = Sequence[Sequence[Cell | None]]  # None fills the short rows of a typed board that is not square

_TILE_WIDTH = 6  # columns; with two and a half lines, about square
_DOUBT_STYLE = "bold #ffffff on #b3261e"
_ASCII_RULES = str.maketrans("─│┌┬┐├┼┤└┴┘", "-|+++++++++")


def draw_board(cells: Sequence[Cell], screen: Screen, room: int) -> list[str]:
    """`room` is the number of columns to spare. A doubtful cell has a question mark, with or without colour."""
    rows = _rows(cells)
    longest = max(len(_label(cell)) for cell in cells)
    # Tiles lose their padding before the board outgrows the screen.
    width = max(longest, min(max(_TILE_WIDTH, longest + 2), (room - 3) // len(rows[0]) - 1))
    if screen.colours is not None and screen.unicode:
        return _in_colour(rows, width, screen)
    return [line if screen.unicode else line.translate(_ASCII_RULES) for line in _ruled(rows, width)]


def _rows(cells: Sequence[Cell]) -> Rows:
    rows = [list(row) for _, row in groupby(cells, lambda cell: cell.row)]
    columns = max(map(len, rows))
    return [[*row, *[None] * (columns - len(row))] for row in rows]


def _label(cell: Cell | None) -> str:
    if cell is None:
        return ""
    return str(cell.value or "") + ("?" if cell.doubtful or cell.value is None else "")


def _ruled(rows: Rows, width: int) -> list[str]:
    def rule(left: str, joint: str, right: str) -> str:
        return left + joint.join(["─" * width] * len(rows[0])) + right

    lines = [rule("┌", "┬", "┐")]
    for row in rows:
        lines += ["│" + "│".join(_label(cell).center(width) for cell in row) + "│", rule("├", "┼", "┤")]
    return [*lines[:-1], rule("└", "┴", "┘")]


def _in_colour(rows: Rows, width: int, screen: Screen) -> list[str]:
    gap = screen.paint(" ", f"on {BOARD}")
    outer_width = len(rows[0]) * (width + 1) + 3
    lines = [screen.paint("▄" * outer_width, BOARD)]
    for row in rows:
        tiles = [_tile(cell, width, screen) for cell in row]
        lines += [gap * 2 + gap.join(pieces) + gap * 2 for pieces in zip(*tiles, strict=True)]
    return [*lines, screen.paint("▀" * outer_width, BOARD)]


def _tile(cell: Cell | None, width: int, screen: Screen) -> tuple[str, str, str]:
    """Three lines. Part blocks leave a quarter of a line above and below as the gap between rows."""
    background, ink = tile_colours(cell.value) if cell else (BOARD, BOARD)
    style = _DOUBT_STYLE if cell and cell.doubtful else f"bold {ink} on {background}"
    return (
        screen.paint("▆" * width, f"{background} on {BOARD}"),
        screen.paint(_label(cell).center(width), style),
        screen.paint("▂" * width, f"{BOARD} on {background}"),
    )
