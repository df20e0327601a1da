"""Recordings, read through the library."""

import hashlib
import io
import subprocess
import sys
import tracemalloc

import numpy as np
import pytest
from PIL import Image

import score2048
from score2048 import ImageError, Reading, _pipeline
from score2048._record.observation import Observation
from score2048._record.reading import from_observation
from score2048._record.remarks import NO_GRID, Remark
from tests.recordings import LOG, ORIGINAL, animation, boards_in, in_mid_move, logged, settled, short_game, write_video
from tests.screenshots import draw_board, page


@pytest.fixture
def frames_read(monkeypatch):
    sizes, read_picture = [], _pipeline.read_picture

    def counted(picture, **options):
        sizes.append(picture.pixels.shape)
        return read_picture(picture, **options)

    monkeypatch.setattr(_pipeline, "read_picture", counted)
    return sizes


def greys(number, size=(160, 120)):
    return [Image.new("RGB", size, (index * 40 % 256,) * 3) for index in range(number)]


def test_the_timeline_of_the_original_game_agrees_with_its_log(frames_read):
    reading = score2048.read(ORIGINAL)
    record = reading.to_dict()
    assert (record["status"], record["board"], record["in_game"]) == ("ok", LOG[-1]["board"], LOG[-1]["score"])
    assert record["message"] == "this is a recording, and its last settled position was read at 0:21 of 0:21"
    assert len(record["timeline"]) >= 0.95 * len(LOG)
    for position in record["timeline"]:
        truth = [line for line in LOG if line["time"] <= position["seconds"]][-1]
        assert (position["board"], position["game"]) == (truth["board"], 1)
        assert position["in_game"] in (truth["score"], None)
        assert position["estimate"] == score2048.estimate(truth["board"])
    assert len(frames_read) <= len(LOG) + 3
    assert Reading.from_dict(record) == reading


@pytest.mark.parametrize("kind", ["GIF", "WEBP", "PNG", "AVIF"])
def test_an_animation_that_ends_in_mid_move_gives_the_position_before(kind):
    data = animation([page(540, 840), settled(0), settled(1), in_mid_move(2)], kind=kind)
    record = score2048.read(data).to_dict()
    assert (record["status"], record["board"], record["in_game"]) == ("ok", LOG[1]["board"], LOG[1]["score"])
    assert (boards_in(record), record["seconds"]) == (logged(0, 1), 1)
    assert record["sha256"] == hashlib.sha256(data).hexdigest()


@pytest.mark.parametrize("name", ["игра 2024-05-01.mp4", "2024-05-01.mov", "2024-05-01.webm"])
def test_a_video_reads_the_same_from_a_path_an_open_file_and_bytes(tmp_path, name):
    path = short_game(tmp_path / f"game{name[name.index('.') :]}").rename(tmp_path / name)
    record = score2048.read(path).to_dict()
    assert (boards_in(record), record["taken_at"]) == (logged(0, 1, 2), "2024-05-01")
    assert record["sha256"] == hashlib.sha256(path.read_bytes()).hexdigest()
    if path.suffix == ".mp4":
        with path.open("rb") as file:
            assert score2048.read(file).to_dict() == record
        assert score2048.read(path.read_bytes()).to_dict() == record | {"path": None, "taken_at": None}


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse these names")
@pytest.mark.parametrize("name", ["caf\udce9.mp4", "pipe:%d.mp4"])
def test_a_video_s_name_is_only_a_name(tmp_path, monkeypatch, name):
    write_video(tmp_path / "game.mp4", [settled(0)]).rename(tmp_path / name)
    monkeypatch.chdir(tmp_path)
    assert score2048.read(name).to_dict()["board"] == LOG[0]["board"]


def test_a_single_frame_is_no_recording():
    reading = score2048.read(animation([settled(0)], kind="GIF"))
    assert (reading.status, reading.message, reading.timeline, reading.seconds) == ("ok", None, None, None)


