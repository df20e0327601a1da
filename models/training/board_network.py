"""The board network: colour becomes a witness beside the digits, and attention over all the cells weighs the two.

`_vision/board/inputs.py` describes the inputs. Every tensor starts with a batch axis, and most go on with the cells.
"""

from __future__ import annotations

import torch
from torch import Tensor, nn
from torch.nn import functional

from models.synthetic.themes import ORIGINAL
from score2048._vision.board.inputs import CELL, RING, ZONES
from score2048._vision.engines.alphabet import EMPTY, MOVING, TILE_CLASSES, VALUES

WIDTH, HEADS, LAYERS = 96, 4, 3
VALUE_COUNT = len(VALUES)
RANKS = (0, 2, 4, 7)  # of a ring's zones, from the most alike: a cover may leave only one of them in view
PAIR_FEATURES = 3 * len(RANKS) + 3
MIDDLE, RIM, GAPS = range(3)


def mlp(inputs: int, hidden: int, outputs: int) -> nn.Module:
    return nn.Sequential(nn.Linear(inputs, hidden), nn.ReLU(), nn.Linear(hidden, outputs))


def squared(difference: Tensor, dim: int = -1) -> Tensor:
    red, green, blue = (difference * difference).unbind(dim)
    return red + green + blue


def distance(square: Tensor) -> Tensor:
    """A squared difference in colour, on a scale that tells 2 grey levels from 8 as well as 20 from 80."""
    return torch.log(square + 3) / 3 - 1.6


def ranked(values: Tensor, dim: int = -1) -> Tensor:
    return values.topk(ZONES, dim, largest=False).values


class TwinColour(nn.Module):
    """For each value, how well a cell's colour matches that of the other cells whose digits show that value."""

    def __init__(self) -> None:
        super().__init__()
        self.judge = mlp(PAIR_FEATURES + 3, 32, 2)

    def forward(self, pairs: Tensor, values: Tensor, covered: Tensor) -> Tensor:
        blank = torch.zeros_like(pairs[..., :1])
        about = covered[:, :, None] + blank, covered[:, None] + blank, values[:, None, :, :1] + blank
        relevance, evidence = self.judge(torch.cat([pairs, *about], -1)).unbind(-1)
        weights = functional.softplus(3 * relevance) * (1 - pairs[..., -1])  # no cell vouches for itself
        return 4 * (weights * evidence) @ values / (weights @ values + 0.2)


class PaletteColour(nn.Module):
    """For each value, how well a cell matches the original's palette, as fitted to the board's veil or tint."""

    def __init__(self) -> None:
        super().__init__()
        self.register_buffer("palette", torch.tensor(ORIGINAL, dtype=torch.float32))
        self.register_buffer("is_usual", torch.tensor([float(2 <= value <= 2048) for value in VALUES]))
        self.kinds = nn.Parameter(torch.randn(VALUE_COUNT, 2) * 0.3)
        self.judge = mlp(8, 32, 1)

    def forward(self, colours: Tensor, faces: Tensor, values: Tensor, covered: Tensor) -> Tensor:
        usual = values * self.is_usual
        share = usual.sum(-1, keepdim=True) + 1e-4
        expected, weights = usual @ self.palette / share, share * (1.05 - covered)
        weights = weights / weights.sum(1, keepdim=True)

        def mean(each: Tensor) -> Tensor:
            return (each * weights).sum(1, keepdim=True)

        # A ridge regression gives each channel a gain, near the one that they share, and an offset.
        offsets = expected - mean(expected)
        variation, covariation = mean(offsets * offsets), mean(offsets * faces)
        shared = (covariation.sum(-1, keepdim=True) + 1) / (variation.sum(-1, keepdim=True) + 1)
        gain = (covariation + 30 * shared) / (variation + 30)
        fitted, misfits = mean(faces) + gain * (self.palette - mean(expected)), faces - mean(faces) - gain * offsets

        apart = distance(ranked(squared(colours[:, :, RIM, None] - fitted[:, None, :, None]))[..., [0, 3]])
        blank = torch.zeros_like(apart[..., :1])
        about = mean(distance(squared(misfits))[..., None]), torch.log(variation.sum(-1, keepdim=True) + 3) / 4 - 1
        about = *about, shared.clamp(-1, 2), covered
        features = [apart, self.kinds + blank, *(each[..., None] + blank for each in about)]
        return 4 * self.judge(torch.cat(features, -1))[..., 0]


