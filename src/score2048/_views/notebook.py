"""A reading as a notebook shows it. Notebooks drop style sheets, so each element carries its own style."""

from __future__ import annotations

from html import escape
from itertools import groupby

from score2048._record.escaping import printable
from score2048._record.observation import Cell, cell_label
from score2048._record.reading import Reading
from score2048._views.colours import BOARD, tile_colours

_BOARD_STYLE = f"display:inline-block;padding:3px;border-radius:6px;background:{BOARD}"
_TILE_STYLE = "display:inline-block;vertical-align:top;width:56px;height:56px;margin:3px;border-radius:3px"
_DIGIT_STYLE = "font:bold 14px/56px sans-serif;text-align:center;overflow:hidden"


def notebook_html(reading: Reading) -> str:
    rows = (f"<div>{''.join(map(_tile, row))}</div>" for _, row in groupby(reading.cells, lambda cell: cell.row))
    board = f'<div style="{_BOARD_STYLE}">{"".join(rows)}</div>' if reading.cells else ""
    figures = {
        "Provisional estimate" if reading.provisional else "Estimate": reading.estimate,
        "Claimed" if reading.claim else "In-game": reading.in_game,
    }
    scores = " · ".join(f"{name} {number:,}" for name, number in figures.items() if number is not None)
    message = reading.message if reading.status == "ok" else f"{reading.status}: {reading.message}"
    paragraphs = (reading.path, scores, reading.explanation, message)
    return board + "".join(f"<p>{escape(printable(text))}</p>" for text in paragraphs if text)


def _tile(cell: Cell) -> str:
    background, ink = tile_colours(cell.value)
    return f'<span style="{_TILE_STYLE};{_DIGIT_STYLE};background:{background};color:{ink}">{cell_label(cell)}</span>'
