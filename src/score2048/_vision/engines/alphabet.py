"""What the engines can answer: the classes of a tile and the characters of a line."""

from __future__ import annotations

import unicodedata

VALUES = (0, *(2**power for power in range(1, 18)))
EMPTY = 0
OTHER_NUMBER = len(VALUES)  # a number that is no tile of this game, as in a 15-puzzle
NOT_A_TILE = OTHER_NUMBER + 1
TILE_CLASSES = NOT_A_TILE + 1

TROPHY = "♛"  # any trophy or crown icon
UNKNOWN = "¤"  # any other icon or character
HIDDEN = "▒"  # something that lies over a digit
LETTERS = "abcdefghijklmnopqrstuvwxyzбгджзилпфцчшщыьэюяσ"
_EAST_ASIAN = "分数數得积積最高记录佳成绩当前历史步时间目标점수최고스코어スコアベトハイ点"
CHARACTERS = " 0123456789.,:+/%'" + LETTERS + _EAST_ASIAN + TROPHY + UNKNOWN + HIDDEN

# Letters that look alike in capitals or in small letters are one class, whatever their script.
_LOOKALIKES = str.maketrans("авекмнорстухіκορςıłø：’", "abekmhopctyxikopσilo:'")


def fold(text: str) -> str:
    """Spell `text` in CHARACTERS: small letters, no accents, single spaces."""
    return "".join(_fold_character(character) for character in " ".join(text.lower().split()))


def _fold_character(character: str) -> str:
    if character in CHARACTERS:
        return character
    if unicodedata.combining(character):
        return ""
    base = unicodedata.normalize("NFD", character)[0].translate(_LOOKALIKES)
    return base if base in CHARACTERS else UNKNOWN
