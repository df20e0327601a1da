"""What `score2048 PATH...` was asked to do, and whether that can be done."""

from __future__ import annotations

import os
import re
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import filterfalse
from pathlib import Path

import click

from score2048 import Reading
from score2048._cli import SUBCOMMANDS
from score2048._cli.destination import Contents, open_destination
from score2048._cli.options import STANDARD_STREAM, refusal
from score2048._cli.output_files import Destination
from score2048._views.formats import RECORD_NAMES
from score2048._views.text import printable

_TILES = re.compile(r"\[*\d+(?:[\s,\[\]]+\d+){3,}\]*")  # four or more: a lone "2048" is more likely a folder


@dataclass(frozen=True, slots=True)
class Request:
    paths: tuple[str, ...]
    format_name: str | None
    output: Path | None
    report: Path | None
    annotate: Path | None
    recordings: bool
    games_only: bool
    by_game: bool
    sort: str | None
    top: int | None
    collection: Path | None
    remove: tuple[str, ...]
    restore: tuple[str, ...]
    removed: bool
    score: str | None
    watch: bool
    jobs: int | None
    ocr: str
    four_chance: float


def check_request(request: Request) -> None:
    if request.score is not None:
        Reading().claiming(request.score)  # which refuses a bad one
    not_live = {"--sort": request.sort, "--top": request.top, "--score": request.score, "--by-game": request.by_game}
    for option, value in not_live.items():
        if request.watch and value:
            raise click.UsageError(f"--watch cannot be used with {option}")
    if (request.remove or request.restore or request.removed) and (request.paths or not request.collection):
        raise click.UsageError("--remove, --restore and --removed need a --collection and no PATH")
    if request.paths:
        _check_paths(request.paths, watch=request.watch)
    elif request.collection is None:
        raise click.UsageError("give a PATH to read, or a --collection to list")
    elif request.watch or request.annotate or request.score:
        raise click.UsageError("--watch, --annotate and --score need a PATH")
    elif not request.collection.exists():
        raise refusal(f"there is no {request.collection}: give a PATH to start a collection", "--collection")


def _check_paths(paths: Sequence[str], *, watch: bool) -> None:
    if paths[0] in SUBCOMMANDS and not os.path.lexists(paths[0]):
        raise click.UsageError(f"the command comes before its options: score2048 {paths[0]} ...")
    if _TILES.fullmatch(" ".join(paths)) and not any(map(os.path.lexists, paths)):
        raise click.UsageError("those are tiles, not files: to score a typed board, write score2048 board TILES...")
    if paths.count(STANDARD_STREAM) > 1:
        raise click.UsageError("standard input holds one picture, so - can be given only once")
    if STANDARD_STREAM in paths and (sys.stdin is None or sys.stdin.isatty()):
        raise click.UsageError("- reads a picture from standard input: score2048 - < screenshot.png")
    if watch and (stray := next(filterfalse(os.path.isdir, paths), None)) is not None:
        raise click.UsageError(f"with --watch, every PATH must be a folder, and {printable(stray)} is not")


def open_outputs(request: Request) -> Destination:
    if request.annotate:
        from score2048._cli.annotated_files import prepare_folder

        prepare_folder(request.annotate)
    inputs, contents = [*map(Path, request.paths), request.collection], Contents("report", *RECORD_NAMES)
    return open_destination(
        request.output, request.format_name, request.report, inputs, contents, growing=request.watch
    )