def test_a_photo_with_a_second_view_is_no_recording():
    file = io.BytesIO()
    draw_board(page()).save(file, "MPO", save_all=True, append_images=[page()])
    reading = score2048.read(file.getvalue())
    assert (reading.status, reading.timeline) == ("ok", None)


def test_a_board_that_moves_on_the_screen_is_followed():
    frames = [page(1100, 840) for _ in range(4)]
    for move, frame in enumerate(frames):
        frame.paste(settled(move), (0 if move < 2 else 560, 0))
    assert boards_in(score2048.read(animation(frames, milliseconds=1000)).to_dict()) == logged(0, 1, 2, 3)


@pytest.mark.parametrize(("reason", "status"), [(NO_GRID, "ok"), (Remark("cut-off", ("top row",)), "uncertain")])
def test_a_menu_at_the_end_is_passed_over_but_an_unreadable_board_casts_doubt(monkeypatch, reason, status):
    read_picture, refusal = _pipeline.read_picture, from_observation(Observation(remarks=(reason,)))
    monkeypatch.setattr(
        _pipeline,
        "read_picture",
        lambda picture, **options: read_picture(picture, **options) if picture.pixels.any() else refusal,
    )
    record = score2048.read(animation([settled(0), Image.new("RGB", (540, 840))], kind="PNG")).to_dict()
    assert (record["status"], record["board"]) == (status, LOG[0]["board"])


def test_the_timeline_keeps_a_game_that_is_followed_by_a_new_one():
    opening = [[0, 0, 0, 0], [0, 2, 0, 0], [0, 0, 0, 0], [0, 0, 0, 2]]
    fresh = settled(0).copy()
    cells = {(cell.row, cell.column): cell.box for cell in score2048.read(fresh).cells}
    for (row, column), box in cells.items():
        x, y, width, height = cells[(0, 2) if opening[row][column] else (0, 0)]
        fresh.paste(settled(0).crop((x, y, x + width, y + height)), box[:2])
    record = score2048.read(animation([settled(0), settled(1), fresh], kind="PNG")).to_dict()
    results = {position["game"]: position for position in record["timeline"]}
    assert (results[1]["board"], results[1]["in_game"]) == (LOG[1]["board"], LOG[1]["score"])
    assert (record["status"], record["board"], results[2]["board"]) == ("ok", opening, opening)


def test_a_score_that_changes_while_the_board_does_not_is_pointed_out():
    changed = settled(0).copy()
    changed.paste(settled(2).crop((0, 0, 540, 120)))
    reading = score2048.read(animation([settled(0)] * 2 + [changed] * 2, milliseconds=1000, kind="PNG"))
    assert reading.status == "ok"
    assert reading.notes[-1] == (
        "between 0:00 and 0:02 the score goes from 3,096 to 3,200, which the board does not account for"
    )


def test_the_annotated_picture_is_the_frame_that_was_read(tmp_path):
    path = write_video(tmp_path / "game.mp4", [settled(0)] * 10 + [settled(1)] * 2 + [page(540, 840)])
    reading = score2048.read(path)
    marked = np.asarray(score2048.annotate(path, reading), int)
    distances = [np.abs(marked - score2048.annotate(settled(move), reading)).mean() for move in (0, 1)]
    assert distances[1] < distances[0] / 2


def test_a_video_with_no_board_is_read_about_once_a_second(tmp_path, frames_read):
    reading = score2048.read(write_video(tmp_path / "holiday.mp4", greys(600), rate=30))
    assert reading.shows_no_game
    assert reading.timeline is None
    assert 18 <= len(frames_read) <= 30


