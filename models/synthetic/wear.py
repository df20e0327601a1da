"""What happens to a screenshot on its way to us."""

from __future__ import annotations

from random import Random

import cv2
import numpy as np


def worn(rng: Random, image: np.ndarray, detail: float) -> np.ndarray:
    """Blur, noise, a reduced palette and JPEG, each by chance. No blur goes so far as to erase `detail` pixels."""
    if rng.random() < 0.3:
        image = cv2.GaussianBlur(image, (0, 0), rng.uniform(0.3, float(np.clip(detail / 12, 0.4, 1.5))))
    elif rng.random() < 0.08:
        image = cv2.addWeighted(image, 1.7, cv2.GaussianBlur(image, (0, 0), 1), -0.7, 0)
    if rng.random() < 0.04:
        noise = np.random.default_rng(rng.getrandbits(32)).integers(0, rng.randint(3, 14), image.shape, np.uint8)
        image = cv2.add(image, noise)
    if rng.random() < 0.03:
        image = image // 12 * 12
    if rng.random() < 0.4:
        _, encoded = cv2.imencode(".jpg", image[:, :, ::-1], (cv2.IMWRITE_JPEG_QUALITY, rng.randint(45, 95)))
        image = cv2.imdecode(encoded, cv2.IMREAD_COLOR_RGB)
    return image
