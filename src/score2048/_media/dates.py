"""When a picture was taken, by its metadata, in ISO 8601.

A file's modification time is never used, because copying changes it.
"""

from __future__ import annotations

import re
from contextlib import suppress
from datetime import UTC, date, datetime, timedelta
from email.utils import parsedate_to_datetime
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from PIL import Image

_EXIF_IFD = 0x8769
# Each of these is the tag of a time and the tag of its offset from UTC.
_ORIGINAL, _DIGITIZED, _CHANGED = (0x9003, 0x9011), (0x9004, 0x9012), (0x0132, 0x9010)
_YEAR_FIRST = re.compile(r"(\d{4})[:-](\d\d)[:-](\d\d)(?:[ T](\d\d:\d\d:\d\d)(?:\.\d+)? ?(Z|[+-]\d\d:?\d\d)?)?")
_XMP_DATES = (b"photoshop:DateCreated", b"exif:DateTimeOriginal", b"xmp:CreateDate")
_XMP_VALUE = rb"""(?:=["']|>)\s*(\d{4}-\d\d-\d\d[\dT:.+Z-]*)"""  # in an attribute or in an element
_DAY_FIRST = re.compile(
    r"""\b (?P<day>\d\d?\ [A-Za-z]{3}\ \d{4})
    (?:
        \ (?P<time>\d\d:\d\d:\d\d) (?:\ (?P<half>[APap][Mm]))?
        (?:\ (?P<zone>GMT|UTC|[+-]\d{4}) | \ [A-Z]{3,5} | \ [+-]\d\d)? $  # "CST" names several zones, so it is ignored
    )?""",
    re.VERBOSE,
)
_FIRST_YEAR = 1990  # a clock that was never set gives 1904, 1970 or 1980


def date_taken(image: Image.Image) -> str | None:
    """The time that a camera or a screenshot tool recorded, which editors keep."""
    return _exif_date(image, *_ORIGINAL) or _exif_date(image, *_DIGITIZED) or _xmp_date(image)


def date_saved(image: Image.Image) -> str | None:
    """When the file was written. That is when the picture was taken, unless it has been edited since."""
    return _png_date(str(image.info.get("Creation Time", "")).strip()) or _exif_date(image, *_CHANGED)


def date_after(year: int, seconds: float) -> str | None:
    """The time that is so many seconds after the start of a year, in UTC. A count of 0 means that it was not set."""
    with suppress(OverflowError):
        if seconds > 0:
            return checked_date((datetime(year, 1, 1, tzinfo=UTC) + timedelta(seconds=seconds)).isoformat())
    return None


def checked_date(text: str) -> str | None:
    """The same date or time in one spelling, or None if there is no such day."""
    with suppress(ValueError):
        moment = datetime.fromisoformat(text).replace(microsecond=0) if "T" in text else date.fromisoformat(text)
        if moment.year >= _FIRST_YEAR:
            return moment.isoformat()
    return None


def _exif_date(image: Image.Image, date_tag: int, offset_tag: int) -> str | None:
    try:
        exif = image.getexif()
        tags = {**exif, **exif.get_ifd(_EXIF_IFD)}
    except Exception:  # damaged EXIF fails in many ways
        return None
    local, offset = (str(tags.get(tag, "")).strip("\0 ") for tag in (date_tag, offset_tag))
    return _year_first_date(local + offset) or _year_first_date(local)


def _year_first_date(text: str) -> str | None:
    """If something unknown follows the time, such as "PM", only the day is given."""
    match = _YEAR_FIRST.match(text)
    if match is None:
        return None
    has_time = match[4] and not re.search(r"[^\W\d]", text[match.end() :])
    return checked_date(match.expand(r"\1-\2-\3T\4\5" if has_time else r"\1-\2-\3"))


def _xmp_date(image: Image.Image) -> str | None:
    packet = image.info.get("xmp") or str(image.info.get("XML:com.adobe.xmp", "")).encode()
    if not isinstance(packet, bytes):
        return None
    matches = (re.search(name + _XMP_VALUE, packet) for name in _XMP_DATES)
    return next(filter(None, (checked_date(match[1].decode()) for match in matches if match)), None)


def _png_date(text: str) -> str | None:
    """PNG suggests the form "Mon, 25 Dec 2023 15:07:51 +0100". GNOME writes "Mon 25 Dec 2023 03:07:51 PM CET".

    Other tools write the user's own format, in which the day cannot always be told from the month.
    """
    match = _DAY_FIRST.search(text)
    if match is None:
        return _year_first_date(text)
    with suppress(ValueError):
        moment = parsedate_to_datetime(f"{match['day']} {match['time'] or '00:00'} {match['zone'] or ''}")
        if match["half"]:
            moment = moment.replace(hour=moment.hour % 12 + (12 if match["half"].upper() == "PM" else 0))
        return checked_date((moment if match["time"] else moment.date()).isoformat())
    return None
