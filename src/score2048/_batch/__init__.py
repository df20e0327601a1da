"""Many inputs: each becomes a `job`, and the `pool` runs the jobs, in `workers` if there are several."""

from __future__ import annotations

import os
from collections.abc import Generator, Iterable, Iterator
from contextlib import closing
from typing import TYPE_CHECKING, TypeAlias, cast

from score2048._batch import pool
from score2048._batch.job import Job, Progress
from score2048._games.copies import mark_copies
from score2048._media.contents import is_open_file
from score2048._media.finding import Input, find
from score2048._scoring import DEFAULT_FOUR_CHANCE, checked_chance
from score2048._vision.engines import check_engine

if TYPE_CHECKING:
    from score2048._media.load import Source
    from score2048._record.reading import Reading

Sources: TypeAlias = "Source | Iterable[Source | Input]"


def read_all(
    sources: Sources,
    *,
    jobs: int | None = None,
    ocr: str = "auto",
    four_chance: float = DEFAULT_FOUR_CHANCE,
    recordings: bool = False,
    preview: bool = False,
    progress: Progress | None = None,
) -> Generator[Reading, None, None]:
    """Read files, folders, zips, wildcards and pictures in memory, yielding one Reading for each picture, in order.

    Nothing is read until the first Reading is asked for, and then only a few pictures ahead. An input that cannot
    be read gives a Reading with the status "error". `jobs` is how many are read at once: by default one for each
    usable core. Closing or dropping the iterator ends the worker processes. The videos in folders and zips are
    read only if `recordings` is set. `preview` and `progress` are as for `read`.
    """
    check_options(jobs, ocr, four_chance)
    batch = (Job(found, ocr, four_chance, preview) for found in inputs_in(sources, recordings=recordings))
    return with_copies_marked(pool.run_jobs(batch, jobs, progress))


def check_options(jobs: int | None, ocr: str, four_chance: float) -> None:
    """Raise now what would otherwise fail every job."""
    if jobs is not None and jobs < 1:
        raise ValueError(f"jobs must be at least 1, not {jobs}")
    checked_chance(four_chance)
    check_engine(ocr)


def inputs_in(sources: Sources, *, recordings: bool) -> Iterator[Input]:
    # Strings, bytes, files and arrays can be iterated too, but each is one source.
    is_one = (
        isinstance(sources, str | os.PathLike | bytes | bytearray | memoryview)
        or is_open_file(sources)
        or getattr(sources, "ndim", None) == 3
        or not isinstance(sources, Iterable)
    )
    for source in cast("Iterable[Source | Input]", [sources] if is_one else sources):
        yield from [source] if isinstance(source, Input) else find(source, videos=recordings)


def with_copies_marked(readings: Generator[Reading, None, None]) -> Generator[Reading, None, None]:
    with closing(readings):
        yield from mark_copies(readings)
