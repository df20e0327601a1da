"""The claims in a CSV file or a workbook."""

from __future__ import annotations

import csv
import io
import os
import re
from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import NamedTuple, TypeAlias

import chardet
from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, CellError, SheetVisibleEnum

from score2048._contest.claims import Claim
from score2048._errors import ImageError, SheetError
from score2048._media.contents import contents
from score2048._scoring.validation import quoted

MAX_ROWS = 100_000

# A header with words of several columns, such as "Score screenshot" or "File name", is for the first of them.
_WORDS = {
    "picture": ("picture", "screenshot", "file", "filename", "image", "photo"),
    "score": ("score", "claim", "claimed", "points"),
    "name": ("name", "player", "nickname", "username", "entrant", "participant"),
}
_ANY_WORD = frozenset(word for words in _WORDS.values() for word in words)
_ROWS_SEARCHED = 50  # for the header
_BYTES_SEARCHED = 16_384  # for names of pictures; a longer text tells its code page by itself
_HEADERS_LISTED = 20
_WORKBOOK_STARTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # .xlsx and .ods; .xls
_ENCODINGS = (  # Unicode, and the code pages of Excel's "CSV", "CSV (Macintosh)" and "CSV (MS-DOS)"
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp932", "gb18030", "cp949", "big5", "mac-roman", "cp850"),
    *("cp1250", "cp1251", "cp1252", "cp1253", "cp1254", "cp1255", "cp1256"),
)
_SCORE_ENDING = re.compile(r"(?<=\d)(?:[.,]00?| ?(?:points|pts))$", re.IGNORECASE)

Rows: TypeAlias = Iterator[tuple[int, list[str]]]  # each with its number


class _Table(NamedTuple):
    """`columns` has the places of the headers that fit each column. `rows` are those below the header."""

    title: str
    headers: list[str]
    columns: dict[str, list[int]]
    rows: Rows


def read_sheet(path: Path, is_picture: Callable[[str], bool] = lambda _: False) -> list[Claim]:
    """`is_picture` tells whether a cell names a file. Raises SheetError if the sheet as a whole cannot be used."""
    if os.path.isdir(path):  # noqa: PTH112 (it never raises)
        raise SheetError(f"{path}: a folder, not a sheet of names, pictures and scores")
    try:
        data = contents(path)
        encoding = None if data.startswith(_WORKBOOK_STARTS) else _encoding(data, is_picture)
        table = _chosen([_table(title, rows) for title, rows in _candidates(data, encoding)])
        rows = list(islice(table.rows, MAX_ROWS + 1))
        if len(rows) > MAX_ROWS:
            raise SheetError(f"the sheet has more than the limit of {MAX_ROWS:,} rows")
        code_page = encoding if encoding and not encoding.lower().startswith(("ascii", "utf")) else None
        claims = [Claim(number, *_fields(cells, table), code_page) for number, cells in rows]
        if claims := [claim for claim in claims if claim.name or claim.picture or claim.score]:
            return claims
        raise SheetError("there are no entries below the header")
    except CalamineError as error:
        raise SheetError(f"{path}: cannot read the workbook: {error}") from error
    except (ImageError, SheetError) as error:
        raise SheetError(f"{path}: {error}") from error


def _encoding(data: bytes, is_picture: Callable[[str], bool]) -> str:
    """A few accented letters fit many code pages, but only the right one spells the names of the pictures."""

    def pictures_found(encoding: str) -> int:
        cells = re.findall(r'[^,;\t\r\n"]+', data[:_BYTES_SEARCHED].decode(encoding, "replace"))
        return sum(is_picture(cell.strip()) for cell in cells if not cell.isascii())

    guesses = chardet.detect_all(data, ignore_threshold=True, include_encodings=_ENCODINGS, max_bytes=len(data))
    if encodings := [encoding for guess in guesses if (encoding := guess["encoding"])]:
        return max(encodings, key=pictures_found)
    raise SheetError("not a sheet in a known format (CSV, .xlsx, .xls, .ods)")


