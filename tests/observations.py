"""Helpers for making observations by hand."""

from dataclasses import replace

from score2048._record.observation import AsRead
from score2048._record.old_records import quoted_remarks
from score2048._record.timelines import scored


def said(*notes, doubt=None):
    """Remarks with these words."""
    return quoted_remarks(AsRead(notes=notes, doubt=doubt))


def seeing(reading, **changes):
    """The reading with another observation."""
    if changes.get("timeline"):
        changes["timeline"] = tuple(scored(position, None) for position in changes["timeline"])
    return replace(reading, seen=replace(reading.seen, **changes))
