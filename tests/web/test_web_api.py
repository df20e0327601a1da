import csv
import io
import json
import tempfile
import threading
import zipfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

import pytest

import score2048
from score2048 import Reading, _pipeline
from score2048._media import dropped
from score2048._record.record import RECORD_FIELDS
from score2048._views.formats import csv_text, json_text
from score2048._web import app
from tests.browser import BOARD, FORM, HOSTILE_NAME, hosted, reading_of
from tests.command import blank_bytes, game, game_bytes
from tests.screenshots import FIXTURES, LABELS
from tests.web.tabs import Tab


def corrected(client, reading, **changes):
    tab = Tab(client, reading)
    tab.ask("correct", id=tab.ids[0], **changes)
    return tab.records()[0]


def test_a_screenshot_gives_the_library_s_record(client):
    answer = client.upload(game_bytes(), HOSTILE_NAME)
    assert answer.status == 200
    assert answer.json() == score2048.read(game()[0], ocr="builtin").to_dict() | {"path": HOSTILE_NAME}


@pytest.mark.parametrize(
    ("accept", "is_text"),
    [
        ("text/plain", True),
        ("Text/Plain; charset=utf-8, */*", True),
        ("application/json;q=0.5, text/plain", True),
        ("application/json, text/plain, */*", False),  # as Axios sends it
        ("text/plain;q=0", False),
        ("*/*", False),
    ],
)
def test_a_client_that_prefers_plain_text_gets_the_reply(client, accept, is_text):
    answer = client.upload(game_bytes(), headers={"Accept": accept})
    assert answer.headers.get_content_type() == ("text/plain" if is_text else "application/json")
    assert (answer.body.decode() == f"{score2048.read(game_bytes(), ocr='builtin')}\n") == is_text


def test_a_failure_is_plain_text_too_and_keeps_its_status(client):
    answer = client.upload(b"", headers={"Accept": "text/plain"})
    assert (answer.status, answer.body) == (422, b"The file could not be read: the file is empty.\n")
    answer = client.upload(b"", field="picture", headers={"Accept": "text/plain"})
    assert (answer.status, answer.headers.get_content_type()) == (400, "text/plain")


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
    record = corrected(client, misread, tiles=[[3, 3, 2048]])
    assert (record["status"], record["estimate"], record["moves"], record["best"]) == ("ok", 20340.4, 946, 31200)
    assert record["message"] == "corrected by the user: row 4 column 4"
    assert record["cells"][15]["evidence"] == ["corrected"]


@pytest.mark.parametrize("doubts", [{"doubtful": {(0, 3), (3, 3)}}, {"doubt": "a tile is sliding"}])
def test_other_doubts_remain_until_the_board_is_confirmed(client, doubts):
    reading = reading_of(**doubts)
    assert corrected(client, reading, tiles=[[0, 3, 4]], score="20180")["status"] == "uncertain"
    assert corrected(client, reading, confirmed=True)["verdict"] == "typical"


@pytest.mark.parametrize(
    ("text", "score", "rounded"), [("20 176", 20176, False), ("20.1k", 20100, True), ("", None, None)]
)
def test_the_score_is_corrected_as_typed(client, text, score, rounded):
    record = corrected(client, reading_of(), score=text)
    assert (record["in_game"], record["in_game_rounded"]) == (score, rounded)


def test_correcting_every_doubtful_cell_keeps_the_doubt_about_the_board_and_the_notes(client):
    reading = reading_of(doubtful={(0, 3)}, doubt="a tile is sliding", notes=("the largest board was read",))
    record = corrected(client, reading, tiles=[[0, 3, 4]])
    assert record["status"] == "uncertain"
    assert record["message"].startswith("a tile is sliding; the scores are provisional; the largest board was read")


def test_typing_a_board_that_was_missed_drops_the_reason(client):
    missed = reading_of([], score=None, notes=("the bottom row is cut off",))
    record = corrected(client, missed, board=str(BOARD))
    assert (record["status"], record["message"]) == ("ok", "corrected by the user: the board")


@pytest.mark.parametrize(("step", "verdict"), [(100, "unusual"), (1000, "typical")], ids=["20.0k", "20k"])
def test_a_rounded_score_keeps_its_precision_when_a_tile_is_corrected(client, step, verdict):
    reading = reading_of([[0, 0, 16, 32], *BOARD[1:]], score=20000, step=step)
    record = corrected(client, reading, tiles=[[0, 0, 2]])
    assert (record["in_game_rounded"], record["verdict"], record["moves"]) == (True, verdict, None)


