"""What a collection remembers, and what it refuses."""

import shutil
import sqlite3
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest
from PIL import Image

import score2048
from score2048 import Collection, Score2048Error, _pipeline
from score2048._collection.migration import FORMAT
from tests.command import blank_bytes, game, game_bytes, put, put_zip
from tests.observations import said
from tests.screenshots import FIXTURES

SAMPLE = Path(__file__).with_name("release-1.3.0.db")  # written by that release, as was its listing, the .json


@pytest.fixture
def games(tmp_path):
    with Collection(tmp_path / "games.db") as games:
        yield games


@pytest.fixture
def reads(monkeypatch):
    """The path of every picture that goes through the pipeline in this process."""
    paths, read_picture = [], _pipeline.read_picture

    def recorded(picture, **options):
        paths.append(options["path"])
        return read_picture(picture, **options)

    game()
    monkeypatch.setattr(_pipeline, "read_picture", recorded)
    return paths


def new_model(monkeypatch):
    monkeypatch.setattr("score2048._collection.adding.MODEL_NAME", "a newer one")


def execute(path, statement):
    with closing(sqlite3.connect(path)) as database:
        database.execute(statement)


def test_adding_gives_what_read_all_gives_and_so_does_adding_again(tmp_path, games):
    put(tmp_path, "shots/a.png", "shots/copy.png", data=game_bytes())
    put(tmp_path, "shots/Screenshot_20240102-030405.png")
    put(tmp_path, "shots/empty.png", data=b"")
    expected = list(score2048.read_all(tmp_path / "shots", jobs=1))
    assert games.add(tmp_path / "shots", jobs=2) == expected
    assert games.add(tmp_path / "shots", jobs=2) == expected
    assert list(games) == expected[:1]


def test_an_unchanged_file_is_not_even_opened(tmp_path, games, monkeypatch):
    sources = [put(tmp_path, "a.png", data=game_bytes()), put_zip(tmp_path / "a.zip", {"b.png": blank_bytes()})]
    first = games.add(sources, jobs=1)
    monkeypatch.delattr("score2048._media.finding.Input.fetch")
    assert games.add(sources, jobs=1) == first


def test_a_moved_picture_is_known_by_its_content_and_a_changed_one_is_read(tmp_path, games, reads):
    old = put(tmp_path, "a.png", data=game_bytes())
    games.add(old)
    new = old.rename(tmp_path / "Screenshot_20240102-030405.png")
    games.add(new)
    assert [(each.path, each.taken_at) for each in games] == [(str(new), "2024-01-02T03:04:05")]
    new.write_bytes(blank_bytes())
    assert games.add(new)[0].status == "no_board"
    assert reads == [str(old), str(new)]


@pytest.mark.parametrize(("name", "date"), [("IMG-20250607-WA0001.png", "2025-06-07"), ("best.png", None)])
def test_a_renamed_picture_loses_the_date_of_its_old_name(tmp_path, games, name, date):
    old = put(tmp_path, "Screenshot_20240102-030405.png", data=game_bytes())
    games.add(old)
    new = old.rename(tmp_path / name)
    assert [(each.path, each.taken_at) for each in (*games.add(new), *games)] == [(str(new), date)] * 2


def test_a_renamed_picture_keeps_the_date_inside_it(tmp_path, games):
    with Image.open(game()[0]) as image:
        (exif := Image.Exif())[0x8769] = {0x9003: "2024:01:02 03:04:05"}
        image.save(old := tmp_path / "Screenshot_20240102-030405.png", exif=exif)
    games.add(old)
    assert games.add(old.rename(tmp_path / "IMG-20250607-WA0001.png"))[0].taken_at == "2024-01-02T03:04:05"


def test_a_game_takes_the_path_of_a_known_copy_once_its_own_file_is_gone(tmp_path, games, reads):
    first = put(tmp_path, "shots/a.png", "shots/b.png", data=game_bytes())
    games.add(first.parent, jobs=1)
    first.unlink()
    games.add(first.parent, jobs=1)
    assert ([each.path for each in games], reads) == ([str(first.with_name("b.png"))], [str(first)])


def test_a_dated_file_that_is_still_there_is_not_given_up_for_a_copy(tmp_path, games):
    dated = put(tmp_path, "IMG-20250607-WA0001.png", "copy.png", data=game_bytes())
    games.add(dated)
    assert games.add(tmp_path / "copy.png")[0].taken_at is None
    assert [(each.path, each.taken_at) for each in games] == [(str(dated), "2025-06-07")]


def test_of_two_names_for_one_picture_the_dated_one_counts(tmp_path, games):
    put(tmp_path, "shots/best.png", "shots/IMG-20250607-WA0001.png", data=game_bytes())
    for _ in range(2):
        games.add(tmp_path / "shots", jobs=1)
        assert [each.taken_at for each in games] == ["2025-06-07"]


def test_a_date_outlives_its_sidecar_when_a_new_model_reads_the_picture(tmp_path, games, monkeypatch):
    path = put(tmp_path, "a.png", data=game_bytes())
    sidecar = put(tmp_path, "a.png.json", data=b'{"photoTakenTime": {"timestamp": "1714550400"}}')
    games.add(path)
    sidecar.unlink()
    new_model(monkeypatch)
    assert [each.taken_at for each in (*games.add(path), *games)] == ["2024-05-01T08:00:00+00:00"] * 2


