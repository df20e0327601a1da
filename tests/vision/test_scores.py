"""Reading the in-game score among its decoys."""

import sys

import pytest
from PIL import ImageDraw

import score2048
from score2048._record.observation import Box
from score2048._vision import shown_score
from score2048._vision.engines import rapid
from score2048._vision.engines.alphabet import HIDDEN, fold
from score2048._vision.engines.engine import Character, TextLine
from score2048._vision.shown_score import finder, surroundings, vocabulary
from score2048._vision.shown_score.choice import choose
from score2048._vision.shown_score.tokens import Number, tokens_of
from score2048._vision.shown_score.vocabulary import Meaning
from tests.screenshots import FIXTURES, draw_board, fixture, page, write

DECOYS = [("9:41", 60, 30, 26), ("87%", 660, 30, 26), ("2048", 150, 170, 80)]


def read(*texts, size=(720, 1280)):
    image = draw_board(page(*size))
    for text in (*DECOYS, *texts):
        write(image, *text)
    return score2048.read(image, ocr="builtin")


def stacked(label, number, x, y=300):
    return (label, x, y, 24), (number, x, y + 42)


@pytest.mark.parametrize(
    ("texts", "score", "best"),
    [
        ((*stacked("SCORE", 5100, 380), *stacked("BEST", 9120, 580)), 5100, 9120),
        ((*stacked("HIGH SCORE", 900, 380), *stacked("SCORE", 5100, 580)), 5100, 900),
        ((*stacked("Punkte", "5.100", 380), *stacked("Rekord", "20.180", 580)), 5100, 20180),
        ((*stacked("Moves", 412, 180), *stacked("Points", "5 100", 380), *stacked("Time", "12:40", 580)), 5100, None),
        ((("Score: 5,100", 200, 360), ("Best: 9,120", 520, 360)), 5100, 9120),
        ((("5100", 120, 1080), ("Score", 120, 1122, 26), ("9120", 600, 1080), ("Best", 600, 1122, 26)), 5100, 9120),
        ((("5100", 360, 350, 48),), 5100, None),
        ((*stacked("SCORE", 2048, 380), *stacked("BEST", 9120, 580)), 2048, 9120),
        ((("5,100 points scored in 412 moves", 360, 370, 28),), 5100, None),
        ((("SCORE", 90, 350, 24), (5100, 300, 350, 26), ("BEST", 410, 350, 24), (9120, 640, 350, 26)), 5100, 9120),
        ((*stacked("STORE", 250, 180), *stacked("SCORE", 5100, 380)), 5100, None),
        ((*stacked("SCORE", 5100, 380), *stacked("AVG SCORE", 1200, 580)), 5100, None),
        ((*stacked("SCORE", 5100, 380), ("HIGH", 580, 270, 24), *stacked("SCORE", 900, 580)), 5100, 900),
        ((("Score: 5100", 360, 370, 28), ("Best", 268, 320, 28), ("score: 900", 380, 320, 28)), 5100, 900),
        ((*stacked("TODAY", 4800, 380), *stacked("BEST", 9120, 580), ("Score: 5100", 360, 1100)), 5100, 9120),
        ((("Score: 2551", 360, 370, 28), ("Team score: 5100", 360, 320, 28)), 2551, None),
        ((*stacked("SCORE", 5100, 380), *stacked("MY TOP", 900, 580), ("High score: 9120", 480, 240, 28)), 5100, 9120),
        ((("SCORE", 200, 300, 24), *stacked("Xaxa", 5120, 580)), None, None),
        ((*stacked("Yryr", 2551, 380), *stacked("Xaxa", 5100, 580)), None, None),
        ((*stacked("$ SCORE", 5100, 380), *stacked("$ BEST", 9120, 580)), 5100, 9120),
        ((("Best: 9120 | Score: 5100 | Turn: 412", 360, 370, 24),), 5100, 9120),
        (stacked("SCORE", "005100", 380), 5100, None),
        ((("SCORE", 110, 350, 24), (5100, 610, 350, 26)), 5100, None),
        ((("Moves: 412   Time: 12:40   Score: 5100   Best: 9120", 360, 1262, 18),), 5100, 9120),
        (((412, 200, 350), (5100, 520, 350)), 5100, None),
        (((3, 600, 1100, 44),), None, None),
        ((("Score", 60, 300, 24), (25100, 25, 342)), None, None),
        (stacked("BEST", 5100, 580), None, 5100),
        (stacked("Moves", 5100, 580), None, None),
        ((("Score to beat: 5100", 360, 370, 28),), None, None),
        ((*stacked("TODAY", 4800, 380), *stacked("BEST", 9120, 580)), None, 9120),
        ((*stacked("SCORE", 5100, 380), *stacked("STOP", 900, 580)), 5100, None),
        ((("Score: 5100/16044", 360, 370, 28),), 5100, 16044),
        ((("Score / Best: 5100 / 9120", 360, 370, 28),), 5100, 9120),
        ((("high : 20212 score : 476", 360, 370, 28),), 476, 20212),
        ((("Read FIFO: 5100", 200, 1080, 24),), None, None),
        ((("Merge the tiles to reach 5100 and win", 360, 370, 24),), None, None),
        ((("Score: 512", 360, 370, 28),), 512, None),
        ((*stacked("SCORE", 510, 380), (0, 380, 382), *stacked("BEST", 9120, 580)), 5100, 9120),
        ((*stacked("SCORE", 77, 380), (6, 380, 382), *stacked("BEST", 912, 580), (40, 580, 382)), 776, 91240),
        ((*stacked("SCORE", 5100, 380), *stacked("BEST", 16044, 475)), 5100, 16044),
        ((*stacked("BEST", 16044, 380), *stacked("SCORE", 5100, 475)), 5100, 16044),
        ((), None, None),
    ],
)
def test_layouts(texts, score, best):
    reading = read(*texts)
    assert (reading.in_game, reading.best) == (score, best)


