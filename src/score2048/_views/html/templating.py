"""The templates and style sheet that the report and the web page share."""

from __future__ import annotations

from functools import cache
from importlib.resources import files
from urllib.parse import quote

from jinja2 import Environment, PackageLoader, StrictUndefined

from score2048._views.colours import BOARD, tile_colours
from score2048._views.html.charts import abbreviated, range_chart
from score2048._views.text import counted, figure, printable

TILE_VALUES = (0, *(2**power for power in range(1, 18)))
_LARGEST_COUNT = 32  # of columns or characters that the style sheet sizes text by

_STATUS_NAMES = {"ok": "Read", "uncertain": "Uncertain", "no_board": "No board", "error": "Unreadable"}


def asset(name: str) -> str:
    return (files(__package__) / "assets" / name).read_text(encoding="utf-8")


def shared_styles() -> str:
    """Colours and sizes are classes, because a strict content security policy forbids style attributes."""
    tiles = [".tile-{}{{background:{};color:{}}}".format(value, *tile_colours(value)) for value in (*TILE_VALUES, None)]
    counts = [f".count-{count}{{--count:{count}}}" for count in range(1, _LARGEST_COUNT + 1)]
    return "\n".join([asset("base.css"), asset("card.css"), f".board{{background:{BOARD}}}", *tiles, *counts])


@cache
def templates() -> Environment:
    environment = Environment(
        loader=PackageLoader("score2048._views.html"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.filters.update(
        abbreviated=abbreviated,
        count_class=_count_class,
        counted=counted,
        figure=figure,
        printable=printable,
        sentence=_sentence,
        status_name=_STATUS_NAMES.__getitem__,
        tile_class=_tile_class,
    )
    environment.globals.update(range_chart=range_chart, logo="data:image/svg+xml," + quote(asset("logo.svg")))
    return environment


def _tile_class(value: int | None) -> str:
    return f"tile-{value and min(value, TILE_VALUES[-1])}"


def _count_class(count: int) -> str:
    return f"count-{min(count, _LARGEST_COUNT)}"


def _sentence(message: str) -> str:
    """Messages are written to follow a file name and a colon; on a card they stand alone."""
    text = printable(message)
    return text[:1].upper() + text[1:] + ("" if text.endswith((".", "?", "!")) else ".")
