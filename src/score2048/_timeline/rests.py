"""Decide which frames to read: one each time the board's pixels have changed and come to rest."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from typing import TypeAlias

import cv2

from score2048._media.frame import Frame
from score2048._media.picture import Picture
from score2048._record.reading import Reading
from score2048._timeline.sighting import PATIENCE, SHORTEST_REST, Sighting

ReadFrame: TypeAlias = Callable[[Picture], Reading]
_Region: TypeAlias = tuple[slice, slice]

_WHOLE: _Region = (slice(None), slice(None))
_THUMBNAIL_SIDE = 64  # pixels: a digit still shows, and dithering and compression noise average out
_SAMPLES = 4  # along each pixel of a thumbnail; averaging all of a phone's pixels would cost as much as decoding them
_NOISE = 14  # of 255: the most that compression changes a thumbnail's pixel
_LEAD = 0.08  # seconds: a game shows the next score this long before its tiles visibly move
_MOST_FRAMES_IN_LEAD = 6  # at 60 frames a second
_LIVE_WAIT = 0.15  # seconds: a bot cannot move until it has the position
_PAUSE_PER_MISS, _LONGEST_PAUSE = 0.05, 1.0  # seconds: the longer no board is seen, the fewer frames are read


def sightings_in(
    frames: Iterable[Frame], read_frame: ReadFrame, *, is_live: bool = False, rereads: bool = False
) -> Iterator[Sighting]:
    """A rest is read when it ends or has lasted for PATIENCE. On a live screen it is also read soon after it begins.

    With `rereads`, a long rest is read again each time that PATIENCE has passed.
    A recorded frame lasts until the next one. A live frame is an instant, and says nothing of the time after it.
    """
    watcher = None
    for frame in frames:
        if watcher is None:
            watcher = _Watcher(frame, read_frame, is_live, rereads)
        elif seen := watcher.see(frame):
            yield seen
    if watcher:
        yield watcher.finish()


class _Watcher:
    """Follows the present rest: a run of frames in which the board, or the whole screen if none is known, is still."""

    def __init__(self, first: Frame, read_frame: ReadFrame, is_live: bool, rereads: bool) -> None:
        self._read_frame = read_frame
        self._is_live = is_live
        self._rereads = rereads
        self._region = _WHOLE
        self._misses = 0
        self._first_time = self._moving_since = self._paused_until = first.seconds
        self._recent: deque[Frame] = deque(maxlen=_MOST_FRAMES_IN_LEAD)  # the end of the rest
        self._reference: cv2.typing.MatLike  # the thumbnail of its start
        self._start_rest(first, self._thumbnail(first))

    def see(self, frame: Frame) -> Sighting | None:
        now, thumbnail = frame.seconds, self._thumbnail(frame)
        has_changed = (
            frame.pixels.shape != self._recent[-1].pixels.shape
            or cv2.norm(thumbnail, self._reference, cv2.NORM_INF) > _NOISE
        )
        seen = None
        if now >= self._paused_until and self._is_due(now, has_changed):
            seen = self._read(now)
            if self._is_live and has_changed:
                seen = replace(seen, end=self._recent[-1].seconds)
            self._reference = thumbnail = self._thumbnail(frame)  # the reading may have moved the region
        if now - self._start >= SHORTEST_REST:
            self._moving_since = now
        if has_changed:
            self._start_rest(frame, thumbnail)
        else:
            self._recent.append(frame)
        return seen

    def finish(self) -> Sighting:
        """The last rest is read even if it was before, since the score may have changed."""
        end = self._recent[-1].seconds
        is_screenshot = self._start == self._first_time  # if nothing ever moved, the shortest rest will do
        return self._read(max(end, self._start + PATIENCE) if is_screenshot else end)

    def _start_rest(self, frame: Frame, thumbnail: cv2.typing.MatLike) -> None:
        self._start, self._reference = frame.seconds, thumbnail
        self._recent.clear()
        self._recent.append(frame)
        self._rest_when_read = 0.0

    def _is_due(self, now: float, has_changed: bool) -> bool:
        rest = now - self._start
        if not has_changed:
            waits = (_LIVE_WAIT, PATIENCE) if self._is_live else (PATIENCE,)
            is_stale = self._rereads and rest - self._rest_when_read >= PATIENCE
            return is_stale or any(self._rest_when_read < wait <= rest for wait in waits)
        if rest >= SHORTEST_REST:
            return not self._rest_when_read
        return now - self._moving_since >= PATIENCE  # a board that is filmed by a camera never rests

    def _read(self, now: float) -> Sighting:
        frame = next((old for old in reversed(self._recent) if old.seconds <= now - _LEAD), self._recent[0])
        reading = self._read_frame(frame.picture())
        self._rest_when_read, self._moving_since = now - self._start, now
        self._misses = 0 if reading.cells else self._misses + 1
        self._paused_until = now + min(_LONGEST_PAUSE, self._misses * _PAUSE_PER_MISS)
        if reading.cells or now - self._start >= PATIENCE:  # a frame in mid-move does not mean that the board is gone
            self._region = _board_region(reading)
        return Sighting(self._start, now, frame, reading)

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
