"""The fixtures, and plain boards drawn on the spot."""

import json
from pathlib import Path

import pytest
from PIL import Image, ImageDraw, ImageFont

FIXTURES = Path(__file__).parents[1] / "fixtures"
LABELS = {
    label["file"]: label for label in map(json.loads, (FIXTURES / "labels.jsonl").read_text("utf-8").splitlines())
}
BOARD = [[2, 0, 0, 4], [8, 16, 0, 2], [64, 32, 4, 0], [512, 128, 16, 8]]  # reaches 5,232 at most
PAGE, FRAME, EMPTY = "#f4f6f8", "#506070", "#708090"


def miss(*values, why):
    """A case that score2048 still gets wrong. Its test asserts the right value, and fails once the miss is fixed."""
    return pytest.param(*values, marks=pytest.mark.xfail(reason=why, strict=True))


def fixture(name):
    with Image.open(FIXTURES / name) as image:
        return image.convert("RGB")


def page(width=720, height=1280):
    return Image.new("RGB", (width, height), PAGE)


def write(image, text, x, y, size=36, colour="#202830"):
    ImageDraw.Draw(image).text((x, y), str(text), colour, ImageFont.load_default(size), anchor="mm")
    return image


def face_of(value):
    return f"hsl({value.bit_length() * 47 % 360}, 70%, 80%)"


def draw_board(image, rows=BOARD, x=60, y=420, side=600, frame=FRAME, empty=EMPTY):
    draw, pitch = ImageDraw.Draw(image), side / len(rows[0])
    gap = pitch * 0.05
    draw.rectangle((x - gap, y - gap, x + side + gap, y + pitch * len(rows) + gap), frame)
    for row, values in enumerate(rows):
        for column, value in enumerate(values):
            left, top = x + column * pitch, y + row * pitch
            draw.rectangle(
                (left + gap, top + gap, left + pitch - gap, top + pitch - gap), face_of(value) if value else empty
            )
            write(image, value or "", left + pitch / 2, top + pitch / 2, pitch * 0.33)
    return image
