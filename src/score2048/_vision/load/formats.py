"""Tell a file's format from its bytes and decode it."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO

from PIL import Image

from score2048._errors import ImageError
from score2048._vision.load.limits import check_dimensions, check_length
from score2048._vision.load.normalise import from_pillow
from score2048._vision.load.picture import Picture


def decode(data: bytes) -> Picture:
    check_length(len(data))
    with decoding("image"):
        image: Image.Image
        if data[4:11] == b"ftyphei":
            from pillow_heif import HeifImageFile

            image = HeifImageFile(BytesIO(data))
        else:
            image = Image.open(BytesIO(data), formats=["PNG", "JPEG", "GIF", "BMP", "WEBP", "AVIF", "TIFF"])
        check_dimensions(*image.size)
        return from_pillow(image)


@contextmanager
def decoding(name: str) -> Iterator[None]:
    try:
        yield
    except ImageError:
        raise
    except Image.UnidentifiedImageError:
        raise ImageError("not a picture") from None
    except Exception as error:
        raise ImageError(f"the {name} data is truncated or damaged") from error
