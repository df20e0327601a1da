"""Bring a PIL image of any mode to upright, opaque, 8-bit RGB."""

from __future__ import annotations

import numpy as np
from PIL import Image, ImageOps

from score2048._vision.load.picture import Picture


def from_pillow(image: Image.Image) -> Picture:
    upright = ImageOps.exif_transpose(image).convert("RGBA")
    flat = Image.alpha_composite(Image.new("RGBA", upright.size, "white"), upright)
    return Picture(np.array(flat.convert("RGB")), image.info.get("icc_profile"))
