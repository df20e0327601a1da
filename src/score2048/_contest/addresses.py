"""E-mail addresses tell entrants apart, but results are published, so none may be shown."""

from __future__ import annotations

import re

from score2048._media.kinds import PICTURE_EXTENSIONS, SHEET_EXTENSIONS, VIDEO_EXTENSIONS

_EXTENSIONS = "|".join(each[1:] for each in (*PICTURE_EXTENSIONS, *VIDEO_EXTENSIONS, *SHEET_EXTENSIONS))
# The extension is no part of the domain: "shot@2x.png" holds no address, and "ada@example.org.png" holds one.
ADDRESS = re.compile(rf"\w[\w.+%'-]{{0,63}}(?:@|%40)[\w.-]{{1,200}}\.(?!(?:{_EXTENSIONS})\b)[^\W\d_]{{2,}}", re.I)


def without_addresses(text: str) -> str:
    return ADDRESS.sub("(e-mail)", text)