def test_the_box_of_a_wrapped_score_holds_both_lines():
    box = read(*stacked("SCORE", 510, 380), (0, 380, 382)).score_box
    assert box.y < 342 and box.y + box.height > 382


@pytest.mark.parametrize(("score", "expected"), [(5100, 5100), (510, None)])
def test_a_block_after_the_score_is_a_cursor_unless_it_may_hide_a_digit(score, expected):
    image = write(draw_board(page()), f"Score: {score}", 360, 360, 32)
    right = 360 + ImageDraw.Draw(image).textlength(f"Score: {score}", font_size=32) / 2
    ImageDraw.Draw(image).rectangle((right, 344, right + 18, 378), "#202830")
    assert score2048.read(image, ocr="builtin").in_game == expected


def test_beside_the_board():
    assert read(*stacked("Score", 5100, 900, 600), size=(1400, 1100)).in_game == 5100


@pytest.mark.parametrize("corner", [(110, 30), (1810, 30), (110, 1055), (1810, 1055)])
def test_in_a_far_corner(corner):
    image = write(draw_board(page(1920, 1080), x=760, y=340, side=400), "Score: 5100", *corner, 24)
    assert score2048.read(image, ocr="builtin").in_game == 5100


def test_in_small_type_on_a_portrait_monitor():
    image = write(draw_board(page(1440, 2560), x=145, y=1265, side=1150), "Score: 5100", 1380, 20, 13)
    assert score2048.read(write(image, 312, 720, 1150, 64), ocr="builtin").in_game == 5100


@pytest.mark.parametrize(("tiles", "moves", "score"), [((8, 4, 2, 2), 8, 20), ((8, 8, 4, 4), 12, 36)])
def test_early_in_a_game_the_count_of_moves_is_not_the_score(tiles, moves, score):
    image = draw_board(page(), [[0] * 4, [0] * 4, [0] * 4, tiles])
    write(write(image, moves, 200, 350, 48), score, 520, 350, 48)
    assert score2048.read(image, ocr="builtin").in_game in (score, None)


@pytest.mark.parametrize("x", [300, 330, 360])
def test_a_line_that_straddles_the_boards_side_is_read_whole(x):
    image = write(draw_board(page(1400, 1100), x=400), "Current score: 5100", x, 370, 30)
    assert score2048.read(image, ocr="builtin").in_game == 5100


def test_the_screen_is_reported_even_when_only_best_fits_the_board():
    reading = read(*stacked("SCORE", 777, 380), *stacked("BEST", 5100, 580))
    assert (reading.in_game, reading.verdict) == (777, "impossible")


def test_a_score_in_tiny_type_is_right_or_null():
    scores = set()
    for shift in range(8):
        image = write(
            draw_board(page(1500, 1700), x=100, y=300, side=1200), "Score: 5100", 500 + shift, 200 + shift, 28
        )
        scores.add(score2048.read(image.reduce(4), ocr="builtin").in_game)
    assert scores <= {5100, None}


def test_a_rounded_score():
    reading = read(*stacked("SCORE", "5.1k", 380))
    assert (reading.in_game, reading.in_game_rounded, reading.moves) == (5100, True, None)


ARROW = ((0, 0), (0, 34), (8, 27), (14, 40), (19, 38), (14, 25), (24, 25))
BEAM = ((0, 0), (14, 0), (9, 4), (9, 36), (14, 40), (0, 40), (5, 36), (5, 4))


