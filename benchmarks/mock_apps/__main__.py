"""Capture the mock apps, with their labels, for benchmarks.accuracy. See README.md in this folder.

Run from the project's root: python -m benchmarks.mock_apps FOLDER
"""

import argparse
import json
import random
from pathlib import Path

from fixtures.capture.chromium import Screen, new_page, screenshot
from fixtures.capture.games import line_of_play, shape_tags

HERE = Path(__file__).resolve().parent


def read_apps():
    with new_page(Screen(800, 600, 1)) as page:
        page.set_content("".join(path.read_text("utf-8") for path in sorted(HERE.glob("apps/*.html"))))
        return page.eval_on_selector_all(
            "template", "all => all.map(t => ({id: t.id, html: t.innerHTML, ...t.dataset}))"
        )


def states(app):
    """An early, a middle and the last position of one seeded game. An app's overlay shows on the last."""
    rng = random.Random(app["id"])
    ending = app.get("ending")
    shape = tuple(map(int, app.get("shape", "4x4").split("x")))
    top_tile = 2048 if ending == "win" else int(app.get("top", rng.choice((256, 512, 1024, 2048))))
    then = {"win": 0, "loss": None}.get(ending, rng.randrange(top_tile // 4))
    line = line_of_play(app["id"], top_tile=top_tile, then=then, shape=shape)
    record = 4 * round(line[-1].score * rng.uniform(0.6, 3) / 4)
    for progress in (rng.uniform(0.02, 0.35), rng.uniform(0.5, 0.9), 1):
        position = line[round(progress * (len(line) - 1))]
        yield {
            "board": position.board,
            "score": position.score,
            "best": max(record, position.score),
            "moves": position.moves,
            "top": position.top_tile,
            "overlay": bool(ending) and progress == 1,
        }


def label_of(app, state):
    tags = set(app["tags"].split())
    shown = {name: state[name] if f"{{{name}}}" in app["html"] else None for name in ("score", "best")}
    if "negative" in tags:
        return {"board": None, **shown, "tags": sorted(tags)}
    board = state["board"]
    applies = {
        "overlay": state["overlay"],
        "jpeg": "jpeg" in app,
        "separators": "locale" in app and any(number and number >= 1000 for number in shown.values()),
        "abbreviated": "kilo" in app and state["top"] >= 1024,
    }
    tags |= shape_tags((len(board), len(board[0]))) | {tag for tag in applies if applies[tag]}
    return {"board": board, **shown, "tags": sorted(tags)}


def capture(app, folder):
    """Write the app's pictures and yield their labels."""
    width, height, scale = app["screen"].split()
    tags = tuple(app["tags"].split())
    pictured = list(states(app))[-1:] if "negative" in tags else states(app)
    with new_page(Screen(int(width), int(height), float(scale), tags)) as page:
        page.goto((HERE / "page.html").as_uri())
        for number, state in enumerate(pictured, 1):
            page.evaluate("([app, state]) => show(app, state)", [app, state])
            suffix, options = ("jpg", {"quality": int(app["jpeg"])}) if "jpeg" in app else ("png", {})
            name = f"{app['id']}-{number}.{suffix}"
            screenshot(page).convert("RGB").save(folder / name, **options)
            yield {"file": name, **label_of(app, state)}


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path, help="where to write the pictures and labels.jsonl")
    folder = parser.parse_args().folder
    folder.mkdir(parents=True, exist_ok=True)
    labels = [label for app in read_apps() for label in capture(app, folder)]
    (folder / "labels.jsonl").write_text("".join(json.dumps(label) + "\n" for label in labels), "utf-8")
    print(f"Wrote {len(labels)} pictures and their labels to {folder}")


if __name__ == "__main__":
    main()
