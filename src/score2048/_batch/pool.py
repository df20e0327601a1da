"""Run jobs side by side and give their readings in order."""

from __future__ import annotations

from collections.abc import Generator, Iterable
from itertools import chain

from score2048._batch.job import Job, Progress
from score2048._media.zips import close_zips
from score2048._record.reading import Reading

ENVIRONMENT = {
    # Pictures are the unit of parallel work. Threads inside OpenCV and BLAS would only compete with the other workers.
    **dict.fromkeys(("OPENCV_FOR_THREADS_NUM", "OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS"), "1"),
    **dict.fromkeys(("MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"), "1"),
    "PYTHONSAFEPATH": "1",  # a new process must not import what happens to lie in the current folder
}


def run_jobs(
    jobs: Iterable[Job | Reading], workers: int | None, progress: Progress | None = None
) -> Generator[Reading, None, None]:
    """A Reading among the jobs is already known, and only keeps its place in the order.

    By default there is a worker for each usable core. One worker, or a single job, needs no other process.
    """
    jobs = iter(jobs)
    try:
        for job in jobs:
            if isinstance(job, Reading):
                yield job
            elif workers != 1 and (second := next(jobs, None)):
                from score2048._batch.workers import run_in_workers

                yield from run_in_workers(chain([job, second], jobs), workers, ENVIRONMENT, progress)
            else:
                yield job.perform(progress)
    finally:
        close_zips()
