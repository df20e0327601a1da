"""A batch as one HTML file that needs nothing beside it."""

from __future__ import annotations

from base64 import b64encode
from collections.abc import Iterable
from dataclasses import dataclass
from hashlib import sha256
from typing import TYPE_CHECKING

from score2048._record.reading import Reading, top_tile
from score2048._views.html.charts import axis_for
from score2048._views.html.previews import data_url, preview
from score2048._views.html.templating import asset, shared_styles, templates
from score2048._views.summary import Summary

if TYPE_CHECKING:
    from score2048._media.load import Picture

_BOARD_SIDE = 440  # pixels: enough to check a reading in the card, at about 10 kB a picture
_NO_BOARD_SIDE = 120  # enough to recognise a picture, and too little to read a private one


@dataclass(frozen=True, slots=True)
class _Row:
    number: int
    reading: Reading
    picture: str | None


def thumbnail(picture: Picture, reading: Reading) -> bytes:
    return preview(picture, reading, side=_BOARD_SIDE if reading.cells else _NO_BOARD_SIDE)


def render_report(entries: Iterable[tuple[Reading, bytes | None]]) -> str:
    """The page for these readings and their thumbnails."""
    rows = [_Row(n, reading, data_url(webp) if webp else None) for n, (reading, webp) in enumerate(entries, start=1)]
    summary = Summary()
    for row in rows:
        summary.add(row.reading)
    plotted = [row for row in rows if row.reading.difference is not None]
    scores = [score or 0 for row in plotted for score in (row.reading.estimate, row.reading.in_game)]
    styles, script = shared_styles() + asset("report.css"), asset("report.js")
    page = templates().get_template("report.html")
    return page.render(
        rows=rows,
        summary=summary,
        best=next((row for row in rows if row.reading is summary.best), None),
        top_tile=top_tile,
        plotted=plotted,
        axis=axis_for(scores) if scores else None,
        styles=styles,
        script=script,
        policy=f"default-src 'none'; img-src data:; style-src {_digest(styles)}; script-src {_digest(script)}",
    )


def _digest(source: str) -> str:
    return f"'sha256-{b64encode(sha256(source.encode()).digest()).decode()}'"
