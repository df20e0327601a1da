"""Check the tiles, the score and the chance of a 4 that a caller gives."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from decimal import Decimal
from numbers import Real
from typing import SupportsFloat, TypeAlias

from score2048._errors import BoardError

Tiles: TypeAlias = Iterable[SupportsFloat] | Iterable[Iterable[SupportsFloat]]
Rows: TypeAlias = tuple[tuple[int, ...], ...]

DEFAULT_FOUR_CHANCE = 0.1
MAX_EXPONENT = 256  # far past any game (8×8 ends at 2^65), and every figure still fits a float
_TILE_VALUES = frozenset({0, *(2**exponent for exponent in range(1, MAX_EXPONENT + 1))})
_SCORE_LIMIT = 10**130  # above any score that can be typed, and well within a float
_MAX_QUOTED = 24  # characters of a bad value that a one-line message repeats


def checked_rows(tiles: object) -> Rows:
    """The tiles as rows of plain integers; flat input is one row."""
    items = _items(tiles)
    if items is None:
        raise BoardError(f"tiles must be a list of numbers or a list of rows, not {type(tiles).__name__}")
    rows = [_items(item) for item in items]
    if not items or None in rows:
        return (tuple(checked_tile(item, f"position {index}") for index, item in enumerate(items, 1)),)
    return tuple(
        tuple(checked_tile(item, f"row {row}, column {column}") for column, item in enumerate(values or (), 1))
        for row, values in enumerate(rows, 1)
    )


def checked_chance(four_chance: object) -> float:
    """The chance of a 4 as a float from 0 to 1."""
    if isinstance(four_chance, Real | Decimal) and not isinstance(four_chance, bool):
        try:
            # A NumPy float32 prints as 0.1 but widens to 0.10000000149.
            chance = float(str(four_chance) if hasattr(four_chance, "dtype") else four_chance)
        except (OverflowError, ValueError):
            pass
        else:
            if 0 <= chance <= 1:
                return abs(chance)  # -0.0 would print with its sign
    raise BoardError(f"the chance of a 4 must be a number from 0 to 1 (0.1 is 10%), not {quoted(four_chance)}")


def checked_score(score: object) -> int:
    """A score as a plain integer."""
    value = _plain(score)
    if isinstance(value, int | float) and not isinstance(value, bool) and 0 <= value < _SCORE_LIMIT and value % 1 == 0:
        return int(value)
    raise BoardError(f"{quoted(value)} is not a score: use a whole number from 0 up, of at most 130 digits")


def quoted(value: object) -> str:
    """A bad value for a message: short, and with control characters escaped."""
    try:
        text = repr(value)
    except ValueError:  # Python refuses to print an integer of thousands of digits
        return "a huge number"
    return text if len(text) <= _MAX_QUOTED else text[:_MAX_QUOTED] + "..."


def _items(value: object) -> list[object] | None:
    value = _plain(value)
    if isinstance(value, Iterable) and not isinstance(value, str | bytes | bytearray | Mapping):
        return list(value)
    return None


def _plain(value: object) -> object:
    """NumPy arrays and scalars as Python's own types, whose sums cannot overflow."""
    return value.tolist() if hasattr(value, "tolist") else value


def checked_tile(item: object, position: str) -> int:
    value = _plain(item)
    if isinstance(value, int | float) and not isinstance(value, bool):
        if value in _TILE_VALUES:
            return int(value)
        if value > 2**MAX_EXPONENT:
            raise BoardError(f"{quoted(value)} at {position} is above the largest tile allowed, 2^{MAX_EXPONENT}")
    raise BoardError(f"{quoted(value)} at {position} is not a tile: use 0 for empty, or a power of two from 2 up")
