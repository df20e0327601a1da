import csv
import io
import json
import tempfile
import threading
import zipfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import score2048
from score2048 import Reading, _pipeline
from score2048._record.record import RECORD_FIELDS
from score2048._views.formats import csv_text, json_text
from score2048._web import app, containers
from tests.browser import BOARD, FORM, HOSTILE_NAME, hosted, reading_of
from tests.command import blank_bytes, game, game_bytes
from tests.screenshots import FIXTURES, LABELS


def correct(client, reading, **edits):
    if reading is None:
        return client.post("/page/typed", edits)
    return client.post("/page/correct", {"records": [reading.to_dict()], "index": 0, "edits": edits})


def test_a_screenshot_gives_the_library_s_record(client):
    answer = client.upload(game_bytes(), HOSTILE_NAME)
    assert answer.status == 200
    assert answer.json() == score2048.read(game()[0], ocr="builtin").to_dict() | {"path": HOSTILE_NAME}


def test_a_picture_without_a_board_is_no_failure(client):
    answer = client.upload(blank_bytes())
    assert (answer.status, answer.json()["status"]) == (200, "no_board")


@pytest.mark.parametrize("data", [b"", b"plain text", blank_bytes()[:60]], ids=["empty", "text", "truncated"])
def test_a_bad_file_gives_the_error_record(client, data):
    answer = client.upload(data, "bad.png")
    with pytest.raises(score2048.ImageError) as reason:
        score2048.read(data)
    assert answer.status == 422
    assert answer.json() == Reading(path="bad.png", error=str(reason.value)).to_dict()


def test_a_name_cannot_carry_an_escape_to_a_terminal(client):
    answer = client.upload(b"", "\x1b[2J\x9b caf\udce9.png")
    assert answer.status == 422
    assert answer.body.decode("ascii").strip().isprintable()


def test_a_request_without_the_file_says_how_to_send_it(client):
    as_data = client.ask("/api/read", b"a&" * 20, {"Content-Type": "application/x-www-form-urlencoded"})
    for answer in (client.upload(blank_bytes(), field="picture"), client.ask("/api/read", blank_bytes()), as_data):
        assert (answer.status, tuple(answer.json())) == (400, RECORD_FIELDS)
        assert "-F file=@" in answer.json()["message"]
    assert client.ask("/api/read", b"no form at all", FORM).status == 400
    assert client.ask("/api/read").status == 405


def test_a_fault_costs_one_answer(client, monkeypatch):
    monkeypatch.setattr(app, "read", lambda *_, **__: 1 / 0)
    answer = client.upload(blank_bytes())
    assert (answer.status, answer.json()["status"]) == (500, "error")
    monkeypatch.undo()
    assert client.upload(blank_bytes()).status == 200


def test_twenty_uploads_at_once_get_their_own_answers_from_a_few_threads(client, monkeypatch):
    decoding_threads = set()
    load = _pipeline.load
    monkeypatch.setattr(_pipeline, "load", lambda data, name: decoding_threads.add(threading.get_ident()) or load(data))
    games = ["original-early.png", "original-256.png", "original-512.png", "original-1024.png"] * 5
    with ThreadPoolExecutor(len(games)) as senders:
        answers = list(senders.map(lambda n: client.upload((FIXTURES / games[n]).read_bytes(), f"{n}.png"), range(20)))
    found = [(answer.json()["path"], answer.json()["board"]) for answer in answers]
    assert found == [(f"{n}.png", LABELS[name]["board"]) for n, name in enumerate(games)]
    assert len(decoding_threads) <= app.READERS


def test_an_upload_is_not_kept(client, monkeypatch, tmp_path):
    spooled = []
    temporary_file = tempfile.TemporaryFile

    def watched(**options):
        spooled.append(temporary_file(**options | {"dir": tmp_path}))
        return spooled[-1]

    monkeypatch.setattr(tempfile, "TemporaryFile", watched)
    assert client.upload(blank_bytes() + bytes(3_000_000)).status == 200
    assert [file.closed for file in spooled] == [True]
    assert not list(tmp_path.iterdir())


def test_the_example_is_read_surely(client):
    record = client.upload(client.ask("/static/example.png").body).json()
    label = LABELS["original-2048.png"]
    assert (record["status"], record["board"], record["in_game"]) == ("ok", label["board"], label["score"])


def test_correcting_the_doubtful_cell_gives_a_trusted_result(client):
    misread = reading_of([*BOARD[:3], [2, 2, 0, 1024]], doubtful={(3, 3)})
    (record,) = correct(client, misread, tiles=[[3, 3, 2048]]).json()
    assert (record["status"], record["estimate"], record["moves"], record["best"]) == ("ok", 20340.4, 946, 31200)
    assert record["message"] == "corrected by the user: row 4 column 4"
    assert record["cells"][15]["evidence"] == ["corrected"]


@pytest.mark.parametrize("doubts", [{"doubtful": {(0, 3), (3, 3)}}, {"doubt": "a tile is sliding"}])
def test_other_doubts_remain_until_the_board_is_confirmed(client, doubts):
    reading = reading_of(**doubts)
    assert correct(client, reading, tiles=[[0, 3, 4]], score="20180").json()[0]["status"] == "uncertain"
    assert correct(client, reading, confirmed=True).json()[0]["verdict"] == "typical"


@pytest.mark.parametrize(
    ("text", "score", "rounded"), [("20 176", 20176, False), ("20.1k", 20100, True), ("", None, None)]
)
def test_the_score_is_corrected_as_typed(client, text, score, rounded):
    record = correct(client, reading_of(), score=text).json()[0]
    assert (record["in_game"], record["in_game_rounded"]) == (score, rounded)


