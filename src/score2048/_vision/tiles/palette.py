"""The original game's colours, as they look through whatever veil or tint lies over a board."""

from __future__ import annotations

from dataclasses import dataclass
from statistics import median

import numpy as np

from score2048._vision.imaging import Floats, Indexes

_ORIGINAL = "cdc1b4 eee4da ede0c8 f2b179 f59563 f67c5f f65e3b edcf72 edcc61 edc850 edc53f edc22e" + " 3c3a32" * 6
ORIGINAL = np.array([list(bytes.fromhex(colour)) for colour in _ORIGINAL.split()], np.float32)  # by index in VALUES

# Linear sRGB to linear Display P3. A screenshot that lost its P3 profile holds the colours in this form.
_TO_P3 = np.array([[0.8225, 0.1775, 0], [0.0332, 0.9668, 0], [0.0171, 0.0724, 0.9105]])
_GAMMA = 2.2
_UNTAGGED_P3 = 255 * ((ORIGINAL / 255) ** _GAMMA @ _TO_P3.T) ** (1 / _GAMMA)

FIRST_DARK = 12  # the index of 4096, from where all tiles share one colour
MIN_VALUES = 3  # a veil has an opacity and a colour, so two values fit almost anything
MAX_MISFIT = 3.0  # grey levels, root mean square
MIN_GAIN = 0.1  # a thicker veil leaves neighbouring colours less than two levels apart
VEILED_SLACK = 0.2  # a veil shrinks the misfit allowed along with all differences, but not the noise
GAIN_STIFFNESS = 60.0  # pulls the channels' gains together: a veil dims all alike, and a tint differs little
NOISE = 1.3  # grey levels: rounding and compression
MIN_SPREAD = 1.5 * NOISE  # the difference of two noisy colours


@dataclass(frozen=True, slots=True)
class Palette:
    colours: Floats  # values × 3
    spread: Floats  # per value, how far off its colour may be


def fit_original(values: Indexes, colours: Floats) -> Palette | None:
    """Explain the colours of surely read tiles as gain × original + offset; None if that does not fit."""
    seen = np.flatnonzero(np.bincount(values))
    if len(seen) < MIN_VALUES:
        return None
    observed = np.array([[median(channel) for channel in colours[values == value].T.tolist()] for value in seen])
    # Clones often keep the small tiles' colours and choose their own for the empty cell or the largest tiles.
    subsets = [np.ones(len(seen), bool), seen < FIRST_DARK, (seen > 0) & (seen < FIRST_DARK)]
    for kept in (subset for subset in subsets if subset.sum() >= MIN_VALUES + (not subset.all())):
        fits = [fit for source in (ORIGINAL, _UNTAGGED_P3) if (fit := _fit(source, seen[kept], observed[kept]))]
        if fits:
            return min(fits, key=lambda palette: float(palette.spread[seen].mean()))
    return None


def _fit(source: Floats, seen: Indexes, observed: Floats) -> Palette | None:
    offsets, changes = source - source[seen].mean(axis=0), observed - observed.mean(axis=0)
    variation, covariation = (offsets[seen] ** 2).sum(axis=0), (offsets[seen] * changes).sum(axis=0)
    if not variation.any():
        return None
    shared = covariation.sum() / variation.sum()
    gain = (covariation + GAIN_STIFFNESS * shared) / (variation + GAIN_STIFFNESS)
    colours = observed.mean(axis=0) + gain * offsets
    misfit = np.sqrt(((colours[seen] - observed) ** 2).sum() / (3 * len(seen) - 4))
    if shared < MIN_GAIN or misfit > MAX_MISFIT * min(1, shared + VEILED_SLACK):
        return None
    # As in any regression, a colour far from those fitted is predicted less surely.
    leverage = (offsets**2 / (variation + GAIN_STIFFNESS)).mean(axis=1)
    return Palette(colours, np.hypot(MIN_SPREAD, misfit * np.sqrt(1 + leverage)))
