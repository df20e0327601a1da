"""Tell a file's format from its first bytes and hand it to that format's decoder, and no other."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from typing import BinaryIO, NamedTuple

from PIL import Image

from score2048._errors import ImageError
from score2048._vision.load.limits import check_dimensions, check_length, too_many_pixels
from score2048._vision.load.modes import from_pillow
from score2048._vision.load.picture import Picture
from score2048._vision.load.png import from_png
from score2048._vision.load.quiet import quiet


class Format(NamedTuple):
    name: str
    signature: bytes
    module: str
    opener: str

    def open(self, file: BinaryIO) -> Image.Image:
        """Read the header only. Unlike `Image.open`, this imports one decoder and needs none to be registered."""
        image: Image.Image = getattr(import_module(self.module), self.opener)(file)
        return image


FORMATS = (
    Format("PNG", rb"\x89PNG", "PIL.PngImagePlugin", "PngImageFile"),
    Format("JPEG", rb"\xff\xd8\xff", "PIL.JpegImagePlugin", "JpegImageFile"),  # an MPO starts with a whole JPEG
    # AVIF comes before HEIC because both may lead with the generic brand mif1.
    Format("AVIF", rb"....ftyp(....)*avi[fs]", "PIL.AvifImagePlugin", "AvifImageFile"),
    Format("HEIC", rb"....ftyp(he[iv][cxms]|m[is]f1)", "pillow_heif", "HeifImageFile"),
    Format("WebP", rb"RIFF....WEBP", "PIL.WebPImagePlugin", "WebPImageFile"),
    Format("GIF", rb"GIF8[79]a", "PIL.GifImagePlugin", "GifImageFile"),
    Format("BMP", rb"BM.{13}\0\0\0", "PIL.BmpImagePlugin", "BmpImageFile"),
    Format("TIFF", rb"II[*+]\0|MM\0[*+]", "PIL.TiffImagePlugin", "TiffImageFile"),
)
_SIGNATURE_LENGTH = 48


def decode(file: BinaryIO) -> Picture:
    """Of an animation or a file with several pictures, the first or primary one."""
    kind = _identify(file)
    with decoding(kind.name, failure=f"the {kind.name} file is truncated or damaged"):
        image = kind.open(file)
        check_dimensions(*image.size)
        return from_png(image, file) if kind.name == "PNG" else from_pillow(image)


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


def _identify(file: BinaryIO) -> Format:
    try:
        start = file.read(_SIGNATURE_LENGTH)
        check_length(file.seek(0, os.SEEK_END))
        file.seek(0)
    except OSError as error:
        raise ImageError(f"cannot read the file: {(error.strerror or str(error)).lower()}") from error
    for kind in FORMATS:
        if re.match(kind.signature, start, re.DOTALL):
            return kind
    raise ImageError(f"not a picture in a known format ({', '.join(kind.name for kind in FORMATS)})")
