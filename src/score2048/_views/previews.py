"""Pictures in a format that every browser shows, whatever the file's own was."""

from __future__ import annotations

from io import BytesIO

from PIL import Image

from score2048._media.load import Picture, Source
from score2048._media.recordings import still_of
from score2048._record.reading import Reading
from score2048._views.annotation import close_up

_SIDE = 640  # pixels: sharp in a card on a high-density screen, at about 15 kB a picture
_QUALITY = 72  # the tags stay legible
_EFFORT = 2  # of 6: more takes twice as long for a tenth fewer bytes
_JPEG_QUALITY = 90


def preview_of(picture: Picture, reading: Reading) -> bytes | None:
    """The board and the score as WebP. A picture with no board may be private, and so gets none."""
    image = close_up(picture, reading, side=_SIDE)
    if image is None:
        return None
    image.save(file := BytesIO(), "WEBP", quality=_QUALITY, method=_EFFORT)
    return file.getvalue()


def whole_jpeg(source: Source, seconds: float | None) -> bytes:
    """The picture, or a recording's frame, upright and at its full size."""
    picture = still_of(source, seconds)
    Image.fromarray(picture.to_srgb(picture.pixels)).save(file := BytesIO(), "JPEG", quality=_JPEG_QUALITY)
    return file.getvalue()
