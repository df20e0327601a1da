"""The colour of each tile's face."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from score2048._media.load import Picture
from score2048._vision.slots import Slots
from score2048._vision.imaging import Floats

SAME_COLOUR = 7.0  # grey levels around a mode that count as that mode; compression noise stays within it
MIN_SECOND_SHARE = 0.12  # of the samples: the strip of face that a button leaves

# A band near the tile's edge, in tile sides from its centre: outside most digits, inside the rim and rounded corners.
_STEPS = np.linspace(-0.42, 0.42, 11)
_BAND = np.array([(x, y) for y in _STEPS for x in _STEPS if max(abs(x), abs(y)) > 0.3 and np.hypot(x, y) < 0.5])


@dataclass(frozen=True, slots=True)
class Faces:
    """Per slot, the two commonest sRGB colours. Under a button, the face may be the second."""

    colours: Floats  # slots × 2 × 3
    shares: Floats  # slots × 2; 0 where there is no second colour
    corners: Floats  # (rows + 1) × (columns + 1) × 3: the board's own colour, where slots meet


def sample_faces(picture: Picture, grid: Slots) -> Faces:
    bands = np.array(grid.places)[:, None, ::-1] + 0.5 + _BAND * grid.tile_share
    corners = np.indices((grid.columns + 1, grid.rows + 1), np.float32).T
    return Faces(*_two_modes(_sample(picture, grid, bands)), _sample(picture, grid, corners))


def _sample(picture: Picture, grid: Slots, positions: Floats) -> Floats:
    """`positions` end in x and y, in pitches from the grid's corner."""
    points = (positions * (grid.pitch_x, grid.pitch_y) + (grid.left, grid.top)).astype(int)
    height, width = picture.pixels.shape[:2]
    samples = picture.pixels[points[..., 1].clip(0, height - 1), points[..., 0].clip(0, width - 1)]
    return picture.to_srgb(samples).astype(np.float32)


def _two_modes(samples: Floats) -> tuple[Floats, Floats]:
    lengths = (samples**2).sum(axis=2)
    alike = lengths[:, :, None] + lengths[:, None] - 2 * samples @ samples.transpose(0, 2, 1) < SAME_COLOUR**2
    free, colours, shares = np.ones(samples.shape[:2], bool), [], []
    for _ in range(2):
        best = ((alike & free[:, None]).sum(axis=2) * free).argmax(axis=1)
        members = alike[np.arange(len(samples)), best] & free
        colours.append((samples * members[..., None]).sum(axis=1) / members.sum(axis=1).clip(min=1)[:, None])
        shares.append(members.mean(axis=1))
        free &= ~members
    shares[1] *= shares[1] >= MIN_SECOND_SHARE
    return np.stack(colours, axis=1), np.stack(shares, axis=1)
