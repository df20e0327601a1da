"""Dates from the JSON files of Google Takeout."""

import io
import json

import pytest

import score2048
from score2048._media.dropped import Folder, search_folder, unzip
from tests.command import blank_bytes, game_bytes, put, put_zip, records, run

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
        ("IMG_1-bearbeitet.PNG", "IMG_1.PNG.json", "IMG_1.PNG", TAKEN),
        ("IMG_1-modifie\u0301(1).PNG", "IMG_1.PNG(1).json", "IMG_1.PNG", TAKEN),
        ("IMG_1(1)-edited.PNG", "IMG_1.PNG.supplemental-metadata(1).json", "IMG_1.PNG", TAKEN),
        ("IMG_1(1)-edited.PNG", "IMG_1.PNG.json", "IMG_1.PNG", None),
        ("IMG_1-編集済み.PNG", "IMG_1.PNG.json", "IMG_1.PNG", TAKEN),
        ("IMG_1.PNG", "IMG_1.supplemental-metadata.json", "IMG_1.PNG", TAKEN),
        ("At 10.05.png", "At 10.05.suppl.json", "At 10.05", TAKEN),
        ("IMG_1-2.PNG", "IMG_1.PNG.json", "IMG_1.PNG", None),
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


ALBUM = "Google Photos/Photos from 2024"


@pytest.mark.parametrize(
    ("first", "second", "expected"),
    [
        ("takeout-20240302T101500Z-001.zip", "takeout-20240302T101500Z-002.zip", TAKEN),
        ("takeout-20240302T101500Z-001/Takeout", "takeout-20240302T101500Z-002/Takeout", TAKEN),
        ("Takeout", "Takeout 2", TAKEN),
        ("takeout-20240302T101500Z-001.zip", "takeout-20230101T090000Z-002.zip", None),
        ("user1/Takeout", "user2/Takeout", None),
    ],
)
def test_a_sidecar_may_be_in_another_part_of_the_same_export(tmp_path, first, second, expected):
    for part, name, data in ((first, "a.png", game_bytes()), (second, "a.png.json", sidecar("a.png"))):
        if part.endswith(".zip"):
            put_zip(tmp_path / part, {f"Takeout/{ALBUM}/{name}": data})
        else:
            put(tmp_path, f"{part}/{ALBUM}/{name}", data=data)
    done = run(first, second, "--format", "jsonl", cwd=tmp_path)
    assert (done.returncode, [record["taken_at"] for record in records(done.stdout)]) == (0, [expected])


@pytest.mark.parametrize(
    ("first", "second", "expected"),
    [
        ("takeout-20240302T101500Z-001/Takeout", "takeout-20240302T101500Z-002/Takeout", TAKEN),
        ("Downloads/Takeout", "Downloads/Takeout 2", TAKEN),
        ("takeout-20240302T101500Z-001/Takeout", "takeout-20230101T090000Z-002/Takeout", None),
        ("user1/Takeout", "user2/Takeout", None),
    ],
)
def test_the_page_finds_a_sidecar_in_another_unpacked_part(first, second, expected):
    texts = {f"{second}/{ALBUM}/a.png.json": sidecar("a.png").decode()}
    found = search_folder(Folder([f"{first}/{ALBUM}/a.png", *texts], texts))
    assert found["pictures"] == [{"index": 0, "takenAt": expected}]


def test_a_sidecar_in_another_album_is_another_picture_s(tmp_path):
    picture = put(tmp_path, f"Takeout/{ALBUM}/a.png")
    put(tmp_path, "Takeout/Google Photos/Photos from 2023/a.png.json", data=sidecar("a.png"))
    assert score2048.read(picture).taken_at is None


def test_a_zip_of_other_json_still_has_no_pictures(tmp_path):
    done = run(put_zip(tmp_path / "takeout-001.zip", {"settings.json": b"{}"}))
    assert (done.returncode, "no pictures in" in done.stderr) == (1, True)


def test_a_part_with_only_sidecars_is_no_error_on_the_page(tmp_path):
    part = put_zip(tmp_path / "part.zip", {"Takeout/a.png.json": sidecar("a.png")})
    listing = unzip(io.BytesIO(part.read_bytes()), part.name, io.BytesIO())
    assert listing == {"members": [], "skipped": "part.zip holds only the dates of pictures."}
