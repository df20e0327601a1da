"""Words in boxes, with no pixels, and blocks of them in rows and columns."""

from __future__ import annotations

from dataclasses import dataclass
from functools import lru_cache

from score2048._vision.engines.alphabet import HIDDEN

SCORE, BEST, LABEL = ROLES = "score", "best", "label"  # only the score's label has that role


@dataclass(frozen=True)
class Text:
    words: str  # in the reader's alphabet
    role: str | None = None
    height: float = 1
    x: float = 0
    y: float = 0
    pitch: float = 0.8  # of its digits, in text heights
    wrapped: str = ""  # the digits that follow on the next line
    is_clear: bool = True  # it was read right

    @property
    def right(self) -> float:
        return self.x + self.height * self.pitch * advance(self.words)


Block = list[Text]


@lru_cache(maxsize=4096)
def advance(words: str) -> float:
    """The width of some characters, in digits."""
    return sum(0.5 if each in f" .,:'/|il{HIDDEN}" else 1 if each.isascii() else 1.4 for each in words)


def extent(block: Block) -> tuple[float, float]:
    return max(text.right for text in block), max(text.y + text.height for text in block)


def moved(block: Block, x: float = 0, y: float = 0, scale: float = 1) -> Block:
    return [
        Text(t.words, t.role, t.height * scale, t.x * scale + x, t.y * scale + y, t.pitch, t.wrapped) for t in block
    ]


def row(blocks: list[Block], gap: float) -> Block:
    texts, x = [], 0.0
    for block in blocks:
        texts += moved(block, x)
        x += extent(block)[0] + gap
    return texts


def column(blocks: list[Block], align: float, gap: float) -> Block:
    """An `align` of 0 is flush left, and 1 flush right."""
    texts, y, extents = [], 0.0, [extent(block) for block in blocks]
    for block, (width, height) in zip(blocks, extents, strict=True):
        texts += moved(block, align * (max(extents)[0] - width), y)
        y += height + gap
    return texts
