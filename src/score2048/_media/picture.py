"""The decoded picture that the later stages read."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from score2048._media.profiles import transform_to_srgb

Pixels: TypeAlias = NDArray[np.uint8]


@dataclass(frozen=True, slots=True, eq=False)
class Picture:
    """`pixels` is upright, opaque, C-contiguous, height × width × 3 RGB, in the colour space of the ICC `profile`.

    It may be the caller's own array, so no stage writes to it. A large JPEG is decoded smaller: `reduction` is the
    number of full-size pixels along each decoded one. `sha256` is of the file. `taken_at` and `saved_at` are from its
    metadata, and the second is a last resort, because an editor renews it.
    """

    pixels: Pixels
    profile: bytes | None = field(default=None, repr=False)
    reduction: int = 1
    sha256: str | None = None
    taken_at: str | None = None
    saved_at: str | None = None

    def to_srgb(self, pixels: Pixels) -> Pixels:
        """Convert a crop or thumbnail of this picture. Converting all of it would cost more than decoding it."""
        transform = transform_to_srgb(self.profile, "RGB") if self.profile and pixels.size else None
        if transform is None:
            return pixels
        return np.array(transform.apply(Image.fromarray(pixels)))
