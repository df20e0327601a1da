"""Write a labelled folder of generated screenshots, in fonts that were kept out of training."""

from __future__ import annotations

import argparse
import json
from pathlib import Path
from random import Random

from PIL import Image

from models.synthetic.fonts import check_fonts
from models.synthetic.screens import at_an_angle, draw_screen

ANGLED_SHARE = 0.2


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m models.synthetic", description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--count", type=int, default=500)
    parser.add_argument("--seed", default="test", help='thresholds are chosen on "tune" and reported on "test"')
    options = parser.parse_args()
    check_fonts()
    options.folder.mkdir(parents=True, exist_ok=True)
    with (options.folder / "labels.jsonl").open("w", encoding="utf-8") as labels:
        for index in range(options.count):
            rng, name = Random(f"{options.seed} {index}"), f"{index:04}.png"
            screen = at_an_angle(rng, draw_screen(rng)) if rng.random() < ANGLED_SHARE else draw_screen(rng)
            Image.fromarray(screen.pixels).save(options.folder / name, compress_level=1)
            print(json.dumps(screen.label(name)), file=labels)


if __name__ == "__main__":
    main()