def read_with_pointer(score, shape, fill, edge):
    image = write(write(draw_board(page()), "SCORE", 360, 280, 24), score, 360, 340, 44)
    left = 364 + 13 * len(str(score))
    ImageDraw.Draw(image).polygon([(left + x, 322 + y) for x, y in shape], fill, edge)
    return score2048.read(image, ocr="builtin").in_game


@pytest.mark.parametrize("shape", [ARROW, BEAM], ids=["arrow", "beam"])
@pytest.mark.parametrize(("fill", "edge"), [("white", "black"), ("black", "white")])
def test_a_pointer_beside_the_score_is_no_digit(shape, fill, edge):
    assert read_with_pointer(5136, shape, fill, edge) == 5136
    assert read_with_pointer(777, shape, fill, edge) in (777, None)


@pytest.mark.xfail(reason="the readers differ over the pointer, so the score is left null", strict=True)
def test_a_score_that_does_not_fit_the_board_is_read_beside_a_pointer():
    assert read_with_pointer(777, ARROW, "white", "black") == 777


@pytest.mark.parametrize("pitch", [30, 36, 42])
def test_widely_spaced_digits_are_one_number(pitch):
    reading = read(("SCORE", 400, 300, 24), *((digit, 340 + pitch * i, 345) for i, digit in enumerate("5136")))
    assert reading.in_game == 5136


COVERED = ("harmed-score-middle.webp", "harmed-banner-edge.webp", "harmed-button-over-last-score-digit.webp")


@pytest.mark.parametrize("name", COVERED)
def test_a_covered_digit_leaves_no_score(name):
    assert score2048.read(FIXTURES / name).in_game is None


def test_a_hidden_digit_ends_the_search(monkeypatch):
    monkeypatch.setattr(shown_score, "SWEEP", None)
    assert score2048.read(FIXTURES / COVERED[-1], ocr="builtin").in_game is None


def test_a_flattened_frame_is_read_whole():
    image = fixture("original-over-1024.png")
    reading = score2048.read(image.resize((540, round(image.height * 540 / image.width * 0.35))), ocr="builtin")
    assert (reading.in_game, reading.best) == (9700, 60348)


def test_a_narrowed_frame_keeps_the_score_and_the_best_apart():
    reading = score2048.read(FIXTURES / "harmed-squeezed.webp", ocr="builtin")
    assert (reading.in_game, reading.best) == (9700, 60348)
    assert reading.score_box.x + reading.score_box.width <= reading.cells[3].box.x


def test_the_usual_screenshot_does_not_load_the_second_reader(monkeypatch):
    monkeypatch.setattr(rapid, "_session", lambda name: pytest.fail(f"{name} was loaded"))
    assert score2048.read(FIXTURES / "original-2048.png", ocr="builtin").in_game == 28680
    assert read().in_game is None


def test_a_score_that_does_not_fit_the_board_needs_the_second_reader_to_agree(monkeypatch):
    monkeypatch.setattr(rapid, "read_lines", lambda image, boxes: [line_of("771", box) for box in boxes])
    assert read(*stacked("SCORE", 777, 380)).in_game is None


@pytest.mark.parametrize(("score", "expected"), [(5100, 5100), (51001, None)])
def test_only_a_score_that_fits_the_board_gets_a_second_try(monkeypatch, score, expected):
    answers = iter((False, True))
    monkeypatch.setattr(shown_score, "is_confirmed", lambda *_, **__: next(answers, True))
    assert read(*stacked("SCORE", score, 380)).in_game == expected


def test_the_second_reader_finds_a_score_whose_line_ours_misses(monkeypatch):
    monkeypatch.setattr(surroundings, "find_lines", lambda *where: [b for b in finder.find_lines(*where) if b.y < 310])
    assert read(*stacked("SCORE", 5100, 380)).in_game == 5100


def test_none_of_rapidocrs_code_is_run():
    assert read(*stacked("SCORE", 777, 380)).in_game == 777
    assert "rapidocr" not in sys.modules


def line_of(text, box):
    pitch = box.width / len(text)
    return TextLine(box, tuple(Character(each, 1, box.x + pitch * index) for index, each in enumerate(fold(text))))


def line_at(text, pitch=16, x=0, y=300):
    return line_of(text, Box(x, y, pitch * len(text), 20))


def numbers_in(text):
    return [token for token in tokens_of(line_at(text)) if isinstance(token, Number)]


def chosen(*lines, plausible=range(5000, 5300, 4)):
    """The values that are chosen for the score and the best, before they are confirmed."""
    choice = choose(lines, Box(0, 400, 600, 600), plausible)
    return tuple(number.value if number and number.shown else None for number in (choice.score, choice.best))


