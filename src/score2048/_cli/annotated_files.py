"""Where annotated pictures go: each input gets a name of its own, and no input is written over."""

from __future__ import annotations

import os
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from io import BytesIO
from pathlib import Path
from typing import TYPE_CHECKING

from score2048._cli.drafts import Draft
from score2048._cli.request import STANDARD_STREAM
from score2048._media.finding import Input
from score2048._media.kinds import ANNOTATED_ENDING

if TYPE_CHECKING:
    from score2048._media.load import Source
    from score2048._record.reading import Reading

_MAX_STEM_BYTES = 200  # file systems allow 255, and a number and the ending are still to come
_UNSAFE = re.compile(r'[\\:*?"<>|]')  # a name inside a zip may hold these, and Windows would refuse or obey them


class AnnotationFolder:
    def __init__(self, folder: Path, inputs: Iterable[Input]) -> None:
        self._folder = folder
        paths = [Path(found.path) for found in inputs if found.path]
        link_targets = [Path(os.path.realpath(path)) for path in paths]
        self._taken = {_folded(path.name) for path in paths + link_targets}
        self._copies: Counter[str] = Counter()
        self._chosen: dict[str | None, Path] = {}

    def path_for(self, found: Input) -> Path:
        """IMG_1.annotated.png, then IMG_1-2.annotated.png for another input of that name."""
        if found.path not in self._chosen:
            self._chosen[found.path] = self._folder / self._free_name(_stem(found))
        return self._chosen[found.path]

    def _free_name(self, stem: str) -> str:
        name = stem + ANNOTATED_ENDING
        while _folded(name) in self._taken:
            self._copies[stem] += 1
            name = f"{stem}-{self._copies[stem] + 1}{ANNOTATED_ENDING}"
        self._taken.add(_folded(name))
        return name


def save_annotated(source: Source, reading: Reading, *, path: Path, games_only: bool) -> str | None:
    """Returns a warning if the picture could not be saved at `path`."""
    if games_only and not reading.cells:
        return None
    from score2048._views.annotation import annotate

    encoded = BytesIO()  # first in memory, so that a worker that is stopped seldom leaves a draft behind
    annotate(source, reading).save(encoded, "PNG", compress_level=1)
    try:
        with Draft(path) as draft:
            draft.write(encoded.getvalue())
            saved = draft.publish()
    except OSError as error:
        return f"cannot write {path}: {error.strerror}"
    return None if saved == path else f"{path} is locked by another program, so the new file is kept as {saved}"


def _stem(found: Input) -> str:
    stem = "stdin" if found.path == STANDARD_STREAM else _UNSAFE.sub("_", Path(found.path or "").stem)
    while len(os.fsencode(stem)) > _MAX_STEM_BYTES:
        stem = stem[:-1]
    return stem


def _folded(name: str) -> str:
    """Windows and macOS take names that differ only in case, or in how accents are stored, for one name."""
    return unicodedata.normalize("NFC", name).casefold()
