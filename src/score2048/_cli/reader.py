"""Turn the inputs of a run into results, with the previews, annotations and collection that were asked for."""

from __future__ import annotations

from collections.abc import Callable, Generator, Sequence
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from score2048._batch import pool
from score2048._batch.job import Job, Result, Settings
from score2048._cli.annotated_files import AnnotationFolder, save_annotated
from score2048._cli.request import Request
from score2048._media.finding import Input
from score2048._views.html.previews import preview

if TYPE_CHECKING:
    from score2048._collection.store import Store


class Reader:
    def __init__(self, request: Request, inputs: Sequence[Input], store: Store | None) -> None:
        self._request = request
        self._store = store
        self._annotations = AnnotationFolder(request.annotate, inputs) if request.annotate else None
        self._settings = Settings(request.ocr, request.four_chance, preview if request.report or store else None)

    def read(
        self, inputs: Sequence[Input], report: Callable[[str | None, float | None], None]
    ) -> Generator[Result, None, None]:
        """`report` is told the path of a long recording, and the share of it that has been read."""
        jobs = (replace(self._job(found), progress=partial(report, found.path)) for found in inputs)
        if self._store is None:
            return pool.run(jobs, self._request.jobs)
        from score2048._collection.remembering import run_remembering

        return run_remembering(self._store, jobs, self._request.jobs)

    def _job(self, found: Input) -> Job:
        if self._annotations is None:
            return Job(found, self._settings)
        path = self._annotations.path_for(found)
        return Job(found, self._settings, partial(save_annotated, path=path, games_only=self._request.games_only))
