"""The record of a recording: the reading of its last settled position, with a timeline of them all."""

from __future__ import annotations

import time
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import TypeAlias

from score2048._errors import ImageError
from score2048._media.frame import Frame
from score2048._media.picture import Picture
from score2048._media.recordings import Recording
from score2048._media.videos import UNDECODABLE
from score2048._record.observation import Position
from score2048._record.reading import Reading
from score2048._record.remarks import NO_GRID, Remark
from score2048._record.timelines import scored
from score2048._timeline.positions import Course
from score2048._timeline.rests import ReadFrame, sightings_in
from score2048._timeline.score_jumps import Scored, score_jumps
from score2048._timeline.sighting import SHORTEST_REST, Sighting

ShareDone: TypeAlias = Callable[[float | None], None]

_REPORT_SECONDS = 0.5


def read_recording(
    recording: Recording, read_frame: ReadFrame, progress: ShareDone | None = None
) -> tuple[Reading, Picture]:
    """Also gives the frame that was read.

    `progress` is told the share that is done, or None if the length is unknown, about twice a second.
    """
    course = Course()
    timeline: list[Position] = []
    scores: list[Scored] = []
    latest: dict[str, Sighting] = {}  # of each kind, for when the recording does not end on a settled position

    def noted(seen: Sighting) -> Sighting:
        latest[_kind(seen)] = seen
        return seen

    sightings = sightings_in(_frames(recording, progress), read_frame)
    for position, seen in course.settle(map(noted, sightings)):
        if timeline and timeline[-1].board == position.board:
            timeline.pop()
        timeline.append(scored(position, None))
        if seen.reading.seen.score and seen.rest >= SHORTEST_REST:
            scores.append(Scored(seen.frame.seconds, seen.board, seen.reading.seen.score, position.game))

    if last := course.later or course.last or latest.get("board"):
        when = Remark("last-position" if last is course.last else "last-board", (last.frame.seconds, recording.end))
        doubt = _doubt(last, course, recording, latest.get("unreadable"))
        return _remarked(last, [when, _jump(scores)], doubt, tuple(timeline)), last.frame.picture()
    last = latest.get("unreadable") or latest.get("other")
    if last is None or recording.is_cut_short:
        raise ImageError(UNDECODABLE)
    return _remarked(last, [Remark("no-whole-frame")]), last.frame.picture()


def _kind(seen: Sighting) -> str:
    """A board that cannot be read counts only if it was held still, because in mid-move many cannot."""
    return "board" if seen.board else "unreadable" if seen.is_held and NO_GRID not in seen.reading.remarks else "other"


def _frames(recording: Recording, progress: ShareDone | None) -> Iterator[Frame]:
    """The last frame comes again at the end, to show for how long it stayed."""
    frame, reported = None, time.monotonic()
    for frame in recording.frames():
        yield frame
        if progress and time.monotonic() - reported >= _REPORT_SECONDS:
            reported = time.monotonic()
            progress(recording.share_done())
    if frame:
        yield replace(frame, seconds=recording.end)


def _doubt(last: Sighting, course: Course, recording: Recording, unreadable: Sighting | None) -> Remark | None:
    if recording.is_cut_short:
        return Remark("cut-short", (recording.end,))
    if unreadable and unreadable.start > last.frame.seconds:
        return Remark("unread-later", (unreadable.start,))
    if last.is_ok and last is not course.last:
        return Remark("unsettled")
    return None


def _jump(scores: list[Scored]) -> Remark | None:
    if not (jumps := score_jumps(scores)):
        return None
    before, after = jumps[0]
    return Remark("score-jump", (before.seconds, after.seconds, before.score.value, after.score.value, len(jumps)))


def _remarked(
    last: Sighting,
    notes: list[Remark | None],
    doubt: Remark | None = None,
    timeline: tuple[Position, ...] | None = None,
) -> Reading:
    reading = last.reading
    remarks = tuple(filter(None, (doubt, *reading.remarks, *notes)))
    return replace(reading, seen=replace(reading.seen, remarks=remarks, timeline=timeline, seconds=last.frame.seconds))
