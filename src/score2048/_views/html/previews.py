"""Small annotated pictures in a format that every browser shows, whatever the file's own was."""

from __future__ import annotations

from io import BytesIO
from typing import TYPE_CHECKING

from score2048._record.reading import Reading, shows_no_game

if TYPE_CHECKING:
    from score2048._media.load import Picture

_SIDE = 640  # pixels: sharp in a card on a high-density screen, at about 15 kB a picture
_NO_BOARD_SIDE = 120  # a grid that was not read may be a calendar: enough to recognise it, and too little to read it
_QUALITY = 72  # the tags stay legible
_EFFORT = 2  # of 6: more takes twice as long for a tenth fewer bytes


def preview(picture: Picture, reading: Reading) -> bytes | None:
    """A picture with no sign of a game may be private, and so gets none."""
    if shows_no_game(reading):
        return None
    from score2048._views.annotation import close_up  # a process that only assembles a report needs no OpenCV

    file = BytesIO()
    side = _SIDE if reading.cells else _NO_BOARD_SIDE
    close_up(picture, reading, side=side).save(file, "WEBP", quality=_QUALITY, method=_EFFORT)
    return file.getvalue()
