"""One run of `score2048 PATH...`: find the inputs, read them, and hand each result on to be written."""

from __future__ import annotations

import gc
import sys
import time
from collections.abc import Generator, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from functools import partial
from typing import TYPE_CHECKING

import click

from score2048 import Reading, Score2048Error, read_all
from score2048._cli.console import Interrupts, ProgressBars, complain, tell
from score2048._cli.options import (
    STANDARD_STREAM,
)
from score2048._cli.output_files import (
    Destination,
)
from score2048._cli.request import Request
from score2048._cli.results import Results
from score2048._games.copies import CopyMarker
from score2048._media.finding import Input, find, in_memory, is_folder
from score2048._media.kinds import Skipped
from score2048._media.takeout import holds_sidecars
from score2048._media.watching import Arrivals
from score2048._media.zips import Member
from score2048._record.escaping import printable

if TYPE_CHECKING:
    from score2048 import Collection
    from score2048._cli.annotated_files import AnnotationFolder

_RESCAN_SECONDS = 0.25
_REST_PER_SCAN = 4  # a large folder is scanned for at most a fifth of the time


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
        request, skipped = self._request, Skipped()
        inputs, empty_folders = self._find_inputs(skipped)
        was_searched = any(map(is_folder, request.paths)) or any(isinstance(found.source, Member) for found in inputs)
        is_batch = was_searched or len(inputs) > 1
        if request.score and len(inputs) != 1:
            raise click.UsageError("--score judges one picture, so give exactly one")
        if not is_batch:
            gc.disable()  # one picture leaves little garbage, and looking for it slows the imports still to come
        for folder in empty_folders:
            complain(f"no pictures in {folder}")
        names = [str(found.path) for found in inputs] if is_batch and inputs else None
        with self._results(names, fold=was_searched) as results, closing(self._readings(inputs)) as readings:
            for found, reading in readings:
                self._add(found, reading.claiming(request.score) if request.score else reading, results)
        if line := skipped.line():
            tell(line)
        return results.all_ok and not empty_folders and (not self._annotations or self._annotations.all_saved)

    def watch(self) -> bool:
        inputs, _ = self._find_inputs(Skipped())
        arrivals = Arrivals(self._request.paths, videos=self._request.recordings)
        told, copies = Skipped(), CopyMarker()  # a copy may arrive long after its original
        tell(f"Watching {', '.join(self._request.paths)} for new pictures; Ctrl-C stops.")
        with self._results([str(found.path) for found in inputs], fold=True) as results:
            while True:
                start = time.monotonic()
                settled = arrivals.settled(start)
                rest = max(_RESCAN_SECONDS, _REST_PER_SCAN * (time.monotonic() - start))
                with closing(self._readings(settled)) as readings:
                    for found, reading in readings:
                        if arrivals.is_news(found, reading):
                            self._add(found, copies.mark(reading), results)
                with self._interrupts.held():
                    results.publish()
                if arrivals.skipped - told:
                    tell(str(arrivals.skipped.line()))
                told = arrivals.skipped
                time.sleep(rest)

    def list_games(self, collection: Collection) -> bool:
        pictures = list(collection.removed() if self._request.removed else collection)
        if not pictures:
            tell(f"{collection.path} holds no {'removed games' if self._request.removed else 'games yet'}")
        with self._results([each.path or "" for each in pictures] or None, fold=False) as results:
            for picture in pictures:
                with self._interrupts.held():
                    results.add(collection.with_preview(picture) if self._request.report else picture)
        return True

    def _find_inputs(self, skipped: Skipped) -> tuple[list[Input], list[str]]:
        """The inputs, and the paths in which there were none."""
        request = self._request

        def inputs_in(path: str) -> list[Input]:
            if path == STANDARD_STREAM:
                return [in_memory(sys.stdin.buffer, path)]
            return list(find(path, skipped, videos=request.recordings))

        found = [(path, inputs_in(path)) for path in request.paths]
        inputs = [each for _, inside in found for each in inside]
        if request.annotate:
            from score2048._cli.annotated_files import AnnotationFolder

            self._annotations = AnnotationFolder(request.annotate, inputs, request.jobs)
        empty = [path for path, inside in found if not inside]
        dates = list(filter(holds_sidecars, empty))
        for path in dates:
            tell(f"{printable(path)} holds only the dates of pictures in other parts of its export")
        return inputs, [path for path in empty if path not in dates]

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
        results = Results(
            self._destination,
            names,
            fold=fold,
            report=request.report,
            folders=request.paths,
            games_only=request.games_only,
            sort=request.sort,
            by_game=request.by_game,
            collection=self._collection if request.paths else None,
        )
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
