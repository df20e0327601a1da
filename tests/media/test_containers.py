"""Whether a video is whole, and when it was made."""

import io
import re
from pathlib import Path

import pytest

import score2048
from score2048._media.containers import container_of
from tests.recordings import boards_in, logged

VIDEOS = Path(__file__).with_name("videos")
NAMES = ["long-sound.webm", "long-sound.mp4", "no-length.webm", "fragments.mp4", "no-length.avi"]
CREATED = "2024-03-01T18:02:11+00:00"


def is_cut_short(data):
    return container_of(io.BytesIO(data)).is_cut_short


@pytest.mark.parametrize("name", NAMES)
def test_a_whole_video_is_trusted_whatever_length_it_declares(name):
    record = score2048.read(VIDEOS / name).to_dict()
    assert (record["status"], boards_in(record)) == ("ok", logged(*range(6)))
    assert record["taken_at"] == (None if name.endswith(".avi") else CREATED)


@pytest.mark.parametrize("name", NAMES)
def test_a_video_that_is_cut_short_is_read_as_far_as_it_goes_but_not_trusted(name):
    data = (VIDEOS / name).read_bytes()
    reading = score2048.read(data[: len(data) * 9 // 10])
    assert (reading.status, boards_in(reading.to_dict())[:1]) == ("uncertain", logged(0))
    assert "so it may be truncated or damaged" in reading.doubt


@pytest.mark.parametrize("name", ["long-sound.webm", "long-sound.mp4"])
def test_an_unfinished_download_of_the_full_size_is_not_trusted(name):
    data = (VIDEOS / name).read_bytes()
    assert score2048.read(data[: len(data) * 9 // 10].ljust(len(data), b"\0")).status == "uncertain"


@pytest.mark.parametrize("name", ["long-sound.webm", "long-sound.mp4", "no-length.avi"])
@pytest.mark.parametrize("trailer", [bytes(100), b"data that a phone has appended"])
def test_data_after_the_video_is_no_damage(name, trailer):
    assert not is_cut_short((VIDEOS / name).read_bytes() + trailer)


def test_a_browser_leaves_the_size_of_every_cluster_unknown():
    cluster = b"\x1f\x43\xb6\x75"
    data, clusters = re.subn(
        cluster + rb"[\x40-\x7f].", cluster + b"\x7f\xff", (VIDEOS / NAMES[2]).read_bytes(), flags=re.S
    )
    assert clusters > 1
    assert (is_cut_short(data), is_cut_short(data[:-10])) == (False, True)


def test_a_date_in_the_name_comes_first_because_converting_a_video_renews_its_own(tmp_path):
    (path := tmp_path / "Screen_Recording_20230102-030405.webm").write_bytes((VIDEOS / NAMES[0]).read_bytes())
    assert score2048.read(path).taken_at == "2023-01-02T03:04:05"
