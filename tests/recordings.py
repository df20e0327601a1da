"""The fixture recording with the game's log, and short recordings made from its frames."""

import io
import json
from functools import cache
from itertools import islice

import cv2
import numpy as np
from PIL import Image

from tests.screenshots import FIXTURES

ORIGINAL = FIXTURES / "recordings" / "original.mp4"
LOG = [json.loads(line) for line in ORIGINAL.with_suffix(".jsonl").read_text("utf-8").splitlines()]
_FRAMES_PER_MOVE = 12
_MOVES_KEPT = 5


def frames_of_original():
    """Pairs of a time and an RGB array."""
    capture = cv2.VideoCapture(str(ORIGINAL))
    while capture.grab():
        yield capture.get(cv2.CAP_PROP_POS_MSEC) / 1000, capture.retrieve()[1][:, :, ::-1]


@cache
def _first_frames():
    return [Image.fromarray(pixels) for _, pixels in islice(frames_of_original(), _MOVES_KEPT * _FRAMES_PER_MOVE)]


def settled(move):
    """The screen just before the next move."""
    return _first_frames()[(move + 1) * _FRAMES_PER_MOVE - 1]


def in_mid_move(move):
    """The tiles have slid, but they have not merged and there is no new one."""
    return _first_frames()[move * _FRAMES_PER_MOVE + 2]


def animation(frames, milliseconds=500, kind="WEBP"):
    options = {"quality": 90, "method": 0, "compress_level": 1, "speed": 10}
    frames[0].save(
        file := io.BytesIO(), kind, save_all=True, append_images=frames[1:], duration=milliseconds, **options
    )
    return file.getvalue()


def write_video(path, frames, rate=2):
    """The container follows the extension."""
    codec = {".webm": "VP80", ".avi": "MJPG"}.get(path.suffix, "mp4v")
    writer = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*codec), rate, frames[0].size)
    for frame in frames:
        writer.write(cv2.cvtColor(np.asarray(frame), cv2.COLOR_RGB2BGR))
    writer.release()
    return path


def short_game(path):
    return write_video(path, [settled(move) for move in range(3)])


def boards_in(record):
    return [position["board"] for position in record["timeline"]]


def logged(*moves):
    return [LOG[move]["board"] for move in moves]
