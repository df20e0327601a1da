"""The stages in order: load, locate, read the board, read the scores, score."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial

from PIL import Image

from score2048._media.contents import path_of
from score2048._media.finding import Input
from score2048._media.frame import live_frames
from score2048._media.load import Picture, Source, load
from score2048._media.picture import Pixels
from score2048._media.recordings import Recording, opened
from score2048._record.observation import Box, Observation, Position
from score2048._record.reading import Reading, from_observation
from score2048._scoring import DEFAULT_FOUR_CHANCE, ceiling, checked_chance, likely
from score2048._timeline.positions import positions_in
from score2048._timeline.recording import read_recording
from score2048._vision.board import NoBoard, ReadBoard, read_board
from score2048._vision.board.colour import board_colour
from score2048._vision.engines import check_engine, engine_named
from score2048._vision.engines.alphabet import MOVING
from score2048._vision.engines.engine import Engine
from score2048._vision.grid import Grid
from score2048._vision.locate import locate
from score2048._vision.locate.region import checked_region, grids_at, grids_beside, locate_in
from score2048._vision.shown_score import read_scores

FIT_SLACK = 0.8  # of the likely range's low end: room for apps that deal more 4s, or a misread small tile
AMPLE_PITCH = 72  # pixels for each cell; from here up, simulated photos read about as well as at twice the size


def read(
    source: Source | Input,
    *,
    ocr: str = "auto",
    four_chance: float = DEFAULT_FOUR_CHANCE,
    region: Sequence[float] | None = None,
    name: str | None = None,
    preview: bool = False,
    progress: Callable[[str | None, float | None], None] | None = None,
) -> Reading:
    """Read a screenshot, given as a path, bytes, an open binary file, a PIL image or an RGB or RGBA array.

    Of a recording, the last settled position is read, and `timeline` has the others; `progress` is told the path and
    the share that is done. `name` is the record's path, if not the source's own. `preview` asks for `Reading.preview`.
    `region` is where to look for the board, as (x, y, width, height) in pixels of the upright picture.
    Raises ImageError if it is no readable picture. A picture without a board is a Reading with status "no_board".
    """
    check_engine(ocr)
    checked_chance(four_chance)
    if isinstance(source, Input):  # from a batch
        found, source = source, source.fetch()
    else:
        found = Input(source, path_of(source) if name is None else name)
    report = partial(progress, found.path) if progress else None
    box = None if region is None else checked_region(region)
    reading, picture = read_source(
        source, path=found.path, ocr=ocr, four_chance=four_chance, region=box, progress=report
    )
    reading = replace(reading, sha256=picture.sha256, taken_at=found.date(picture.taken_at, picture.saved_at))
    if preview:
        from score2048._views.previews import preview_of

        return replace(reading, preview=preview_of(picture, reading))
    return reading


def follow(
    frames: Iterable[tuple[float, Image.Image | Pixels]],
    *,
    ocr: str = "auto",
    four_chance: float = DEFAULT_FOUR_CHANCE,
    repeat_after: float | None = None,
) -> Iterator[Position]:
    """Yield each settled position of a game as it comes, and no board that is in mid-move.

    `frames` gives pairs of a time in seconds and a picture: a PIL image, or an RGB or RGBA array.
    A position that is still there after `repeat_after` seconds is yielded again, as when a key press was lost.
    Raises ImageError for any other picture, and ValueError if the time goes backwards.
    """
    check_engine(ocr)
    checked_chance(four_chance)
    return positions_in(live_frames(frames), partial(read_picture, ocr=ocr, four_chance=four_chance), repeat_after)


def read_source(
    source: Source,
    *,
    path: str | None,
    ocr: str,
    four_chance: float,
    region: Box | None = None,
    progress: Callable[[float | None], None] | None = None,
) -> tuple[Reading, Picture]:
    """Also gives the picture that was read. Each frame that is read of a recording goes through the same stages."""
    read_one = partial(read_picture, path=path, ocr=ocr, four_chance=four_chance, region=region)
    with opened(source) as content:
        if isinstance(content, Recording):
            reading, picture = read_recording(content, read_one, progress)
            sha256, taken_at, saved_at = content.sha256(), content.taken_at, content.saved_at
            return reading, replace(picture, sha256=sha256, taken_at=taken_at, saved_at=saved_at)
        picture, grids = (load(content, max_reduction=1), None) if region else _load_and_locate(content, path)
    sharper = partial(load, content, max_reduction=picture.reduction // 2) if picture.reduction > 1 else None
    return read_one(picture, grids=grids, sharper=sharper), picture


def read_picture(
    picture: Picture,
    *,
    grids: list[Grid] | None = None,
    sharper: Callable[[], Picture] | None = None,
    path: str | None = None,
    ocr: str = "auto",
    four_chance: float = DEFAULT_FOUR_CHANCE,
    region: Box | None = None,
) -> Reading:
    engine = engine_named(ocr)
    if region:
        board = _board_in(picture, region, engine)
    else:
        board = read_board(picture, locate(picture.pixels) if grids is None else grids, engine)
    if isinstance(board, NoBoard):
        seen = Observation(remarks=(board.reason,), region=region)
    else:
        plausible, is_moving = _plausible_scores(board), bool((board.belief.classes.argmax(axis=1) == MOVING).any())
        score, best = read_scores(picture, board.grid, board.others, plausible, engine, sharper, is_moving=is_moving)
        remarks = (board.doubt, *board.notes) if board.doubt else board.notes
        seen = Observation(board.cells, score, best, remarks, board_colour(picture, board.cells), region)
    return from_observation(seen, path=path, four_chance=four_chance)


def _board_in(picture: Picture, region: Box, engine: Engine) -> ReadBoard | NoBoard:
    """A frame helps to find a board, and must not cast doubt on one that is read surely without it."""
    board = read_board(picture, locate_in(picture.pixels, region), engine)
    if not _is_sure(board) and _is_sure(whole := read_board(picture, grids_at(picture.pixels, region), engine)):
        board = whole
    return (
        board if isinstance(board, NoBoard) else replace(board, others=tuple(grids_beside(picture.pixels, board.grid)))
    )


def _is_sure(board: ReadBoard | NoBoard) -> bool:
    return isinstance(board, ReadBoard) and not (board.doubt or Observation(board.cells).is_in_doubt)


def _load_and_locate(source: Source, path: str | None) -> tuple[Picture, list[Grid]]:
    """A photo is decoded small. If that leaves a grid too small to read, it is decoded again as large as it needs."""
    picture = load(source, name=path)
    grids = locate(picture.pixels)
    if picture.reduction > 1 and grids and (pitch := grids[0].pitches.min()) < AMPLE_PITCH:
        picture = load(source, max_reduction=max(1, int(picture.reduction * pitch / AMPLE_PITCH)))
        grids = locate(picture.pixels)
    return picture, grids


def _plausible_scores(board: ReadBoard) -> range:
    """Helps to pick the score among unlabelled numbers. Every merge scores a multiple of 4."""
    tiles = [cell.value or 0 for cell in board.cells]
    return range(int(FIT_SLACK * likely(tiles).low) // 4 * 4, ceiling(tiles) + 1, 4)
