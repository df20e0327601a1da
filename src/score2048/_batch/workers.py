"""Worker processes, in a Pebble pool, which replaces a worker that dies or is stopped and keeps the others going."""

from __future__ import annotations

import signal
import sys
import warnings
from collections import deque
from collections.abc import Generator, Iterator
from concurrent.futures import BrokenExecutor, Future, ThreadPoolExecutor, wait
from contextlib import closing, contextmanager
from functools import partial
from itertools import chain, islice
from multiprocessing import Pipe, resource_tracker
from multiprocessing.connection import Connection

import loky.backend.resource_tracker
from pebble import ProcessExpired, ProcessPool

from score2048._batch.job import Job, Progress
from score2048._media.zips import Member
from score2048._record.reading import Reading

TIME_LIMIT = 60  # seconds without progress, after which a worker is taken to have hung
_TICK_SECONDS = 0.1  # on Windows, Ctrl-C does not break a wait that has no timeout
_JOBS_AHEAD = 8  # for each worker: enough to keep the others busy behind one slow picture

_progress_outlet: Connection  # in a worker process: where it tells its parent of progress


def run_in_workers(
    jobs: Iterator[Job | Reading], count: int | None, environment: dict[str, str], progress: Progress | None
) -> Generator[Reading, None, None]:
    first = list(islice(jobs, count or loky.cpu_count()))  # a short batch needs fewer workers
    with closing(_Workers(len(first), environment, progress)) as workers:
        started = workers.started
        for job in chain(first, jobs):
            started.append((job, workers.submit(job)))
            while started and (started[0][1].done() or len(started) >= len(first) * _JOBS_AHEAD):
                yield workers.take_oldest()
        while started:
            yield workers.take_oldest()


class _Workers:
    def __init__(self, count: int, environment: dict[str, str], progress: Progress | None) -> None:
        self.started: deque[tuple[Job | Reading, Future[Reading]]] = deque()
        self._progress = progress
        self._progress_inlet, outlet = Pipe(duplex=False)
        # loky starts a process without forking, which hangs once OpenCV has run, and without importing the main script.
        context = type(loky.backend.get_context("loky"))()
        context.Process = partial(context.Process, env=environment)
        self._new_pool = partial(ProcessPool, count, initializer=_start_worker, initargs=(outlet,), context=context)
        self._pool = self._new_pool()
        self._threads = ThreadPoolExecutor(count)

    def submit(self, job: Job | Reading) -> Future[Reading]:
        outcome: Future[Reading] = Future()
        if isinstance(job, Reading):
            outcome.set_result(job)
        elif not _is_for_a_process(job):
            outcome = self._threads.submit(job.perform)
        else:
            try:
                with _interrupt_blocked():
                    outcome = self._pool.schedule(_perform, (job,))
            except RuntimeError as error:
                outcome.set_exception(BrokenExecutor(error))
        return outcome

    def take_oldest(self) -> Reading:
        """Pebble gives up its whole pool if a worker dies while none is busy. The jobs then get one more try."""
        try:
            reading = self._oldest()
        except BrokenExecutor:
            self._stop_pool()
            self._pool = self._new_pool()
            for index, (job, outcome) in enumerate(list(self.started)):
                if _is_for_a_process(job) and (not outcome.done() or isinstance(outcome.exception(), BrokenExecutor)):
                    self.started[index] = job, self.submit(job)
            reading = self._oldest(is_last_try=True)
        self.started.popleft()
        return reading

    def close(self) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)
        self._stop_pool()

    def _oldest(self, *, is_last_try: bool = False) -> Reading:
        job, outcome = self.started[0]
        if isinstance(job, Reading):
            return job
        try:
            if self._finishes(job, outcome):
                return outcome.result()
            outcome.cancel()  # Pebble kills the worker
            return job.failure(f"gave up on this picture after {TIME_LIMIT} seconds")
        except ProcessExpired:
            return job.failure("the process reading this picture died")
        except BrokenExecutor:
            if not is_last_try:
                raise
            return job.failure("cannot start a worker process")

    def _finishes(self, job: Job, outcome: Future[Reading]) -> bool:
        """Pebble's own timeout would cut a long recording short, and would count the time that a laptop sleeps."""
        idle_ticks = 0
        while idle_ticks * _TICK_SECONDS < TIME_LIMIT:
            is_done = bool(wait([outcome], _TICK_SECONDS).done)
            while self._progress_inlet.poll():
                path, share = self._progress_inlet.recv()
                idle_ticks = 0 if path == job.input.path else idle_ticks
                if self._progress:
                    self._progress(path, share)
            if is_done:
                return True
            if _is_for_a_process(job):
                idle_ticks += 1
                if not self._pool.active:
                    raise BrokenExecutor
        return False

    def _stop_pool(self) -> None:
        self._pool.stop()  # type: ignore[no-untyped-call]
        if not sys.is_finalizing():  # by then Pebble has ended the workers, and its threads cannot be joined
            self._pool.join()


def _is_for_a_process(job: Job | Reading) -> bool:
    """A decoded picture is too large to be worth copying, so it is read in a thread."""
    return isinstance(job, Job) and isinstance(job.input.source, str | bytes | Member)


@contextmanager
def _interrupt_blocked() -> Iterator[None]:
    """Workers that start meanwhile inherit the mask, so a Ctrl-C while they import prints no traceback."""
    if sys.platform == "win32":
        yield
        return
    for tracker in (resource_tracker, loky.backend.resource_tracker):
        tracker.ensure_running()  # first, because starting one clears the mask
    mask = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, mask)


def _start_worker(outlet: Connection) -> None:
    global _progress_outlet
    _progress_outlet = outlet
    warnings.filterwarnings("ignore", module="PIL")


def _perform(job: Job) -> Reading:
    import cv2

    cv2.setNumThreads(1)  # OpenCV's builds for macOS and Windows may not heed the environment
    return job.perform(lambda path, share: _progress_outlet.send((path, share)))
