"""--annotate: each input's marked picture gets a name of its own, and no input is written over."""

from __future__ import annotations

import os
import re
import unicodedata
from collections import Counter, deque
from collections.abc import Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing
from io import BytesIO
from pathlib import Path
from typing import Any

import score2048
from score2048 import ImageError, Input, Reading
from score2048._cli.console import complain
from score2048._cli.destination import refused_if_unwritable
from score2048._cli.drafts import Draft
from score2048._cli.options import STANDARD_STREAM, refusal
from score2048._media.kinds import ANNOTATED_ENDING

_MAX_STEM_BYTES = 200  # file systems allow 255, and a number and the ending are still to come
_UNSAFE = re.compile(r'[\\:*?"<>|]')  # a name inside a zip may hold these, and Windows would refuse or obey them
_MAX_THREADS = 8  # each holds a whole picture


def prepare_folder(folder: Path) -> None:
    with refused_if_unwritable(folder, "--annotate"):
        if folder.exists() and not folder.is_dir():
            raise refusal(f"{folder} is not a folder", "--annotate")
        folder.mkdir(parents=True, exist_ok=True)
        Draft(folder / "trial").close()


class AnnotationFolder:
    """Pictures are drawn in threads, since most of the time goes to decoding and encoding, which run side by side."""

    def __init__(self, folder: Path, inputs: Iterable[Input], jobs: int | None = None) -> None:
        self._folder = folder
        paths = [Path(found.path) for found in inputs if found.path]
        link_targets = [Path(os.path.realpath(path)) for path in paths]
        self._taken = {_folded(path.name) for path in paths + link_targets}
        self._copies: Counter[str] = Counter()
        self._chosen: dict[str | None, Path] = {}
        self._thread_count = min(jobs or os.cpu_count() or 1, _MAX_THREADS)
        self._threads = ThreadPoolExecutor(self._thread_count)
        self._under_way: deque[Future[str | None]] = deque()
        self.all_saved = True

    def add(self, found: Input, reading: Reading) -> None:
        path = self.path_for(found)
        try:
            source = found.fetch()
        except ImageError as error:
            return self._note(f"cannot annotate {found.path}: {error}")
        if reading.seconds is not None:  # finding a recording's frame takes long, and Ctrl-C cannot stop a thread
            return self._note(_save(source, reading, path))
        self._under_way.append(self._threads.submit(_save, source, reading, path))
        return self.wait(leaving=self._thread_count - 1)

    def wait(self, leaving: int = 0) -> None:
        while len(self._under_way) > leaving:
            self._note(self._under_way.popleft().result())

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

    def _note(self, problem: str | None) -> None:
        if problem:
            self.all_saved = False
            complain(problem)


def _save(source: Any, reading: Reading, path: Path) -> str | None:
    """Returns what went wrong, if the picture could not be saved at `path`."""
    try:
        score2048.annotate(source, reading).save(encoded := BytesIO(), "PNG", compress_level=1)
        with closing(Draft(path)) as draft:
            draft.write(encoded.getvalue())
            saved = draft.publish()
    except (ImageError, MemoryError) as error:
        return f"cannot annotate {reading.path}: {str(error) or 'not enough memory'}"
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
