"""Write a labelled folder of generated screenshots, in fonts and palettes that were kept out of training."""

from __future__ import annotations

import argparse
import json
from pathlib import Path
from random import Random

from PIL import Image

from models.synthetic.screens import draw_screen


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m models.synthetic", description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--count", type=int, default=2000)
    parser.add_argument("--seed", default="test", help='thresholds are chosen on "tune" and reported on "test"')
    options = parser.parse_args()
    options.folder.mkdir(parents=True, exist_ok=True)
    with (options.folder / "labels.jsonl").open("w", encoding="utf-8") as labels:
        for index in range(options.count):
            screen, name = draw_screen(Random(f"{options.seed} {index}")), f"{index:04}.png"
            Image.fromarray(screen.pixels).save(options.folder / name, compress_level=1)
            print(json.dumps(screen.label(name)), file=labels)


if __name__ == "__main__":
    main()
