"""Many inputs: each becomes a `job`, the jobs run in a `pool`, and the `copies` among the results are marked."""

from __future__ import annotations

import os
from collections.abc import Generator, Iterable, Iterator
from contextlib import closing
from typing import TYPE_CHECKING, cast

from score2048._batch.copies import mark_copies
from score2048._batch.job import Job, Result, Settings
from score2048._batch.pool import run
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
    recordings: bool = False,
) -> Generator[Reading, None, None]:
    """Read files, folders, zips, wildcards and pictures in memory, yielding one Reading for each picture, in order.

    Nothing is read until the first Reading is asked for, and then only a few pictures ahead. An input that cannot
    be read gives a Reading with the status "error". `jobs` is how many are read at once: by default one for each
    usable core. Closing or dropping the iterator ends the worker processes. The videos in folders and zips are
    read only if `recordings` is set.
    """
    return readings_of(run(jobs_for(sources, Settings(ocr, four_chance), jobs, videos=recordings), jobs))


def jobs_for(
    sources: Source | Iterable[Source], settings: Settings, workers: int | None, *, videos: bool
) -> Iterator[Job]:
    """The options are checked at once, and the sources are searched only as jobs are asked for."""
    if workers is not None and workers < 1:
        raise ValueError(f"jobs must be at least 1, not {workers}")
    settings.check()
    return (Job(found, settings) for source in _each(sources) for found in find(source, videos=videos))


def readings_of(results: Generator[Result, None, None]) -> Generator[Reading, None, None]:
    with closing(results):
        yield from mark_copies(result.reading for result in results)


def _each(sources: Source | Iterable[Source]) -> Iterable[Source]:
    """Strings, bytes, files and arrays can be iterated too, but each is one source."""
    is_one = (
        isinstance(sources, str | os.PathLike | bytes | bytearray | memoryview)
        or is_open_file(sources)
        or getattr(sources, "ndim", None) == 3
        or not isinstance(sources, Iterable)
    )
    return cast("Iterable[Source]", [sources] if is_one else sources)
