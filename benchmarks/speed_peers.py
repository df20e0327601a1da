"""The two things that a user would build instead. Each gives a function from an RGB array to the texts it reads."""

import os
import shutil
from unittest.mock import patch

import cv2
import numpy as np

from benchmarks.speed_table import Unavailable

SIDE = 4
SQUARE_TOLERANCE = 0.1
CELL_MARGIN = 0.1  # of a cell's side: leaves out the gaps between the tiles


def largest_square(grey):
    """The part of the picture inside its largest square contour, or all of it."""
    edges = cv2.dilate(cv2.Canny(grey, 20, 60), None)
    boxes = map(cv2.boundingRect, cv2.findContours(edges, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0])
    squares = [box for box in boxes if abs(box[2] / box[3] - 1) < SQUARE_TOLERANCE and box[2] > 10 * SIDE]
    x, y, width, height = max(squares, key=lambda box: box[2], default=(0, 0, *grey.shape[::-1]))
    return grey[y : y + height, x : x + width]


def dark_on_light(cell):
    margin = round(CELL_MARGIN * min(cell.shape))
    _, binary = cv2.threshold(cell[margin:-margin, margin:-margin], 0, 255, cv2.THRESH_OTSU)
    return binary if binary.mean() > 127 else ~binary


def tesseract_per_cell():
    import pytesseract

    if not shutil.which("tesseract"):
        raise Unavailable("Tesseract is not installed")

    def read(pixels):
        board = largest_square(cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY))
        cells = [cell for row in np.array_split(board, SIDE) for cell in np.array_split(row, SIDE, axis=1)]
        config = "--psm 7 -c tessedit_char_whitelist=0123456789"
        with patch.dict(os.environ, OMP_THREAD_LIMIT="1"):  # Tesseract's quickest setting for small pictures
            return [pytesseract.image_to_string(dark_on_light(cell), config=config).strip() for cell in cells]

    return read


def rapidocr_whole_picture():
    try:
        from rapidocr import RapidOCR
    except ImportError:
        raise Unavailable('RapidOCR is not installed: `pip install ".[benchmark]"`') from None
    engine = RapidOCR(params={"Global.log_level": "error"})  # with its defaults otherwise, so on every core
    return lambda pixels: list(engine(cv2.cvtColor(pixels, cv2.COLOR_RGB2BGR)).txts or ())
