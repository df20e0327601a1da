"""The report, and with it the card and the overview that the web page shares."""

import re
from dataclasses import replace
from datetime import datetime

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from playwright.sync_api import expect

from score2048 import Reading
from score2048._media.load import Picture
from score2048._record.observation import Position
from score2048._views.html.charts import calendar_seconds, history_chart, range_chart, timeline_chart
from score2048._views.html.overview import overview_of
from score2048._views.html.report import render_report
from score2048._views.html.templating import shared_styles
from score2048._views.previews import preview_of
from tests.browser import HOSTILE_NAME, listed, needs_chromium, reading_of, scrolls_sideways, watched_page
from tests.command import game, game_bytes, put, run
from tests.observations import seeing

PICTURE = Picture(np.full((600, 500, 3), 200, np.uint8))
LONG_NAME = "a_long_name_" * 12
FITS = replace(reading_of(path="IMG_10.png"), taken_at="2025-03-01T10:00:00+01:00")
HALF = replace(reading_of([[512, 2], [4, 8]], score=2004, path=HOSTILE_NAME), taken_at="2025-01-01T10:00:00")
RAISED = replace(reading_of([[131072, 65536], [4, 8]], score=3999999, path="raised.png"), taken_at="2025-02-01")
DOUBTFUL = reading_of([[4096, 2], [4, 8]], score=44000, doubtful={(0, 0)}, path="IMG_9.png")
COPY = replace(FITS, path="copy.jpg", duplicate_of=FITS.path)
CUT_OFF = reading_of([], score=None, notes=("the bottom row is cut off",), path=LONG_NAME)
PRIVATE = reading_of([], score=None, path="passport.png")
READINGS = [
    COPY,
    FITS,
    DOUBTFUL,
    CUT_OFF,
    HALF,
    RAISED,
    PRIVATE,
    Reading(path="caf\udce9.png", error="the file is empty"),
]
ENTRIES = [replace(reading, preview=preview_of(PICTURE, reading)) for reading in READINGS]
TIMELINE = tuple(
    Position(seconds, number, ((2, tile),), estimate, in_game)
    for seconds, number, tile, estimate, in_game in [
        (0, 1, 2, 0, 0),
        (5, 1, 8, 20, None),
        (10, 1, 16, 40, 30),
        (15, 2, 2, 0, 0),
        (20, 2, 4, 10, 10),
    ]
)


@pytest.fixture
def show(browser, tmp_path):
    with watched_page(browser) as page:

        def show(entries):
            (tmp_path / "report.html").write_text(render_report(entries), "utf-8")
            page.goto((tmp_path / "report.html").as_uri())
            return page

        yield show


@pytest.fixture
def page(show):
    return show(ENTRIES)


def luminance(colour):
    channels = [value / 255 for value in bytes.fromhex(colour)]
    linear = [value / 12.92 if value <= 0.04045 else ((value + 0.055) / 1.055) ** 2.4 for value in channels]
    return np.dot(linear, [0.2126, 0.7152, 0.0722])


def test_the_report_refers_to_nothing_outside_itself():
    references = re.findall(r'(?:src|href)="([^"]*)|url\(', render_report(ENTRIES))
    assert len(references) >= 4
    assert all(reference.startswith("data:") for reference in references)


@pytest.mark.parametrize("others", [[], ENTRIES], ids=["cards", "overview"])
def test_a_picture_with_no_sign_of_a_game_is_only_counted(others):
    report = render_report([*others, replace(PRIVATE, preview=b"secret")])
    assert "passport" not in report
    assert "c2VjcmV0" not in report  # the preview in Base64
    assert re.search(r"\d pictures? with no sign of a game", report)
    assert preview_of(PICTURE, PRIVATE) is None


def test_a_grid_that_was_not_read_gets_no_preview():
    assert preview_of(PICTURE, CUT_OFF) is None


@pytest.mark.parametrize("readings", [[], [CUT_OFF] * 5, [reading_of([[0, 0], [2, 2]], score=0)] * 5, [FITS] * 5])
def test_a_report_with_little_to_summarise(readings):
    assert f"in {len(readings)} picture" in render_report(readings)


def test_digits_have_a_contrast_of_at_least_4_5_on_every_tile():
    tiles = re.findall(r"\.tile-\w+{background:#(\w{6});color:#(\w{6})}", shared_styles())
    assert len(tiles) == 19
    for colours in tiles:
        dark, light = sorted(map(luminance, colours))
        assert (light + 0.05) / (dark + 0.05) >= 4.5, colours


