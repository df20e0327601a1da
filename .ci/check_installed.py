"""Check that the `score2048` on PATH reads two screenshots of the original game, with no Tesseract to help."""

import json
import shutil
import subprocess
import sys
from pathlib import Path


def main(fixtures: Path) -> None:
    assert shutil.which("tesseract") is None, "Tesseract is on PATH"
    labels = map(json.loads, (fixtures / "labels.jsonl").read_text("utf-8").splitlines())
    chosen = [label for label in labels if {"classic", "phone"} <= set(label["tags"]) and label["board"]][:2]
    assert len(chosen) == 2, "two fixtures are needed, so that the workers run too"
    command = ["score2048", "--jobs", "2", "--format", "json", *(fixtures / label["file"] for label in chosen)]
    records = json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)
    for label, record in zip(chosen, records, strict=True):
        assert (record["board"], record["in_game"]) == (label["board"], label["score"]), record
        print(f"{label['file']}: estimate {record['estimate']}, in-game score {record['in_game']}")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
