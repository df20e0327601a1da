"""The templates and style sheet that the report and the web page share."""

from __future__ import annotations

import re
from base64 import b64encode
from collections.abc import Iterator
from datetime import date
from functools import cache
from hashlib import sha256
from importlib.resources import files
from urllib.parse import quote

from jinja2 import Environment, PackageLoader, StrictUndefined

from score2048._games.recordings import results_in
from score2048._record.colours import BOARD, tile_colours
from score2048._record.escaping import printable
from score2048._record.message import sentence
from score2048._record.reading import Reading
from score2048._record.remarks import clock
from score2048._record.times import instant
from score2048._views.answers import answer_of, estimate_note, fitting_range, reasons, result_of
from score2048._views.html.charts import abbreviated, range_chart, timeline_chart
from score2048._views.html.overview import KINDS, result_kind, taken
from score2048._views.progress import basis, is_worth_showing, milestones, trend_words
from score2048._views.text import counted, day_and_time, figure, percent, points, score_figure, timeline_counts

TILE_VALUES = (0, *(2**power for power in range(1, 18)))
PREVIEW_PREFIX = "data:image/webp;base64,"

_LARGEST_COUNT = 32  # of columns or characters that the style sheet sizes text by
_DARK_DIGITS = "#2e2822"  # the game's own pale digits have a contrast of only 1.5 to 1 on yellow
_LAST_LIGHT_TILE = 2048
_FRAGMENTS_PER_PIECE = 100


def render(template: str, **values: object) -> str:
    return _templates().get_template(template).render(**values)


def stream(template: str, **values: object) -> Iterator[str]:
    pieces = _templates().get_template(template).stream(**values)
    pieces.enable_buffering(_FRAGMENTS_PER_PIECE)
    return pieces


def asset(name: str) -> str:
    return (files(__package__) / "assets" / name).read_text(encoding="utf-8")


def shared_styles() -> str:
    """Colours and sizes are classes, because a strict content security policy forbids style attributes."""
    tiles = map(_tile_style, (*TILE_VALUES, None))
    counts = [f".count-{count}{{--count:{count}}}" for count in range(1, _LARGEST_COUNT + 1)]
    sheets = map(asset, ("base.css", "card.css", "charts.css", "overview.css", "fallbacks.css"))
    return "\n".join([*sheets, f".board{{background:{BOARD}}}", *tiles, *counts])


def policy_hash(source: str) -> str:
    """What lets an inline style or script through a content security policy."""
    return f"'sha256-{b64encode(sha256(source.encode()).digest()).decode()}'"


def data_url(preview: bytes | None) -> str | None:
    return PREVIEW_PREFIX + b64encode(preview).decode("ascii") if preview else None


@cache
def _templates() -> Environment:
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
        answer=answer_of,
        basis=basis,
        clock=clock,
        count_class=_count_class,
        counted=counted,
        data_url=data_url,
        day=_day,
        day_and_time=day_and_time,
        estimate_note=estimate_note,
        figure=figure,
        fitting_range=fitting_range,
        instant=instant,
        kind=result_kind,
        milestones=milestones,
        percent=percent,
        points=points,
        printable=printable,
        reasons=reasons,
        result=result_of,
        results=results_in,
        score_figure=score_figure,
        sentence=sentence,
        split_path=split_path,
        taken=taken,
        tile_class=_tile_class,
        trend_words=trend_words,
    )
    environment.globals.update(
        is_worth_showing=is_worth_showing,
        kinds=KINDS,
        logo="data:image/svg+xml," + quote(asset("logo.svg")),
        range_chart=range_chart,
        timeline_counts=timeline_counts,
        timeline_chart=timeline_chart,
    )
    return environment


def _tile_style(value: int | None) -> str:
    background, digits = tile_colours(value)
    if (value or 0) <= _LAST_LIGHT_TILE:
        digits = _DARK_DIGITS
    return f".tile-{value}{{background:{background};color:{digits}}}"


def _tile_class(value: int | None) -> str:
    return f"tile-{value and min(value, TILE_VALUES[-1])}"


def _count_class(count: int) -> str:
    return f"count-{min(count, _LARGEST_COUNT)}"


def _day(moment: date) -> str:
    return f"{moment.day} {moment:%b %Y}"


def split_path(reading: Reading) -> tuple[str, str]:
    """The folder, which a narrow place may cut short, and the file's own name."""
    name = re.split(r"[/\\]", path := reading.path or "")[-1]
    return printable(path.removesuffix(name)), "Typed board" if reading.path is None else printable(name)
