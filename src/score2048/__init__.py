"""Read a screenshot of 2048 and compare the score its board implies with the score it shows."""

import os
from importlib import import_module
from typing import TYPE_CHECKING

from score2048._errors import BoardError, EngineError, ImageError, Score2048Error, SheetError

# FFmpeg would print its complaints among the results. On Windows, it sees this only if OpenCV is imported afterwards.
os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")

__all__ = [
    "DEFAULT_FOUR_CHANCE",
    "MODEL_NAME",
    "BoardError",
    "Cell",
    "Collection",
    "Contest",
    "EngineError",
    "Entry",
    "Game",
    "ImageError",
    "Input",
    "Likely",
    "Position",
    "Reading",
    "Score2048Error",
    "Search",
    "SheetError",
    "Statistics",
    "Watch",
    "annotate",
    "ceiling",
    "check",
    "estimate",
    "follow",
    "games",
    "likely",
    "moves",
    "read",
    "read_all",
    "score_board",
    "statistics",
]

# Each name is imported on first use, so that scoring never pays for OpenCV or Pillow.
_HOMES = {
    "Cell": "_record.observation",
    "Collection": "_collection",
    "Contest": "_contest",
    "DEFAULT_FOUR_CHANCE": "_scoring",
    "Entry": "_contest.entry",
    "Game": "_games.grouping",
    "Input": "_media.finding",
    "Likely": "_scoring",
    "MODEL_NAME": "_vision.engines",
    "Position": "_record.observation",
    "Reading": "_record.reading",
    "Search": "_batch.search",
    "Statistics": "_games.statistics",
    "Watch": "_batch.search",
    "annotate": "_views.annotation",
    "ceiling": "_scoring",
    "check": "_contest",
    "estimate": "_scoring",
    "follow": "_pipeline",
    "games": "_games.grouping",
    "likely": "_scoring",
    "moves": "_scoring.moves",
    "read": "_pipeline",
    "read_all": "_batch",
    "score_board": "_record.reading",
    "statistics": "_games.statistics",
}

if TYPE_CHECKING:
    from score2048._batch import read_all
    from score2048._batch.search import Search, Watch
    from score2048._collection import Collection
    from score2048._contest import Contest, check
    from score2048._contest.entry import Entry
    from score2048._games.grouping import Game, games
    from score2048._games.statistics import Statistics, statistics
    from score2048._media.finding import Input
    from score2048._pipeline import follow, read
    from score2048._record.observation import Cell, Position
    from score2048._record.reading import Reading, score_board
    from score2048._scoring import DEFAULT_FOUR_CHANCE, Likely, ceiling, estimate, likely
    from score2048._scoring.moves import moves
    from score2048._views.annotation import annotate
    from score2048._vision.engines import MODEL_NAME

    __version__: str
else:

    def __getattr__(name: str) -> object:
        if name == "__version__":
            return import_module("importlib.metadata").version(__name__)
        if name in _HOMES:
            return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]
