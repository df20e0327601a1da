"""The parts of the speed benchmark that run inside one warm process.

Times are by the clock, so that they include any call to Tesseract, and are means over the images.
"""

import random
import tempfile
from collections import Counter
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from statistics import fmean
from time import perf_counter
from unittest.mock import patch

import numpy as np
from PIL import ExifTags, Image, ImageDraw, ImageFont, ImageOps

import score2048
from benchmarks import speed_peers
from benchmarks.speed_table import Row
from score2048 import _pipeline

REPEATS = 3  # the quickest counts: the others measure what else the machine was doing
PASSES = 3  # over all the images; the median counts
PEER_IMAGES = 5  # they take seconds each
PHOTOS = 6
PHOTO_SIZE = (3024, 4032)
PHOTO_QUALITY, SENSOR_NOISE = 92, 4  # these make a file of about 3 MB, as a phone's camera does
STAGES = ("load", "locate", "read_board", "read_scores", "from_observation")


def decode(path):
    with Image.open(path) as image:
        return np.asarray(image if image.mode == "RGB" else image.convert("RGB"))


def milliseconds(function, *arguments):
    start = perf_counter()
    function(*arguments)
    return 1000 * (perf_counter() - start)


def timings(paths, *functions):
    """The functions take turns on each image, in several passes, so that a slow spell falls on all alike."""
    times = [[[quickest(function, path) for function in functions] for path in paths] for _ in range(PASSES)]
    return np.median(times, axis=0)


def means(paths, *functions):
    return timings(paths, *functions).mean(axis=0).tolist()


def quickest(function, path):
    return min(milliseconds(function, path) for _ in range(REPEATS))


def whole(paths):
    product, floor = timings(paths, score2048.read, decode).T
    yield Row("`read`, a phone PNG", product.mean(), "decoding alone", floor.mean())
    yield Row("the slowest of them, beyond its own decoding", (product - floor).max(), "decoding alone", floor.mean())


@contextmanager
def photos_of(paths, share):
    """Some screenshots, at a `share` of the height of 12-megapixel JPEGs that are stored sideways, as a phone's are."""
    noise = np.random.default_rng(0).normal(0, SENSOR_NOISE, (*PHOTO_SIZE[::-1], 1)).astype(np.int16)
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    with tempfile.TemporaryDirectory() as folder:
        photos = []
        for number, path in enumerate(paths[:: max(1, len(paths) // PHOTOS)][:PHOTOS]):
            size = [round(side * share) for side in PHOTO_SIZE]
            scene = Image.new("RGB", PHOTO_SIZE, "dimgray")
            scene.paste(ImageOps.pad(Image.fromarray(decode(path)), size, color="dimgray"))
            image = Image.fromarray((np.asarray(scene) + noise).clip(0, 255).astype(np.uint8)).rotate(90, expand=True)
            photos.append(Path(folder, f"{number}.jpg"))
            image.save(photos[-1], quality=PHOTO_QUALITY, exif=exif)
        yield photos


def photo(paths):
    for name, share in (("a 12-megapixel JPEG", 1), ("the same with the screen at half the size", 0.5)):
        with photos_of(paths, share) as photos:
            product, floor = means(photos, score2048.read, decode)
        yield Row(f"`read`, {name}", product, "decoding alone", floor)


def time_by_stage(path):
    """One real `read`, with a clock around each function that the pipeline calls."""
    spent = Counter()

    def timed(stage, function, *arguments, **options):
        start = perf_counter()
        result = function(*arguments, **options)
        spent[stage] += 1000 * (perf_counter() - start)
        return result

    with patch.multiple(_pipeline, **{stage: partial(timed, stage, getattr(_pipeline, stage)) for stage in STAGES}):
        whole = milliseconds(score2048.read, path)
    spent["the rest"] = whole - spent.total()
    return spent


def stages(paths):
    (floor,) = means(paths, decode)
    runs = [min((time_by_stage(path) for _ in range(REPEATS)), key=Counter.total) for path in paths]
    for stage in (*STAGES, "the rest"):
        yield Row(f"stage: {stage}", fmean(run[stage] for run in runs), "decoding alone", floor)


def draw_chat(path):
    """What most of a phone's screenshots are: text in boxes, and a photo."""
    chance = random.Random(0)
    page = Image.new("RGB", (1080, 2400), "white")
    page.paste(Image.effect_mandelbrot((600, 450), (-0.8, 0.05, -0.7, 0.125), 255), (40, 120))
    pen, font = ImageDraw.Draw(page), ImageFont.load_default(42)
    for top in range(620, 2300, 130):
        text = " ".join(chance.choices(["see", "you", "at", "10:45", "on", "the", "train", "today"], k=6))
        left, colour = chance.choice([(40, "#e9e9eb"), (360, "#cfe9ba")])
        pen.rounded_rectangle((left, top, left + pen.textlength(text, font) + 60, top + 100), 36, colour)
        pen.text((left + 30, top + 26), text, "black", font)
    page.save(path)


def no_board(paths):
    """The folder's pictures without a board, and a drawn chat so that there is always one."""
    with tempfile.TemporaryDirectory() as folder:
        chat = Path(folder, "chat.png")
        draw_chat(chat)
        others = [chat, *(path for path in paths if score2048.read(path).status == "no_board")]
        product, floor = means(others, score2048.read, decode)
    yield Row(f"a picture with no board (mean of {len(others)})", product, "decoding alone", floor)


def against(name, peer, paths):
    sample = paths[:: max(1, len(paths) // PEER_IMAGES)][:PEER_IMAGES]
    peer(decode(sample[0]))  # its start is not counted, and neither is ours
    theirs = fmean(milliseconds(lambda path: peer(decode(path)), path) for path in sample)
    (ours,) = means(sample, score2048.read)
    yield Row(f"{name} (mean of {len(sample)})", theirs, "`read` on the same", ours)


def against_tesseract(paths):
    return against("Tesseract per cell", speed_peers.tesseract_per_cell(), paths)


def against_rapidocr(paths):
    return against("RapidOCR, whole picture", speed_peers.rapidocr_whole_picture(), paths)