class Looks(nn.Module):
    """Small pictures to feature maps. It sees how far each pixel is from some reference colours, but no hue."""

    def __init__(self, references: int, first: int, second: int) -> None:
        super().__init__()
        self.layers = nn.Sequential(
            nn.Conv2d(references + 3, first, 3, 3), nn.ReLU(), nn.Conv2d(first, second, 3, 2, 1), nn.ReLU()
        )

    def forward(self, pictures: Tensor, references: list[Tensor]) -> Tensor:
        pixels, inside = pictures[:, :, :3], pictures[:, :, 3]
        edges = distance(functional.pad(squared(pixels[..., 1:, 1:] - pixels[..., :-1, :-1], 2), (0, 1, 0, 1)))
        planes = [
            inside,
            edges,
            pixels.mean(2) / 128 - 1,
            *(distance(squared(pixels - each, 2)) for each in references),
        ]
        return self.layers(torch.stack(planes, 2).flatten(0, 1))


class Attention(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.mix = nn.Sequential(nn.LayerNorm(WIDTH), nn.Linear(WIDTH, 3 * WIDTH))
        self.merge = nn.Linear(WIDTH, WIDTH)
        self.think = nn.Sequential(nn.LayerNorm(WIDTH), mlp(WIDTH, 2 * WIDTH, WIDTH))

    def forward(self, tokens: Tensor, bias: Tensor) -> Tensor:
        mixed = self.mix(tokens).reshape(tokens.shape[0], -1, 3, HEADS, WIDTH // HEADS)
        queries, keys, contents = mixed.permute(2, 0, 3, 1, 4).unbind()
        weights = (queries @ keys.transpose(2, 3) * (WIDTH // HEADS) ** -0.5 + bias).softmax(-1)
        tokens = tokens + self.merge((weights @ contents).transpose(1, 2).flatten(2))
        return tokens + self.think(tokens)


class BoardNetwork(nn.Module):
    """Gives logits: for each cell's class, for its value by colour alone, and for each side's going on."""

    def __init__(self) -> None:
        super().__init__()
        self.twins, self.palette = TwinColour(), PaletteColour()
        self.cell_looks, self.side_looks = Looks(3, 24, 32), Looks(2, 16, 24)
        self.cell_token = mlp(32 * 4 * 4, 64, WIDTH)
        self.witness_token = mlp(2 * TILE_CLASSES + 2 * VALUE_COUNT + 19, 128, WIDTH)
        self.side_token = mlp(24 * 4 * 3 + 4, 96, WIDTH)
        self.bias = mlp(PAIR_FEATURES + 1, 24, LAYERS * HEADS)
        self.layers = nn.ModuleList(Attention() for _ in range(LAYERS))
        self.norm = nn.LayerNorm(WIDTH)
        self.cell_head, self.side_head = nn.Linear(WIDTH, 3 + MOVING + 1), nn.Linear(WIDTH, 1)
        self.colour_prior = nn.Parameter(torch.zeros(VALUE_COUNT))
        nn.init.zeros_(self.cell_head.weight)

    def forward(
        self, cells: Tensor, colours: Tensor, digits: Tensor, places: Tensor, sides: Tensor
    ) -> tuple[Tensor, Tensor, Tensor]:
        chances, covered, values = digits[..., :-1], digits[..., -1:], digits[..., :VALUE_COUNT]
        typical = ranked(colours, 3)[:, :, :, ZONES // 2]
        pairs = _pair_features(cells, colours, places)
        twins, palette = self.twins(pairs, values, covered), self.palette(colours, typical[:, :, RIM], values, covered)
        by_digits = torch.log(chances + 1e-5)

        witnesses = _witness_features(by_digits, twins, palette, covered, typical, places)
        tokens = self._looks_of_cells(cells, typical, values) + self.witness_token(witnesses)
        tokens = torch.cat([self._looks_of_sides(sides, typical, values, places), tokens], 1)
        agreement = (chances @ chances.transpose(1, 2))[..., None]
        biases = functional.pad(3 * self.bias(torch.cat([pairs, agreement], -1)).permute(0, 3, 1, 2), (4, 0, 4, 0))
        for layer, bias in zip(self.layers, biases.split(HEADS, 1), strict=True):
            tokens = layer(tokens, bias)
        tokens = self.norm(tokens)

        head = self.cell_head(tokens[:, 4:])
        for_digits, for_twins, for_palette = (2 * head[..., :3].sigmoid()).split(1, -1)
        by_colour = functional.pad(for_twins * twins + for_palette * palette, (0, MOVING + 1 - VALUE_COUNT))
        classes = for_digits * functional.pad(by_digits, (0, 1), value=-7.0) + by_colour + 2 * head[..., 3:]
        return classes, twins + palette + 3 * self.colour_prior, 2 * self.side_head(tokens[:, :4])[..., 0] - 3

    def _looks_of_cells(self, cells: Tensor, typical: Tensor, values: Tensor) -> Tensor:
        """A cell is compared with its own face, with its gaps, and pixel by pixel with the other empty cells."""
        weights = values[:, :, EMPTY, None, None, None]
        weighted = cells[:, :, :3] * weights
        others = (weighted.sum(1, keepdim=True) - weighted) / (weights.sum(1, keepdim=True) - weights + 1e-3)
        maps = self.cell_looks(
            cells, [typical[:, :, MIDDLE, :, None, None], typical[:, :, GAPS, :, None, None], others]
        )
        return self.cell_token(maps.reshape(cells.shape[0], -1, 32 * 4 * 4))

    def _looks_of_sides(self, sides: Tensor, typical: Tensor, values: Tensor, places: Tensor) -> Tensor:
        """A side is compared with the gaps and with an empty cell. Its two corners count separately."""
        weights = values[..., :1] + 1e-3
        empty = (typical[:, :, RIM] * weights).sum(1) / weights.sum(1)
        maps = self.side_looks(sides, [each[:, None, :, None, None] for each in (typical[:, :, GAPS].mean(1), empty)])
        corner = RING // 6
        parts = maps.mean(-1), maps.amax(-1), (maps[..., corner - 1] + maps[..., -corner]) / 2
        depth = (places[:, 0] + places[:, 0].roll(2, -1) + 1)[..., None]  # the cells from a side to its opposite
        length = depth.roll(1, 1)
        shape = [(depth - 4).clamp(-1, 1), (length - 4).clamp(-1, 1), (depth - length).clamp(-1, 1), depth / 4 - 1]
        return self.side_token(torch.cat([torch.cat(parts, 1).reshape(-1, 4, 24 * 4 * 3), *shape], -1))


def _pair_features(cells: Tensor, colours: Tensor, places: Tensor) -> Tensor:
    """For each two cells: how their zones and their middles differ, and whether they touch or are the same cell."""
    zones = distance(ranked(squared(colours[:, :, None] - colours[:, None]))[..., list(RANKS)].flatten(3))
    middles = cells[:, :, :3, CELL // 4 : -CELL // 4, CELL // 4 : -CELL // 4].flatten(2)
    middles = (middles - middles.mean(1, keepdim=True)) / (CELL / 2)
    lengths = (middles * middles).sum(-1)
    apart = (lengths[:, :, None] + lengths[:, None] - 2 * middles @ middles.transpose(1, 2)).clamp(min=0)
    steps = (places[:, :, None, :2] - places[:, None, :, :2]).abs().sum(-1)
    others = distance(apart), (steps == 1).float(), (steps == 0).float()
    return torch.cat([zones, torch.stack(others, -1)], -1)


def _witness_features(
    by_digits: Tensor, twins: Tensor, palette: Tensor, covered: Tensor, typical: Tensor, places: Tensor
) -> Tensor:
    """What each witness says of a cell, how far they agree, and the cell's colours and place."""
    chances = by_digits.exp()
    values, together = chances[..., :VALUE_COUNT], (by_digits[..., :VALUE_COUNT] + twins + palette).softmax(-1)
    agreement = [each for colour in (twins, palette) for each in ((values * colour).sum(-1) / 4, colour.amax(-1) / 4)]
    sureness = [torch.log(1.0001 - each.amax(-1)) / 4 + 1 for each in (chances, together)]
    contrasts = [distance(squared(typical[:, :, RIM] - typical[:, :, ring])) for ring in (MIDDLE, GAPS)]
    summary = torch.stack([*agreement, *sureness, *contrasts], -1)
    tones = typical[:, :, RIM:].flatten(2) / 64 - 2
    return torch.cat(
        [by_digits / 5 + 1, chances, twins / 4, palette / 4, summary, covered, tones, (places == 0).float()], -1
    )
