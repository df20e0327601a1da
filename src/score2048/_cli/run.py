"""One run over pictures: check the request, find the inputs, read them, and write each result."""

from __future__ import annotations

import gc
import os
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

import click

from score2048._batch.copies import Copies
from score2048._batch.job import Result
from score2048._batch.pool import ENVIRONMENT
from score2048._cli.destination import Destination, GrowingFile, OutputFile, StandardOutput
from score2048._cli.formats import format_for, layout_for
from score2048._cli.interrupts import Interrupts
from score2048._cli.messages import complain, tell
from score2048._cli.options import open_collection
from score2048._cli.outputs import Outputs, Selection
from score2048._cli.progress import ProgressBars
from score2048._cli.reader import Reader
from score2048._cli.refusals import check_output_file, check_request, prepare_folder, refused_if_unwritable
from score2048._cli.request import STANDARD_STREAM, Request
from score2048._errors import Score2048Error
from score2048._media.finding import Input, find, in_memory, is_folder
from score2048._media.kinds import Skipped
from score2048._media.watching import Arrivals
from score2048._media.zips import Member
from score2048._record.corrections import with_claim
from score2048._record.reading import Reading, observation_of, rescored

if TYPE_CHECKING:
    from score2048._collection.store import Store

_RESCAN_SECONDS = 0.25
_REST_PER_SCAN = 4  # a large folder is scanned for at most a fifth of the time


def run(request: Request) -> bool:
    """Whether every input was ok."""
    os.environ.update(ENVIRONMENT)  # before OpenCV and NumPy are imported: starting their threads costs time
    interrupts = Interrupts()
    check_request(request)
    with ExitStack() as stack:
        destination = stack.enter_context(closing(_open_outputs(request)))
        store = None
        if request.collection:
            store = stack.enter_context(open_collection(request.collection, request.four_chance))
        this_run = _Run(request, destination, store, interrupts)
        if store and not request.paths:
            return this_run.list_games(store)
        return this_run.watch() if request.watch else this_run.read()


class _Run:
    """Each of the three public methods is one kind of run, and returns whether all went well."""

    def __init__(self, request: Request, destination: Destination, store: Store | None, interrupts: Interrupts) -> None:
        self._request = request
        self._destination = destination
        self._store = store
        self._interrupts = interrupts
        self._copies = Copies()

    def read(self) -> bool:
        paths, skipped = self._request.paths, Skipped()
        inputs, empty_folders = _find_inputs(self._request, skipped)
        was_searched = any(map(is_folder, paths)) or any(isinstance(found.source, Member) for found in inputs)
        is_batch = was_searched or len(inputs) > 1
        if self._request.score and len(inputs) != 1:
            raise click.UsageError("--score judges one picture, so give exactly one")
        if not is_batch:
            gc.disable()  # one picture leaves little garbage, and collections slow the imports still to come
        for folder in empty_folders:
            complain(f"no pictures in {folder}")
        names = [str(found.path) for found in inputs] if is_batch and inputs else None
        with self._outputs(names, fold=was_searched) as outputs:
            self._add_all(Reader(self._request, inputs, self._store), inputs, outputs)
        if line := skipped.line():
            tell(line)
        return outputs.all_ok and not empty_folders

    def watch(self) -> bool:
        inputs, _ = _find_inputs(self._request, Skipped())
        reader = Reader(self._request, inputs, self._store)
        arrivals = Arrivals(self._request.paths, videos=self._request.recordings)
        told = Skipped()
        tell(f"Watching {', '.join(self._request.paths)} for new pictures; Ctrl-C stops.")
        with self._outputs([str(found.path) for found in inputs], fold=True) as outputs:
            while True:
                start = time.monotonic()
                settled = arrivals.settled(start)
                rest = max(_RESCAN_SECONDS, _REST_PER_SCAN * (time.monotonic() - start))
                self._add_all(reader, settled, outputs, arrivals.is_news)
                with self._interrupts.held():
                    outputs.publish()
                if arrivals.skipped - told:
                    tell(str(arrivals.skipped.line()))
                told = arrivals.skipped
                time.sleep(rest)

    def list_games(self, store: Store) -> bool:
        games = list(store.games())
        if not games:
            tell(f"{store.path} holds no games yet")
        with self._outputs([game.path or "" for game in games] or None, fold=False) as outputs:
            for game in games:
                preview = store.preview(str(game.sha256)) if self._request.report else None
                with self._interrupts.held():
                    outputs.add(Result(game, preview))
        return True

    @contextmanager
    def _outputs(self, names: Sequence[str] | None, *, fold: bool) -> Iterator[Outputs]:
        """However the run ends, what was read by then is written."""
        request = self._request
        layout, selection = layout_for(self._destination, names, fold=fold), Selection(request.games_only, request.sort)
        outputs = Outputs(self._destination, layout, request.report, selection, is_single=names is None)
        expected = 0 if request.watch else len(names or ())
        try:
            outputs.start()
            yield outputs
        except (KeyboardInterrupt, Score2048Error):
            with self._interrupts.held(), suppress(BrokenPipeError):
                outputs.finish(interrupted=True, expected=expected)
            raise
        with self._interrupts.held():
            outputs.finish(interrupted=False, expected=expected)

    def _add_all(
        self,
        reader: Reader,
        inputs: Sequence[Input],
        outputs: Outputs,
        is_wanted: Callable[[Input, Reading], bool] = lambda *_: True,
    ) -> None:
        # Rich would rewrite the line ends of JSON and CSV on their way past the bar.
        is_in_the_way = self._destination.prints_data and not self._request.sort and len(inputs) > 1
        bars = ProgressBars(len(inputs), is_wanted=not is_in_the_way)

        def report(path: str | None, share: float | None) -> None:
            gc.enable()  # a long recording leaves more garbage than one picture
            bars.report(path, share)

        with closing(bars), closing(reader.read(inputs, report)) as results:
            for number, (found, result) in enumerate(zip(inputs, results, strict=True), 1):
                self._interrupts.check()
                with self._interrupts.held():
                    bars.finish(found.path, number)
                    if is_wanted(found, result.reading):
                        outputs.add(replace(result, reading=self._copies.mark(self._claimed(result.reading))))

    def _claimed(self, reading: Reading) -> Reading:
        claim = self._request.score
        return rescored(reading, with_claim(observation_of(reading), claim)) if claim else reading


def _open_outputs(request: Request) -> Destination:
    output = None if request.output == Path(STANDARD_STREAM) else request.output
    others = [*map(Path, request.paths), request.collection]
    if request.annotate:
        prepare_folder(request.annotate, "--annotate")
    if request.report:
        check_output_file(request.report, others, "--report")
        with refused_if_unwritable(request.report, "--report"):
            OutputFile(request.report, "html").close()
    if output is None:
        return StandardOutput(request.format_name or "table")
    check_output_file(output, [*others, request.report], "-o")
    with refused_if_unwritable(output, "-o"):
        kind = GrowingFile if request.watch else OutputFile
        return kind(output, request.format_name or format_for(output))


def _find_inputs(request: Request, skipped: Skipped) -> tuple[list[Input], list[str]]:
    """The inputs, and the paths in which there were none."""

    def inputs_in(path: str) -> list[Input]:
        if path == STANDARD_STREAM:
            return [in_memory(sys.stdin.buffer, path)]
        return list(find(path, skipped, videos=request.recordings))

    found = [(path, inputs_in(path)) for path in request.paths]
    return [each for _, inputs in found for each in inputs], [path for path, inputs in found if not inputs]
