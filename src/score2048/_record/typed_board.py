"""Read a board or a score as people type or paste it."""

from __future__ import annotations

import re
from collections.abc import Sequence
from math import isqrt

from score2048._errors import BoardError
from score2048._record.observation import Cell, Observation, ShownScore
from score2048._record.remarks import Remark
from score2048._record.written_numbers import GROUP_MARK, parse_number
from score2048._scoring.validation import Rows, Tiles, checked_rows, checked_score, quoted

TYPED = ("typed",)  # the evidence for a cell of a typed board
MAX_CHARACTERS = 100_000  # an 8×8 board drawn with borders takes about 1,000

_LOOKALIKES = str.maketrans("，、；│┃║", ",,;|||", "\ufeff\u200b\u200e\u200f")
_EMPTY_MARKS = frozenset(".-_·–—−")
_WRAPPING = re.compile(r"```[a-z]*|\b(?:np\.|numpy\.)?array(?=\()|\bdtype=[\w.]+")  # from Markdown and NumPy
_BORDER = re.compile(r"[-=+|:\s\u2500-\u257f]*")
_STROKE = re.compile(r"[-=]{3}|[\u2500-\u257f]")
_ROW_END = re.compile(r"[\])}]")
_WORD = re.compile(r"""[^\s,;|/\[\](){}"'`“”‘’]+""")
_WHOLE_NUMBER = re.compile(r"(\d{1,100})(?:\.0{0,2})?")  # "2.0" and "2." come from arrays of floats
_SCIENTIFIC = re.compile(r"\d(?:\.\d+)?[eE]\+\d\d")  # as NumPy and spreadsheets write them
# "2,048" is one tile for certain: cut at its commas, no such number gives only tiles.
_GROUPED_TILE = re.compile(
    r"(?<!\d)(?:{})(?![\deE])".format("|".join(f"{2**power:,}".replace(",", GROUP_MARK) for power in range(10, 21)))
)


def parse_board(text: str) -> Rows:
    """The tiles in the rows in which they were typed. Raises BoardError, naming any value that is not a tile."""
    if len(text) > MAX_CHARACTERS:
        raise BoardError(f"the text is too long for a board: the limit is {MAX_CHARACTERS:,} characters")
    lines = _lines(text)
    rows = _rows_with_blanks(lines) or _rows_of_words(lines)
    if not rows:
        raise BoardError("no tiles were given: type them row by row, with 0 for an empty cell")
    values = [[_value(word) for word in row] for row in rows]
    return checked_rows(values[0] if len(values) == 1 else values)


def parse_score(text: str) -> ShownScore:
    """Raises BoardError unless the text is a score."""
    score = parse_number(text)
    if score is None:
        raise BoardError(f"{quoted(text)} is not a score: write it like 20180, 20,180 or 20.1k")
    return score


def checked_shown_score(score: object) -> ShownScore:
    """A score that a caller gives as a number, or as text such as "20.1k". Raises BoardError for anything else."""
    return parse_score(score) if isinstance(score, str) else ShownScore(checked_score(score))


def text_of_arguments(arguments: Sequence[str]) -> str:
    """Command-line arguments are rows if each holds several tiles, unless brackets mark the rows."""
    are_rows = all(len(_WORD.findall(text)) > 1 for text in arguments) and not any(map(_ROW_END.search, arguments))
    return ("\n" if are_rows else " ").join(arguments)


def typed_observation(tiles: Tiles | str) -> Observation:
    """Raises BoardError if there are no tiles, or a value is not a tile."""
    rows = _laid_out(parse_board(tiles) if isinstance(tiles, str) else checked_rows(tiles))
    cells = tuple(
        Cell(row, column, value, confidence=1.0, evidence=TYPED, box=None)
        for row, values in enumerate(rows)
        for column, value in enumerate(values)
    )
    if all(len(row) == len(rows) for row in rows):
        return Observation(cells)
    # A board that is not square may be a slip of the finger.
    remark = Remark("uneven-rows") if isqrt(len(cells)) ** 2 == len(cells) else Remark("not-square", (len(cells),))
    return Observation(cells, remarks=(remark,))


def _laid_out(rows: Rows) -> Rows:
    """The rows as they were given. A single row or column is folded into a square, or as near to one as it goes."""
    rows = tuple(row for row in rows if row)
    values = tuple(value for row in rows for value in row)
    if not values:
        raise BoardError("no tiles were given")
    if 1 < len(rows) < len(values):
        return rows
    side = isqrt(len(values) - 1) + 1
    return tuple(values[start : start + side] for start in range(0, len(values), side))


def _lines(text: str) -> list[str]:
    text = _WRAPPING.sub("", text.translate(_LOOKALIKES))
    text = _GROUPED_TILE.sub(lambda match: re.sub(r"\D", "", match[0]), text)
    return [row for line in text.splitlines() if line.strip(" ") and not _is_border(line) for row in _slashed(line)]


def _slashed(line: str) -> list[str]:
    """Slashes end rows if there are several tiles between them. Otherwise they only separate tiles."""
    rows = [row for row in line.split("/") if row.strip()]
    return rows if rows[1:] and all(len(_WORD.findall(row)) > 1 for row in rows) else [line]


def _is_border(line: str) -> bool:
    """True for "+----+----+", but not for "- - - -", which is a row of empty cells."""
    return bool(_BORDER.fullmatch(line) and _STROKE.search(line))


def _rows_of_words(lines: list[str]) -> list[list[str]]:
    return [words for line in lines for row in _ROW_END.split(line) if (words := _WORD.findall(row))]


def _rows_with_blanks(lines: list[str]) -> list[list[str]] | None:
    """Spreadsheets and drawn tables leave empty cells blank. Blanks count only where they make a square board."""
    for delimiter in "\t|;,":
        rows = [[_WORD.findall(field) for field in _fields(line, delimiter)] for line in lines]
        while rows and len(rows) > len(rows[-1]) and not any(rows[-1]):
            rows.pop()  # spreadsheets often save blank rows after the last one
        count = sum(map(len, rows))
        side = isqrt(count)
        is_square = side > 1 and side * side == count and (len(rows) == 1 or all(len(row) == side for row in rows))
        if is_square and {len(words) for row in rows for words in row} == {0, 1}:
            return [[words[0] if words else "0" for words in row] for row in rows]
    return None


def _fields(line: str, delimiter: str) -> list[str]:
    if delimiter == "|":
        line = line.strip().removeprefix("|").removesuffix("|")
    return line.split(delimiter)


def _value(word: str) -> int | str:
    """A word that is no number is passed on as it is, to be refused with its position."""
    if word in _EMPTY_MARKS:
        return 0
    if _SCIENTIFIC.fullmatch(word) and float(word).is_integer():
        return int(float(word))
    match = _WHOLE_NUMBER.fullmatch(word)
    return int(match[1]) if match else word
