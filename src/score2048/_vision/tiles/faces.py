"""The colour of each tile's face."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from score2048._media.load import Picture
from score2048._vision.imaging import Floats, Pixels
from score2048._vision.straighten import Upright

SAME_COLOUR = 7.0  # grey levels around a mode that count as that mode; compression noise stays within it
MIN_SECOND_SHARE = 0.12  # of the samples: the strip of face that a button leaves
MIN_FLAT_SHARE = 0.6  # of the samples, in the two colours of a face and its cover together

RINGS = (0.34, 0.41)  # in tile sides from its centre: outside most digits and covers, and inside the rim
CORNER_REACH = 0.47  # a sample further from the centre would miss a round tile
RAY_STEPS = (0.1, *np.linspace(0.26, 0.44, 10), 0.5)  # in cells from the centre: the middle, the rim and the gap

_ANGLES = np.linspace(0, 2 * np.pi, 30, endpoint=False)
_WAYS = np.column_stack([np.cos(_ANGLES), np.sin(_ANGLES)])
_BAND = np.vstack([_WAYS * np.minimum(ring / np.abs(_WAYS).max(axis=1, keepdims=True), CORNER_REACH) for ring in RINGS])
# In cells from the centre, as steps × 2 halves × 4 lines across a slot.
_RAYS = np.multiply.outer(np.outer(RAY_STEPS, (1, -1)), [(1, 0), (1, 1), (0, 1), (-1, 1)])


@dataclass(frozen=True, slots=True)
class Faces:
    """Per slot, the two commonest sRGB colours. Under a button, the face may be the second."""

    colours: Floats  # slots × 2 × 3
    shares: Floats  # slots × 2; 0 where there is no second colour
    rims: Floats  # per slot, in grey levels: how plainly a third colour lies between its middle and the gaps

    @property
    def contrasts(self) -> Floats:
        """Between each slot's two colours; 0 if it has only one, or if they are two shades of a gradient."""
        has_two = (self.shares[:, 1] > 0) & (self.shares.sum(axis=1) > MIN_FLAT_SHARE)
        return np.asarray(np.linalg.norm(self.colours[:, 0] - self.colours[:, 1], axis=1) * has_two)


def sample_faces(picture: Picture, view: Upright) -> Faces:
    band = picture.to_srgb(_samples(view, _BAND * view.slots.tile_share))
    return Faces(*_two_modes(band.astype(np.float32)), _rims(_samples(view, _RAYS).astype(np.float32)))


def _samples(view: Upright, offsets: Floats) -> Pixels:
    """For each slot, the pixels at these offsets from its centre, which are in cells."""
    slots, (height, width) = view.slots, view.pixels.shape[:2]
    rows, columns = np.transpose(slots.places) + 0.5
    x = (np.add.outer(columns, offsets[..., 0]) * slots.pitch_x + slots.left).astype(int)
    y = (np.add.outer(rows, offsets[..., 1]) * slots.pitch_y + slots.top).astype(int)
    return np.asarray(view.pixels[y.clip(0, height - 1), x.clip(0, width - 1)])


def _rims(rays: Floats) -> Floats:
    """A rim shows on two opposite sides. What shows on one is a neighbour, or the grid's error."""
    middle, between, gap = rays[:, :1], rays[:, 1:-1], rays[:, -1:]
    beyond = np.maximum(between - np.maximum(middle, gap), np.minimum(middle, gap) - between)
    wide = np.minimum(beyond[:, 1:], beyond[:, :-1])  # a ruled line shows in one sample
    by_half = wide.max(axis=1).max(axis=-1)  # slots × halves × lines
    return np.asarray(by_half.min(axis=1).max(axis=1).clip(min=0))


def _two_modes(samples: Floats) -> tuple[Floats, Floats]:
    half_lengths = (samples**2).sum(axis=2) / 2
    nearness = samples @ samples.transpose(0, 2, 1).copy() - half_lengths[:, None]
    alike = (nearness > half_lengths[..., None] - SAME_COLOUR**2 / 2).astype(np.float32)
    free, colours, shares = np.ones((*samples.shape[:2], 1), np.float32), [], []
    for _ in range(2):
        best = (alike @ free * free)[..., 0].argmax(axis=1)
        members = alike[np.arange(len(samples)), best, :, None] * free
        counts = members.sum(axis=1)
        colours.append((samples * members).sum(axis=1) / np.maximum(counts, 1))
        shares.append(counts[:, 0] / samples.shape[1])
        free -= members
    shares[1] *= shares[1] >= MIN_SECOND_SHARE
    return np.stack(colours, axis=1), np.stack(shares, axis=1)
