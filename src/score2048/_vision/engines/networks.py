"""Running the shipped weights with OpenCV."""

from __future__ import annotations

from collections import defaultdict
from queue import Empty, SimpleQueue

import cv2
import numpy as np

from score2048._vision.engines.model_folder import FOLDER
from score2048._vision.imaging import Floats

# A Net holds its input and output, so each running thread borrows one of its own.
_idle: defaultdict[str, SimpleQueue[cv2.dnn.Net]] = defaultdict(SimpleQueue)


def run(name: str, batch: Floats) -> Floats:
    try:
        network = _idle[name].get_nowait()
    except Empty:
        network = _load(name)
    network.setInput(batch)
    output = np.array(network.forward(), np.float32)
    _idle[name].put(network)
    return output


def softmax(logits: Floats) -> Floats:
    weights = np.exp(logits - logits.max(axis=-1, keepdims=True))
    return np.asarray(weights / weights.sum(axis=-1, keepdims=True))


def _load(name: str) -> cv2.dnn.Net:
    # From bytes, because OpenCV cannot open a non-ASCII path on Windows.
    return cv2.dnn.readNetFromONNX(np.frombuffer((FOLDER / f"{name}.onnx").read_bytes(), np.uint8))
