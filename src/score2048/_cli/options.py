"""Options that several commands share."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

import click

import score2048
from score2048 import DEFAULT_FOUR_CHANCE, BoardError, Reading, Score2048Error
from score2048._views.text import printable

if TYPE_CHECKING:
    from score2048 import Collection

STANDARD_STREAM = "-"


def refusal(reason: str, option: str) -> click.BadParameter:
    return click.BadParameter(printable(reason), param_hint=option)


def open_collection(path: Path, four_chance: float) -> Collection:
    try:
        return score2048.Collection(path, four_chance=four_chance)
    except Score2048Error as error:
        raise refusal(str(error), "--collection") from error


def _chance(_context: click.Context, _option: click.Parameter, chance: float) -> float:
    try:
        return Reading().with_four_chance(chance).chance
    except BoardError as error:
        raise click.BadParameter(str(error)) from error


def _engine(_context: click.Context, _option: click.Parameter, name: str) -> str:
    score2048.read_all([], ocr=name)  # which raises at once if the engine is not installed
    return name


collection_option = click.option(
    "--collection",
    type=click.Path(path_type=Path, readable=False),
    metavar="FILE",
    help="Remember readings and corrections in FILE.",
)
format_option = click.option(
    "--format",
    "format_name",
    type=click.Choice(["table", "json", "jsonl", "csv"], case_sensitive=False),
    help="How to write the results.  [default: table]",
)
four_chance_option = click.option(
    "--four-chance",
    type=float,
    default=DEFAULT_FOUR_CHANCE,
    show_default=True,
    metavar="P",
    callback=_chance,
    help="The chance that a new tile is a 4.",
)
ocr_option = click.option(
    "--ocr",
    type=click.Choice(["auto", "builtin", "tesseract"], case_sensitive=False),
    default="auto",
    callback=_engine,
    help="What reads the digits. auto, the default, is the built-in model.",
)
