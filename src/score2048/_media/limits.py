"""How large a picture may be. Both limits are checked before any pixel is decoded."""

from score2048._errors import ImageError

MAX_BYTES = 200_000_000
MAX_PIXELS = 120_000_000  # admits the 108-megapixel photos of phone cameras


def check_length(byte_count: int) -> None:
    if byte_count == 0:
        raise ImageError("the file is empty")
    if byte_count > MAX_BYTES:
        raise ImageError(f"the file is larger than the limit of {MAX_BYTES // 10**6} MB")


def check_dimensions(width: int, height: int) -> None:
    if width <= 0 or height <= 0:
        raise ImageError(f"the picture has no pixels ({width}×{height})")
    if width * height > MAX_PIXELS:
        raise too_many_pixels(f"the picture ({width}×{height})")


def too_many_pixels(subject: str = "the picture") -> ImageError:
    return ImageError(f"{subject} is larger than the limit of {MAX_PIXELS // 10**6} megapixels")