def test_three_seconds_of_play_are_found_in_three_minutes(tmp_path):
    game, others = [settled(move).resize((324, 504)) for move in (0, 0, 1, 1, 2, 2)], greys(3, (324, 504))
    frames = [others[index // 20 % 3] for index in range(360)]
    frames[222:228] = game
    record = score2048.read(write_video(tmp_path / "long.mp4", frames)).to_dict()
    assert (record["status"], boards_in(record)) == ("ok", logged(0, 1, 2))


def test_the_scores_are_read_in_frames_that_were_squeezed_to_the_first_size(tmp_path):
    def squeezed(frame):
        (wide := page(1080, 840)).paste(frame, (270, 0))
        return wide.resize(frame.size)

    frames = [settled(0), *(squeezed(settled(move)) for move in range(1, 5))]
    reading = score2048.read(write_video(tmp_path / "turned.avi", frames))
    assert [position.in_game for position in reading.timeline] == [line["score"] for line in LOG[:5]]
    assert (reading.status, reading.best) == ("ok", LOG[4]["best"])
    x, _, width, _ = score2048.read(settled(4)).score_box
    assert reading.score_box.x + reading.score_box.width / 2 == pytest.approx((270 + x + width / 2) / 2, abs=5)


def test_memory_does_not_grow_with_the_length(tmp_path):
    def peak(frame_count):
        path = write_video(tmp_path / "still.mp4", [settled(0)] * frame_count, rate=30)
        tracemalloc.start()
        try:
            assert score2048.read(path).status == "ok"
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    assert peak(30) + 5 * 540 * 840 * 3 > peak(90)


@pytest.mark.parametrize("name", ["game.gif", "game.avi"])
def test_a_truncated_recording_is_read_as_far_as_it_goes_but_not_trusted(tmp_path, name):
    frames = [settled(move) for move in (0, 1, 2, 3)]
    data = animation(frames, kind="GIF") if name == "game.gif" else write_video(tmp_path / name, frames, 1).read_bytes()
    reading = score2048.read(data[: len(data) * 4 // 9])
    assert reading.status == "uncertain"
    assert "so it may be truncated or damaged" in reading.doubt
    assert boards_in(reading.to_dict())[:1] == logged(0)


def test_an_undecodable_video_gets_a_reason_and_the_decoder_prints_nothing(tmp_path, capfd):
    with pytest.raises(ImageError, match="the recording is truncated or damaged, or its codec is not supported"):
        score2048.read(io.BytesIO(ORIGINAL.read_bytes()[:50_000]))
    assert "WARN" not in capfd.readouterr().err
    (playlist := tmp_path / "list.mp4").write_text(
        f"ffconcat version 1.0\nfile {short_game(tmp_path / 'a.mp4').name}\n"
    )
    with pytest.raises(ImageError, match="not a video in a known format"):
        score2048.read(playlist)


def test_ffmpeg_is_silenced_before_opencv_is_imported_as_windows_needs():
    program = """
import os, sys
os.environ.pop(name := "OPENCV_FFMPEG_LOGLEVEL", None)
sys.addaudithook(lambda event, args: event == "import" and args[0] == "cv2" and print(os.getenv(name)))
from score2048 import annotate
"""
    assert subprocess.check_output([sys.executable, "-c", program], text=True).split()[0] == "-8"


def test_a_recording_past_a_limit_is_refused_before_any_frame_is_read(tmp_path, frames_read, monkeypatch):
    with pytest.raises(ImageError, match="longer than the limit of 4 hours"):
        score2048.read(write_video(tmp_path / "long.mp4", greys(400), rate=0.025))
    huge = bytearray(animation(greys(2), kind="GIF"))
    huge[6:10] = (7000).to_bytes(2, "little") * 2
    with pytest.raises(ImageError, match=r"frames \(7000×7000\) are larger than the limit of 36 megapixels"):
        score2048.read(huge)
    monkeypatch.setattr("score2048._media.limits.MAX_VIDEO_BYTES", 1000)
    with pytest.raises(ImageError, match="the video is larger than the limit"):
        score2048.read(ORIGINAL)
    assert frames_read == []


def test_a_cut_to_another_game_gives_both():
    recording = score2048.read(ORIGINAL.with_name("cut.webp"))
    assert [game.reading.in_game for game in score2048.games([recording])] == [4892, 2852]
