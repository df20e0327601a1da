"""Worker processes from loky, which neither forks (that hangs after OpenCV has run) nor imports the main script."""

from __future__ import annotations

import os
import signal
import sys
import threading
import warnings
from collections import deque
from collections.abc import Generator, Iterable, Mapping
from concurrent.futures import BrokenExecutor, Future, ThreadPoolExecutor, wait
from contextlib import suppress
from dataclasses import replace
from multiprocessing import Pipe, resource_tracker
from multiprocessing.connection import Connection
from typing import cast

import loky

from score2048._batch.job import Job, Result
from score2048._media.zips import Member

_TICK_SECONDS = 0.1  # on Windows, Ctrl-C does not break a wait that has no timeout
_JOBS_AHEAD = 8  # for each worker: enough to keep the others busy behind one slow picture
_FEEDER_SECONDS = 5  # a queue's thread ends at once, unless a fork of the caller holds its pipe open

_progress_outlet: Connection  # in a worker process: where it tells its parent of progress


def run_in_workers(
    jobs: Iterable[Job], count: int | None, environment: Mapping[str, str]
) -> Generator[Result, None, None]:
    count = count or loky.cpu_count()
    workers, threads = _Workers(environment), ThreadPoolExecutor(count)
    started: deque[Future[Result] | Result] = deque()
    try:
        for job in jobs:
            started.append(threads.submit(workers.perform, job) if job.needs_decoding else job.perform())
            while started and (_is_ready(started[0]) or len(started) >= count * _JOBS_AHEAD):
                yield _result_of(started.popleft())
        while started:
            yield _result_of(started.popleft())
    finally:
        threads.shutdown(wait=False, cancel_futures=True)
        workers.stop()


def _is_ready(outcome: Future[Result] | Result) -> bool:
    return isinstance(outcome, Result) or outcome.done()


def _result_of(outcome: Future[Result] | Result) -> Result:
    if isinstance(outcome, Result):
        return outcome
    while not outcome.done():
        wait([outcome], _TICK_SECONDS)
    return outcome.result()


class _Workers:
    """Each thread gets a pool of one process, because a pool loses all its jobs when any of its processes dies."""

    def __init__(self, environment: Mapping[str, str]) -> None:
        self._environment = dict(environment)
        self._pools: dict[int, loky.ProcessPoolExecutor] = {}
        self._progress_inlets: dict[int, Connection] = {}
        self._lock = threading.Lock()
        self._lifeline, self._held_end = Pipe(duplex=False)

    def perform(self, job: Job) -> Result:
        if not isinstance(job.input.source, str | bytes | Member):  # a decoded picture is too large to be worth copying
            return job.perform()
        try:
            future = self._submit(job)
            if self._finishes(job, future):
                return future.result()
            problem = f"gave up on this picture after {job.time_limit} seconds"
        except BrokenExecutor:
            problem = "the process reading this picture died"
        except OSError as error:
            return job.failure(f"cannot start a worker process: {error}")
        with self._lock:
            _end(self._pools.pop(threading.get_ident()))
        return job.failure(problem)

    def stop(self) -> None:
        with self._lock:
            for pool in self._pools.values():
                _end(pool)
            self._held_end.close()
            self._lifeline.close()

    def _finishes(self, job: Job, future: Future[Result]) -> bool:
        """The ticks are counted, so that time spent suspended (Ctrl-Z) is not held against the picture."""
        inlet, idle_ticks = self._progress_inlets[threading.get_ident()], 0
        while idle_ticks * _TICK_SECONDS < job.time_limit:
            is_done = bool(wait([future], _TICK_SECONDS).done)
            idle_ticks += 1
            with suppress(EOFError, OSError):  # the pool has been shut down
                while inlet.poll():
                    share, idle_ticks = inlet.recv(), 0
                    if job.progress:
                        job.progress(share)
            if is_done:
                return True
        return False

    def _submit(self, job: Job) -> Future[Result]:
        thread, job = threading.get_ident(), replace(job, progress=_send_progress)
        with self._lock:
            if self._held_end.closed:
                raise ChildProcessError("the batch was stopped")
            with suppress(KeyError, BrokenExecutor):  # there is no process yet, or it died while idle
                return cast("Future[Result]", self._pools[thread].submit(job.perform))
            self._progress_inlets[thread], outlet = Pipe(duplex=False)
            self._pools[thread] = loky.ProcessPoolExecutor(
                1, initializer=_start_worker, initargs=(self._lifeline, outlet), env=self._environment
            )
            if sys.platform != "win32":
                # The worker inherits this thread's mask, so a Ctrl-C while it starts up prints no traceback.
                resource_tracker.ensure_running()  # first, because starting it clears the mask
                signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
            return cast("Future[Result]", self._pools[thread].submit(job.perform))


def _end(pool: loky.ProcessPoolExecutor) -> None:
    """Kill the pool's process, and end the thread that sends it jobs, which loky leaves running."""
    queue = pool._call_queue
    pool.shutdown(kill_workers=True)
    if queue and queue._thread:
        queue._reader.close()  # or the thread would wait for ever to send the rest of a large job
        queue._thread.join(_FEEDER_SECONDS)  # an exit while it frees its semaphores prints warnings of a leak


def _send_progress(share: float | None) -> None:
    _progress_outlet.send(share)


def _start_worker(lifeline: Connection, outlet: Connection) -> None:
    global _progress_outlet
    _progress_outlet = outlet
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent decides when to stop
    threading.Thread(target=_exit_with_parent, args=(lifeline,), daemon=True).start()
    warnings.filterwarnings("ignore", module="PIL")

    import cv2

    cv2.setNumThreads(1)  # OpenCV's builds for macOS and Windows may not heed the environment


def _exit_with_parent(lifeline: Connection) -> None:
    """loky's workers would wait for ever if their parent were killed."""
    with suppress(EOFError, OSError):
        lifeline.recv()
    os._exit(1)
