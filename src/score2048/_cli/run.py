"""One run of `score2048 PATH...`: find the inputs, read them, and hand each result on to be written."""

from __future__ import annotations

import gc
from collections.abc import Generator, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from functools import partial
from typing import TYPE_CHECKING

import click

from score2048 import Reading, Score2048Error, Search, Watch, read_all
from score2048._cli.console import Interrupts, ProgressBars, complain, tell
from score2048._cli.output_files import Destination
from score2048._cli.request import Request
from score2048._cli.results import Results

if TYPE_CHECKING:
    from score2048 import Collection, Input
    from score2048._cli.annotated_files import AnnotationFolder


class Run:
    """Each of the three public methods is one kind of run, and returns whether all went well."""

    def __init__(
        self, request: Request, destination: Destination, games: Collection | None, interrupts: Interrupts
    ) -> None:
        self._request = request
        self._destination = destination
        self._interrupts = interrupts
        self._annotations: AnnotationFolder | None = None
        self._collection = games
        read = (
            partial(games.read_all, with_removed=True) if games else partial(read_all, four_chance=request.four_chance)
        )
        self._read_all = partial(read, jobs=request.jobs, ocr=request.ocr, preview=bool(request.report))

    def read(self) -> bool:
        request, search = self._request, self._search()
        inputs = search.inputs
        is_batch = search.looked_inside or len(inputs) > 1
        if request.score and len(inputs) != 1:
            raise click.UsageError("--score judges one picture, so give exactly one")
        if not is_batch:
            gc.disable()  # one picture leaves little garbage, and looking for it slows the imports still to come
        for folder in search.empty:
            complain(f"no pictures in {folder}")
        names = [str(found.path) for found in inputs] if is_batch and inputs else None
        with self._results(names, fold=search.looked_inside) as results, closing(self._readings(inputs)) as readings:
            for found, reading in readings:
                self._add(found, reading.claiming(request.score) if request.score else reading, results)
        if line := search.skipped.line():
            tell(line)
        return results.all_ok and not search.empty and (not self._annotations or self._annotations.all_saved)

    def watch(self) -> bool:
        inputs = self._search().inputs
        watch = Watch(self._request.paths, recordings=self._request.recordings)
        tell(f"Watching {', '.join(self._request.paths)} for new pictures; Ctrl-C stops.")
        with self._results([str(found.path) for found in inputs], fold=True) as results:
            for arrived in watch.rounds():
                with closing(self._readings(arrived)) as readings:
                    for found, reading in readings:
                        if news := watch.if_new(found, reading):
                            self._add(found, news, results)
                with self._interrupts.held():
                    results.publish()
                if line := watch.newly_skipped():
                    tell(line)
        return results.all_ok

    def list_games(self, collection: Collection) -> bool:
        pictures = list(collection.removed() if self._request.removed else collection)
        if not pictures:
            tell(f"{collection.path} holds no {'removed games' if self._request.removed else 'games yet'}")
        with self._results([each.path or "" for each in pictures] or None, fold=False) as results:
            for picture in pictures:
                with self._interrupts.held():
                    results.add(collection.with_preview(picture) if self._request.report else picture)
        return True

    def _search(self) -> Search:
        request = self._request
        search = Search(request.paths, recordings=request.recordings)
        if request.annotate:
            from score2048._cli.annotated_files import AnnotationFolder

            self._annotations = AnnotationFolder(request.annotate, search.inputs, request.jobs)
        for path in search.only_dates:
            tell(f"{path} holds only the dates of pictures in other parts of its export")
        return search

    def _readings(self, inputs: Sequence[Input]) -> Generator[tuple[Input, Reading], None, None]:
        # Rich would rewrite the line ends of JSON and CSV on their way past the bar.
        is_in_the_way = self._destination.prints_data and not self._request.sort and len(inputs) > 1
        bars = ProgressBars(len(inputs), is_wanted=not is_in_the_way)

        def report(path: str | None, share: float | None) -> None:
            gc.enable()  # a long recording leaves more garbage than one picture
            bars.report(path, share)

        with closing(bars), closing(self._read_all(inputs, progress=report)) as readings:
            for number, (found, reading) in enumerate(zip(inputs, readings, strict=True), 1):
                self._interrupts.check()
                bars.finish(found.path, number)
                yield found, reading
        if self._annotations:
            self._annotations.wait()

    def _add(self, found: Input, reading: Reading, results: Results) -> None:
        if reading.removed:
            results.skip_removed()
            return
        with self._interrupts.held():
            results.add(reading)
        if self._annotations and (reading.cells or (reading.status == "no_board" and not self._request.games_only)):
            self._annotations.add(found, reading)

    @contextmanager
    def _results(self, names: Sequence[str] | None, *, fold: bool) -> Iterator[Results]:
        """However the run ends, what was read by then is written."""
        request = self._request
        collection = self._collection if request.paths else None
        results = Results(request, self._destination, names, fold=fold, collection=collection)
        expected = 0 if request.watch else len(names or ())
        with closing(results):
            try:
                results.start()
                yield results
            except (KeyboardInterrupt, Score2048Error):
                with self._interrupts.held(), suppress(BrokenPipeError):
                    results.finish(interrupted=True, expected=expected)
                raise
            with self._interrupts.held():
                results.finish(interrupted=False, expected=expected)