def test_the_running_best_passes_over_a_score_that_does_not_match():
    fits = replace(reading_of([[2048, 2], [4, 8]]).corrected(in_game=20112), taken_at=FITS.taken_at)
    history = overview_of([fits, HALF, RAISED]).sizes[0].history
    x, y = history.chart.x, history.chart.y
    assert [row.reading for _, row in history.games] == [HALF, RAISED, fits]
    assert history.running_best == f"M0.0 {y(HALF.estimate)}H100.0V{y(fits.estimate)}H100.0"
    assert x(history.games[1][0]) == 51.84  # 30 days and 14 hours, of 59 days


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.lists(st.tuples(st.floats(0, 10**9), st.none() | st.integers(0, 10**14)), min_size=2, max_size=5))
def test_the_chart_holds_every_estimate_and_keeps_any_score_on_it(scores):
    chart = history_chart([0, 1], scores)
    assert 2 <= len(chart.score_ticks) <= 10
    assert chart.score_ticks[-1] >= max(estimate for estimate, _ in scores)
    assert all(0 <= chart.y(score or 0) <= 100 for pair in scores for score in pair)


def test_a_grid_of_other_numbers_is_no_game():
    sudoku = reading_of([], score=None, notes=("a grid of 9×9 was found, but not all its numbers are 2048 tiles",))
    assert "1 picture with no sign of a game" in render_report([sudoku])


def test_a_month_s_label_sits_at_its_first_day():
    start, end = (calendar_seconds(datetime(2024, *day)) for day in ((1, 20), (6, 10)))
    expected = [(calendar_seconds(day), f"{day:%b %Y}") for day in (datetime(2024, month, 1) for month in range(2, 7))]
    assert history_chart([start, end], [(4, 4)]).time_ticks == expected


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.datetimes(), st.floats(0, 11))
def test_any_span_of_time_gets_a_few_different_labels_within_it(moment, digits):
    start = min(calendar_seconds(moment), calendar_seconds(datetime(9999, 1, 1)))
    end = min(start + 10**digits, calendar_seconds(datetime(9999, 12, 31)))
    times, labels = zip(*history_chart([start, end], [(4, 4)]).time_ticks, strict=True)
    assert len(set(labels)) == len(labels) <= 6
    assert start - 0.001 <= times[0] <= times[-1] <= end


def test_a_recording_s_lines_break_at_a_new_game_and_hold_an_unread_score():
    timeline = timeline_chart(TIMELINE)
    assert timeline.estimate == "M0.0 100.0H25.0V50.0H50.0V0.0H50.0M75.0 100.0H100.0V75.0H100.0"
    assert timeline.in_game == "M0.0 100.0H50.0V25.0H50.0M75.0 100.0H100.0V75.0H100.0"


def test_the_range_chart_keeps_a_far_score_in_view():
    inside, far = range_chart(20104, 20236, 20180), range_chart(20104, 20236, 4)
    assert inside.low < inside.marker < inside.high
    assert 0 < far.marker < far.low
    assert (inside.off_scale, far.off_scale) == (False, True)
    assert range_chart(0, 0, 0).marker == 50


