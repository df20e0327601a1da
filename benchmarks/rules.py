"""Measure how often the right scoring rule is named, and how often a raised score is excused by one.

Run from the project's root: python -m benchmarks.rules [--labels FILE]
"""

import argparse
import json
import random
from collections import Counter
from pathlib import Path

from score2048 import score_board
from tests.simulator import APPS, play

POSITIONS_PER_GAME = 20
LEAST_TOP_TILE = 256
LEAST_RAISED_SCORE = 1000
RAISES = (0.05, 0.5)
LEAST_TILE_SUM = 40  # a smaller board is an opening position, which most rules fit


def sample_positions(games, four_chance, rng):
    for _ in range(games):
        positions = list(play(rng, four_chance=four_chance))
        yield from rng.sample(positions, min(POSITIONS_PER_GAME, len(positions)))


def print_named(positions):
    print(f"{'app':16}{'chance of a 4':>14}{'positions':>11}{'named rightly':>15}  otherwise")
    for rule, chance, shown in APPS:
        large = [position for position in positions[chance] if position.top_tile >= LEAST_TOP_TILE]
        named = Counter(score_board(position.board, in_game=shown(position)).rules for position in large)
        right = named.pop(rule, 0) / len(large)
        print(f"{rule:16}{chance:14.0%}{len(large):11,}{right:15.1%}  {dict(named) or ''}")


def print_raised(positions, rng):
    """Each raised score is a multiple of 4, since any other would be too easy to catch."""
    honest = [position for position in positions if position.score > LEAST_RAISED_SCORE]
    raised = [4 * round(position.score * (1 + rng.uniform(*RAISES)) / 4) for position in honest]
    named = Counter(score_board(p.board, in_game=score).rules for p, score in zip(honest, raised, strict=True))
    del named[None]
    print(f"raised scores that get a rule: {named.total():,} of {len(honest):,}  {dict(named) or ''}")


def print_published(path):
    labels = map(json.loads, path.read_text(encoding="utf-8").splitlines())
    named = Counter(score_board(label["board"], in_game=label["score"]).rules for label in labels if counts(label))
    print(f"published screenshots that get a rule: {named.total() - named[None]} of {named.total()}  {dict(named)}")


def counts(label):
    is_played = "found" in label["tags"] and "staged" not in label["tags"]
    return is_played and label["score"] is not None and sum(map(sum, label["board"] or ())) >= LEAST_TILE_SUM


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--games", type=int, default=100, help="for each chance of a 4")
    parser.add_argument("--seed", type=int, default=2048)
    parser.add_argument("--labels", type=Path, metavar="FILE", help="a labels.jsonl of published screenshots")
    options = parser.parse_args()

    rng = random.Random(options.seed)
    chances = dict.fromkeys(chance for _, chance, _ in APPS)
    positions = {chance: list(sample_positions(options.games, chance, rng)) for chance in chances}
    print_named(positions)
    print_raised(positions[0.1], rng)
    if options.labels:
        print_published(options.labels)


if __name__ == "__main__":
    main()