@pytest.mark.parametrize("engines", [("tesseract", "auto"), ("auto", "tesseract", "auto")])
def test_a_reading_is_reused_only_for_its_own_engine_and_corrections_carry_over(games, monkeypatch, engines):
    def read_source(source, *, ocr, **options):
        reading, picture = real(source, ocr="builtin", **options)
        return replace(reading, seen=replace(reading.seen, remarks=said(ocr))), picture

    real = _pipeline.read_source
    monkeypatch.setattr(_pipeline, "read_source", read_source)
    monkeypatch.setattr("shutil.which", lambda name: name)
    (first,) = games.add(game_bytes(), ocr=engines[0])
    games.correct(first.sha256, in_game=50_000)
    for ocr in engines[1:]:
        assert [(each.notes, each.in_game) for each in games.add(game_bytes(), ocr=ocr)] == [((ocr,), 50_000)]
        assert [each.notes for each in games] == [("auto",)]


def test_pictures_in_memory_are_remembered(games, reads):
    with Image.open(game()[0]) as image:
        first = games.add([game_bytes(), image], jobs=1)
        assert games.add([game_bytes(), image], jobs=1) == first
    assert (len(reads), list(games)) == (2, first)


def test_corrections_add_up_and_outlive_a_new_model(tmp_path, games, reads, monkeypatch):
    path = put(tmp_path, "a.png", data=game_bytes())
    (reading,) = games.add(path)
    games.correct(reading.sha256, tiles={(0, 0): 4096})
    corrected = games.correct(reading.sha256, in_game=50_000)
    assert corrected == reading.corrected(tiles={(0, 0): 4096}, in_game=50_000)
    assert games.add(path) == [corrected]
    new_model(monkeypatch)
    assert games.add(path) == games.add(path) == list(games) == [corrected]
    assert len(reads) == 2


def test_a_corrected_game_stays_if_a_new_model_finds_no_board(games, monkeypatch):
    (reading,) = games.add(game_bytes())
    corrected = games.correct(reading.sha256, in_game=50_000)
    no_board = replace(score2048.read(blank_bytes()), sha256=reading.sha256)
    new_model(monkeypatch)
    monkeypatch.setattr(_pipeline, "read_picture", lambda *_, **__: no_board)
    assert games.add(game_bytes()) == [corrected]


def test_a_correction_that_cannot_be_changes_nothing(games):
    (reading,) = games.add(game_bytes())
    with pytest.raises(score2048.BoardError):
        games.correct(reading.sha256, tiles={(0, 0): 3})
    with pytest.raises(Score2048Error, match="no picture"):
        games.correct("0" * 64, in_game=4)
    assert list(games) == [reading]


def test_another_chance_of_a_4_only_rescores(tmp_path, games, reads):
    games.add(game_bytes())
    with Collection(tmp_path / "games.db", four_chance=0.5) as other:
        results = [list(other), other.add(game_bytes()), games.add(game_bytes(), four_chance=0.5)]
    assert len(reads) == 1
    assert results == [[score2048.read(game_bytes(), four_chance=0.5)]] * 3


def test_only_the_digest_of_another_picture_is_kept(tmp_path, games):
    (reading,) = games.add(put(tmp_path, "private_20240102.png"))
    stored = (tmp_path / "games.db").read_bytes()
    assert reading.sha256.encode() in stored
    assert [word for word in (b"private", b"2024-01-02", b"WEBP") if word in stored] == []


def test_a_removed_game_is_not_added_again_until_it_is_restored(games):
    (reading,) = games.add(game_bytes())
    games.remove(reading.sha256)
    games.add(game_bytes())
    assert list(games) == []
    games.restore(reading.sha256)
    assert list(games) == [reading]
    assert games.with_preview(reading).preview[8:12] == b"WEBP"


def test_a_released_collection_gets_new_previews_and_keeps_its_corrections_and_removals(tmp_path):
    names = ("original-2048.png", "original-cut-off.png", "original-early.png", "original-256.png")
    with Collection(shutil.copy(SAMPLE, tmp_path)) as games:
        before = {each.path: games.with_preview(each) for each in games}
        games.add([FIXTURES / name for name in names], jobs=1)
        after = {Path(each.path).name: games.with_preview(each) for each in games}
    assert after.keys() == before.keys()
    for name in names[:3]:
        assert [getattr(after[name], key) for key in ("board", "in_game", "in_game_step", "corrections")] == [
            getattr(before[name], key) for key in ("board", "in_game", "in_game_step", "corrections")
        ]
    old_preview = before["original-early.png"].preview
    assert after["original-early.png"].preview[8:12] == b"WEBP"
    assert old_preview[-200:] in SAMPLE.read_bytes()
    assert old_preview[-200:] not in games.path.read_bytes()


def test_the_one_byte_that_sqlite_leaves_on_a_mac_s_fat_volume_is_a_new_file(tmp_path):
    with Collection(put(tmp_path, "games.db", data=b"S")) as games:
        assert games.add(game_bytes()) == list(games)


@pytest.mark.parametrize(
    ("make", "reason"),
    [
        (lambda path: path.write_bytes(blank_bytes()), "not a score2048 collection"),
        (lambda path: path.write_bytes(b"\n"), "not a score2048 collection"),
        (lambda path: execute(path, "CREATE TABLE notes (text)"), "not a score2048 collection"),
        (lambda path: execute(shutil.copy(SAMPLE, path), f"PRAGMA user_version = {FORMAT + 1}"), "newer"),
    ],
    ids=["picture", "one byte", "another database", "newer"],
)
def test_another_file_is_refused_untouched(tmp_path, make, reason):
    path = tmp_path / "games.db"
    make(path)
    before = path.read_bytes()
    with pytest.raises(Score2048Error, match=reason):
        Collection(path)
    assert [each.read_bytes() for each in tmp_path.iterdir()] == [before]
