"""What the engines can answer: the classes of a tile and the characters of a line."""

from __future__ import annotations

import unicodedata

from score2048._vision.engines.model_folder import CHARACTERS as CHARACTERS
from score2048._vision.engines.model_folder import VALUES as VALUES

EMPTY = 0
OTHER_NUMBER = len(VALUES)  # a number that is no tile of this game, as in a 15-puzzle
NOT_A_TILE = OTHER_NUMBER + 1
TILE_CLASSES = NOT_A_TILE + 1
MOVING = TILE_CLASSES  # the board network's one further class: a cell caught during a move

TROPHY = "♛"  # any trophy or crown icon
UNKNOWN = "¤"  # any other icon or character
HIDDEN = "▒"  # something that lies over a digit
BREAK = "|"  # a bar, the edge of a box or a wide gap, which parts two texts on one line
LETTERS = "abcdefghijklmnopqrstuvwxyzбгджзилпфцчшщыьэюяσ"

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
