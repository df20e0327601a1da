"""One run over pictures: check the outputs, find the inputs, read them, write each result."""

from __future__ import annotations

import gc
import os
import sys
from collections.abc import Generator, Sequence
from contextlib import ExitStack, closing
from dataclasses import dataclass
from pathlib import Path

from score2048._batch import pool
from score2048._batch.annotations import AnnotationFolder
from score2048._batch.job import Job, Result, Settings
from score2048._cli.checks import (
    STANDARD_STREAM,
    check_inputs,
    check_output_file,
    prepare_folder,
    refused_if_unwritable,
)
from score2048._cli.destination import Destination, OutputFile, StandardOutput
from score2048._cli.formats import format_for
from score2048._cli.interrupts import Interrupts
from score2048._cli.messages import complain, tell
from score2048._cli.outputs import Outputs
from score2048._cli.progress import ProgressBar
from score2048._media.finding import Input, find, is_folder


@dataclass(frozen=True, slots=True)
class Request:
    paths: tuple[str, ...]
    format_name: str | None
    output: Path | None
    report: Path | None
    annotate: Path | None
    watch: bool
    jobs: int | None
    ocr: str
    four_chance: float


def run(request: Request) -> bool:
    """Whether every input was ok."""
    os.environ.update(pool.ONE_THREAD)  # before OpenCV and NumPy are imported: starting their threads costs time
    interrupts = Interrupts()
    settings = Settings(request.ocr, request.four_chance, thumbnails=request.report is not None)
    settings.check()
    check_inputs(request.paths, watch=request.watch)
    with ExitStack() as stack:
        destination = _open_outputs(request, stack)
        inputs, empty_folders = _find_inputs(request.paths)
        reader = _Reader(request, settings, inputs)
        is_batch = len(inputs) > 1 or any(map(is_folder, request.paths))
        if not is_batch:
            gc.disable()  # one picture leaves little garbage, and collections slow the imports still to come
        names = [str(found.path) for found in inputs] if is_batch and (inputs or request.watch) else None
        outputs = Outputs(destination, names, request.report)
        if request.watch:
            tell(f"Watching {', '.join(request.paths)} for new pictures; Ctrl-C stops.")
        else:
            for folder in empty_folders:
                complain(f"no pictures in {folder}")
        _produce(request, reader, inputs, outputs, interrupts)
    return outputs.all_ok and not empty_folders


class _Reader:
    def __init__(self, request: Request, settings: Settings, inputs: Sequence[Input]) -> None:
        self._settings = settings
        self._workers = request.jobs or pool.usable_cores()
        self._annotations = AnnotationFolder(request.annotate, inputs) if request.annotate else None

    def __call__(self, inputs: Sequence[Input]) -> Generator[Result, None, None]:
        return pool.run(map(self._job, inputs), self._workers)

    def _job(self, found: Input) -> Job:
        return Job(found, self._settings, self._annotations.path_for(found) if self._annotations else None)


def _produce(
    request: Request, read: _Reader, inputs: Sequence[Input], outputs: Outputs, interrupts: Interrupts
) -> None:
    try:
        outputs.start()
        if request.watch:
            _watch(request.paths, read, outputs, interrupts)
        else:
            _add_all(len(inputs), read(inputs), outputs, interrupts)
    except KeyboardInterrupt:
        with interrupts.held():
            outputs.finish(interrupted=True)
        raise
    with interrupts.held():
        outputs.finish(interrupted=False)


def _add_all(count: int, results: Generator[Result, None, None], outputs: Outputs, interrupts: Interrupts) -> None:
    with ProgressBar(count) as bar, closing(results):
        for result in results:
            interrupts.check()
            with interrupts.held(), bar.step(prints=outputs.prints(result)):
                outputs.add(result)


def _watch(paths: Sequence[str], read: _Reader, outputs: Outputs, interrupts: Interrupts) -> None:
    from score2048._media.watching import watch

    with closing(watch(paths, read)) as rounds:
        for count, results in rounds:
            _add_all(count, results, outputs, interrupts)
            with interrupts.held():
                outputs.publish()


def _open_outputs(request: Request, stack: ExitStack) -> Destination:
    output = None if request.output == Path(STANDARD_STREAM) else request.output
    if request.annotate:
        prepare_folder(request.annotate, "--annotate")
    if request.report:
        check_output_file(request.report, request.paths, "--report")
        with refused_if_unwritable(request.report, "--report"), ExitStack() as trial:
            OutputFile(request.report, "html", trial)
    if output is None:
        return StandardOutput(request.format_name or "table")
    check_output_file(output, [*request.paths, *filter(None, [request.report])], "-o")
    with refused_if_unwritable(output, "-o"):
        return OutputFile(output, request.format_name or format_for(output), stack)


def _find_inputs(paths: Sequence[str]) -> tuple[list[Input], list[str]]:
    """The inputs, and the paths in which there were none."""
    found = [(path, [_standard_input()] if path == STANDARD_STREAM else list(find(path))) for path in paths]
    return [each for _, inputs in found for each in inputs], [path for path, inputs in found if not inputs]


def _standard_input() -> Input:
    from score2048._media.load import MAX_BYTES

    return Input(sys.stdin.buffer.read(MAX_BYTES + 1), STANDARD_STREAM)
