"""What a user does on the page, and what they read from it."""

import json
import re

from playwright.sync_api import expect

from score2048._views.formats import json_text
from tests.browser import is_chromium, needs_chromium

_CATCH_DOWNLOAD = """() => {
    const blobs = new Map(), create = URL.createObjectURL;
    URL.createObjectURL = (blob) => { const address = create(blob); blobs.set(address, blob); return address; };
    window.offered = new Promise((resolve) => {
        HTMLAnchorElement.prototype.click = function () { resolve(blobs.get(this.href).text()); };
    });
}"""


def drop(page, *paths):
    """As from a file manager: the browser itself makes the events."""
    needs_chromium(page)
    session = page.context.new_cdp_session(page)
    data = {"items": [], "files": list(map(str, paths)), "dragOperationsMask": 1}
    for step in ("dragEnter", "dragOver", "drop"):
        session.send("Input.dispatchDragEvent", {"type": step, "x": 200, "y": 200, "data": data})


def pick_folder(page, folder):
    needs_chromium(page)
    with page.expect_file_chooser() as chooser:
        press(page, "Choose a folder")
    chooser.value.set_files(folder)


def pick(page, **files):
    payloads = [{"name": name, "mimeType": "image/png", "buffer": data} for name, data in files.items()]
    page.set_input_files("#files", payloads)


def load(page, *readings):
    """Put made-up results on an empty page, which is quicker than reading pictures."""
    pick(page, **{"games.json": json_text(readings).encode()})
    expect(page.locator("#count")).to_contain_text(re.compile(rf"\b{len(readings):,} (game|picture)"))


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


def tap_twice(page, locator):
    return taps(page, locator, (0, 0.15))


def taps(page, locator, seconds):
    """The taps are stamped with these times, however slow the machine, and each lands on whatever is there then."""
    needs_chromium(page)
    locator.scroll_into_view_if_needed()
    box = locator.bounding_box()
    point = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
    session = page.context.new_cdp_session(page)
    start = page.evaluate("Date.now()") / 1000
    for count, delay in enumerate(seconds, 1):
        for step in ("mousePressed", "mouseReleased"):
            tap = {"type": step, "button": "left", "clickCount": count, "timestamp": start + delay}
            session.send("Input.dispatchMouseEvent", tap | point)
        yield point


def drag_frame(page, region, *, by_finger=False):
    """`region` is in the picture's own pixels."""
    image = page.locator("#frame-dialog img")
    expect(image).to_be_visible()
    box, (x, y, width, height) = image.bounding_box(), region
    scale = box["width"] / image.evaluate("image => image.naturalWidth")
    start, end = ({"x": box["x"] + scale * a, "y": box["y"] + scale * b} for a, b in ((x + width, y + height), (x, y)))
    if by_finger:
        needs_chromium(page)
        session = page.context.new_cdp_session(page)
        for step, points in (("touchStart", [start]), ("touchMove", [end]), ("touchEnd", [])):
            session.send("Input.dispatchTouchEvent", {"type": step, "touchPoints": points})
    else:
        page.mouse.move(**start)
        page.mouse.down()
        page.mouse.move(**end)
        page.mouse.up()


def allow_clipboard(page):
    needs_chromium(page)
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])


def downloaded(page, kind):
    if not is_chromium(page):  # Playwright sees no download there, so the file is taken from the link that offers it
        page.evaluate(_CATCH_DOWNLOAD)
        press(page, f"Download {kind}")
        return page.evaluate("offered")
    with page.expect_download() as download:
        press(page, f"Download {kind}")
    return download.value.path().read_text("utf-8-sig")


def records(page):
    return json.loads(downloaded(page, "JSON"))


def figures(page):
    return page.locator(".headline dd")
