"""The decoded picture that the later stages read."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import lru_cache
from io import BytesIO
from typing import TYPE_CHECKING, TypeAlias

import numpy as np
from numpy.typing import NDArray
from PIL import Image

if TYPE_CHECKING:
    from PIL.ImageCms import ImageCmsTransform

Pixels: TypeAlias = NDArray[np.uint8]


@dataclass(frozen=True, slots=True, eq=False)
class Picture:
    """`pixels` is upright, opaque, C-contiguous, height × width × 3 RGB, in the colour space of the ICC `profile`.

    It may be the caller's own array, so no stage writes to it.
    """

    pixels: Pixels
    profile: bytes | None = field(default=None, repr=False)

    def to_srgb(self, pixels: Pixels) -> Pixels:
        """Convert a crop or thumbnail of this picture. Converting all of it would cost more than decoding it."""
        transform = _transform_to_srgb(self.profile) if self.profile and pixels.size else None
        if transform is None:
            return pixels
        return np.array(transform.apply(Image.fromarray(pixels)))


@lru_cache(maxsize=8)
def _transform_to_srgb(profile: bytes) -> ImageCmsTransform | None:
    from PIL import ImageCms

    try:
        return ImageCms.buildTransform(BytesIO(profile), ImageCms.createProfile("sRGB"), "RGB", "RGB")
    except ImageCms.PyCMSError:
        return None
