"""When a picture was taken, by the JSON file that Google Takeout puts beside it."""

from __future__ import annotations

import json
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import PurePath

from score2048._media.dates import date_after

_MAX_BYTES = 1_000_000
_ENDING = ".supplemental-metadata"
_SHORTEST_CUT = 46  # characters: Takeout cuts a sidecar's name to this length, and then adds ".json"
_SUFFIXES = re.compile(r"(-edited)?(?P<number>\(\d+\))?(?P<extension>\.\w+)$")


def date_in_sidecar(name: str, read_beside: Callable[[str, int], bytes | None]) -> str | None:
    """`read_beside` gives another file of the picture's folder, if there is one of that name within that many bytes."""
    for original, number in _originals(name):
        for start in _sidecar_starts(original):
            if data := read_beside(f"{start}{number}.json", _MAX_BYTES):
                with suppress(Exception):  # other JSON, or none at all, fails in many ways
                    facts = json.loads(data)
                    if start.startswith(original) or _is_title_of(original, str(facts.get("title", original))):
                        return date_after(1970, int(facts["photoTakenTime"]["timestamp"]))
    return None


def _originals(name: str) -> Iterator[tuple[str, str]]:
    """Takeout numbers a second "a.png" as "a(1).png", but its sidecar as "a.png(1).json". An edited copy has none."""
    yield name, ""
    if (match := _SUFFIXES.search(name)) and match[0] != match["extension"]:
        yield name[: match.start()] + match["extension"], match["number"] or ""


def _sidecar_starts(name: str) -> list[str]:
    whole = name + _ENDING
    return [*(whole[:cut] for cut in range(len(whole), min(len(name), _SHORTEST_CUT) - 1, -1)), PurePath(name).stem]


def _is_title_of(name: str, title: str) -> bool:
    """A sidecar whose name lacks part of the picture's may be another picture's. The picture's name may be cut too."""
    stem = PurePath(name).stem
    return PurePath(title).stem == stem or (len(stem) >= _SHORTEST_CUT and title.startswith(stem))
