"""Tell a file's format from its first bytes and hand it to that format's decoder, and no other."""

from __future__ import annotations

import os
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from typing import BinaryIO

from PIL import Image

from score2048._errors import ImageError
from score2048._media.load.limits import check_dimensions, check_length, too_many_pixels
from score2048._media.load.modes import from_pillow
from score2048._media.load.picture import Picture
from score2048._media.load.png import from_png
from score2048._media.load.quiet import quiet
from score2048._media.signatures import SIGNATURE_LENGTH, SIGNATURES, format_of

_DECODERS = {
    "PNG": ("PIL.PngImagePlugin", "PngImageFile"),
    "JPEG": ("PIL.JpegImagePlugin", "JpegImageFile"),  # an MPO starts with a whole JPEG
    "AVIF": ("PIL.AvifImagePlugin", "AvifImageFile"),
    "HEIC": ("pillow_heif", "HeifImageFile"),
    "WebP": ("PIL.WebPImagePlugin", "WebPImageFile"),
    "GIF": ("PIL.GifImagePlugin", "GifImageFile"),
    "BMP": ("PIL.BmpImagePlugin", "BmpImageFile"),
    "TIFF": ("PIL.TiffImagePlugin", "TiffImageFile"),
}


def decode(file: BinaryIO) -> Picture:
    """Of an animation or a file with several pictures, the first or primary one."""
    kind = _identify(file)
    with decoding(kind, failure=f"the {kind} file is truncated or damaged"):
        image = _open(kind, file)
        check_dimensions(*image.size)
        return from_png(image, file) if kind == "PNG" else from_pillow(image)


@contextmanager
def decoding(format_name: str | None, *, failure: str) -> Iterator[None]:
    """Whatever a decoder has to say becomes one ImageError, or nothing."""
    try:
        with quiet(tiff=format_name == "TIFF"):
            yield
    except (ImageError, ImportError):
        raise
    except Image.DecompressionBombError as error:  # some decoders refuse a huge picture before we see its size
        raise too_many_pixels() from error
    except MemoryError as error:
        raise ImageError("not enough memory to decode the picture") from error
    except Exception as error:  # damaged data surfaces as OSError, SyntaxError, struct.error, KeyError and more
        raise ImageError(failure) from error


def _open(kind: str, file: BinaryIO) -> Image.Image:
    """Read the header only. Unlike `Image.open`, this imports one decoder and needs none to be registered."""
    module, opener = _DECODERS[kind]
    image: Image.Image = getattr(import_module(module), opener)(file)
    return image


def _identify(file: BinaryIO) -> str:
    try:
        start = file.read(SIGNATURE_LENGTH)
        check_length(file.seek(0, os.SEEK_END))
        file.seek(0)
    except OSError as error:
        raise ImageError(f"cannot read the file: {(error.strerror or str(error)).lower()}") from error
    if kind := format_of(start):
        return kind
    raise ImageError(f"not a picture in a known format ({', '.join(SIGNATURES)})")
