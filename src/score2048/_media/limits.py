"""How large a picture or a recording may be. What a file declares is checked before any pixel is decoded."""

from score2048._errors import ImageError

MAX_BYTES = 200_000_000
MAX_PIXELS = 120_000_000  # admits the 108-megapixel photos of phone cameras
MAX_VIDEO_BYTES = 20_000_000_000  # four hours of a phone's screen at 10 megabits a second
MAX_FRAME_PIXELS = 36_000_000  # admits 8K
MAX_HOURS = 4  # reaching 2048 takes about twenty minutes, and each further tile doubles the time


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


def check_video_length(byte_count: int) -> None:
    if byte_count > MAX_VIDEO_BYTES:
        raise ImageError(f"the video is larger than the limit of {MAX_VIDEO_BYTES // 10**9} GB")


def check_frame_size(width: int, height: int) -> None:
    if width * height > MAX_FRAME_PIXELS:
        limit = f"{MAX_FRAME_PIXELS // 10**6} megapixels"
        raise ImageError(f"the recording's frames ({width}×{height}) are larger than the limit of {limit}")


def check_duration(seconds: float) -> None:
    if seconds > 3600 * MAX_HOURS:
        raise ImageError(f"the recording is longer than the limit of {MAX_HOURS} hours")
