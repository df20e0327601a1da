"""The frames of a recording: animated GIF, WebP and PNG through Pillow, and videos through OpenCV."""

from __future__ import annotations

import hashlib
import os
import re
import shutil
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from io import BytesIO
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO, Any, TypeAlias, cast

import cv2
import numpy as np
from PIL import Image

from score2048._errors import ImageError
from score2048._media.contents import contents, path_of
from score2048._media.limits import check_duration, check_frame_size, check_video_length
from score2048._media.load import Source, load
from score2048._media.picture import Picture, Pixels

UNDECODABLE = "the recording is truncated or damaged, or its codec is not supported"

# MP4 and MOV (but not HEIC or AVIF, which share their container), WebM and AVI. FFmpeg is given nothing else, since
# it would also follow a playlist to other files.
_VIDEO_START = re.compile(
    rb".{4}(ftyp(?!hei|hev|mif|msf|avi)|moov|mdat|wide|free)|\x1a\x45\xdf\xa3|RIFF.{4}AVI ", re.DOTALL
)
_SURROGATE = re.compile("[\ud800-\udfff]")  # stands for a byte of a file name that is not UTF-8
_SHORTEST_DELAY, _USUAL_DELAY = 11, 100  # milliseconds: browsers show a frame with a shorter delay for the usual one
_LENGTH_SLACK = 1.0  # seconds by which a sound video may end before its header says
_SEEK_SLACK = 2.0  # seconds by which a seek may miss its aim
_MOST_DAMAGED_FRAMES = 600  # in a row: OpenCV reports a damaged frame just as it does the end of the video
_UNDECODED = -1  # the value of CAP_PROP_FORMAT that gives packets instead of frames

_opencv_logging: Any = getattr(cv2.utils, "logging", cv2)  # OpenCV 4.12 has setLogLevel at its top level
os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")  # FFmpeg would print its complaints among the results


@dataclass(frozen=True, slots=True)
class Frame:
    """What is on the screen from `seconds` until the next frame. Few are read, so a video's stays BGR until then."""

    seconds: float
    pixels: Pixels
    converted: Picture | None = None

    def picture(self) -> Picture:
        return self.converted or Picture(cast("Pixels", cv2.cvtColor(self.pixels, cv2.COLOR_BGR2RGB)))


class Animation:
    """Once `frames` is exhausted, `end` is when the last frame ended, and `is_cut_short` says if more were due."""

    def __init__(self, data: bytes, image: Image.Image) -> None:
        check_frame_size(*image.size)
        self.end = 0.0
        self.is_cut_short = False
        self._data = data
        self._image = image

    def frames(self, start: float = 0) -> Iterator[Frame]:
        """From the first frame, whatever the `start`, because each is drawn over the one before."""
        milliseconds = 0
        for index in count(int(self._image.info.get("default_image", 0))):  # an APNG's poster is not played
            try:
                self._image.seek(index)
                picture = load(self._image)
            except Exception as error:  # damaged data fails in many ways
                self.is_cut_short = not isinstance(error, EOFError)
                return
            yield Frame(milliseconds / 1000, picture.pixels, picture)
            delay = round(self._image.info.get("duration", 0))
            milliseconds += delay if delay >= _SHORTEST_DELAY else _USUAL_DELAY
            self.end = milliseconds / 1000
            check_duration(self.end)

    def samples(self, number: int) -> Iterator[Frame | None]:
        """No frame can be reached without decoding all before it."""
        yield None

    def share_done(self) -> float:
        return self._image.tell() / int(getattr(self._image, "n_frames", 1))

    def sha256(self) -> str:
        return hashlib.sha256(self._data).hexdigest()


