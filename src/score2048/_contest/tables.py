"""From the bytes of a CSV file, a workbook or a zip that holds one, to rows of text."""

from __future__ import annotations

import csv
import io
import warnings
from collections import defaultdict
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import chardet
from python_calamine import CalamineError, CalamineWorkbook, CellError, SheetVisibleEnum

from score2048._errors import SheetError
from score2048._media.contents import contents
from score2048._media.kinds import SHEET_EXTENSIONS, ZIP, is_clutter, kind_of
from score2048._media.zips import open_zip, read_member

_WORKBOOK_STARTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # .xlsx and .ods; .xls


class SheetRow(NamedTuple):
    """`number` counts from 1, as a spreadsheet does. `links` has each cell's hyperlink or formula, by its place."""

    number: int
    cells: list[str]
    links: Mapping[int, str] = {}

    def at(self, place: int) -> str:
        return self.cells[place] if place < len(self.cells) else ""


class SheetTable(NamedTuple):
    """The rows that are not empty. A worksheet has a `title`, and a text has a `separator` and an `encoding`."""

    rows: Iterator[SheetRow]
    title: str = ""
    separator: str | None = None
    encoding: str | None = None


def tables_in(path: Path) -> list[SheetTable]:
    """Each visible worksheet, or the text as split by each separator. The headers will show which is meant."""
    data = _unzipped(path) if kind_of(path.name) is ZIP else contents(path)
    if data.startswith(_WORKBOOK_STARTS):
        try:
            book = CalamineWorkbook.from_filelike(io.BytesIO(data))
            titles = [sheet.name for sheet in book.sheets_metadata if sheet.visible == SheetVisibleEnum.Visible]
            return [SheetTable(_filled(_worksheet_rows(book, title, data)), title) for title in titles]
        except CalamineError as error:
            raise SheetError(f"cannot read the workbook: {error}") from error
    encoding = chardet.detect(data, max_bytes=len(data), prefer_superset=True)["encoding"]
    if encoding is None:
        raise SheetError("not a sheet in a known format (CSV, .xlsx, .xls, .ods)")
    lines = io.StringIO(data.decode(encoding, "replace"), newline="").readlines()
    return [SheetTable(_filled(_text_rows(lines, each)), separator=each, encoding=encoding) for each in ",;\t"]


def _unzipped(path: Path) -> bytes:
    with open_zip(str(path)) as archive:
        members = [each for each in archive.infolist() if not is_clutter(each.filename.rpartition("/")[2])]
        sheets = [each for each in members if each.filename.lower().endswith(SHEET_EXTENSIONS)]
        if len(sheets) != 1:
            raise SheetError("the zip holds " + ("several sheets: unpack it and name one" if sheets else "no sheet"))
        return read_member(archive, sheets[0])


def _filled(rows: Iterator[SheetRow]) -> Iterator[SheetRow]:
    return (row for row in rows if any(row.cells))


def _text_rows(lines: list[str], separator: str) -> Iterator[SheetRow]:
    """A quoted cell may span lines, but a stray quotation mark must not swallow the rows after it."""
    start = number = 0
    while start < len(lines):
        rest = map(lines.__getitem__, range(start, len(lines)))
        reader = csv.reader(rest, delimiter=separator, skipinitialspace=True, strict=True)
        try:
            cells, length = next(reader), reader.line_num
        except csv.Error:
            cells, length = lines[start].split(separator), 1
        start, number = start + length, number + 1
        yield SheetRow(number, [cell.strip() for cell in cells])


def _worksheet_rows(book: CalamineWorkbook, title: str, data: bytes) -> Iterator[SheetRow]:
    """A formula with no stored value is given as its text, so that it does not pass for an empty cell."""
    is_xlsx = b"xl/workbook.xml" in data
    sheet = book.get_sheet_by_name(title, load_merged_cells=False, load_hyperlinks=is_xlsx)
    values = dict(enumerate(sheet.to_python(skip_empty_area=False, preserve_errors=True, empty_as_none=True)))
    formulas = _formulas(data, title) if is_xlsx else {}
    links: defaultdict[int, dict[int, str]] = defaultdict(dict)
    for link in sheet.hyperlinks if is_xlsx else ():
        links[link.range[0][0]][link.range[0][1]] = link.target or ""

    def row(index: int) -> SheetRow:
        own = formulas.get(index, {})
        cells = own | {place: _text(cell) for place, cell in enumerate(values.get(index, ())) if cell is not None}
        return SheetRow(
            index + 1, [cells.get(place, "") for place in range(max(cells, default=-1) + 1)], links[index] | own
        )

    return map(row, sorted({*values, *formulas}))


def _formulas(data: bytes, title: str) -> dict[int, dict[int, str]]:
    """Calamine reads every kind of workbook, but shows no formulas. openpyxl does, for most kinds of .xlsx."""
    from openpyxl import load_workbook

    formulas: defaultdict[int, dict[int, str]] = defaultdict(dict)
    with suppress(Exception), warnings.catch_warnings(action="ignore"):
        sheet = load_workbook(io.BytesIO(data), read_only=True)[title]
        sheet.reset_dimensions()  # some programs declare a wrong size
        for cell in (cell for row in sheet.iter_rows() for cell in row if cell.data_type == "f"):
            formulas[cell.row - 1][cell.column - 1] = getattr(cell.value, "text", cell.value)
    return formulas


def _text(cell: object) -> str:
    """An error such as #REF! must not pass for an empty cell either."""
    if isinstance(cell, CellError):
        return cell.value
    return str(cell).removesuffix(".0") if isinstance(cell, float) else str(cell).strip()
