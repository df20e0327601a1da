"""The colour of each tile's face."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from score2048._media.load import Picture
from score2048._vision.imaging import Floats
from score2048._vision.straighten import Upright

SAME_COLOUR = 7.0  # grey levels around a mode that count as that mode; compression noise stays within it
MIN_SECOND_SHARE = 0.12  # of the samples: the strip of face that a button leaves
MIN_FLAT_SHARE = 0.6  # of the samples, in the two colours of a face and its cover together

RINGS = (0.34, 0.41)  # in tile sides from its centre: outside most digits and covers, and inside the rim
CORNER_REACH = 0.47  # a sample further from the centre would miss a round tile

_ANGLES = np.linspace(0, 2 * np.pi, 30, endpoint=False)
_WAYS = np.column_stack([np.cos(_ANGLES), np.sin(_ANGLES)])
_BAND = np.vstack([_WAYS * np.minimum(ring / np.abs(_WAYS).max(axis=1, keepdims=True), CORNER_REACH) for ring in RINGS])


@dataclass(frozen=True, slots=True)
class Faces:
    """Per slot, the two commonest sRGB colours. Under a button, the face may be the second."""

    colours: Floats  # slots × 2 × 3
    shares: Floats  # slots × 2; 0 where there is no second colour

    @property
    def contrasts(self) -> Floats:
        """Between each slot's two colours; 0 if it has only one, or if they are two shades of a gradient."""
        has_two = (self.shares[:, 1] > 0) & (self.shares.sum(axis=1) > MIN_FLAT_SHARE)
        return np.asarray(np.linalg.norm(self.colours[:, 0] - self.colours[:, 1], axis=1) * has_two)


def sample_faces(picture: Picture, view: Upright) -> Faces:
    slots, (height, width) = view.slots, view.pixels.shape[:2]
    bands = np.array(slots.places)[:, None, ::-1] + 0.5 + _BAND * slots.tile_share
    points = (bands * (slots.pitch_x, slots.pitch_y) + (slots.left, slots.top)).astype(int)
    samples = view.pixels[points[..., 1].clip(0, height - 1), points[..., 0].clip(0, width - 1)]
    return Faces(*_two_modes(picture.to_srgb(samples).astype(np.float32)))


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