def _candidates(data: bytes, encoding: str | None) -> list[tuple[str, Rows]]:
    """Each visible worksheet, or the text as split by each separator. The headers will show which is meant."""
    if encoding is None:
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        names = [sheet.name for sheet in book.sheets_metadata if sheet.visible == SheetVisibleEnum.Visible]
        return [(name, _worksheet_rows(book.get_sheet_by_name(name, load_merged_cells=False))) for name in names]
    lines = io.StringIO(data.decode(encoding, "replace"), newline="").readlines()
    return [(separator, _text_rows(lines, separator)) for separator in ",;\t"]


def _worksheet_rows(sheet: CalamineSheet) -> Rows:
    rows: Iterator[Sequence[object]] = sheet.iter_rows(preserve_errors=True)
    for number, cells in enumerate(rows, 1):
        yield number, list(map(_text_of, cells))


def _text_of(cell: object) -> str:
    """An error such as #REF! must not pass for an empty cell, which claims nothing."""
    if isinstance(cell, CellError):
        return cell.value
    return str(cell).removesuffix(".0") if isinstance(cell, float) else str(cell)


def _text_rows(lines: list[str], separator: str) -> Rows:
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
        yield number, cells


def _table(title: str, rows: Rows) -> _Table:
    """The header is the first row that names all the columns. Failing that, the nearest miss is for the message."""
    filled = ((number, [cell.strip() for cell in cells]) for number, cells in rows if "".join(cells).strip())
    best = _Table(title, [], {}, filled)
    for _, cells in islice(filled, _ROWS_SEARCHED):
        best = max(best, _Table(title, cells, _columns(cells), filled), key=_merit)
        if len(best.columns) == len(_WORDS):
            break
    return best


def _merit(table: _Table) -> tuple[int, int]:
    return len(table.columns), min(sum(map(bool, table.headers)), len(_WORDS))


def _columns(headers: list[str]) -> dict[str, list[int]]:
    """A header made of known words alone, such as "Claimed score", wins over one such as "Last week's score"."""
    exact: dict[str, list[int]] = {}
    loose: dict[str, list[int]] = {}
    for place, header in enumerate(headers):
        words = {word.lower() for word in re.findall("[A-Z]+(?![a-z])|[A-Z]?[a-z]+", header)}
        words = {word.removesuffix("s") if word.removesuffix("s") in _ANY_WORD else word for word in words}
        if column := next((column for column, known in _WORDS.items() if words.intersection(known)), None):
            (exact if words <= _ANY_WORD else loose).setdefault(column, []).append(place)
    return loose | exact


def _chosen(tables: list[_Table]) -> _Table:
    whole = [quoted(table.title) for table in tables if len(table.columns) == len(_WORDS)]
    if len(whole) > 1:
        raise SheetError(f"the worksheets {' and '.join(whole)} each hold entries: hide all but the one to check")
    table = max(tables, key=_merit, default=_table("", iter(())))
    problems = []
    for column, words in _WORDS.items():
        matches = [quoted(table.headers[place]) for place in table.columns.get(column, ())]
        if not matches:
            problems.append(f"there is no {column} column (headed {words[0]}, {words[1]} or {words[2]})")
        elif len(matches) > 1:
            problems.append(f"the {column} column could be {' or '.join(matches)}, so keep only one of those headers")
    if problems:
        found = ", ".join(map(quoted, islice(filter(None, table.headers), _HEADERS_LISTED))) or "none"
        raise SheetError(f"{'; '.join(problems)}. Headers found: {found}")
    return table


def _fields(cells: list[str], table: _Table) -> tuple[str, str, str]:
    places = [table.columns[column][0] for column in ("name", "picture", "score")]
    after = places[-1] + 1
    while table.title == "," and len(cells) > len(table.headers) and re.fullmatch(r"\d{3}", cells[after]):
        cells[after - 1] += "," + cells.pop(after)  # 9,700 was typed without quotation marks
    name, picture, score = (cells[place] if place < len(cells) else "" for place in places)
    return name, picture, _SCORE_ENDING.sub("", score)
