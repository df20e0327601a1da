"""Worker processes. Each has a thread to look after it, so one that dies or hangs costs only its own picture."""

from __future__ import annotations

import atexit
import os
import signal
import sys
import warnings
from collections import deque
from collections.abc import Generator, Iterator
from concurrent.futures import Future, wait
from contextlib import closing, suppress
from itertools import chain, islice
from multiprocessing import Pipe, resource_tracker
from multiprocessing.connection import Connection
from queue import SimpleQueue
from threading import Lock, Thread
from typing import Any

import loky.backend.resource_tracker

from score2048._batch.job import Job, Progress
from score2048._media.zips import Member
from score2048._record.reading import Reading

TIME_LIMIT = 60  # seconds without progress, after which a worker is taken to have hung
_TICK_SECONDS = 0.1  # on Windows, Ctrl-C does not break a wait that has no timeout
_JOBS_AHEAD = 8  # for each worker: enough to keep the others busy behind one slow picture


def run_in_workers(
    jobs: Iterator[Job | Reading], count: int | None, environment: dict[str, str], progress: Progress | None
) -> Generator[Reading, None, None]:
    first = list(islice(jobs, count or loky.cpu_count()))  # a short batch needs fewer workers
    started: deque[Future[Reading]] = deque()
    with closing(_Pool(len(first), environment)) as pool:
        for job in chain(first, jobs):
            started.append(pool.submit(job))
            while started and (started[0].done() or len(started) >= len(first) * _JOBS_AHEAD):
                yield pool.result(started.popleft(), progress)
        while started:
            yield pool.result(started.popleft(), progress)


class _Pool:
    def __init__(self, count: int, environment: dict[str, str]) -> None:
        self.environment = environment
        self.tasks: SimpleQueue[tuple[Job, Future[Reading]] | None] = SimpleQueue()
        self.reports: deque[tuple[str | None, float | None]] = deque()
        self.lock, self.is_closed = Lock(), False
        self._workers = [_Worker(self) for _ in range(count)]
        atexit.register(self.close)  # a script may end with its batch unfinished

    def submit(self, job: Job | Reading) -> Future[Reading]:
        outcome: Future[Reading] = Future()
        if isinstance(job, Reading):
            outcome.set_result(job)
        else:
            self.tasks.put((job, outcome))
        return outcome

    def result(self, outcome: Future[Reading], progress: Progress | None) -> Reading:
        """Meanwhile it tells `progress`, in the caller's own thread, what the workers report."""
        while True:
            is_done = wait([outcome], _TICK_SECONDS).done
            while self.reports:
                report = self.reports.popleft()
                if progress:
                    progress(*report)
            if is_done:
                return outcome.result()

    def close(self) -> None:
        atexit.unregister(self.close)
        with self.lock:
            workers, self._workers, self.is_closed = self._workers, [], True
            for worker in workers:
                self.tasks.put(None)
                worker.kill()
        for worker in workers:
            worker.join()


class _Worker(Thread):
    def __init__(self, pool: _Pool) -> None:
        super().__init__(daemon=True)
        self._pool = pool
        self._process: Any = None
        self.start()

    def run(self) -> None:
        while (task := self._pool.tasks.get()) and not self._pool.is_closed:
            job, outcome = task
            is_small = isinstance(job.input.source, str | bytes | Member)  # a decoded picture is not worth copying
            outcome.set_result(self._in_process(job) if is_small else job.perform())

    def kill(self) -> None:
        """The pool's lock must be held."""
        process, self._process = self._process, None
        if process and process.is_alive():
            os.kill(process.pid, signal.SIGTERM if sys.platform == "win32" else signal.SIGKILL)
            process.join()

    def _in_process(self, job: Job, *, is_last_try: bool = False) -> Reading:
        """A process that died before it took the job up is not the job's fault, so the job gets one more try."""
        was_taken_up = False
        try:
            self._start_process()
            self._pipe.send(job)
            was_taken_up = self._answer()
            while not isinstance(answer := self._answer(), Reading):
                self._pool.reports.append(answer)
            return answer
        except Exception as error:
            with self._pool.lock:
                self.kill()
            if isinstance(error, TimeoutError):
                return job.failure(f"gave up on this picture after {TIME_LIMIT} seconds")
            if was_taken_up:
                return job.failure("the process reading this picture died")
        return job.failure("cannot start a worker process") if is_last_try else self._in_process(job, is_last_try=True)

    def _answer(self) -> Any:
        """It counts ticks, because a clock would count the time that a laptop sleeps."""
        if not any(self._pipe.poll(_TICK_SECONDS) for _ in range(round(TIME_LIMIT / _TICK_SECONDS))):
            raise TimeoutError
        return self._pipe.recv()

    def _start_process(self) -> None:
        """loky starts one without forking, which hangs once OpenCV has run, and without importing the main script."""
        with self._pool.lock:
            if self._pool.is_closed or self._process:
                return
            if sys.platform != "win32":  # the process inherits the mask, so a Ctrl-C while it imports prints nothing
                for tracker in (resource_tracker, loky.backend.resource_tracker):
                    tracker.ensure_running()  # first, because starting one clears the mask
                signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
            self._pipe, far_end = Pipe()
            options = {"name": "score2048-worker", "daemon": True, "env": self._pool.environment}
            with far_end:
                process = loky.backend.get_context("loky").Process(target=_serve, args=(far_end,), **options)
                process.start()
            self._process = process


def _serve(pipe: Connection) -> None:
    """A worker process. It ends when its parent does."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    warnings.filterwarnings("ignore", module="PIL")
    import cv2

    cv2.setNumThreads(1)  # OpenCV's builds for macOS and Windows may not heed the environment
    with suppress(EOFError, OSError):
        while job := pipe.recv():
            pipe.send(True)
            pipe.send(job.perform(lambda *report: pipe.send(report)))
