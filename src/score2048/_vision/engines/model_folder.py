"""The shipped model: a versioned folder of weights, with their labels and thresholds."""

import tomllib
from pathlib import Path

MODEL_NAME = "builtin-7"

_PACKAGE = Path(__file__).parents[2]
_IN_WHEEL, _IN_CHECKOUT = _PACKAGE / "_weights", _PACKAGE.parents[1] / "models" / "weights"
FOLDER = (_IN_WHEEL if _IN_WHEEL.is_dir() else _IN_CHECKOUT) / MODEL_NAME

_DESCRIPTION = tomllib.loads((FOLDER / "model.toml").read_text("utf-8"))
VALUES: tuple[int, ...] = tuple(_DESCRIPTION["labels"]["tiles"])
CHARACTERS: str = _DESCRIPTION["labels"]["characters"]
THRESHOLDS: dict[str, float] = _DESCRIPTION["thresholds"]
