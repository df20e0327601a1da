"""Worker processes, each given one job at a time, so that a crash is known to belong to one input.

They are plain subprocesses. `multiprocessing` would either fork, which hangs once OpenCV has run, or import the
caller's main script again; and its pools lose every job in flight when one worker dies.
"""

from __future__ import annotations

import os
import pickle
import subprocess
import sys
import threading
from contextlib import suppress
from typing import IO, cast

from score2048._batch.job import Job, Result
from score2048._batch.pool import ONE_THREAD


class Workers:
    """A process for each thread that calls `perform`, started when first needed and replaced when it dies."""

    def __init__(self) -> None:
        self._by_thread: dict[int, _Worker] = {}
        self._lock = threading.Lock()
        self._stopped = False

    def perform(self, job: Job) -> Result:
        if not _can_travel(job):
            return job.perform()
        try:
            worker = self._worker()
        except OSError as error:
            return job.failure(f"cannot start a worker process: {error}")
        return worker.perform(job)

    def stop(self) -> None:
        with self._lock:
            self._stopped = True
            for worker in self._by_thread.values():
                worker.stop()

    def _worker(self) -> _Worker:
        thread = threading.get_ident()
        with self._lock:
            if self._stopped:
                raise ChildProcessError("the batch was stopped")
            worker = self._by_thread.get(thread)
            if worker is not None and worker.is_alive():
                return worker
            if worker is not None:
                worker.stop()
            worker = self._by_thread[thread] = _Worker()
            return worker


def _can_travel(job: Job) -> bool:
    """Decoded pictures are too large to be worth copying, and /dev/stdin is another file in another process."""
    source = job.input.source
    if isinstance(source, str):
        return not source.startswith(("/dev/fd/", "/dev/stdin", "/proc/self/"))
    return isinstance(source, bytes)


class _Worker:
    def __init__(self) -> None:
        self._process = subprocess.Popen(
            # -P and PYTHONPATH: import just what this process would, not what lies in the current folder.
            [sys.executable, "-P", "-m", "score2048._batch.worker_main"],
            env={**os.environ, **ONE_THREAD, "PYTHONPATH": os.pathsep.join(map(str, sys.path))},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            # Out of reach of the terminal's Ctrl-C, on POSIX and on Windows: the parent decides when to stop.
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
        self._jobs = cast("IO[bytes]", self._process.stdin)
        self._results = cast("IO[bytes]", self._process.stdout)

    def is_alive(self) -> bool:
        return self._process.poll() is None

    def perform(self, job: Job) -> Result:
        try:
            pickle.dump(job, self._jobs)
            self._jobs.flush()
            return cast("Result", pickle.load(self._results))
        except (OSError, EOFError, ValueError, pickle.UnpicklingError):
            self.stop()
            return job.failure(f"the process reading this picture died (exit status {self._process.returncode})")

    def stop(self) -> None:
        self._process.kill()
        self._process.wait()
        for pipe in (self._jobs, self._results):
            with suppress(OSError):
                pipe.close()
