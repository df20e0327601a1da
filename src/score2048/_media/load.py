"""The first stage: a file, a PIL image or an array becomes an upright, opaque, 8-bit RGB picture."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import partial
from hashlib import sha256
from io import BytesIO
from typing import IO, TypeAlias

import kornia_rs
import numpy as np
from PIL import ExifTags, Image, ImageOps, PngImagePlugin, UnidentifiedImageError

from score2048._errors import ImageError
from score2048._media.contents import File, contents, path_of
from score2048._media.conversion import opaque, rgb_pixels
from score2048._media.dates import date_saved, date_taken
from score2048._media.kinds import SHEET_EXTENSIONS, VIDEO, kind_of
from score2048._media.limits import MAX_BYTES, check_dimensions, too_many_pixels
from score2048._media.picture import Picture, Pixels

__all__ = ["MAX_BYTES", "Picture", "Source", "check_array", "load", "open_image"]

Source: TypeAlias = File | Image.Image | Pixels

_FORMATS = ("PNG", "JPEG", "GIF", "BMP", "WEBP", "TIFF", "AVIF")  # Pillow has decoders for many more, less well tested
_UNKNOWN_FORMAT = "not a picture in a known format (PNG, JPEG, AVIF, HEIC, WebP, GIF, BMP, TIFF)"
_UNKNOWN_VIDEO = "not a video in a known format (MP4, MOV, WebM, Matroska, AVI)"
_A_SHEET = "a sheet, not a picture: to judge the scores claimed in it, run score2048 check SHEET"
_PNG_DEPTH_AT = 24  # the byte of the header that gives the bits for each channel
_SHORTEST_PHOTO_SIDE = 2800  # pixels: a 12-megapixel photo has more, and nearly every screenshot has fewer
_SHORTEST_REDUCED_SIDE = 700  # pixels: more than the locator looks at

# Editors write PNGs with several megabytes of metadata, and by default Pillow refuses more than one.
PngImagePlugin.MAX_TEXT_CHUNK = PngImagePlugin.MAX_TEXT_MEMORY


def load(source: Source, *, max_reduction: int = 8, name: str | None = None) -> Picture:
    """Decode `source` by its content, without changing it. Raises ImageError with a one-line reason.

    A large JPEG is decoded up to `max_reduction` times smaller. If a file is no picture, its `name` may tell why.
    """
    if isinstance(source, np.ndarray):
        check_array(source)
        return Picture(opaque(source))
    if isinstance(source, Image.Image):
        check_dimensions(*source.size)
        with _decoding("the PIL image is closed, or its file is truncated or damaged"):
            return _from_image(source, in_place=False)
    data = contents(source)
    with _decoding("the file is truncated or damaged"):
        image = open_image(BytesIO(data))
    if image is None:
        name = name or path_of(source) or ""
        if name.lower().endswith(SHEET_EXTENSIONS):
            raise ImageError(_A_SHEET)
        kind = kind_of(name)
        raise ImageError(_UNKNOWN_VIDEO if kind is VIDEO else kind.reason if kind else _UNKNOWN_FORMAT)
    check_dimensions(*image.size)
    full_width = image.width
    with _decoding(f"the {image.format} file is truncated or damaged"):
        if image.format == "PNG":
            Image.open(BytesIO(data), formats=["PNG"]).verify()  # decoding does not check the pixels' checksums
        if image.format in ("JPEG", "MPO") and min(image.size) >= _SHORTEST_PHOTO_SIDE:
            side = max(_SHORTEST_REDUCED_SIDE, min(image.size) // max_reduction)
            image.draft(None, (side, side))
        reduction = round(full_width / image.width)
        picture = _from_plain_png(data, image) or _from_image(image, in_place=True)
        return replace(picture, reduction=reduction, sha256=sha256(data).hexdigest())


def open_image(file: IO[bytes]) -> Image.Image | None:
    """Read only the header. None if it is not that of a known format."""
    with suppress(UnidentifiedImageError):
        return Image.open(file, formats=_FORMATS)
    import pillow_heif  # only now, because the import takes as long as decoding a screenshot

    pillow_heif.register_heif_opener()
    with suppress(UnidentifiedImageError):
        return Image.open(file, formats=["HEIF"])
    return None


def check_array(array: Pixels) -> None:
    if array.ndim != 3 or array.shape[2] not in (3, 4):
        raise ImageError(f"an RGB array has the shape (height, width, 3), or 4 with alpha, not {array.shape}")
    if array.dtype != np.uint8:
        raise ImageError(f"an RGB array holds uint8 values from 0 to 255, not {array.dtype}")
    check_dimensions(array.shape[1], array.shape[0])


@contextmanager
def _decoding(failure: str) -> Iterator[None]:
    try:
        yield
    except ImportError:
        raise
    except Image.DecompressionBombError as error:  # Pillow refuses a huge picture before we see its size
        raise too_many_pixels() from error
    except MemoryError as error:
        raise ImageError("not enough memory to decode the picture") from error
    except Exception as error:  # damaged data surfaces as OSError, SyntaxError, struct.error, KeyError and more
        raise ImageError(failure) from error


def _from_image(image: Image.Image, *, in_place: bool) -> Picture:
    image.load()
    described = _described(image)
    with suppress(Exception):  # damaged EXIF fails in many ways, and is no reason to refuse sound pixels
        if in_place:
            ImageOps.exif_transpose(image, in_place=True)
        else:
            image = ImageOps.exif_transpose(image)
    return described(rgb_pixels(image))


def _from_plain_png(data: bytes, image: Image.Image) -> Picture | None:
    """Decode the usual screenshot with Rust's `png`, which is four times as quick as Pillow. None for other files."""
    if image.format != "PNG" or image.mode not in ("RGB", "RGBA") or "transparency" in image.info:
        return None
    last = data.rfind(b"IDAT")
    if not data.startswith(b"IEND", last + 12 + int.from_bytes(data[last - 4 : last])):
        return None  # Pillow reads the metadata after the pixels only when it decodes them
    header = Image.new("L", (1, 1))  # asking the PNG itself for its EXIF would decode it
    header.info = image.info
    with suppress(Exception):  # Pillow forgives more, and has the last word
        if header.getexif().get(ExifTags.Base.Orientation, 1) == 1:
            return _described(header)(opaque(_png_pixels(data, (image.height, image.width), image.mode.lower())))
    return None


def _png_pixels(data: bytes, shape: tuple[int, int], mode: str) -> Pixels:
    if data[_PNG_DEPTH_AT] == 16:  # as iPhones save a screen with wide colour
        return np.asarray(kornia_rs.io.decode_image_png_u16(data, shape, mode) >> 8, np.uint8)
    return np.asarray(kornia_rs.io.decode_image_png_u8(data, shape, mode))


def _described(image: Image.Image) -> Callable[[Pixels], Picture]:
    """Makes a picture with this image's colour profile and dates."""
    profile = image.info.get("icc_profile")
    is_rgb_profile = isinstance(profile, bytes) and profile[16:20] == b"RGB "
    return partial(
        Picture, profile=profile if is_rgb_profile else None, taken_at=date_taken(image), saved_at=date_saved(image)
    )
