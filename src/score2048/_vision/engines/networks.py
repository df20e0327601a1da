"""Running the shipped weights with ONNX Runtime."""

from __future__ import annotations

import os
from functools import cache
from pathlib import Path

import numpy as np

from score2048._vision.engines.model_folder import FOLDER
from score2048._vision.imaging import Floats

# Unless this is set before the import, ONNX Runtime stores a device identifier and reports its use to Microsoft.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")

import onnxruntime


def run(name: str, batch: Floats) -> Floats:
    return run_all(name, {"pixels": batch})[0]


def run_all(name: str, inputs: dict[str, Floats]) -> list[Floats]:
    return list(_session(name).run(None, inputs))


def sigmoid(logits: Floats) -> Floats:
    return np.asarray(0.5 + np.tanh(logits / 2) / 2)


def softmax(logits: Floats) -> Floats:
    weights = np.exp(logits - logits.max(axis=-1, keepdims=True))
    return np.asarray(weights / weights.sum(axis=-1, keepdims=True))


@cache
def _session(name: str) -> onnxruntime.InferenceSession:
    # The board network has a thousand small nodes. Optimising them takes 60 ms, and saves half a millisecond a call.
    return open_session(FOLDER / f"{name}.onnx", optimise=name != "board")


def open_session(path: Path, *, keep_memory: bool = True, optimise: bool = True) -> onnxruntime.InferenceSession:
    onnxruntime.disable_telemetry_events()  # older releases on Windows know only this switch
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1  # the networks are small, and a batch already has a process for each core
    options.enable_mem_pattern = False  # it would keep a plan for every size of input
    options.enable_cpu_mem_arena = keep_memory  # quicker, but a large network then holds on to hundreds of megabytes
    if not optimise:
        options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
    return onnxruntime.InferenceSession(path, options, providers=["CPUExecutionProvider"])
