"""Options, inputs and outputs that are refused before any picture is read."""

from __future__ import annotations

import os
import re
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

import click

from score2048._cli import SUBCOMMANDS
from score2048._cli.drafts import Draft
from score2048._cli.request import STANDARD_STREAM, Request
from score2048._media.finding import is_folder
from score2048._media.kinds import is_picture_name
from score2048._record.escaping import printable
from score2048._vision.engines import check_engine

_TILES = re.compile(r"\[*\d+(?:[\s,\[\]]+\d+){3,}\]*")  # four or more: a lone "2048" is more likely a folder
_BINARY = re.compile(rb"[\x00-\x08\x0e-\x1a\x1c-\x1f]")
_RESULT_EXTENSIONS = (".csv", ".json", ".jsonl", ".ndjson", ".txt", ".html", ".htm")
# How CSV, JSON, JSON Lines, a table, one picture's card or failure, and a report begin.
_RESULT_START = re.compile(
    rb'(\xef\xbb\xbf)?schema,|\[\n[{\]]|{"schema"|File +Date |\n  \S|.*: (no board|error): |<!doctype html>'
)


def check_request(request: Request) -> None:
    check_engine(request.ocr)
    if request.watch and (request.sort or request.score):
        raise click.UsageError(f"--watch cannot be used with {'--sort' if request.sort else '--score'}")
    if request.paths:
        _check_paths(request.paths, watch=request.watch)
    elif request.collection is None:
        raise click.UsageError("give a PATH to read, or a --collection to list")
    elif request.watch or request.annotate or request.score:
        raise click.UsageError("--watch, --annotate and --score need a PATH")
    elif not request.collection.exists():
        raise _refusal(f"there is no {request.collection}: give a PATH to start a collection", "--collection")


def _check_paths(paths: Sequence[str], *, watch: bool) -> None:
    if paths[0] in SUBCOMMANDS and not os.path.lexists(paths[0]):
        raise click.UsageError(f"the command comes before its options: score2048 {paths[0]} ...")
    if _TILES.fullmatch(" ".join(paths)) and not any(map(os.path.lexists, paths)):
        raise click.UsageError("those are tiles, not files: to score a typed board, write score2048 board TILES...")
    if paths.count(STANDARD_STREAM) > 1:
        raise click.UsageError("standard input holds one picture, so - can be given only once")
    if STANDARD_STREAM in paths and (sys.stdin is None or sys.stdin.isatty()):
        raise click.UsageError("- reads a picture from standard input: score2048 - < screenshot.png")
    if watch and (stray := next((path for path in paths if not is_folder(path)), None)) is not None:
        raise click.UsageError(f"with --watch, every PATH must be a folder, and {printable(stray)} is not")


def check_output_file(path: Path, others: Sequence[Path | None], option: str) -> None:
    """`others` are the inputs as named, and the run's other outputs."""
    with refused_if_unwritable(path, option):
        if any(_is_same_file(path, other) for other in others if other):
            raise _refusal(f"{path} is also an input or another output of this run", option)
        if path.is_dir():
            raise _refusal(f"{path} is a folder", option)
        if is_picture_name(path.name):
            raise _refusal(f"{path} is named like a picture, and results are text", option)
        if not path.parent.is_dir():
            raise _refusal(f"there is no folder {path.parent}", option)
        if path.is_file():
            if not _may_be_replaced(path):
                raise _refusal(f"{path} exists and is not a file of results: choose another name", option)
            path.open("ab").close()  # read-only, or on Windows still open in Excel


def prepare_folder(folder: Path, option: str) -> None:
    with refused_if_unwritable(folder, option):
        if folder.exists() and not folder.is_dir():
            raise _refusal(f"{folder} is not a folder", option)
        folder.mkdir(parents=True, exist_ok=True)
        with Draft(folder / "trial"):
            pass


@contextmanager
def refused_if_unwritable(path: Path, option: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise _refusal(f"cannot write {path}: {error.strerror}", option) from error


def _may_be_replaced(path: Path) -> bool:
    """Only an empty file, or text that is named or begins like the results of an earlier run."""
    with path.open("rb") as file:
        start = file.read(65_536)
    is_like_results = path.suffix.lower() in _RESULT_EXTENSIONS or _RESULT_START.match(start)
    return not start or bool(is_like_results and not _BINARY.search(start))


def _is_same_file(one: Path, other: Path) -> bool:
    with suppress(OSError):
        return one.samefile(other)
    return os.path.realpath(one) == os.path.realpath(other)


def _refusal(reason: str, option: str) -> click.BadParameter:
    return click.BadParameter(printable(reason), param_hint=option)
