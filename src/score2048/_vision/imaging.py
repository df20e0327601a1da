"""Cutting and resampling, shared by the stages and by training so that both see the same pixels."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, TypeAlias

import cv2
import numpy as np
from numpy.typing import ArrayLike, NDArray

from score2048._record.observation import Box

Pixels: TypeAlias = NDArray[Any]
Floats: TypeAlias = NDArray[np.floating[Any]]
Mask: TypeAlias = NDArray[np.bool_]

# Bilinear sampling is several times faster than INTER_AREA, and skips too few pixels to lose a stroke up to here.
MAX_BILINEAR_SHRINK = 2.4
MAX_SHRINK_BEFORE_HALVING = 5.2  # a halving averages four such samples, so it can follow a longer step
MAX_WARP_SHRINK = 1.3  # the same limit for a warp, which has no smoothing at all


def resize(image: Pixels, width: int, height: int) -> Pixels:
    """Resample without visible aliasing, by one bilinear step and halvings, in the order that is quickest."""
    rows, columns = image.shape[:2]
    shrink = max(columns / width, rows / height)
    if shrink <= MAX_BILINEAR_SHRINK:
        return cv2.resize(image, (width, height), interpolation=cv2.INTER_LINEAR)
    if shrink <= 2 * MAX_BILINEAR_SHRINK and min(rows, columns) > 1:
        return cv2.resize(_halved(image), (width, height), interpolation=cv2.INTER_LINEAR)
    if shrink <= 2 * MAX_SHRINK_BEFORE_HALVING:
        return _halved(cv2.resize(image, (2 * width, 2 * height), interpolation=cv2.INTER_LINEAR))
    return _halved(resize(image, 2 * width, 2 * height))


def _halved(image: Pixels) -> Pixels:
    rows, columns = image.shape[0] // 2, image.shape[1] // 2
    return cv2.resize(image[: 2 * rows, : 2 * columns], (columns, rows), interpolation=cv2.INTER_AREA)


def rescale(image: Pixels, scale: float) -> Pixels:
    return resize(image, max(1, round(image.shape[1] * scale)), max(1, round(image.shape[0] * scale)))


def planes_of(image: Pixels, centre: ArrayLike, gain: float) -> Floats:
    """Channels first, less the colour `centre` and times `gain`, as networks take them."""
    planes = np.array(cv2.split(image), np.float32)
    planes -= np.asarray(centre, np.float32).reshape(-1, 1, 1)
    planes *= gain
    return planes


def box_between(left: float, top: float, right: float, bottom: float) -> Box:
    return Box(round(left), round(top), max(1, round(right) - round(left)), max(1, round(bottom) - round(top)))


def bounding_box(points: Sequence[Sequence[float]]) -> Box:
    xs, ys = zip(*points, strict=True)
    return box_between(min(xs), min(ys), max(xs), max(ys))


def clip(box: Box, image: Pixels) -> Box:
    """The part of `box` inside the image; at least the nearest pixel."""
    height, width = image.shape[:2]
    left, top = min(max(box.x, 0), width - 1), min(max(box.y, 0), height - 1)
    return box_between(left, top, min(box.x + box.width, width), min(box.y + box.height, height))


def cut(image: Pixels, box: Box) -> Pixels:
    """The pixels in `box`, with the image's edge repeated where the box overhangs."""
    inside = clip(box, image)
    part = image[inside.y : inside.y + inside.height, inside.x : inside.x + inside.width]
    if inside == box:
        return part
    spare_x, spare_y = box.width - inside.width, box.height - inside.height
    left, top = min(max(inside.x - box.x, 0), spare_x), min(max(inside.y - box.y, 0), spare_y)
    return cv2.copyMakeBorder(part, top, spare_y - top, left, spare_x - left, cv2.BORDER_REPLICATE)


def project(homography: Floats, points: ArrayLike) -> Floats:
    """Map points whose last axis is x and y."""
    points = np.asarray(points, np.float64)
    return np.asarray(cv2.perspectiveTransform(points.reshape(-1, 1, 2), homography), np.float64).reshape(points.shape)


def scaling(x: float, y: float, left: float = 0, top: float = 0) -> Floats:
    """The homography that scales by `x` and `y`, and then puts the origin at `left` and `top`."""
    return np.array([[x, 0, left], [0, y, top], [0, 0, 1]], np.float64)


def outline(width: float, height: float) -> Floats:
    """The corners of a rectangle at the origin, clockwise from the top left."""
    return np.array([(0, 0), (width, 0), (width, height), (0, height)], np.float64)


def warp(image: Pixels, to_image: Floats, width: int, height: int, outside: Sequence[int] = (0, 0, 0)) -> Pixels:
    """The view of `image` that `to_image` maps from, in the colour `outside` where the image ends.

    Coordinates count from the corner of the first pixel, as boxes do.
    """
    (left, top), (right, bottom) = np.sort(project(to_image, outline(width, height)), axis=0)[[0, -1]]
    region = clip(box_between(left - 2, top - 2, right + 2, bottom + 2), image)
    steps = project(to_image, np.array([(0, 0), (1, 0), (0, 1)]) + np.divide((width, height), 2))
    # The shrinking is done first, because warping samples without smoothing.
    shrink = np.maximum(1, np.linalg.norm(steps[1:] - steps[0], axis=0) / MAX_WARP_SHRINK)
    across, down = np.ceil(region[2:] / shrink).astype(int).tolist()
    part = cut(image, region)
    part = resize(part, across, down) if shrink.max() > 1 else part
    from_part = scaling(region.width / across, region.height / down, region.x, region.y) @ scaling(1, 1, 0.5, 0.5)
    matrix = np.linalg.inv(from_part) @ to_image @ scaling(1, 1, 0.5, 0.5)
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    # OpenCV 4 and 5 blend a constant border alike, but not a transparent one.
    return cv2.warpPerspective(part, matrix, (width, height), flags=flags, borderValue=outside)
