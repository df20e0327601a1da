"""The three networks. They use only layers that OpenCV 4 and 5 both run."""

from __future__ import annotations

from torch import Tensor, nn

from score2048._vision.engines.alphabet import CHARACTERS, TILE_CLASSES
from score2048._vision.engines.inputs import FINDER_STEP_X, FINDER_STEP_Y, FINDER_STRIDE

Pair = int | tuple[int, int]


def conv(inputs: int, outputs: int, size: Pair = 3, stride: Pair = 1, pad: Pair = 1, dilation: Pair = 1) -> nn.Module:
    layer = nn.Conv2d(inputs, outputs, size, stride, pad, dilation, bias=False)
    return nn.Sequential(layer, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True))


class Residual(nn.Sequential):
    def forward(self, input: Tensor) -> Tensor:
        return input + super().forward(input)


def tile_network() -> nn.Module:
    """A slot to a logit for each class, and one more for "something is drawn over it"."""
    return nn.Sequential(
        conv(3, 16, 4, 2),
        conv(16, 32, stride=2),
        Residual(conv(32, 32)),
        conv(32, 64, stride=2),
        Residual(conv(64, 64)),
        conv(64, 96, stride=2),
        Residual(conv(96, 96)),
        conv(96, 128, stride=2),
        conv(128, 192, 2, pad=0),
        nn.Conv2d(192, TILE_CLASSES + 1, 1),
    )


def line_network() -> nn.Module:
    """A strip of lines to CTC logits; class 0 is the blank."""
    return nn.Sequential(
        conv(3, 32, 4, 2),
        conv(32, 48, stride=2),
        Residual(conv(48, 48)),
        conv(48, 64, stride=(2, 1)),
        conv(64, 128, pad=(0, 1)),
        Residual(conv(128, 128, (1, 3), pad=(0, 1))),
        Residual(conv(128, 128, (1, 3), pad=(0, 2), dilation=(1, 2))),
        nn.Conv2d(128, len(CHARACTERS) + 1, 1),
    )


def finder_network() -> nn.Module:
    """A picture to three maps: is this the core of a line, its log height, and the offset to its middle.

    Each output pixel holds the finer steps that it covers as channels, which spares an upsampling half.
    """
    steps = (FINDER_STRIDE // FINDER_STEP_X) * (FINDER_STRIDE // FINDER_STEP_Y)
    return nn.Sequential(
        conv(3, 16, 6, 4),
        conv(16, 16),
        conv(16, 32, 4, 2),
        Residual(conv(32, 32)),
        Residual(conv(32, 32, pad=3, dilation=3)),
        Residual(conv(32, 32)),
        nn.Conv2d(32, 3 * steps, 1),
    )
