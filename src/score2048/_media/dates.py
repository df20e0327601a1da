"""When a picture was taken, in ISO 8601. A file's modification time is never used, because copying changes it."""

from __future__ import annotations

import re
from contextlib import suppress
from datetime import date, datetime
from pathlib import PurePath
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from PIL import Image

_EXIF_IFD = 0x8769
_EXIF_DATES = ((0x9003, 0x9011), (0x9004, 0x9012))  # DateTimeOriginal and DateTimeDigitized, each with its offset
_EXIF_DATE = re.compile(r"(\d{4})[:-](\d\d)[:-](\d\d)[ T](\d\d:\d\d:\d\d)")
_XMP_DATES = (b"photoshop:DateCreated", b"exif:DateTimeOriginal", b"xmp:CreateDate")
_XMP_VALUE = rb"""(?:=["']|>)\s*(\d{4}-\d\d-\d\d[\dT:.+Z-]*)"""  # in an attribute or in an element
_FIRST_YEAR = 1990  # a clock that was never set gives 1970 or 1980
_NAME_DATE = re.compile(
    r"""(?<!\d) (?P<year>20[0-3]\d) (?P<mark>[-_.]?) (?P<month>\d\d) (?P=mark) (?P<day>\d\d)  # 2048 is not a year
    (?:
        (?P<between>[-_ T]? | \D{1,12}(?=\d\d?[-_.:]\d))  # words such as " at " come only before a time with marks
        (?P<hour>\d\d|\d(?=[-_.:])) (?P<colon>[-_.:]?) (?P<minute>[0-5]\d) (?P=colon) (?P<second>[0-5]\d)
        (?P<after>\s?[ap]\.?\s?m(?![a-z]))?
    | (?!\d))""",
    re.VERBOSE | re.IGNORECASE,
)
_MORNING = re.compile(r"\ba\.?\s?m\b|上午|午前|오전", re.IGNORECASE)
_AFTERNOON = re.compile(r"\bp\.?\s?m\b|下午|晚上|午後|오후", re.IGNORECASE)


def date_in_metadata(image: Image.Image) -> str | None:
    return _exif_date(image) or _xmp_date(image)


def date_in_name(path: str | None) -> str | None:
    """As in Screenshot_20201215-090626.png, "Screenshot 2026-04-23 at 6.35.22 PM.png" or IMG-20240102-WA0007.jpg."""
    match = _NAME_DATE.search(PurePath(path or "").name)
    if match is None:
        return None
    day = "{year}-{month}-{day}".format_map(match)
    if match["hour"] is None:
        return _checked(day)
    hour, words = int(match["hour"]), f"{match['between']} {match['after'] or ''}"
    if _AFTERNOON.search(words):
        hour = hour % 12 + 12
    elif _MORNING.search(words):
        hour %= 12
    return _checked(f"{day}T{hour:02}:{match['minute']}:{match['second']}") or _checked(day)


def _exif_date(image: Image.Image) -> str | None:
    try:
        tags = image.getexif().get_ifd(_EXIF_IFD)
    except Exception:  # damaged EXIF fails in many ways
        return None
    for date_tag, offset_tag in _EXIF_DATES:
        if match := _EXIF_DATE.match(str(tags.get(date_tag))):
            local = match.expand(r"\1-\2-\3T\4")
            offset = re.match(r"[+-]\d\d:\d\d", str(tags.get(offset_tag)))
            if moment := (offset and _checked(local + offset[0])) or _checked(local):
                return moment
    return None


def _xmp_date(image: Image.Image) -> str | None:
    packet = image.info.get("xmp") or str(image.info.get("XML:com.adobe.xmp", "")).encode()
    if not isinstance(packet, bytes):
        return None
    matches = (re.search(name + _XMP_VALUE, packet) for name in _XMP_DATES)
    return next(filter(None, (_checked(match[1].decode()) for match in matches if match)), None)


def _checked(text: str) -> str | None:
    """The same date or time in one spelling, or None if there is no such day."""
    with suppress(ValueError):
        moment = datetime.fromisoformat(text).replace(microsecond=0) if "T" in text else date.fromisoformat(text)
        if moment.year >= _FIRST_YEAR:
            return moment.isoformat()
    return None
