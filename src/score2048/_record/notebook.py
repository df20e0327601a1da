"""A reading as a notebook shows it. Notebooks drop style sheets, so each element carries its own style."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from html import escape
from itertools import groupby

from score2048._record.colours import BOARD, tile_colours
from score2048._record.escaping import printable
from score2048._record.observation import Cell, cell_label

_BOARD_STYLE = f"display:inline-block;padding:3px;border-radius:6px;background:{BOARD}"
_TILE_STYLE = "display:inline-block;vertical-align:top;width:56px;height:56px;margin:3px;border-radius:3px"
_DIGIT_STYLE = "font:bold 14px/56px sans-serif;text-align:center;overflow:hidden"


def notebook_html(cells: Sequence[Cell], paragraphs: Iterable[str | None]) -> str:
    rows = (f"<div>{''.join(map(_tile, row))}</div>" for _, row in groupby(cells, lambda cell: cell.row))
    board = f'<div style="{_BOARD_STYLE}">{"".join(rows)}</div>' if cells else ""
    return board + "".join(f"<p>{escape(printable(text))}</p>" for text in paragraphs if text)


def _tile(cell: Cell) -> str:
    background, ink = tile_colours(cell.value)
    return f'<span style="{_TILE_STYLE};{_DIGIT_STYLE};background:{background};color:{ink}">{cell_label(cell)}</span>'
