"""A batch as one HTML file that needs nothing beside it."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from operator import attrgetter

from score2048._record.reading import Reading
from score2048._views.html.overview import FEW, overview_of
from score2048._views.html.paths import with_short_paths
from score2048._views.html.templating import asset, policy_hash, shared_styles, stream


def report_pieces(
    readings: Iterable[Reading],
    *,
    folders: Iterable[str] = (),
    unread: int = 0,
    preview_of: Callable[[Reading], bytes | None] = attrgetter("preview"),
) -> Iterator[str]:
    """The page, a piece at a time. Each preview is asked for when its card is due.

    `folders` are those that were read, and `unread` counts the files that a stopped run did not reach.
    """
    given = list(readings)
    shown = [reading for reading in given if not reading.shows_no_game]  # the rest are private
    shown = with_short_paths(shown, folders)
    overview = overview_of(shown)
    styles = shared_styles() + asset("report.css")
    script = "".join(map(asset, ("modals.js", "overview.js", "report.js")))
    return stream(
        "report.html",
        readings=shown,
        preview_of=preview_of,
        overview=overview,
        are_few=len(overview.rows) <= FEW,
        editable=False,
        no_game=len(given) - len(shown),
        unread=unread,
        styles=styles,
        script=script,
        policy=f"default-src 'none'; img-src data:; style-src {policy_hash(styles)}; script-src {policy_hash(script)}",
    )


def render_report(readings: Iterable[Reading], *, unread: int = 0) -> str:
    return "".join(report_pieces(readings, unread=unread))
