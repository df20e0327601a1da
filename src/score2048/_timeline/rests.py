"""Decide which frames of a recording to read: one each time the board's pixels have changed and come to rest."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import TypeAlias

import cv2

from score2048._media.picture import Picture
from score2048._media.recordings import Frame, Recording
from score2048._record.reading import Reading
from score2048._timeline.positions import SHORTEST_REST

ReadFrame: TypeAlias = Callable[[Picture], Reading]
_Region: TypeAlias = tuple[slice, slice]

_WHOLE: _Region = (slice(None), slice(None))
_THUMBNAIL_SIDE = 64  # pixels: a digit still shows, and dithering and compression noise average out
_SAMPLES = 4  # along each pixel of a thumbnail; averaging all of a phone's pixels would cost as much as decoding them
_NOISE = 14  # of 255: the most that compression changes a thumbnail's pixel
_LEAD = 0.08  # seconds: a game shows the next score this long before its tiles visibly move
_MOST_FRAMES_IN_LEAD = 6  # at 60 frames a second
_PATIENCE = 0.7  # seconds: by then the "+N" over the score has faded, and a board that has not come to rest may never
_PAUSE_PER_MISS, _LONGEST_PAUSE = 0.05, 2.0  # seconds: the longer no board is seen, the fewer frames are read


@dataclass(frozen=True, slots=True)
class Look:
    """A frame that was read. The board's pixels were still from `start` to `end`, in seconds."""

    start: float
    end: float
    frame: Frame
    reading: Reading


def looks_at(recording: Recording, read_frame: ReadFrame, on_frame: Callable[[], None]) -> Iterator[Look]:
    watcher = _Watcher(read_frame)
    for frame in recording.frames():
        yield from watcher.see(frame)
        on_frame()
    yield from watcher.finish(recording.end)


class _Watcher:
    """Follows the present rest: a run of frames in which the board, or the whole screen if none is known, is still."""

    def __init__(self, read_frame: ReadFrame) -> None:
        self._read_frame = read_frame
        self._region = _WHOLE
        self._recent: deque[Frame] = deque(maxlen=_MOST_FRAMES_IN_LEAD)  # the end of the rest
        self._reference: cv2.typing.MatLike | None = None  # the thumbnail of its start
        self._start = 0.0
        self._is_read = False
        self._moving_since = 0.0
        self._misses = 0
        self._paused_until = 0.0

    def see(self, frame: Frame) -> Iterator[Look]:
        now = frame.seconds
        thumbnail = self._thumbnail(frame)
        has_changed = self._reference is None or cv2.norm(thumbnail, self._reference, cv2.NORM_INF) > _NOISE
        is_at_rest = now - self._start >= SHORTEST_REST
        has_waited = now - (self._moving_since if has_changed and not is_at_rest else self._start) >= _PATIENCE
        is_due = has_waited or (has_changed and is_at_rest)
        if is_due and self._recent and not self._is_read and now >= self._paused_until:
            yield self._look(now)
            self._reference = thumbnail = self._thumbnail(frame)  # the region may be another now
        if is_at_rest:
            self._moving_since = now
        if has_changed:
            self._reference, self._start, self._is_read = thumbnail, now, False
            self._recent.clear()
        self._recent.append(frame)

    def finish(self, end: float) -> Iterator[Look]:
        """The last rest is read even if it was before, since the score may have changed."""
        if self._recent:
            yield self._look(end)

    def _look(self, now: float) -> Look:
        frame = next((old for old in reversed(self._recent) if old.seconds <= now - _LEAD), self._recent[0])
        reading = self._read_frame(frame.picture())
        self._is_read, self._moving_since = True, now
        self._misses = 0 if reading.cells else self._misses + 1
        self._paused_until = now + min(_LONGEST_PAUSE, self._misses * _PAUSE_PER_MISS)
        if reading.cells or now - self._start >= _PATIENCE:  # a frame in mid-move does not mean that the board is gone
            self._region = _board_region(reading)
        return Look(self._start, now, frame, reading)

    def _thumbnail(self, frame: Frame) -> cv2.typing.MatLike:
        board = frame.pixels[self._region]
        sampled = cv2.resize(board if board.size else frame.pixels, (_SAMPLES * _THUMBNAIL_SIDE,) * 2)
        return cv2.resize(sampled, (_THUMBNAIL_SIDE,) * 2, interpolation=cv2.INTER_AREA)


def _board_region(reading: Reading) -> _Region:
    boxes = [cell.box for cell in reading.cells if cell.box]
    if not boxes:
        return _WHOLE
    left, top = max(0, min(box.x for box in boxes)), max(0, min(box.y for box in boxes))
    return slice(top, max(box.y + box.height for box in boxes)), slice(left, max(box.x + box.width for box in boxes))
