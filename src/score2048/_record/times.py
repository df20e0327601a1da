"""What a record's `taken_at` means. It may be a day or a time, with or without an offset from UTC."""

from __future__ import annotations

from datetime import UTC, datetime, timedelta

_NO_SUCH_TIME = (ValueError, OverflowError, OSError)  # there is no date, or it is beyond the system's calendar


def instant(taken_at: str | None) -> float | None:
    """Seconds since 1970, to sort by. A time with no offset is in this computer's zone, and a day is its midnight."""
    try:
        return datetime.fromisoformat(taken_at or "").timestamp()
    except _NO_SUCH_TIME:
        return None


def has_time_of_day(taken_at: str | None) -> bool:
    return "T" in (taken_at or "")


def wall_clock(taken_at: str | None) -> datetime | None:
    """The time to show. Videos and sidecars give UTC wherever the player was, so that becomes this computer's time."""
    try:
        moment = datetime.fromisoformat(taken_at or "")
        return (moment.astimezone() if moment.utcoffset() == timedelta(0) else moment).replace(tzinfo=None)
    except _NO_SUCH_TIME:
        return None


def now() -> str:
    """In a form that sorts as text."""
    return datetime.now(UTC).isoformat(timespec="microseconds")
