"""What a contest allows: the board's size, the rules of scoring and the dates."""

from __future__ import annotations

from dataclasses import dataclass
from datetime import date, datetime
from typing import TypeAlias

from score2048._record.times import has_time_of_day, wall_clock

Size: TypeAlias = tuple[int, int]


@dataclass(frozen=True, slots=True)
class Terms:
    """A `size` of None allows any board. The dates are in ISO 8601, with a time or without."""

    size: Size | None
    any_rules: bool
    since: str | None
    until: str | None

    @classmethod
    def of(cls, size: Size | None, any_rules: bool, since: date | str | None, until: date | str | None) -> Terms:
        """Raises ValueError for a bad size or date."""
        if size is not None and len(size) != 2:
            raise ValueError(f"size must be (rows, columns) or None, not {size!r}")
        first, last = (None if each is None else _day_or_minute(str(each)) for each in (since, until))
        if first and last and _is_before(last, first):
            raise ValueError(f"the contest cannot begin on {first} and end on {last}")
        return cls(size and (size[0], size[1]), any_rules, first, last)

    def why_outside(self, taken_at: str | None) -> str | None:
        """A sentence, if this date is outside the contest. An undated picture passes, since messengers strip dates."""
        moment = wall_clock(taken_at)
        if moment is None:
            return None
        taken = _written(moment, with_time=has_time_of_day(taken_at))
        if self.since and _is_before(taken, self.since):
            return f"The picture is dated {taken}, and the contest began on {self.since}."
        if self.until and _is_before(self.until, taken):
            return f"The picture is dated {taken}, and the contest ended on {self.until}."
        return None


def _day_or_minute(text: str) -> str:
    try:
        moment = datetime.fromisoformat(text)
        moment = moment.astimezone().replace(tzinfo=None) if moment.tzinfo else moment
    except (ValueError, OverflowError, OSError):
        raise ValueError(f"{text!r} is not a date such as 2026-03-01 or 2026-03-01T18:30") from None
    return _written(moment, with_time=len(text) > len("2026-03-01"))


def _written(moment: datetime, *, with_time: bool) -> str:
    return moment.isoformat(" ", "minutes") if with_time else moment.date().isoformat()


def _is_before(one: str, other: str) -> bool:
    """A day is neither before nor after a time on that day."""
    return one[: len(other)] < other[: len(one)]
