"""A zip that is named is read like a folder."""

import struct
import zipfile

import pytest

import score2048
from score2048._media import zips
from score2048._media.finding import find
from score2048._media.kinds import INNER_ZIP, VIDEO, Skipped
from tests.command import blank_bytes, game, game_bytes, put_zip

FLAGS, SIZE = 8, 24  # offsets in an entry of the central directory


def patch_first_entry(path, offset, layout, value):
    data = bytearray(path.read_bytes())
    struct.pack_into(layout, data, data.index(b"PK\1\2") + offset, value)
    path.write_bytes(data)


def messages(path):
    return [reading.message if reading.status == "error" else None for reading in score2048.read_all(path, jobs=1)]


@pytest.mark.parametrize(("name", "jobs"), [("takeout.ZIP", 1), ("IMG_1.livp", 2)])
def test_members_are_read_in_order_and_nothing_is_unpacked(tmp_path, name, jobs):
    path = put_zip(tmp_path / name, {"Photos/10.png": blank_bytes(), "Photos/9.png": game_bytes()})
    first, second = score2048.read_all(path, jobs=jobs)
    assert first.to_dict() == game()[1].to_dict() | {"path": f"{path}/Photos/9.png"}
    assert (second.path, second.status) == (f"{path}/Photos/10.png", "no_board")
    assert list(tmp_path.iterdir()) == [path]


def test_clutter_is_left_out_and_what_may_hold_a_game_is_counted(tmp_path):
    names = ["./a.png", "a.png.json", "__MACOSX/._a.png", ".thumbs/b.png", "folder.png/", "inner.zip", "clip.MOV"]
    path, skipped = put_zip(tmp_path / "a.zip", dict.fromkeys(names, b"")), Skipped()
    assert [each.path for each in find(path, skipped)] == [f"{path}/./a.png"]
    assert skipped == {INNER_ZIP: 1, VIDEO: 1}


def test_a_wildcard_names_zips_as_a_shell_would(tmp_path):
    path = put_zip(tmp_path / "a.zip", {"a.png": b""})
    assert [each.path for each in find(tmp_path / "*.zip")] == [f"{path}/a.png"]


@pytest.mark.parametrize("encoding", ["utf-8", "cp437"])
def test_names_that_are_not_marked_as_utf_8(tmp_path, encoding):
    name = "é.png".encode(encoding)
    stand_in = "x" * (len(name) - 4) + ".png"
    path = put_zip(tmp_path / "a.zip", {stand_in: blank_bytes()})
    path.write_bytes(path.read_bytes().replace(stand_in.encode(), name))
    assert [(each.path, each.status) for each in score2048.read_all(path)] == [(f"{path}/é.png", "no_board")]


@pytest.mark.parametrize(
    ("offset", "layout", "value", "reason"),
    [
        (FLAGS, "<H", 1, "encrypted: unpack the zip with its password first"),
        (SIZE, "<I", 300_000_000, "the file is larger than the limit of 200 MB"),
        (SIZE, "<I", 50, "this part of the zip is damaged"),  # it inflates to more than it declares
    ],
)
def test_a_bad_member_costs_one_record(tmp_path, offset, layout, value, reason):
    path = put_zip(tmp_path / "a.zip", {"a.png": blank_bytes(), "b.png": blank_bytes()})
    patch_first_entry(path, offset, layout, value)
    assert messages(path) == [reason, None]


def test_a_method_whose_output_cannot_be_bounded_is_refused(tmp_path):
    (message,) = messages(put_zip(tmp_path / "a.zip", {"a.png": blank_bytes()}, zipfile.ZIP_BZIP2))
    assert "unpack the zip first" in message


def test_a_damaged_or_missing_zip_costs_one_record(tmp_path):
    path = put_zip(tmp_path / "a.zip", {"a.png": blank_bytes()})
    path.write_bytes(path.read_bytes()[:-30])
    assert messages([path, tmp_path / "gone.zip"]) == ["the zip is truncated or damaged", "no such file"]


def test_a_truncated_zip_is_not_taken_for_the_zip_inside_it(tmp_path):
    inner = put_zip(tmp_path / "inner.zip", {"a.png": blank_bytes()}).read_bytes()
    path = put_zip(tmp_path / "a.zip", {"inner.zip": inner, "b.png": game_bytes()}, zipfile.ZIP_STORED)
    path.write_bytes(path.read_bytes()[: len(inner) + 500])
    assert messages(path) == ["the zip is truncated or damaged"]


def test_a_backslash_separates_folders_unless_it_ends_a_shift_jis_character(tmp_path):
    path = put_zip(tmp_path / "a.zip", {"xx.png": blank_bytes(), "Photos!.thumbs!b.png": blank_bytes()})
    data = path.read_bytes().replace(b"xx.png", "表.png".encode("shift_jis"))
    path.write_bytes(data.replace(b"!.thumbs!", b"\\.thumbs\\"))
    assert messages(path) == [None]


def test_archives_and_videos_in_other_formats_are_counted(tmp_path):
    for name in ("takeout.tgz", "old.tar.gz", "a.ts", "b.FLV", "notes.txt"):
        (tmp_path / name).touch()
    assert list(find(tmp_path, skipped := Skipped(), videos=True)) == []
    assert skipped.line() == (
        "Not read: 2 videos in other formats (convert to MP4), 2 archives in other formats (unpack first)."
    )


def test_the_list_of_members_is_not_read_again_for_each(tmp_path, monkeypatch):
    path = put_zip(tmp_path / "a.zip", {f"{number}.png": b"junk" for number in range(20)})
    opened = []
    monkeypatch.setattr(
        zips, "ZipFile", lambda *given, **options: opened.append(1) or zipfile.ZipFile(*given, **options)
    )
    assert (len(messages(path)), len(opened)) == (20, 2)
