"""What is checked about the outputs before any picture is read."""

from __future__ import annotations

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

import click

from score2048._batch.names import is_picture
from score2048._files import Draft
from score2048._output.text import printable


def check_output_file(path: Path, others: Sequence[str | Path], option: str) -> None:
    """`others` are the inputs as named, and the run's other outputs. Inputs found in folders are all pictures."""
    with refused_if_unwritable(path, option):
        if any(_is_same_file(path, Path(other)) for other in others):
            raise _refusal(f"{path} is also an input or another output of this run", option)
        if path.is_dir():
            raise _refusal(f"{path} is a folder", option)
        if is_picture(path):
            raise _refusal(f"{path} is a picture, or is named like one; pictures are never overwritten", option)
        if not path.parent.is_dir():
            raise _refusal(f"there is no folder {path.parent}", option)
        if path.is_file():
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


def _is_same_file(one: Path, other: Path) -> bool:
    with suppress(OSError):
        return one.samefile(other)
    return os.path.realpath(one) == os.path.realpath(other)


def _refusal(reason: str, option: str) -> click.BadParameter:
    return click.BadParameter(printable(reason), param_hint=option)
