"""Read a recording: frames are read at `rests`, sorted into `positions`, and searched for `score_jumps`."""

from __future__ import annotations

import time
from collections import deque
from collections.abc import Callable
from dataclasses import replace

from score2048._errors import ImageError
from score2048._media.picture import Picture
from score2048._media.recordings import UNDECODABLE, Recording, frame_at
from score2048._record.observation import NO_GRID
from score2048._record.reading import Reading, shows_no_game
from score2048._record.remarks import clock, joined
from score2048._timeline.positions import LONG_REST, Course, Sighting, course_of
from score2048._timeline.rests import Look, ReadFrame, looks_at
from score2048._timeline.score_jumps import score_jumps

_SPARSE_LOOK = 16  # frames, in which a video must show some sign of a game
_LOOKS_KEPT = 4  # the frame to report is nearly always among the last few, and is otherwise decoded again
_REPORT_SECONDS = 0.5


def read_recording(
    recording: Recording, read_frame: ReadFrame, progress: Callable[[float | None], None] | None = None
) -> tuple[Reading, Picture]:
    """The reading of the last settled position, with the timeline, and the frame that was read.

    `progress` is told the share that is done, or None if the length is unknown, about twice a second.
    """
    if gameless := _given_up(recording, read_frame):
        return gameless
    sightings: list[Sighting] = []
    recent: deque[Look] = deque(maxlen=_LOOKS_KEPT)
    boardless: Look | None = None
    unreadable_at = 0.0  # when a board that could not be read was last held still
    for look in looks_at(recording, read_frame, _reporter(recording, progress)):
        if look.reading.cells:
            sightings.append(Sighting.of(look.reading, look.start, look.end, look.frame.seconds))
            recent.append(look)
        elif boardless is None or not shows_no_game(look.reading):
            boardless = look
            if look.end - look.start >= LONG_REST and not shows_no_game(look.reading):
                unreadable_at = look.start
    if not sightings:
        if boardless is None or recording.is_cut_short:
            raise ImageError(UNDECODABLE)
        notes = (*boardless.reading.notes, "no frame of this recording shows a whole board")
        return _remarked(boardless.reading, boardless.frame.seconds, notes), boardless.frame.picture()

    course = course_of(sightings, recording.end)
    doubt, notes = _doubt(course, recording, unreadable_at), _notes(course, recording.end)
    seconds = course.last.seconds
    kept = next((look for look in recent if look.frame.seconds == seconds), None)
    picture = kept.frame.picture() if kept else frame_at(recording, seconds)
    reading = kept.reading if kept else read_frame(picture)
    reading = _remarked(reading, seconds, (*reading.notes, *notes), doubt)
    return replace(reading, timeline=course.positions), picture


def _given_up(recording: Recording, read_frame: ReadFrame) -> tuple[Reading, Picture] | None:
    """The result for a video with no sign of a game in a sparse look, and None for one that must be read through."""
    outcome = None
    for frame in recording.samples(_SPARSE_LOOK):
        if frame is None or not shows_no_game(reading := read_frame(frame.picture())):
            return None
        notes = (f"{NO_GRID} in frames sampled across this recording",)
        outcome = _remarked(reading, frame.seconds, notes), frame.picture()
    return outcome


def _reporter(recording: Recording, progress: Callable[[float | None], None] | None) -> Callable[[], None]:
    reported = time.monotonic()

    def report() -> None:
        nonlocal reported
        if progress and time.monotonic() - reported >= _REPORT_SECONDS:
            reported = time.monotonic()
            progress(recording.share_done())

    return report


def _doubt(course: Course, recording: Recording, unreadable_at: float) -> str | None:
    if recording.is_cut_short:
        return f"the recording cannot be decoded after {clock(recording.end)}, so it may be truncated or damaged"
    if unreadable_at > course.last.seconds:
        return f"the board at {clock(unreadable_at)} cannot be read, so the game may have gone on"
    if course.last.is_ok and not course.is_last_settled:
        return "the positions before this one do not confirm it, so it may be in mid-move or misread"
    return None


def _notes(course: Course, length: float) -> tuple[str, ...]:
    what = "last settled position" if course.is_last_settled else "last board"
    moment = f"this is a recording, and its {what} was read at {clock(course.last.seconds)} of {clock(length)}"
    jumps = score_jumps(course.witnessed)
    if not jumps:
        return (moment,)
    before, after = jumps[0]
    scores = " to ".join(f"{seen.score.value:,}" for seen in jumps[0] if seen.score)
    others = f" (the first of {len(jumps)} such changes)" if jumps[1:] else ""
    times = f"{clock(before.seconds)} and {clock(after.seconds)}"
    return moment, f"between {times} the score goes from {scores}, which the board does not account for{others}"


def _remarked(reading: Reading, seconds: float, notes: tuple[str, ...], doubt: str | None = None) -> Reading:
    seen = replace(reading.seen, notes=notes, doubt=joined([doubt, reading.doubt]))
    return replace(reading, seen=seen, seconds=seconds)