class Video:
    """Is used like an Animation. It has one decoder, so only the latest `frames` or `samples` can go on."""

    def __init__(self, path: Path, decoder: cv2.VideoCapture) -> None:
        self.end = 0.0
        self.is_cut_short = False
        self._path = path
        self._decoder = decoder
        capture = self._rewound()
        check_frame_size(int(capture.get(cv2.CAP_PROP_FRAME_WIDTH)), int(capture.get(cv2.CAP_PROP_FRAME_HEIGHT)))
        self._rate = max(0.0, capture.get(cv2.CAP_PROP_FPS)) or 1.0
        self._frame_count = max(0.0, capture.get(cv2.CAP_PROP_FRAME_COUNT))  # a browser's WebM declares none
        self._length = self._frame_count / self._rate
        check_duration(self._length)

    def frames(self, start: float = 0) -> Iterator[Frame]:
        """From `start` or earlier."""
        capture = self._rewound()
        frame = self._sought(capture, start - _SEEK_SLACK) if start > 2 * _SEEK_SLACK else _next_frame(capture)
        if frame is None:
            frame = _next_frame(self._rewound())
        while frame:
            self.end = frame.seconds + 1 / self._rate
            check_duration(self.end)
            yield frame
            frame = _next_frame(capture)
        # A trimmed video also ends early, but it has every packet that its header declares.
        self.is_cut_short = self.end < self._length - _LENGTH_SLACK and self._count_packets() < self._frame_count

    def samples(self, number: int) -> Iterator[Frame | None]:
        """Up to `number` frames spread evenly over the video, with None for each that cannot be reached."""
        capture = self._rewound()
        number = min(number, 1 + int(self._length))
        for index in range(number):
            yield self._sought(capture, self._length * (index + 0.5) / number) if self._length else None

    def share_done(self) -> float | None:
        return min(1.0, self.end / self._length) if self._length else None

    def sha256(self) -> str:
        with self._path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()

    def _count_packets(self) -> int:
        return sum(1 for _ in iter(self._rewound(cv2.CAP_PROP_FORMAT, _UNDECODED).grab, False))

    def _rewound(self, *settings: int) -> cv2.VideoCapture:
        level = _opencv_logging.setLogLevel(0)  # OpenCV would print a warning of its own
        self._decoder.open(str(self._path), cv2.CAP_FFMPEG, settings)
        _opencv_logging.setLogLevel(level)
        if self._decoder.isOpened():
            return self._decoder
        if not cv2.videoio_registry.hasBackend(cv2.CAP_FFMPEG):
            raise ImageError("this build of OpenCV has no FFmpeg, which videos need")
        raise ImageError(UNDECODABLE)

    @staticmethod
    def _sought(capture: cv2.VideoCapture, seconds: float) -> Frame | None:
        """OpenCV seeks by counting frames, and so can land far off in a video with a variable frame rate."""
        capture.set(cv2.CAP_PROP_POS_MSEC, 1000 * seconds)
        frame = _next_frame(capture)
        return frame if frame and abs(frame.seconds - seconds) < _SEEK_SLACK else None


Recording: TypeAlias = Animation | Video


@contextmanager
def opened(source: Source) -> Iterator[Recording | Source]:
    """A recording, or else a source for `load`. A video on disk is never held in memory. Raises ImageError."""
    if isinstance(source, Image.Image | np.ndarray):
        yield source
        return
    with ExitStack() as stack:
        path = _regular_file(source)
        file: Any = source
        if path:
            with suppress(OSError):  # `contents` gives the reason
                file = stack.enter_context(path.open("rb"))
        if not _starts_video(file):
            data = contents(source)
            path, file = None, BytesIO(data)
            if not _starts_video(file):
                yield _animation_in(data) or data
                return
        start = file.tell()
        check_video_length(file.seek(0, os.SEEK_END) - start)
        file.seek(start)
        # OpenCV can also decode a file object, but crashes if that raises an error. A path must be valid Unicode.
        if path is None or _SURROGATE.search(str(path)):
            path = _copied(file, Path(stack.enter_context(TemporaryDirectory()), "video"))
        decoder = cv2.VideoCapture()
        stack.callback(decoder.release)
        yield Video(path, decoder)


def still_of(source: Source, seconds: float | None) -> Picture:
    """A picture at its full size, or the frame of a recording at this time."""
    with opened(source) as content:
        return frame_at(content, seconds or 0) if isinstance(content, Recording) else load(content, max_reduction=1)


def frame_at(recording: Recording, seconds: float) -> Picture:
    """The frame that is on the screen at this time."""
    shown = None
    for frame in recording.frames(seconds):
        if shown and frame.seconds > seconds:
            break
        shown = frame
    if shown is None:
        raise ImageError(UNDECODABLE)
    return shown.picture()


def _regular_file(source: Source) -> Path | None:
    """The path is absolute, since FFmpeg takes a name such as "a:b.mp4" for an address."""
    is_file = isinstance(source, str | os.PathLike) and os.path.isfile(source)  # noqa: PTH113 (Path.is_file can raise)
    return Path(str(path_of(source))).absolute() if is_file else None


def _starts_video(file: IO[bytes]) -> bool:
    with suppress(Exception):  # it is no file, or one for which `contents` gives the reason
        if file.seekable():
            position, start = file.tell(), file.read(16)
            file.seek(position)
            return _VIDEO_START.match(start) is not None
    return False


def _copied(file: IO[bytes], path: Path) -> Path:
    try:
        with path.open("wb") as copy:
            shutil.copyfileobj(file, copy)
    except OSError as error:
        raise ImageError(f"cannot make a temporary copy of the video: {error.strerror or error}") from error
    return path


def _animation_in(data: bytes) -> Animation | None:
    try:
        # The usual formats come first, because at WebP Pillow imports all its other decoders.
        image = Image.open(BytesIO(data), formats=("PNG", "JPEG", "GIF", "WEBP"))
        is_animated = image.format != "MPO" and getattr(image, "is_animated", False)  # a photo with its depth map
    except Exception:  # `load` gives the reason
        return None
    return Animation(data, image) if is_animated else None


def _next_frame(capture: cv2.VideoCapture) -> Frame | None:
    if not any(capture.grab() for _ in range(_MOST_DAMAGED_FRAMES)):
        return None
    is_decoded, pixels = capture.retrieve()
    if not is_decoded:
        return None
    return Frame(round(capture.get(cv2.CAP_PROP_POS_MSEC)) / 1000, cast("Pixels", pixels))
