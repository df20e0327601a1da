import re

import numpy as np
import pytest
from playwright.sync_api import expect

from score2048._media.load import Picture
from score2048._record.observation import Observation
from score2048._record.reading import from_error, from_observation
from score2048._views.html.report import render_report, thumbnail
from tests.browser import HOSTILE_NAME, reading_of, scrolls_sideways, watched_page
from tests.command import game, game_bytes, put, run

PICTURE = Picture(np.full((600, 500, 3), 200, np.uint8))
READINGS = [
    reading_of(path="IMG_10.png"),
    reading_of([[4096, 2], [4, 8]], score=44000, doubtful={(0, 0)}, path="IMG_9.png"),
    from_observation(Observation(notes=("the bottom row is cut off",)), path="a long name " * 12),
    reading_of([[512, 2], [4, 8]], score=4000, path=HOSTILE_NAME),
    from_error("caf\udce9.png", "the file is empty"),
]
ENTRIES = [(reading, None if reading.status == "error" else thumbnail(PICTURE, reading)) for reading in READINGS]


@pytest.fixture
def page(browser, tmp_path):
    (tmp_path / "report.html").write_text(render_report(ENTRIES), "utf-8")
    with watched_page(browser) as page:
        page.goto((tmp_path / "report.html").as_uri())
        yield page


def order(page):
    return [int(row.get_attribute("data-opens")) for row in page.locator("tbody tr:visible").all()]


def test_the_report_refers_to_nothing_outside_itself():
    references = re.findall(r'(?:src|href)="([^"]*)|url\(', render_report(ENTRIES))
    assert len(references) >= 4
    assert all(reference.startswith("data:") for reference in references)


@pytest.mark.parametrize("entries", [[], ENTRIES[2:3], [(reading_of([[0, 0], [2, 2]], score=0), None)]])
def test_a_report_with_little_to_summarise(entries):
    assert f"in {len(entries)} picture" in render_report(entries)


@pytest.mark.chromium
class TestInChromium:
    def test_the_summary_counts_trusted_boards_only(self, page):
        expect(page.locator("h1")).to_have_text("3 games in 5 pictures")
        mean = (READINGS[0].difference + READINGS[3].difference) / 2
        expect(page.locator(".summary .large")).to_have_text(["20,340.4", f"{mean:+,.1f}"])
        expect(page.locator(".plot circle")).to_have_count(3)

    def test_columns_sort_with_blanks_last(self, page):
        page.get_by_role("button", name="Estimate", exact=True).click()
        assert order(page) == [2, 1, 4, 3, 5]
        page.keyboard.press("Enter")
        assert order(page) == [4, 1, 2, 3, 5]
        page.get_by_role("button", name="File", exact=True).click()
        assert order(page)[-2:] == [2, 1]

    def test_doubtful_boards_and_names_can_be_found(self, page):
        page.locator("label", has_text="Uncertain").click()
        assert order(page) == [2]
        expect(page.locator("tbody tr:visible .doubtful")).to_have_text("4096")
        page.locator("label", has_text="All").click()
        page.get_by_label("Find a file").fill("счёт")
        assert order(page) == [4]

    def test_a_row_opens_its_card(self, page):
        page.locator("#row-1 button").press("Enter")
        expect(page.locator("dialog .headline dd")).to_have_text(["20,340.4", "20,180"])
        expect(page.locator("dialog .explanation")).to_have_text(READINGS[0].explanation)
        expect(page.locator("dialog .shot")).to_have_js_property("naturalHeight", 440)

    def test_file_names_stay_text(self, page):
        expect(page.locator("#row-4 button")).to_have_text(HOSTILE_NAME)
        expect(page.locator("#row-5 button")).to_have_text("caf\\xe9.png")

    @pytest.mark.parametrize("width", [320, 800, 1280])
    def test_it_fits_the_window(self, page, width):
        page.set_viewport_size({"width": width, "height": 700})
        assert not scrolls_sideways(page)
        assert page.locator("thead tr").evaluate("row => row.scrollWidth <= row.clientWidth")

    def test_rows_far_below_the_window_are_drawn(self, page):
        page.set_viewport_size({"width": 320, "height": 100})
        page.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")
        assert page.locator("#row-5 .file").evaluate("cell => cell.checkVisibility({ contentVisibilityAuto: true })")

    def test_the_command_writes_a_report_that_works(self, page, tmp_path):
        put(tmp_path, "game.png", data=game_bytes())
        run("game.png", "--report", "real.html", cwd=tmp_path)
        page.goto((tmp_path / "real.html").as_uri())
        page.locator("#row-1").click()
        expect(page.locator("dialog .in-game")).to_have_text(f"{game()[1].in_game:,}")
        expect(page.locator("dialog .shot")).to_be_visible()