def test_the_chance_of_a_four_carries_through():
    with hosted(four_chance=0) as client:
        (tab := Tab(client)).ask("typed", board=str(BOARD))
        assert tab.records()[0]["estimate"] == 20548
        assert corrected(client, reading_of(), score="4")["estimate"] == 20548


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
    tab = Tab(client, reading_of())
    for route in ["correct"] if "tiles" in edits else ["correct", "typed"]:
        answer = tab.request(route, id=tab.ids[0], **edits)
        assert answer.status == 422
        assert reason in answer.json()["message"]


@pytest.mark.parametrize("route", ["correct", "card", "regroup", "merge", "frame", "undo", "view", "folder", "export"])
@pytest.mark.parametrize(
    "body",
    ["{", "7", "[{}]", '{"tab": {"boardless": [{"path": 1}]}}', '{"tab": {"decisions": [{}]}}', "[" * 100_000],
    ids=range(6),
)
def test_a_malformed_request_is_refused(client, route, body):
    assert client.ask(f"/page/{route}", body).status in (400, 422)


@pytest.mark.parametrize("verb", ["remove", "restore", "separate", "rejoin", "join"])
def test_a_decision_about_no_picture_or_an_unknown_one_is_refused(client, verb):
    tab = Tab(client, reading_of())
    for ids in ([], ["unknown"], [*tab.ids, "unknown"]):
        assert tab.request("regroup", verb=verb, ids=ids).status == 422


@pytest.mark.parametrize(
    ("route", "content"),
    [
        ("merge", {"records": [reading_of().to_dict() | {"in_game": 10**400}]}),
        ("correct", {"score": str(10**400)}),
        ("correct", {"tiles": [[0, 0, 2**60]]}),
        ("correct", {"board": "2 " * 50_000}),
        ("merge", {"records": [reading_of().to_dict() | {"cells": reading_of().to_dict()["cells"] * 3_125}]}),
    ],
    ids=["score read", "score typed", "tile", "50,000 typed", "50,000 read"],
)
def test_what_is_too_large_for_the_page_is_refused(client, route, content):
    tab = Tab(client, reading_of())
    assert tab.request(route, id=tab.ids[0], **content).status == 422


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("name", ["records.json", "records.jsonl"])
def test_the_first_release_s_files_are_imported_however_they_were_saved(client, name, encoding):
    released = Path(__file__).parents[1] / "record" / "released"
    text = (released / name).read_text("utf-8").replace("\n", "\r\n")
    (tab := Tab(client)).ask("merge", records=client.upload(text.encode(encoding), name, path="/page/import").json())
    expected = json.loads((released / "records.json").read_bytes())
    assert sorted(str(record["board"]) for record in tab.records()) == sorted(str(each["board"]) for each in expected)


@pytest.mark.parametrize("data", [b"", b"[]", b"7", b'[{"schema": 1', b"\xff\x00\xff", b'{"title": "IMG_1.jpg"}'])
def test_a_file_that_holds_no_records_is_refused(client, data):
    answer = client.upload(data, "games.json", path="/page/import")
    assert (Tab(client).request("merge", records=answer.json()) if answer.status == 200 else answer).status == 422


def test_a_zip_whose_pictures_are_too_large_together_is_refused_before_they_are_unpacked(client, monkeypatch):
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("1.png", bytes(600))
        archive.writestr("2.png", bytes(600))
    monkeypatch.setattr(dropped, "ZIP_LIMIT", dropped.ZIP_LIMIT._replace(bytes=1_000))
    answer = client.upload(file.getvalue(), "games.zip", path="/page/unzip")
    assert (answer.status, answer.json()["message"]) == (422, dropped.ZIP_LIMIT.refusal)


def test_downloads_are_the_command_s_own_formats(client):
    readings = [
        replace(reading_of(), sha256="a" * 64),
        replace(reading_of([[2, None], [4, 8]], doubtful={(0, 1)}), sha256="b" * 64),
        Reading(path="=1+1.png", error="empty"),
    ]
    tab = Tab(client, *readings)
    assert tab.ask("export", format="json") == json_text(readings)
    table = tab.ask("export", format="csv")
    assert table == csv_text(readings)
    assert list(csv.DictReader(io.StringIO(table)))[2]["path"] == "'=1+1.png"
