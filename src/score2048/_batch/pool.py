"""Run jobs side by side and give their results in order."""

from __future__ import annotations

import math
import os
from collections import deque
from collections.abc import Generator, Iterable
from itertools import chain, islice
from pathlib import Path

from score2048._batch.job import Job, Result

# Pictures are the unit of parallel work; threads inside OpenCV and BLAS would only compete with the other workers.
ONE_THREAD = dict.fromkeys(
    ("OPENCV_FOR_THREADS_NUM", "OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"),
    "1",
)
_JOBS_AHEAD = 8  # for each worker: enough to keep the others busy behind one slow picture
_WAKE_SECONDS = 0.2  # on Windows, Ctrl-C does not break a wait that has no timeout


def usable_cores() -> int:
    """The cores this process may run on, or fewer where a container's quota says so."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    try:
        quota, period = map(int, Path("/sys/fs/cgroup/cpu.max").read_text("ascii").split())
    except (OSError, ValueError):  # no such file, or "max"
        return cores
    return min(cores, math.ceil(quota / period))


def run(jobs: Iterable[Job], workers: int) -> Generator[Result, None, None]:
    """One job, or one worker, needs no other process."""
    jobs = iter(jobs)
    first = list(islice(jobs, min(workers, 2)))
    if len(first) < 2:
        yield from map(Job.perform, chain(first, jobs))
    else:
        yield from _run_in_workers(chain(first, jobs), workers)


def _run_in_workers(jobs: Iterable[Job], count: int) -> Generator[Result, None, None]:
    from concurrent.futures import Future, ThreadPoolExecutor, wait

    from score2048._batch.workers import Workers

    def result_of(future: Future[Result]) -> Result:
        while not future.done():
            wait([future], _WAKE_SECONDS)
        return future.result()

    workers, threads = Workers(), ThreadPoolExecutor(count)
    started: deque[Future[Result]] = deque()
    try:
        for job in jobs:
            started.append(threads.submit(workers.perform, job))
            while started and (started[0].done() or len(started) >= count * _JOBS_AHEAD):
                yield result_of(started.popleft())
        while started:
            yield result_of(started.popleft())
    finally:
        threads.shutdown(wait=False, cancel_futures=True)
        workers.stop()
