"""What a user does on the page, and what they read from it."""

import json

from playwright.sync_api import expect

from score2048._record.writing import json_text


def drop(page, *paths):
    """As from a file manager: the browser itself makes the events."""
    session = page.context.new_cdp_session(page)
    data = {"items": [], "files": list(map(str, paths)), "dragOperationsMask": 1}
    for step in ("dragEnter", "dragOver", "drop"):
        session.send("Input.dispatchDragEvent", {"type": step, "x": 200, "y": 200, "data": data})


def pick(page, **files):
    with page.expect_file_chooser() as chooser:
        press(page, "Choose screenshots")
    chooser.value.set_files([{"name": name, "mimeType": "image/png", "buffer": data} for name, data in files.items()])


def load(page, *readings):
    """Put made-up results on an empty page, which is quicker than reading pictures."""
    pick(page, **{"games.json": json_text(readings).encode()})
    expect(page.locator("#count")).to_contain_text(f"{len(readings):,} result")


def press(scope, name):
    """By keyboard, since a click just where the last one was may be ignored as the second of a double click."""
    scope.get_by_role("button", name=name, exact=isinstance(name, str) and name.isdigit()).press("Enter")


def set_tile(page, place, value):
    press(page, f"{place}:")
    press(page.locator("#tile-dialog"), str(value))
    expect(page.get_by_role("button", name=f"{place}: {value} (corrected)")).to_be_focused()


def set_score(page, text):
    page.locator('[data-action="score"]').press("Enter")
    page.locator("#score-dialog input").fill(text)
    page.keyboard.press("Enter")


def downloaded(page, kind):
    with page.expect_download() as download:
        press(page, f"Download {kind}")
    return download.value.path().read_text("utf-8-sig")


def records(page):
    return json.loads(downloaded(page, "JSON"))


def figures(page):
    return page.locator(".headline dd")
