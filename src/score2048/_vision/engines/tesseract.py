"""The second engine. All that is known about Tesseract is in this file."""

from __future__ import annotations

import os
import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pytesseract

from score2048._errors import EngineError
from score2048._record.observation import Box
from score2048._vision.engines import ink
from score2048._vision.engines.alphabet import EMPTY, HIDDEN, NOT_A_TILE, OTHER_NUMBER, TILE_CLASSES, VALUES, fold
from score2048._vision.engines.builtin import Builtin
from score2048._vision.engines.engine import Character, Digits, TextLine
from score2048._vision.engines.inputs import line_window
from score2048._vision.imaging import Floats, Pixels, box_between, cut, rescale

TIMEOUT_SECONDS = 20
MAX_COMPLAINT = 200  # characters of Tesseract's error output that a message repeats
MARGIN = 24  # white pixels around each row of a page
COPIES = 3  # Tesseract drops a lone digit, but reads a row of them; the copies also vote
CHANCE_OF_ERROR = {3: 0.001, 2: 0.01, 1: 0.2}  # by the number of copies that agree
RIM_X, RIM_Y = 0.08, 0.12  # of a slot: the gap and the tile's border
SPELLINGS = [str(value) for value in VALUES]
# Level 5 is a word. Five numbers place it in the page's structure; then come its box, confidence and text.
_WORD_ROW = re.compile(r"^5(?:\t\d+){5}\t(\d+)\t(\d+)\t(\d+)\t(\d+)\t(\d+(?:\.\d+)?)\t *(\S+)", re.MULTILINE)


@dataclass(frozen=True, slots=True)
class _Word:
    text: str
    confidence: float
    left: int
    width: int


class Tesseract:
    def read_tiles(self, image: Pixels, slots: Sequence[Box]) -> Digits:
        tiles = [cut(image, _without_rim(slot)) for slot in slots]
        marks = {index: digits for index, tile in enumerate(tiles) if (digits := ink.digits_in(tile)) is not None}
        rows = _read_rows([_repeated(digits) for digits in marks.values()], "-c tessedit_char_whitelist=0123456789")
        # A tile with marks that Tesseract returns nothing for stays unknown; only a blank one is empty.
        probabilities = np.stack([_sure_of(EMPTY, 0.001) if ink.is_blank(tile) else _unknown() for tile in tiles])
        for index, words in zip(marks, rows, strict=True):
            probabilities[index] = _vote("".join(word.text for word in words))
        seen = Builtin().read_tiles(image, slots)  # Tesseract knows neither covers nor which way is up
        # It drops the letter of "16k", and the digits that are left would pass for a small tile.
        ours, theirs = (np.take([*VALUES, 0, 0], each.argmax(axis=1)) for each in (seen.probabilities, probabilities))
        probabilities[(theirs > 0) & (theirs * 1024 == ours)] = _unknown()
        return Digits(probabilities, seen.covered, seen.turns)

    def read_lines(self, image: Pixels, boxes: Sequence[Box]) -> list[TextLine]:
        windows, scales = [line_window(box) for box in boxes], [ink.PRINT_HEIGHT / box.height for box in boxes]
        prints = [ink.printed(ink.ink_of(cut(image, window))) for window in windows]
        rows = _read_rows([rescale(line, scale) for line, scale in zip(prints, scales, strict=True)])
        seen = Builtin().read_lines(image, boxes)  # Tesseract reads straight past a cover
        return [
            line if HIDDEN in line.text else TextLine(line.box, _characters(words, window.x, scale))
            for line, window, scale, words in zip(seen, windows, scales, rows, strict=True)
        ]


def _without_rim(slot: Box) -> Box:
    x, y = slot.width * RIM_X, slot.height * RIM_Y
    return box_between(slot.x + x, slot.y + y, slot.x + slot.width - x, slot.y + slot.height - y)


def _repeated(digits: Pixels) -> Pixels:
    return np.tile(np.pad(digits, ((0, 0), (0, MARGIN)), constant_values=255), COPIES)


def _unknown() -> Floats:
    probabilities = np.full(TILE_CLASSES, 1 / (len(VALUES) - 1), np.float32)
    probabilities[[EMPTY, OTHER_NUMBER, NOT_A_TILE]] = 1e-3
    return probabilities


def _sure_of(answer: int, error: float) -> Floats:
    probabilities = _unknown() * error
    probabilities[answer] += 1 - error
    return probabilities


def _vote(text: str) -> Floats:
    """The digit whitelist can swallow spaces, so the copies are found in the row's text as a whole."""
    once = text[: len(text) // COPIES]
    if once and text == once * COPIES:
        is_value = once in SPELLINGS
        return _sure_of(SPELLINGS.index(once) if is_value else OTHER_NUMBER, CHANCE_OF_ERROR[COPIES if is_value else 1])
    likeliest = max(SPELLINGS[1:], key=lambda spelling: text.count(spelling) * len(spelling))
    copies = min(text.count(likeliest), COPIES - 1)
    if not copies or len(text) > COPIES * len(likeliest):  # it would be a mere part of each copy
        return _unknown()
    return _sure_of(SPELLINGS.index(likeliest), CHANCE_OF_ERROR[copies])


def _characters(words: list[_Word], left: float, scale: float) -> tuple[Character, ...]:
    characters = []
    for word in words:
        symbols = fold(word.text)
        for index, symbol in enumerate(symbols + " "):
            x = word.left + word.width * (index + 0.5) / max(len(symbols), 1)
            characters.append(Character(symbol, word.confidence, left + x / scale))
    return tuple(characters[:-1])


def _read_rows(rows: list[Pixels], options: str = "") -> list[list[_Word]]:
    """Set the rows on one page, since starting Tesseract costs more than reading."""
    if not rows:
        return []
    pitch = max(row.shape[0] for row in rows) + MARGIN
    page = np.full((pitch * len(rows) + MARGIN, max(row.shape[1] for row in rows) + 2 * MARGIN), 255, np.uint8)
    for index, row in enumerate(rows):
        page[MARGIN + index * pitch :, MARGIN:][: row.shape[0], : row.shape[1]] = row
    found: list[list[_Word]] = [[] for _ in rows]
    for left, top, width, height, confidence, text in _WORD_ROW.findall(_run(page, options)):
        index = min((int(top) + int(height) // 2 - MARGIN // 2) // pitch, len(rows) - 1)
        found[index].append(_Word(text, float(confidence) / 100, int(left) - MARGIN, int(width)))
    return found


def _run(page: Pixels, options: str) -> str:
    """The words on the page, as Tesseract's table of tab-separated values."""
    os.environ.setdefault("OMP_THREAD_LIMIT", "1")  # Tesseract's own threads make parallel runs crawl
    config = f"--psm 6 -c tessedit_create_tsv=1 {options}"
    try:
        # `image_to_data` would first ask for the version, with no timeout.
        return str(pytesseract.run_and_get_output(page, "tsv", config=config, timeout=TIMEOUT_SECONDS))
    except pytesseract.TesseractError as error:
        complaint = " ".join(error.message.split())[:MAX_COMPLAINT]
        raise EngineError(f"Tesseract failed: {complaint or f'its exit status was {error.status}'}") from error
    except RuntimeError as error:
        raise EngineError(f"Tesseract failed: it gave no answer in {TIMEOUT_SECONDS} seconds") from error
    except (OSError, UnicodeError) as error:
        raise EngineError("Tesseract failed: it gave no table of words, so it may be broken or too old") from error
