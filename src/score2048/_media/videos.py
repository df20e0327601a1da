"""The frames of a video, through OpenCV's FFmpeg."""

from __future__ import annotations

import hashlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any, cast

import cv2

from score2048._errors import ImageError
from score2048._media.containers import container_of
from score2048._media.frame import Frame
from score2048._media.limits import check_duration, check_frame_size
from score2048._media.picture import Picture, Pixels

UNDECODABLE = "the recording is truncated or damaged, or its codec is not supported"

_SEEK_SLACK = 2.0  # seconds by which a seek may miss its aim
_MOST_DAMAGED_FRAMES = 600  # in a row: OpenCV reports a damaged frame just as it does the end of the video
_UNKNOWN_COUNT = 2**30  # frames: what FFmpeg declares in an AVI until it knows the real number
_UNDECODED = -1  # the value of CAP_PROP_FORMAT that gives packets instead of frames

_opencv_logging: Any = getattr(cv2.utils, "logging", cv2)  # OpenCV 4.12 has setLogLevel at its top level


class Video:
    """Is used like an Animation. It has one decoder, so only the latest call of `frames` can go on."""

    def __init__(self, path: Path, decoder: cv2.VideoCapture) -> None:
        self._path = path
        self._decoder = decoder
        capture = self._rewound()
        check_frame_size(int(capture.get(cv2.CAP_PROP_FRAME_WIDTH)), int(capture.get(cv2.CAP_PROP_FRAME_HEIGHT)))
        self._rate = max(0.0, capture.get(cv2.CAP_PROP_FPS)) or 1.0
        frame_count = capture.get(cv2.CAP_PROP_FRAME_COUNT)
        self._frame_count = frame_count if 0 < frame_count < _UNKNOWN_COUNT else 0  # a browser's WebM declares none
        self._length = self._frame_count / self._rate
        check_duration(self._length)
        with path.open("rb") as file:
            self._container = container_of(file)
        self.end = 0.0
        self.is_cut_short = self._container.is_cut_short
        self.taken_at, self.saved_at = None, self._container.created

    def frames(self, start: float = 0) -> Iterator[Frame]:
        """From `start` or earlier."""
        capture = self._rewound()
        frame = _sought(capture, start - _SEEK_SLACK) if start > 2 * _SEEK_SLACK else _next_frame(capture)
        if frame is None:
            frame = _next_frame(self._rewound())
        while frame:
            self.end = frame.seconds + 1 / self._rate
            check_duration(self.end)
            yield frame
            frame = _next_frame(capture)
        self.is_cut_short = self.is_cut_short or self._lacks_frames()

    def share_done(self) -> float | None:
        return min(1.0, self.end / self._length) if self._length else None

    def sha256(self) -> str:
        with self._path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()

    def _lacks_frames(self) -> bool:
        """An unfinished download can have its full size, and zeros where its last frames should be.

        A trimmed video also ends early, but it has every packet that its header lists.
        """
        if not self._container.lists_frames or self.end >= self._length - 1:
            return False
        packets = iter(self._rewound(cv2.CAP_PROP_FORMAT, _UNDECODED).grab, False)
        return sum(1 for _ in packets) < self._frame_count

    def _rewound(self, *settings: int) -> cv2.VideoCapture:
        level = _opencv_logging.setLogLevel(0)  # OpenCV would print a warning of its own
        self._decoder.open(str(self._path), cv2.CAP_FFMPEG, settings)
        _opencv_logging.setLogLevel(level)
        if self._decoder.isOpened():
            return self._decoder
        if not cv2.videoio_registry.hasBackend(cv2.CAP_FFMPEG):
            raise ImageError("this build of OpenCV has no FFmpeg, which videos need")
        raise ImageError(UNDECODABLE)


def _sought(capture: cv2.VideoCapture, seconds: float) -> Frame | None:
    """OpenCV seeks by counting frames, and so can land far off in a video with a variable frame rate."""
    capture.set(cv2.CAP_PROP_POS_MSEC, 1000 * seconds)
    frame = _next_frame(capture)
    return frame if frame and abs(frame.seconds - seconds) < _SEEK_SLACK else None


def _next_frame(capture: cv2.VideoCapture) -> Frame | None:
    if not any(capture.grab() for _ in range(_MOST_DAMAGED_FRAMES)):
        return None
    is_decoded, bgr = capture.retrieve()
    if not is_decoded:
        return None
    seconds = round(capture.get(cv2.CAP_PROP_POS_MSEC)) / 1000
    return Frame(seconds, cast("Pixels", bgr), lambda: Picture(cast("Pixels", cv2.cvtColor(bgr, cv2.COLOR_BGR2RGB))))
