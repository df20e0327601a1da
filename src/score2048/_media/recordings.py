"""Tell a recording from a still picture by its content, and open it."""

from __future__ import annotations

import os
import re
import shutil
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO, Any, TypeAlias

import cv2
import numpy as np
from PIL import Image

from score2048._errors import ImageError
from score2048._media.animations import Animation, animation_in
from score2048._media.containers import START_LENGTH, starts_video
from score2048._media.contents import contents, path_of
from score2048._media.limits import check_video_length
from score2048._media.load import Source, load
from score2048._media.picture import Picture
from score2048._media.videos import UNDECODABLE, Video

_SURROGATE = re.compile("[\ud800-\udfff]")  # stands for a byte of a file name that is not UTF-8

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
                yield animation_in(data) or data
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
        return _frame_at(content, seconds or 0) if isinstance(content, Recording) else load(content, max_reduction=1)


def _frame_at(recording: Recording, seconds: float) -> Picture:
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
            position, start = file.tell(), file.read(START_LENGTH)
            file.seek(position)
            return starts_video(start)
    return False


def _copied(file: IO[bytes], path: Path) -> Path:
    try:
        with path.open("wb") as copy:
            shutil.copyfileobj(file, copy)
    except OSError as error:
        raise ImageError(f"cannot make a temporary copy of the video: {error.strerror or error}") from error
    return path