@pytest.mark.parametrize(
    "text", ["5 тыс.", "12 Tsd.", "1oio5o", "1oio50", "2131щ40", "/636", "4x4", "9:41", "87%", "+16", "04"]
)
def test_parts_of_something_else_are_no_scores(text):
    assert {number.shown for number in numbers_in(text)} == {None}


def test_a_break_parts_two_numbers_that_a_space_would_join():
    assert [[number.value for number in numbers_in(text)] for text in ("15 648", "15|648")] == [[15648], [15, 648]]


def test_a_number_that_was_read_in_two_parts_is_not_its_first_part():
    assert chosen(line_at("score: 328 2"))[0] is None


def test_a_best_that_was_read_in_two_parts_is_not_its_first_part():
    assert chosen(line_at("best: 6|948", y=200), line_at("score: 5100")) == (5100, None)


@pytest.mark.parametrize("best", [9120, 5200])
def test_a_misread_label_for_the_best_yields_to_a_number_that_fits(best):
    assert chosen(line_at(f"mzzr score: {best}", y=200), line_of("5100", Box(0, 300, 120, 30)))[0] == 5100


@pytest.mark.parametrize("text", ["score: 512 12:45", "score: 512|42 moves", "score: 512 87%"])
def test_the_next_item_of_a_status_line_is_no_part_of_the_score(text):
    assert chosen(line_at(text))[0] == 512


def test_the_best_does_not_stand_in_for_a_hidden_score_without_a_label():
    assert chosen(line_at(f"51{HIDDEN}6 | 5200"))[0] is None


@pytest.mark.parametrize(("left", "value"), [(148, None), (300, 5)])
def test_a_score_that_the_finder_broke_in_two_is_not_its_first_group(left, value):
    assert chosen(line_at("score: 5"), line_at("136", x=left))[0] == value


def test_a_hidden_number_under_a_misread_label_does_not_veto_a_clear_score():
    assert chosen(line_at("score: 5100", y=100), line_at(f"ciore: {HIDDEN}"))[0] == 5100


@pytest.mark.parametrize(("first", "second", "value"), [(436, 1980, 436), (1980, 436, 436), (4386, 1980, None)])
def test_of_two_score_labels_in_a_row_the_best_is_never_taken(first, second, value):
    assert chosen(line_at(f"score: {first}|score: {second}"), plausible=range(320, 445, 4))[0] == value


def test_a_misread_letter_does_not_split_a_label():
    assert chosen(line_at("mei1leur score : 1252")) == (None, 1252)


def test_every_label_keeps_its_meaning_in_the_readers_alphabet():
    for meaning in (Meaning.SCORE, Meaning.BEST, Meaning.DECOY):
        for word in getattr(vocabulary, f"{meaning.name}_WORDS"):
            assert [label.meaning for label in tokens_of(line_at(fold(word)))] == [meaning], word


@pytest.mark.parametrize(
    ("label", "score", "best"),
    [
        ("sc0re", 5100, None),
        ("hight score", None, 5100),
        ("best time", None, None),
        ("new game", None, None),
        ("stop", None, None),
        ("score to beat:", None, None),
        ("your current score:", 5100, None),
        ("read fifo:", None, None),
    ],
)
def test_misread_and_compound_labels(label, score, best):
    assert chosen(line_at(f"{label} 5100")) == (score, best)


def chosen_among(texts, plausible):
    """Each text is given as it was read, with its left, its top and its height. The board is 700 pixels wide."""
    lines = [
        TextLine(
            Box(x, y, round(0.8 * height * len(text)), height),
            tuple(Character(symbol, 1, x + 0.8 * height * (at + 0.5)) for at, symbol in enumerate(text)),
        )
        for text, x, y, height in texts
    ]
    score = choose(lines, Box(50, 244, 700, 700), plausible).score
    return score and score.value


STATUS_BAR = [("9:41", 40, 38, 20), ("56 87%", 665, 38, 20)]  # 5G is misread


def test_a_phone_s_status_bar_is_no_rival_to_a_score_with_no_label():
    below = [("2048", 35, 999, 46), ("244", 695, 1009, 27), ("swipe to move.", 40, 1084, 18)]
    below.append(("join tiles to reach 2048¤", 275, 1083, 19))
    assert chosen_among([*STATUS_BAR, *below], range(184, 265, 4)) == 244


def test_a_score_may_have_an_icon_for_its_label():
    counters = [("¤ 02:41", 40, 154, 26), ("¤ 5380", 350, 154, 26), ("¤ 370", 656, 154, 26)]
    assert chosen_among([*STATUS_BAR, *counters], range(4272, 5533, 4)) == 5380


def test_a_mark_that_reads_as_k_does_not_make_a_fitting_score_a_thousand_times_larger():
    assert read(*stacked("SCORE", "5100k", 380)).in_game is None