def test_correcting_every_doubtful_cell_keeps_the_doubt_about_the_board_and_the_notes(client):
    reading = reading_of(doubtful={(0, 3)}, doubt="a tile is sliding", notes=("the largest board was read",))
    record = correct(client, reading, tiles=[[0, 3, 4]]).json()[0]
    assert record["status"] == "uncertain"
    assert record["message"].startswith("a tile is sliding; the scores are provisional; the largest board was read")


def test_typing_a_board_that_was_missed_drops_the_reason(client):
    missed = reading_of([], score=None, notes=("the bottom row is cut off",))
    record = correct(client, missed, board=str(BOARD)).json()[0]
    assert (record["status"], record["message"]) == ("ok", "corrected by the user: the board")


@pytest.mark.parametrize(("step", "verdict"), [(100, "unusual"), (1000, "typical")], ids=["20.0k", "20k"])
def test_a_rounded_score_keeps_its_precision_when_a_tile_is_corrected(client, step, verdict):
    reading = reading_of([[0, 0, 16, 32], *BOARD[1:]], score=20000, step=step)
    record = correct(client, reading, tiles=[[0, 0, 2]]).json()[0]
    assert (record["in_game_rounded"], record["verdict"], record["moves"]) == (True, verdict, None)


def test_the_chance_of_a_four_carries_through():
    with hosted(four_chance=0) as client:
        assert correct(client, None, board=str(BOARD)).json()["estimate"] == 20548
        assert correct(client, reading_of(), score="4").json()[0]["estimate"] == 20548


@pytest.mark.parametrize(
    ("edits", "reason"),
    [
        ({"tiles": [[1, 2, 3]]}, "row 2, column 3 is not a tile"),
        ({"tiles": [[9, 0, 2]]}, "no cell at (9, 0)"),
        ({"board": "2 " * 15}, "leave a gap"),
        ({"score": "lots"}, "not a score"),
        ({"board": "2 4 6 8"}, "not a tile"),
    ],
)
def test_a_bad_edit_is_refused_with_its_reason(client, edits, reason):
    for reading in [reading_of()] if "tiles" in edits else [reading_of(), None]:
        answer = correct(client, reading, **edits)
        assert answer.status == 422
        assert reason in answer.json()["message"]


@pytest.mark.parametrize(
    "path",
    [f"/page/{route}" for route in ("correct", "card", "save", "view", "folder", "export/csv", "export/html")],
)
@pytest.mark.parametrize(
    "body", ["{", "7", "[{}]", '{"records": [{"path": 1}], "index": 0, "edits": {}}', "[" * 100_000], ids=range(5)
)
def test_a_malformed_request_is_refused(client, path, body):
    assert client.ask(path, body).status in (400, 422)


@pytest.mark.parametrize(
    "request_",
    [
        {"record": reading_of().to_dict() | {"in_game": 10**400}, "edits": {}},
        {"record": reading_of().to_dict(), "edits": {"score": str(10**400)}},
        {"record": reading_of().to_dict(), "edits": {"tiles": [[0, 0, 2**60]]}},
        {"record": reading_of().to_dict(), "edits": {"board": "2 " * 50_000}},
        {"record": reading_of().to_dict() | {"cells": reading_of().to_dict()["cells"] * 3_125}, "edits": {}},
    ],
    ids=["score read", "score typed", "tile", "50,000 typed", "50,000 read"],
)
def test_what_is_too_large_for_the_page_is_refused(client, request_):
    assert client.post("/page/correct", request_ | {"records": [request_["record"]], "index": 0}).status == 422


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("name", ["records.json", "records.jsonl"])
def test_the_first_release_s_files_are_imported_however_they_were_saved(client, name, encoding):
    released = Path(__file__).parents[1] / "record" / "released"
    text = (released / name).read_text("utf-8").replace("\n", "\r\n")
    results = client.upload(text.encode(encoding), name, path="/page/import").json()
    expected = json.loads((released / "records.json").read_bytes())
    assert [result["record"]["board"] for result in results] == [record["board"] for record in expected]


@pytest.mark.parametrize("data", [b"", b"[]", b"7", b'[{"schema": 1', b"\xff\x00\xff", b'{"title": "IMG_1.jpg"}'])
def test_a_file_that_holds_no_records_is_refused(client, data):
    assert client.upload(data, "games.json", path="/page/import").status == 422


def test_a_zip_whose_pictures_are_too_large_together_is_refused_before_they_are_unpacked(client, monkeypatch):
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("1.png", bytes(600))
        archive.writestr("2.png", bytes(600))
    monkeypatch.setattr(containers, "ZIP_LIMIT", containers.ZIP_LIMIT._replace(bytes=1_000))
    answer = client.upload(file.getvalue(), "games.zip", path="/page/unzip")
    assert (answer.status, answer.json()["message"]) == (422, containers.ZIP_LIMIT.refusal)


def test_downloads_are_the_command_s_own_formats(client):
    readings = [
        reading_of(),
        reading_of([[2, None], [4, 8]], doubtful={(0, 1)}),
        Reading(path="=1+1.png", error="empty"),
    ]
    records = [reading.to_dict() for reading in readings]
    assert client.post("/page/export/json", records).body.decode() == json_text(readings)
    table = client.post("/page/export/csv", records).body.decode()
    assert table == csv_text(readings)
    assert list(csv.DictReader(io.StringIO(table)))[2]["path"] == "'=1+1.png"
