"""The four convolutional networks."""

from __future__ import annotations

from torch import Tensor, nn
from torch.nn import functional

from score2048._vision.engines.alphabet import CHARACTERS, TILE_CLASSES
from score2048._vision.engines.inputs import FINDER_STEP_X, FINDER_STEP_Y, FINDER_STRIDE
from score2048._vision.locate import maps

Pair = int | tuple[int, int]


def conv(inputs: int, outputs: int, size: Pair = 3, stride: Pair = 1, pad: Pair = 1, dilation: Pair = 1) -> nn.Module:
    layer = nn.Conv2d(inputs, outputs, size, stride, pad, dilation, bias=False)
    return nn.Sequential(layer, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True))


class Residual(nn.Sequential):
    def forward(self, input: Tensor) -> Tensor:
        return input + super().forward(input)


class Locator(nn.Module):
    """A U-Net from a view to the maps that `locate/maps.py` describes. Its coarsest level sees a whole board."""

    def __init__(self) -> None:
        super().__init__()
        self.down8 = nn.Sequential(conv(4, 24, 6, 4), conv(24, 24), conv(24, 48, 4, 2), Residual(conv(48, 48)))
        self.down16 = nn.Sequential(conv(48, 64, stride=2), Residual(conv(64, 64)))
        self.down32 = nn.Sequential(
            conv(64, 96, stride=2), Residual(conv(96, 96)), Residual(conv(96, 96)), conv(96, 64, 1, pad=0)
        )
        self.up16 = nn.Sequential(Residual(conv(64, 64)), Residual(conv(64, 64)), conv(64, 48, 1, pad=0))
        self.up8 = nn.Sequential(Residual(conv(48, 48)), conv(48, 32), nn.Conv2d(32, maps.CHANNELS, 1))

    def forward(self, planes: Tensor) -> Tensor:
        fine = self.down8(planes)
        middle = self.down16(fine)
        middle = self.up16(middle + functional.interpolate(self.down32(middle), scale_factor=2.0))
        return self.up8(fine + functional.interpolate(middle, scale_factor=2.0))


def tile_network() -> nn.Module:
    """A slot to a logit for each class, one for "covered" and one for each quarter turn, and its text's box."""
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
        nn.Conv2d(192, TILE_CLASSES + 1 + 4 + 4, 1),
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
