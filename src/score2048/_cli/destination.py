"""Choose where results go. A file that cannot or may not be replaced is refused before the work starts."""

from __future__ import annotations

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from score2048._cli.earlier_output import is_earlier_output
from score2048._cli.options import STANDARD_STREAM, refusal
from score2048._cli.output_files import Destination, GrowingFile, OutputFile
from score2048._cli.standard_output import StandardOutput
from score2048._media.kinds import is_picture_name

_BY_EXTENSION = {".json": "json", ".jsonl": "jsonl", ".ndjson": "jsonl", ".csv": "csv"}
_NOT_WRITTEN = {
    **dict.fromkeys((".html", ".htm"), "for a web page, use --report"),
    **dict.fromkeys((".xlsx", ".xls", ".ods"), "for a spreadsheet, name a .csv file"),
}


class Contents(NamedTuple):
    """What a command writes: the format of its page, and the CSV columns and JSON keys of its records, in order."""

    page: str
    columns: Sequence[str]
    keys: Sequence[str]


def open_destination(
    output: Path | None,
    format_name: str | None,
    report: Path | None,
    inputs: Sequence[Path | None],
    contents: Contents,
    *,
    growing: bool = False,
) -> Destination:
    """Also checks the `report`, which is written later."""
    if report:
        _check(report, inputs, "--report", contents.page)
    if output is None or output == Path(STANDARD_STREAM):
        return StandardOutput(format_name or "table")
    format_name = format_name or _format_for(output)
    _check(output, [*inputs, report], "-o", format_name, contents.columns if format_name == "csv" else contents.keys)
    with refused_if_unwritable(output, "-o"):
        return (GrowingFile if growing else OutputFile)(output, format_name)


def _format_for(path: Path) -> str:
    extension = path.suffix.lower()
    if extension in _NOT_WRITTEN:
        raise refusal(f"it does not write {extension} files: {_NOT_WRITTEN[extension]}", "-o")
    return _BY_EXTENSION.get(extension, "table")


def _check(
    path: Path, others: Sequence[Path | None], option: str, format_name: str, fields: Sequence[str] = ()
) -> None:
    with refused_if_unwritable(path, option):
        if any(_is_same_file(path, other) for other in others if other):
            raise refusal(f"{path} is also an input or another output of this run", option)
        if path.is_dir():
            raise refusal(f"{path} is a folder", option)
        if is_picture_name(path.name):
            raise refusal(f"{path} is named like a picture, and results are text", option)
        if not path.parent.is_dir():
            raise refusal(f"there is no folder {path.parent}", option)
        if path.is_file():
            path.open("a+b").close()  # read-only, or on Windows still open in Excel
            if path.stat().st_size and not is_earlier_output(path, format_name, fields):
                problem = "is not a file of results of this kind, or has been edited"
                raise refusal(f"{path} {problem}: choose another name, or delete it", option)
        if path.is_file() or not path.exists():  # opening a named pipe for a trial would end its reader
            OutputFile(path, format_name).close()


@contextmanager
def refused_if_unwritable(path: Path, option: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise refusal(f"cannot write {path}: {error.strerror}", option) from error


def _is_same_file(one: Path, other: Path) -> bool:
    with suppress(OSError):
        return one.samefile(other)
    return os.path.realpath(one) == os.path.realpath(other)
