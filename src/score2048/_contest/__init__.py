"""Check a sheet of claimed scores: read the sheet, read its pictures, and judge the claims."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from score2048._batch import read_all
from score2048._contest.claims import Claim, Entry, Size, judge
from score2048._contest.sheet import read_sheet
from score2048._media.finding import Input
from score2048._record.reading import Reading

# Windows would fetch \\host\share as if it were a file. One letter before a colon is a drive, not a scheme.
_ADDRESS = re.compile(r"[a-z][a-z\d+.-]+://|www\.|[\\/]{2}", re.IGNORECASE)


def check(
    sheet: str | os.PathLike[str], *, size: Size | None = (4, 4), any_rules: bool = False, jobs: int | None = None
) -> list[Entry]:
    """Judge each row of a CSV file or workbook of names, pictures and claimed scores, in the sheet's order.

    `size` is the rows and columns that a board must have, or None for any. `any_rules` accepts a score that any named
    rule explains. `jobs` is as for `read_all`. Raises SheetError if the sheet as a whole cannot be used.
    """
    if size is not None and len(size) != 2:
        raise ValueError(f"size must be (rows, columns) or None, not {size!r}")
    claims = claims_in(Path(sheet))
    pictures = pictures_of(claims, Path(sheet))
    readings = for_each(claims, pictures, read_all(pictures.values(), jobs=jobs))
    return judge(claims, readings, size=size and (size[0], size[1]), any_rules=any_rules)


def claims_in(sheet: Path) -> list[Claim]:
    return read_sheet(sheet, is_picture=lambda cell: not _input(cell, sheet.parent).problem)


def pictures_of(claims: Sequence[Claim], sheet: Path) -> dict[str, Input]:
    """An input for each different picture cell, so that a file which many rows name is read once."""
    return {cell: _input(cell, sheet.parent) for cell in dict.fromkeys(claim.picture for claim in claims)}


def for_each(claims: Sequence[Claim], pictures: Iterable[str], readings: Iterable[Reading]) -> list[Reading]:
    """A reading for each claim, from one for each of `pictures`."""
    by_cell = dict(zip(pictures, readings, strict=True))
    return [by_cell[claim.picture] for claim in claims]


def _input(cell: str, folder: Path) -> Input:
    """A cell names one file: never a folder, a pattern or a device."""
    if not cell:
        return Input(b"", None, "the row names no picture")
    if _ADDRESS.match(cell):
        return Input(b"", cell, "a web or network address is never fetched, so save the picture beside the sheet")
    path = str(folder / cell.replace("\\", "/"))  # the sheet may have been made on Windows
    return Input(path, path, None if os.path.isfile(path) else "no such file")  # noqa: PTH113 (it never raises)
