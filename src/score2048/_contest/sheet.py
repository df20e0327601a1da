"""The claims in a sheet, or in the rows that a program gives."""

from __future__ import annotations

import os
import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import islice
from math import isnan
from pathlib import Path
from typing import Any, Literal, TypeAlias

from score2048._contest.addresses import ADDRESS, without_addresses
from score2048._contest.columns import ChosenColumns, Column, Named, choose_columns, header_of
from score2048._contest.references import references_in
from score2048._contest.tables import SheetRow, tables_in
from score2048._contest.typed_scores import score_in_message
from score2048._errors import ImageError, SheetError
from score2048._scoring.validation import quoted

Ruling: TypeAlias = Literal["accept", "reject"]

MAX_ROWS = 100_000

_DECISIONS: dict[str, Ruling] = {"accept": "accept", "accepted": "accept", "reject": "reject", "rejected": "reject"}
_NO_ANSWER = re.compile(r"\W*|n/?a", re.IGNORECASE)
_ROUNDED_ID = re.compile(r"\d\.\d+E\+\d+", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Claim:
    """A row, as it was typed.

    Attributes:
        pictures: The paths and links in its cell, or the picture itself if a program gave one.
        person: The same for all of one person's rows. It may be an e-mail address, so it is never shown.
        aliases: The names under which the person may have uploaded a file.
        spilled: Three digits in the next cell, which are the score's last if it was typed with an unquoted comma.
    """

    row: int
    name: str
    pictures: tuple[Any, ...]
    score: str
    person: str
    aliases: tuple[str, ...] = ()
    decision: Ruling | None = None
    spilled: str = ""


@dataclass(frozen=True, slots=True)
class Sheet:
    """`columns` has the headers that were used for each role. `encoding` is that of a text file."""

    claims: list[Claim]
    columns: dict[str, tuple[str, ...]]
    encoding: str | None = None


def read_sheet(path: Path, named: Named) -> Sheet:
    """Raises SheetError if the sheet as a whole cannot be used."""
    try:
        if os.path.isdir(path):  # noqa: PTH112 (it never raises)
            raise SheetError("a folder, not a sheet of names, pictures and scores")
        return _sheet(path, named)
    except (ImageError, SheetError) as error:
        raise SheetError(without_addresses(f"{path}: {error}")) from None


def from_rows(rows: Iterable[Sequence[Any]]) -> Sheet:
    claims = []
    for number, row in enumerate(rows, 1):
        if isinstance(row, str | bytes) or not isinstance(row, Sequence) or len(row) not in (3, 4):
            raise SheetError(f"row {number} is not (name, picture, claimed score), with a decision or without")
        name, picture, score, decision = ("" if _is_empty(each) else each for each in (*row, None)[:4])
        pictures = references_in(os.fspath(picture)) if isinstance(picture, str | os.PathLike) else (picture,)
        claims.append(_claim(number, str(name).strip(), pictures, str(score).strip(), str(decision).strip()))
    return Sheet(claims, {})


def _is_empty(value: object) -> bool:
    """pandas gives NaN for an empty cell."""
    return value is None or (isinstance(value, float) and isnan(value))


def _sheet(path: Path, named: Named) -> Sheet:
    headers = [(table, header_of(table.rows, named)) for table in tables_in(path)]
    if not headers:
        raise SheetError("the workbook has no visible worksheet")
    table, header = max(headers, key=lambda each: (each[1].has_files, each[1].merit))
    rivals = [quoted(other.title) for other, its in headers if its.has_files == header.has_files and its.merit[0] > 1]
    if len(rivals) > 1 and table.title:
        raise SheetError(f"the worksheets {' and '.join(rivals)} each hold entries: hide all but the one to check")
    rows = list(islice(header.rows, MAX_ROWS + 1))
    if len(rows) > MAX_ROWS:
        raise SheetError(f"the sheet has more than the limit of {MAX_ROWS:,} rows")
    layout = choose_columns(header.cells, rows, named)
    claims = [claim for row in rows if (claim := _claim_in(row, layout, header.cells, table.separator == ","))]
    if not claims:
        raise SheetError("there are no entries below the header")
    used = {role: tuple(each.header for each in columns) for role, columns in layout.roles.items()}
    return Sheet(claims, used, table.encoding)


def _claim_in(row: SheetRow, layout: ChosenColumns, headers: list[str], has_commas: bool) -> Claim | None:
    def cells(columns: Iterable[Column]) -> list[str]:
        return [cell for column in columns if (cell := row.at(column.place))]

    roles, spilled = layout.roles, ""
    if has_commas and roles["score"]:
        used = {column.place for column in (*roles["name"], *roles["picture"], *roles["decision"])}
        row, spilled = _mended(row, roles["score"][0].place, headers, used)
    name, score, decision = (" ".join(cells(roles[role])) for role in ("name", "score", "decision"))
    links = [(row.at(column.place), row.links.get(column.place, "")) for column in roles["picture"]]
    pictures = tuple(each for cell in links for each in references_in(*cell))
    if layout.is_chat:
        if not pictures:
            return None
        score = score_in_message(score)
    if not (name or pictures or score):
        return None
    ids = cells(column for column in roles["person"] if _identifies(row.at(column.place), column))
    return _claim(row.number, name, pictures, score, decision, ids, cells(layout.aliases), spilled)


def _identifies(cell: str, column: Column) -> bool:
    """Many people share "anonymous" among addresses, or a long ID that Excel has saved as 1.20351E+18."""
    if column.content == "address":
        return bool(ADDRESS.fullmatch(cell))
    return not _ROUNDED_ID.fullmatch(cell)


def _mended(row: SheetRow, place: int, headers: list[str], used: set[int]) -> tuple[SheetRow, str]:
    """26,200 without quotation marks is two cells. Also gives the second, where it may be its own column's instead."""
    while re.fullmatch(r"\d{1,3}(,\d{3})?", row.at(place)) and re.fullmatch(r"\d{3}", row.at(place + 1)):
        if len(row.cells) <= len(headers) and headers[place + 1] and place + 1 not in used:
            return row, row.at(place + 1)
        row = SheetRow(
            row.number, [*row.cells[:place], ",".join(row.cells[place : place + 2]), *row.cells[place + 2 :]]
        )
    return row, ""


def _claim(
    row: int,
    name: str,
    pictures: tuple[Any, ...],
    score: str,
    decision: str,
    ids: Sequence[str] = (),
    other_names: Sequence[str] = (),
    spilled: str = "",
) -> Claim:
    if decision and decision.lower() not in _DECISIONS:
        raise SheetError(f"the decision in row {row} is {quoted(without_addresses(decision))}: write accept or reject")
    addresses = [*ids, *ADDRESS.findall(name)]
    person = next(iter(addresses), "") or " ".join(name.split()) or f"\0{row}"  # a row with no name is nobody else's
    return Claim(
        row=row,
        name="" if ADDRESS.fullmatch(name) else without_addresses(name),
        pictures=pictures,
        score="" if _NO_ANSWER.fullmatch(score) else without_addresses(score),
        person=unicodedata.normalize("NFKC", person).casefold(),
        aliases=(name, *other_names, *addresses, *(address.partition("@")[0] for address in addresses)),
        decision=_DECISIONS.get(decision.lower()),
        spilled=spilled,
    )
