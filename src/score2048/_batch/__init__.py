"""Many inputs: find them (`inputs`), make each a `job`, and run the jobs in a `pool`, once or as they arrive."""

from __future__ import annotations

import os
from collections.abc import Generator, Iterable
from contextlib import closing
from typing import TYPE_CHECKING, cast

from score2048._batch.job import Job, Settings
from score2048._batch.pool import run, usable_cores
from score2048._media.contents import is_open_file
from score2048._media.finding import find
from score2048._scoring import DEFAULT_FOUR_CHANCE

if TYPE_CHECKING:
    from score2048._media.load import Source
    from score2048._record.reading import Reading


def read_all(
    sources: Source | Iterable[Source],
    *,
    jobs: int | None = None,
    ocr: str = "auto",
    four_chance: float = DEFAULT_FOUR_CHANCE,
) -> Generator[Reading, None, None]:
    """Read files, folders, wildcards and pictures in memory, yielding one Reading for each picture, in order.

    Nothing is read until the first Reading is asked for, and then only a few pictures ahead. An input that cannot
    be read gives a Reading with the status "error". `jobs` is how many are read at once: by default one for each
    usable core. Closing or dropping the iterator ends the worker processes.
    """
    if jobs is not None and jobs < 1:
        raise ValueError(f"jobs must be at least 1, not {jobs}")
    settings = Settings(ocr, four_chance)
    settings.check()
    inputs = (found for source in _each(sources) for found in find(source))
    return _readings((Job(found, settings) for found in inputs), jobs or usable_cores())


def _readings(jobs: Iterable[Job], workers: int) -> Generator[Reading, None, None]:
    with closing(run(jobs, workers)) as results:
        for result in results:
            yield result.reading


def _each(sources: Source | Iterable[Source]) -> Iterable[Source]:
    """Strings, bytes, files and arrays can be iterated too, but each is one source."""
    is_one = (
        isinstance(sources, str | os.PathLike | bytes | bytearray | memoryview)
        or is_open_file(sources)
        or getattr(sources, "ndim", None) == 3
        or not isinstance(sources, Iterable)
    )
    return cast("Iterable[Source]", [sources] if is_one else sources)
