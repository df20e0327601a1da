"""Time the reading of a phone-size recording against decoding its frames: python -m benchmarks.recording

It needs FFmpeg, which enlarges the fixture recording to a phone's screen.
"""

import argparse
import subprocess
import tempfile
from pathlib import Path
from time import perf_counter, process_time

import cv2

import score2048
from benchmarks.speed_table import HEADER, Row

ORIGINAL = Path(__file__).parents[1] / "fixtures" / "recordings" / "original.mp4"
PHONE_SCREEN = "scale=1170:-2,pad=1170:2532:0:300:0xfaf8ef"
FRAME_RATES = (60, 30)


def enlarge(path, rate, seconds):
    options = ["-t", str(seconds), "-vf", PHONE_SCREEN, "-r", str(rate), "-c:v", "libx264", "-preset", "veryfast"]
    subprocess.run(["ffmpeg", "-nostdin", "-v", "error", "-i", ORIGINAL, *options, path], check=True)


def decode(path):
    capture = cv2.VideoCapture(str(path))
    while capture.read()[0]:
        pass


def timed(function, path):
    """The result, and the seconds by the clock and of the processor."""
    clock, processor = perf_counter(), process_time()
    return function(path), (perf_counter() - clock, process_time() - processor)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=21, help="how much of the recording to use")
    seconds = parser.parse_args().seconds
    score2048.read(ORIGINAL.parents[1] / "original-512.png")  # loads the networks
    print(HEADER)
    with tempfile.TemporaryDirectory() as folder:
        for rate in FRAME_RATES:
            enlarge(path := Path(folder, f"{rate}.mp4"), rate, seconds)
            _, floors = timed(decode, path)
            reading, times = timed(score2048.read, path)
            for kind, time, floor in zip(("clock", "processor"), times, floors, strict=True):
                name = f"{rate} frames a second, {len(reading.timeline)} positions, {kind} time"
                print(Row(name, time, "decoding alone", floor, "s"))


if __name__ == "__main__":
    main()
