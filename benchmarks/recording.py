"""Time recordings and live frames, in processor time: python -m benchmarks.recording

It needs FFmpeg, which enlarges the fixture recording to a phone's screen.
"""

import argparse
import subprocess
import tempfile
from pathlib import Path
from time import process_time

import cv2
import numpy as np
import psutil
from PIL import Image

import score2048
from benchmarks.speed_table import HEADER, Row

ORIGINAL = Path(__file__).parents[1] / "fixtures" / "recordings" / "original.mp4"
PHONE_SCREEN = "scale=1170:-2,pad=1170:2532:0:300:0xfaf8ef"
FRAME_RATES = (60, 30)
LIVE_RATE = 60
LIVE_FORMS = {
    "RGB arrays": lambda bgra: cv2.cvtColor(bgra, cv2.COLOR_BGRA2RGB),
    "RGBA arrays": lambda bgra: cv2.cvtColor(bgra, cv2.COLOR_BGRA2RGBA),
    "views of BGRA arrays": lambda bgra: bgra[:, :, 2::-1],
    "PIL images": lambda bgra: Image.fromarray(cv2.cvtColor(bgra, cv2.COLOR_BGRA2RGB)),
}


def enlarge(path, rate, seconds):
    options = ["-t", str(seconds), "-vf", PHONE_SCREEN, "-r", str(rate), "-c:v", "libx264", "-preset", "veryfast"]
    subprocess.run(["ffmpeg", "-nostdin", "-v", "error", "-i", ORIGINAL, *options, path], check=True)


def decode(path):
    capture = cv2.VideoCapture(str(path))
    while capture.read()[0]:
        pass


def timed(function, argument):
    start = process_time()
    return function(argument), process_time() - start


class Screen:
    """The fixture recording on a 1080p desktop. It counts the time that it takes to draw, and the memory in use."""

    def __init__(self, form, seconds):
        self.form, self.seconds = form, seconds
        self.drawing, self.megabytes = 0, []

    def __iter__(self):
        capture = cv2.VideoCapture(str(ORIGINAL), cv2.CAP_FFMPEG, (cv2.CAP_PROP_N_THREADS, 1))
        rate, desktop = capture.get(cv2.CAP_PROP_FPS), np.full((1080, 1920, 4), (239, 248, 250, 255), np.uint8)
        for index in range(round(self.seconds * LIVE_RATE)):
            start = process_time()
            if index * rate / LIVE_RATE >= capture.get(cv2.CAP_PROP_POS_FRAMES):
                desktop[120:960, 690:1230, :3] = capture.read()[1]
                picture = self.form(desktop)
                self.megabytes.append(psutil.Process().memory_info().rss // 10**6)
            self.drawing += process_time() - start
            yield index / LIVE_RATE, picture


def time_recordings(seconds):
    with tempfile.TemporaryDirectory() as folder:
        for rate in FRAME_RATES:
            enlarge(path := Path(folder, f"{rate}.mp4"), rate, seconds)
            _, floor = timed(decode, path)
            reading, time = timed(score2048.read, path)
            print(Row(f"{rate} frames a second, {len(reading.timeline)} positions", time, "decoding alone", floor, "s"))


def time_live_frames(seconds):
    for name, form in LIVE_FORMS.items():
        screen = Screen(form, seconds)
        positions, time = timed(list, score2048.follow(screen))
        half = len(screen.megabytes) // 2
        memory = f"at most {max(screen.megabytes[:half])} MB in the first half and {max(screen.megabytes[half:])} after"
        print(Row(f"follow, {name}, {len(positions)} positions, {memory}", time - screen.drawing, "play", seconds, "s"))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=20, help="how much of the recording to use, up to 20")
    seconds = parser.parse_args().seconds
    score2048.read(ORIGINAL.parents[1] / "original-512.png")  # loads the networks
    print(HEADER)
    time_live_frames(seconds)
    time_recordings(seconds)


if __name__ == "__main__":
    main()