@pytest.mark.chromium
class TestInChromium:
    def test_the_overview_counts_each_game_once_and_ranks_those_that_fit(self, page):
        expect(page.locator("h1")).to_have_text("4 games in 8 pictures")
        expect(page.locator(".best .name")).to_have_text([HALF.path, DOUBTFUL.path, FITS.path])
        expect(page.locator(".rivals .name")).to_have_text([DOUBTFUL.path])
        expect(page.locator(".plot .estimate-point")).to_have_count(2)
        answers = ["Fits", "To check", "Not read", "Half points", "Does not match", "Not read"]
        expect(page.locator("td.kind")).to_have_text(answers)
        expect(page.locator("td.top b")).to_have_text(["2048", "4096?", "512", "131072"])

    def test_a_copy_folds_under_its_game(self, page):
        expect(page.get_by_role("button", name=COPY.path)).to_be_hidden()
        page.get_by_text("1 copy").click()
        page.get_by_role("button", name=COPY.path).click()
        expect(page.locator("dialog h3")).to_have_text(COPY.path)
        page.locator("dialog").get_by_role("button", name=FITS.path).press("Enter")
        expect(page.locator("dialog h3")).to_have_text(FITS.path)
        page.evaluate("history.back()")
        expect(page.locator("#card-dialog")).to_be_hidden()

    def test_columns_sort_with_blanks_last(self, page):
        blanks = [LONG_NAME, "caf\\xe9.png"]
        page.get_by_role("button", name="Estimate", exact=True).click()
        expect(listed(page)).to_have_text([RAISED.path, DOUBTFUL.path, FITS.path, HALF.path, *blanks])
        page.keyboard.press("Enter")
        expect(listed(page)).to_have_text([HALF.path, FITS.path, DOUBTFUL.path, RAISED.path, *blanks])
        page.get_by_role("button", name="Date").click()
        expect(listed(page)).to_have_text([FITS.path, RAISED.path, HALF.path, DOUBTFUL.path, *blanks])

    def test_sorting_while_scrolled_goes_to_the_top_of_the_list(self, show):
        page = show([reading_of(score=4 * number) for number in range(60)])
        listed(page).nth(40).scroll_into_view_if_needed()
        page.get_by_role("button", name="In-game").click()
        expect(page.locator("td.in-game").first).to_have_text("236")
        expect(listed(page).first).to_be_in_viewport(ratio=1)

    def test_each_answer_and_a_name_can_be_filtered_for(self, page):
        for kind, reading in {"fits": FITS, "other-rules": HALF, "mismatch": RAISED, "to-check": DOUBTFUL}.items():
            page.locator(f"label.{kind}").click()
            expect(listed(page)).to_have_text([reading.path])
        page.locator("label", has_text="All").click()
        page.get_by_label("Find a file").fill("счёт")
        expect(listed(page)).to_have_text([HOSTILE_NAME])

    def test_the_filter_and_the_rows_agree_after_back(self, page):
        needs_chromium(page)
        page.locator("label.to-check").click()
        page.get_by_label("Find a file").fill("IMG")
        page.goto("about:blank")
        page.go_back()
        expect(page.locator("label:has(:checked)")).to_have_text("All 6")
        expect(page.get_by_label("Find a file")).to_be_empty()
        expect(listed(page)).to_have_count(6)

    def test_a_row_opens_its_card_with_the_answer_first_and_the_reasons_on_request(self, page):
        listed(page).first.press("Enter")
        card = page.locator("dialog .card")
        expect(card.locator(".headline dd")).to_have_text(["20,340.4", "20,180"])
        expect(card.locator(".explanation")).to_have_text(FITS.explanation)
        expect(card.get_by_text("92 new 4s")).to_be_hidden()
        card.get_by_text("Why?").click()
        expect(card.get_by_text("92 new 4s")).to_be_visible()
        page.get_by_role("button", name="Next").click()
        expect(card.locator(".facts")).to_contain_text("4096 (provisional)")
        page.get_by_role("button", name="Enlarge the picture").click()
        expect(page.locator("#picture-dialog img")).to_have_js_property("naturalHeight", 640)

    def test_a_recording_s_card_plots_both_scores(self, show):
        page = show([seeing(FITS, timeline=TIMELINE)])
        expect(page.locator(".timeline figcaption")).to_contain_text("5 positions in 2 games")
        expect(page.locator(".timeline path:visible")).to_have_count(2)

    @pytest.mark.parametrize(("rows", "columns"), [(3, 8), (8, 3)])
    def test_a_board_that_is_not_square_has_square_tiles(self, show, rows, columns):
        page = show([reading_of([[2] * columns] * rows)])
        boxes = [tile.bounding_box() for tile in page.locator(".tile").all()]
        assert (len({box["y"] for box in boxes}), len({box["x"] for box in boxes})) == (rows, columns)
        assert all(abs(box["width"] - box["height"]) < 1 for box in boxes)

    @pytest.mark.parametrize("width", [320, 860, 1280])
    def test_it_fits_the_window_with_each_figure_whole_on_one_line(self, page, width):
        page.set_viewport_size({"width": width, "height": 700})
        assert not scrolls_sideways(page)
        spilled = """cells => cells.filter((cell) => {
            const text = document.createRange();
            text.selectNodeContents(cell);
            return text.getClientRects().length > 1 || cell.scrollWidth > cell.clientWidth;
        }).map((cell) => cell.textContent)"""
        assert page.locator("td.number, td.top b, .best .estimate").evaluate_all(spilled) == []
        assert page.locator("table").evaluate("table => table.scrollWidth <= table.clientWidth")

    def test_the_command_writes_a_report_that_works(self, page, tmp_path):
        put(tmp_path, "game.png", data=game_bytes())
        run("game.png", "--report", "real.html", cwd=tmp_path)
        page.goto((tmp_path / "real.html").as_uri())
        expect(page.locator(".in-game")).to_have_text(f"{game()[1].in_game:,}")
        expect(page.locator(".shot img")).to_be_visible()
