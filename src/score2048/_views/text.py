"""Write figures the same way everywhere."""

from __future__ import annotations

from score2048._record.escaping import printable as printable


def figure(number: float, *, signed: bool = False) -> str:
    """20,180 for an int and 20,340.4 for a float."""
    sign = "+" if signed and number else ""
    return f"{number:{sign},}" if isinstance(number, int) else f"{number:{sign}z,.1f}"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
