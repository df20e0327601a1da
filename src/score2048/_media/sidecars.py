"""When a picture was taken, by the JSON file that Google Takeout puts beside it."""

from __future__ import annotations

import json
import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import PurePath
from typing import TypeAlias

from score2048._media.dates import date_after

ReadBeside: TypeAlias = Callable[[str, int], bytes | None]

MAX_BYTES = 1_000_000
_ENDING = ".supplemental-metadata"
_SHORTEST_CUT = 46  # characters: Takeout cuts a sidecar's name to this length, and then adds ".json"
_NUMBER = re.compile(r"\(\d+\)$")
_EDITED = re.compile(r"-[^-_.()\d]{2,20}$")  # "-edited", in the account's language


def date_in_sidecar(name: str, read_beside: ReadBeside) -> str | None:
    """`read_beside` gives another file of the picture's folder, if there is one of that name within that many bytes."""
    for original, number in _originals(PurePath(name)):
        for start in _sidecar_starts(original):
            if data := read_beside(f"{start}{number}.json", MAX_BYTES):
                with suppress(Exception):  # other JSON, or none at all, fails in many ways
                    facts = json.loads(data)
                    if start.startswith(original) or _is_title_of(original, str(facts.get("title", original))):
                        return date_after(1970, int(facts["photoTakenTime"]["timestamp"]))
    return None


def is_sidecar(data: bytes | None) -> bool:
    return b'"photoTakenTime"' in (data or b"")


def _originals(name: PurePath) -> Iterable[tuple[str, str]]:
    """Takeout numbers a second "a.png" as "a(1).png", but its sidecar as "a.png(1).json". An edited copy has none."""
    stems = []
    for whole in (name.stem, _EDITED.sub("", name.stem)):  # the number may come before "-edited" or after it
        stem = _NUMBER.sub("", whole)
        stems += [(whole, ""), *((each, whole.removeprefix(stem)) for each in (stem, _EDITED.sub("", stem)))]
    return dict.fromkeys((stem + name.suffix, number) for stem, number in stems)


def _sidecar_starts(name: str) -> Iterable[str]:
    """A sidecar is named after the picture, with or without its extension, and the name may be cut short."""
    return dict.fromkeys(
        (start + _ENDING)[:cut]
        for start in (name, PurePath(name).stem)
        for cut in range(len(start + _ENDING), min(len(start), _SHORTEST_CUT) - 1, -1)
    )


def _is_title_of(name: str, title: str) -> bool:
    """A sidecar whose name lacks part of the picture's may be another picture's. The picture's name may be cut too."""
    stem = PurePath(name).stem
    return stem in (title, PurePath(title).stem) or (len(stem) >= _SHORTEST_CUT and title.startswith(stem))
