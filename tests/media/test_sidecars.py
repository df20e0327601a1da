"""Dates from the JSON files of Google Takeout."""

import json

import pytest

import score2048
from tests.command import blank_bytes, game_bytes, put_zip

TAKEN = "2024-03-01T18:02:11+00:00"
LONG = "A picture with a name that is far too long for its sidecar"


def sidecar(title, timestamp="1709316131"):
    facts = {"title": title, "creationTime": {"timestamp": "1800000000"}, "photoTakenTime": {"timestamp": timestamp}}
    return json.dumps(facts).encode()


def dates(tmp_path, files):
    """The dates of the pictures, which must be the same in a folder and in a zip."""
    (folder := tmp_path / "Photos").mkdir()
    for name, data in files.items():
        (folder / name).write_bytes(data)
    archive = put_zip(tmp_path / "takeout.zip", {f"Photos/{name}": data for name, data in files.items()})
    unpacked, packed = ([each.taken_at for each in score2048.read_all(path, jobs=1)] for path in (folder, archive))
    assert unpacked == packed
    return unpacked


@pytest.mark.parametrize(
    ("picture", "name", "title", "expected"),
    [
        ("IMG_1.PNG", "IMG_1.PNG.json", "IMG_1.PNG", TAKEN),
        ("IMG_1.PNG", "IMG_1.json", "IMG_1.PNG", TAKEN),
        ("IMG_1.PNG", "IMG_1.PNG.supplemental-metadata.json", "IMG_1.PNG", TAKEN),
        ("IMG_1.PNG", "IMG_1.PNG.supplemental-me.json", "IMG_1.PNG", TAKEN),
        ("IMG_1(1).PNG", "IMG_1.PNG.supplemental-metadata(1).json", "IMG_1.PNG", TAKEN),
        ("IMG_1-edited.PNG", "IMG_1.PNG.json", "IMG_1.PNG", TAKEN),
        ("Screenshot (2).png", "Screenshot (2).png.json", "Screenshot (2).png", TAKEN),
        (f"{LONG[:47]}.png", f"{LONG[:46]}.json", f"{LONG}.png", TAKEN),
        ("IMG_1(1).PNG", "IMG_1.PNG.json", "IMG_1.PNG", None),
        ("IMG_1.PNG", "IMG_12.PNG.json", "IMG_12.PNG", None),
        (f"{LONG} 1.png", f"{LONG[:46]}.json", f"{LONG} 2.png", None),
        ("Screenshot_20201215-090626.png", "Screenshot_20201215-090626.png.json", "", "2020-12-15T09:06:26"),
    ],
)
def test_a_picture_takes_the_date_in_its_own_sidecar_and_in_no_other(tmp_path, picture, name, title, expected):
    assert dates(tmp_path, {picture: blank_bytes(), name: sidecar(title)}) == [expected]


@pytest.mark.parametrize(
    "data", [b"", b"[1]", b"{", b"\xff", sidecar("a", "0"), sidecar("a", "9" * 30), sidecar("a", None)]
)
def test_a_sidecar_with_no_usable_date_is_ignored(tmp_path, data):
    assert dates(tmp_path, {"a.png": blank_bytes(), "a.png.json": data}) == [None]


def test_a_collection_dates_a_known_picture_when_its_sidecar_arrives(tmp_path):
    (path := tmp_path / "a.png").write_bytes(game_bytes())
    with score2048.Collection(tmp_path / "games.db") as games:
        assert [each.taken_at for each in games.add(path)] == [None]
        (tmp_path / "a.png.json").write_bytes(sidecar("a.png"))
        assert [each.taken_at for each in games.add(path)] == [each.taken_at for each in games] == [TAKEN]


def test_one_picture_is_dated_by_its_sidecar_too(tmp_path):
    (tmp_path / "a.png").write_bytes(blank_bytes())
    (tmp_path / "a.png.json").write_bytes(sidecar("a.png"))
    assert score2048.read(tmp_path / "a.png").taken_at == TAKEN
