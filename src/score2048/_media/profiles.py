"""ICC profiles, through Pillow's Little CMS."""

from __future__ import annotations

from functools import lru_cache
from io import BytesIO
from itertools import product
from typing import TYPE_CHECKING

import numpy as np
from PIL import Image

if TYPE_CHECKING:
    from PIL.ImageCms import ImageCmsTransform

_PROBE_LEVELS = (0, 32, 96, 160, 224, 255)
_ROUNDING = 1  # the many files that describe sRGB differ by this much


@lru_cache(maxsize=8)
def transform_to_srgb(profile: bytes, mode: str) -> ImageCmsTransform | None:
    """None if the profile is damaged or is sRGB itself. The screenshots of one phone share a profile."""
    from PIL import ImageCms

    try:
        transform = ImageCms.buildTransform(BytesIO(profile), ImageCms.createProfile("sRGB"), mode, "RGB")
    except ImageCms.PyCMSError:
        return None
    return None if mode == "RGB" and _changes_nothing(transform) else transform


def _changes_nothing(transform: ImageCmsTransform) -> bool:
    probe = np.array([list(product(_PROBE_LEVELS, repeat=3))], np.uint8)
    converted = np.asarray(transform.apply(Image.fromarray(probe)), np.int16)
    return bool(np.abs(converted - probe).max() <= _ROUNDING)
