"""When a picture was taken, by the name that a phone, a messenger or a screenshot tool gave it."""

from __future__ import annotations

import re
import unicodedata
from pathlib import PurePath

from score2048._media.dates import checked_date

_MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}"
# Digits within these can look like a date that starts with its year, so they are taken out first.
_LOOKALIKES = re.compile(
    rf"""[\da-f]{{8}} (?:-[\da-f]{{4}}){{3}} -[\da-f]{{12}}  # a UUID
    | (?<!\d) \d+ _ \d{{15,}} | \d{{15,}} | [\da-f]{{16,}}  # ids, such as Facebook's, and hashes
    | (?<!\d) (?:\d\d? (?P<mark>[-_. ]) (?:\d\d?|{_MONTH}) | {_MONTH} [-_. ] \d\d?)  # a date that ends with its year
      (?(mark)(?P=mark)|[-_. ]) 20[0-3]\d (?!\d)""",
    re.VERBOSE | re.IGNORECASE,
)
_DATE = re.compile(
    r"""(?<!\d) (?P<year>20[0-3]\d) (?P<mark>[-_.]?) (?P<month>\d\d) (?P=mark) (?P<day>\d\d)  # 2048 is not a year
    (?:
        (?P<before>[-_ T]? | \D{1,16}(?=\d\d?[-_.:]\d))  # words such as " at " come only before a time with marks
        (?P<hour>[01]\d|2[0-3]|\d(?=[-_.:])) (?P<colon>[-_.:]?) (?P<minute>[0-5]\d) (?P=colon) (?P<second>[0-5]\d)
        (?P<fraction>[-_.]\d\d\d? | \d{3})?
    )? (?!\d)""",
    re.VERBOSE,
)
_MORNING = {"am", "πμ", "sa", "öö", "ص", "上午", "凌晨", "清晨", "午前", "오전"}
_AFTERNOON = {"pm", "μμ", "ch", "ös", "م", "下午", "晚上", "午後", "오후"}
# The words for "at" in macOS's names for screenshots, and other words that say nothing of the time.
_NEUTRAL_WORDS = {
    *("at", "a", "à", "às", "la", "las", "les", "s", "alle", "um", "om", "kl", "klo"),
    *("o", "v", "u", "в", "о", "στις", "lúc", "pukul", "saat", "t", "copy", "edited"),
}


def date_in_name(path: str | None) -> str | None:
    """As in Screenshot_20201215-090626.png, "Screenshot 2026-04-23 at 6.35.22 PM.png" or IMG-20240102-WA0007.jpg."""
    name = _LOOKALIKES.sub("#", unicodedata.normalize("NFC", PurePath(path or "").name))
    match = _DATE.search(re.sub(r"\.[A-Za-z]\w{2,3}$", "", name))
    if match is None:
        return None
    day = "{year}-{month}-{day}".format_map(match)
    hour = _hour(match) if match["hour"] else None
    return checked_date(day if hour is None else f"{day}T{hour:02}:{match['minute']}:{match['second']}")


def _hour(match: re.Match[str]) -> int | None:
    """The hour from 0 to 23. None if a word beside it is unknown, and so may mean the morning or the afternoon."""
    hour = int(match["hour"])
    if not 1 <= hour <= 12 or match["fraction"]:
        return hour
    around = f"{match['before']} {_own_words_after(match)}".lower()
    around = re.sub(r"(?<![^\W_])([apπμ])[._]?\s?([mμ])(?![^\W_])", r"\1\2", around)  # "p. m." is one word
    words = [word for word in re.findall(r"[^\W\d_]+", around) if word not in _NEUTRAL_WORDS]
    if not words or not (match["colon"] or words[0] in ("am", "pm")):  # after a time such as 090626 comes an app's name
        return hour
    if words[0] in _AFTERNOON:
        return hour % 12 + 12
    return hour % 12 if words[0] in _MORNING else None


def _own_words_after(match: re.Match[str]) -> str:
    """What follows the time, up to an addition such as " - Account Name" or "-edited".

    A word such as "PM" is set off by a space, or by the mark that has replaced the name's spaces.
    """
    marks = "|".join(mark for mark in "-_" if not match["before"].endswith(mark))
    return re.split(rf" - |(?:{marks})[^\W\d_]{{3}}", match.string[match.end() :])[0]
