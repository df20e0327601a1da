"""The interface that every OCR engine offers."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Protocol

from score2048._record.observation import Box
from score2048._vision.imaging import Floats, Pixels


@dataclass(frozen=True, slots=True)
class Digits:
    """What an engine makes of some slots."""

    probabilities: Floats  # slots × TILE_CLASSES
    covered: Floats  # for each slot, the probability that something lies over it, such as words or a button
    turns: int = 0  # the quarter turns, anticlockwise, by which the digits are off upright


@dataclass(frozen=True, slots=True)
class Character:
    symbol: str  # one of CHARACTERS
    confidence: float
    x: float  # its middle, in picture pixels


@dataclass(frozen=True)
class TextLine:
    box: Box
    characters: tuple[Character, ...]

    @cached_property
    def text(self) -> str:
        return "".join(character.symbol for character in self.characters)


class Engine(Protocol):
    def read_tiles(self, image: Pixels, slots: Sequence[Box]) -> Digits: ...

    def read_lines(self, image: Pixels, boxes: Sequence[Box]) -> list[TextLine]:
        """Each box runs from the top of a line's capitals to its baseline."""
        ...
