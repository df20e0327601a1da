"""Run jobs side by side and give their results in order."""

from __future__ import annotations

from collections.abc import Generator, Iterable
from itertools import chain, islice

from score2048._batch.job import Job, Result
from score2048._media.zips import close_zips

# Pictures are the unit of parallel work; threads inside OpenCV and BLAS would only compete with the other workers.
ONE_THREAD = dict.fromkeys(
    ("OPENCV_FOR_THREADS_NUM", "OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"),
    "1",
)


def run(jobs: Iterable[Job], workers: int | None) -> Generator[Result, None, None]:
    """By default there is a worker for each usable core. One job, or one worker, needs no other process."""
    jobs = iter(jobs)
    first = list(islice(jobs, 1 if workers == 1 else 2))
    try:
        if len(first) < 2:
            yield from map(Job.perform, chain(first, jobs))
        else:
            from score2048._batch.workers import run_in_workers

            yield from run_in_workers(chain(first, jobs), workers, ONE_THREAD)
    finally:
        close_zips()
