"""Writing a network as an ONNX file, and starting a network from one."""

from __future__ import annotations

from copy import deepcopy
from pathlib import Path
from random import Random

import numpy as np
import onnx
import torch
from onnx import numpy_helper
from torch import nn

from models.training.fit import SEED, Free, Recipe
from score2048._vision.engines.networks import open_session

EXPORT_TOLERANCE = 1e-2  # of the largest output; the weights are rounded
HALF = ".half"


def export(network: nn.Module, recipe: Recipe, path: Path) -> None:
    """Write the file, and check that ONNX Runtime gets from it what PyTorch gets from the network."""
    network = deepcopy(network).to("cpu", memory_format=torch.contiguous_format).eval()
    sample = {name: torch.rand(shape) for name, shape in recipe.inputs.items()}
    axes = {
        name: [axis for axis, length in enumerate(shape) if isinstance(length, Free)]
        for name, shape in recipe.inputs.items()
    }
    torch.onnx.export(
        network,
        tuple(sample.values()),
        path,
        input_names=list(sample),
        output_names=list(recipe.outputs),
        dynamic_axes={name: {axis: f"axis{axis}" for axis in free} for name, free in axes.items()},
        opset_version=17,
        dynamo=False,
    )
    onnx.save(_halved(onnx.load(path)), path)
    exported = open_session(path).run(None, {name: tensor.numpy() for name, tensor in sample.items()})
    with torch.no_grad():
        outputs = network(*sample.values())
    for found, expected in zip(exported, outputs if recipe.outputs[1:] else [outputs], strict=True):
        np.testing.assert_allclose(found, expected, atol=EXPORT_TOLERANCE * float(expected.abs().max()))


def _halved(model: onnx.ModelProto) -> onnx.ModelProto:
    """Store the weights in 16 bits. ONNX Runtime widens them once, as it opens the file."""
    for tensor in (tensor for tensor in model.graph.initializer if tensor.data_type == onnx.TensorProto.FLOAT):
        name, weights = tensor.name, numpy_helper.to_array(tensor)
        tensor.CopyFrom(numpy_helper.from_array(weights.astype(np.float16), name + HALF))
        model.graph.node.insert(0, onnx.helper.make_node("Cast", [tensor.name], [name], to=onnx.TensorProto.FLOAT))
    return model


def _layers(model: onnx.ModelProto) -> list[list[onnx.TensorProto]]:
    """The weights and the bias of each convolution."""
    tensors = {tensor.name.removesuffix(HALF): tensor for tensor in model.graph.initializer}
    return [[tensors[name] for name in node.input[1:]] for node in model.graph.node if node.op_type == "Conv"]


def blend(path: Path, start: Path) -> None:
    """Move continued weights halfway back to those they started from, which keeps what a short run forgets."""
    model = onnx.load(path)
    for new, old in zip(model.graph.initializer, onnx.load(start).graph.initializer, strict=True):
        mean, before = numpy_helper.to_array(new).astype(np.float32), numpy_helper.to_array(old)
        mean[: len(before)] = (mean[: len(before)] + before) / 2  # the last layer may have gained outputs
        new.CopyFrom(numpy_helper.from_array(mean.astype(np.float16), new.name))
    onnx.save(model, path)


@torch.no_grad()
def start_from(path: Path, network: nn.Module, recipe: Recipe) -> None:
    """Take the weights of an exported network with the same layers."""
    if recipe.takes_pictures:
        _load_convolutions(onnx.load(path), network, recipe)
    else:
        _load_by_name(onnx.load(path), network)


def _load_by_name(model: onnx.ModelProto, network: nn.Module) -> None:
    """The export transposes and renames the weights of a linear layer, so those are found through its bias."""
    stored = {
        each.name.removesuffix(HALF): torch.tensor(numpy_helper.to_array(each)) for each in model.graph.initializer
    }
    factors = {node.output[0]: node.input[1] for node in model.graph.node if node.op_type == "MatMul"}
    for bias, product in (node.input for node in model.graph.node if node.op_type == "Add"):
        if bias.endswith(".bias") and product in factors:
            stored[bias.removesuffix("bias") + "weight"] = stored[factors[product]].T
    network.load_state_dict(stored, strict=False)


def _load_convolutions(model: onnx.ModelProto, network: nn.Module, recipe: Recipe) -> None:
    """The last layer may have more or fewer outputs."""
    stored = [[torch.tensor(numpy_helper.to_array(each)) for each in layer] for layer in _layers(model)]
    *layers, head = (module for module in network.modules() if isinstance(module, nn.Conv2d))
    norms = [module for module in network.modules() if isinstance(module, nn.BatchNorm2d)]
    shared = min(len(head.bias), len(stored[-1][1]))
    head.weight[:shared], head.bias[:shared] = (array[:shared] for array in stored[-1])

    # The export folded each batch norm into its layer. Each is rebuilt to change nothing on typical data.
    def rebuild(norm: nn.BatchNorm2d, inputs: tuple[torch.Tensor]) -> None:
        variance, mean = torch.var_mean(inputs[0], (0, 2, 3))
        norm.weight[:], norm.running_mean[:], norm.running_var[:] = (variance + norm.eps).sqrt(), mean, variance
        norm.bias += mean

    for layer, norm, (weight, bias) in zip(layers, norms, stored[:-1], strict=True):
        layer.weight[:], norm.bias[:] = weight, bias
    hooks = [norm.register_forward_pre_hook(rebuild) for norm in norms]
    rng = Random(SEED)
    data = [example for _ in range(60) for example in recipe.task.examples(rng)]
    recipe.task.loss(rng, data, lambda planes: network.eval()(torch.from_numpy(planes)))
    for hook in hooks:
        hook.remove()
