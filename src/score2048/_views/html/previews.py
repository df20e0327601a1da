"""Small annotated pictures in a format that every browser shows, whatever the file's own was."""

from __future__ import annotations

from base64 import b64encode
from io import BytesIO
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from score2048._media.load import Picture
    from score2048._record.reading import Reading

_QUALITY = 72  # the tags stay legible
_EFFORT = 2  # of 6: more takes twice as long for a tenth fewer bytes


def preview(picture: Picture, reading: Reading, *, side: int) -> bytes:
    from score2048._views.annotation import close_up  # a process that only assembles a report needs no OpenCV

    file = BytesIO()
    close_up(picture, reading, side=side).save(file, "WEBP", quality=_QUALITY, method=_EFFORT)
    return file.getvalue()


def data_url(webp: bytes) -> str:
    return "data:image/webp;base64," + b64encode(webp).decode("ascii")
