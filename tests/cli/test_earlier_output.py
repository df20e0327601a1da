"""An output replaces only a file that is wholly an earlier output of the same kind."""

import shutil
import signal
import sys

import pytest

from score2048 import Collection
from score2048._cli.earlier_output import is_earlier_output
from score2048._views.formats import RECORD_NAMES
from tests.command import PATIENCE, game_bytes, put, run, running, wait_until

FORMATS = {"out.txt": "table", "out.csv": "csv", "out.json": "json", "out.jsonl": "jsonl", "out.html": "report"}


def may_replace(path, format_name):
    return is_earlier_output(path, format_name, RECORD_NAMES[format_name != "csv"])


@pytest.fixture(scope="module")
def outputs(tmp_path_factory):
    folder = tmp_path_factory.mktemp("outputs")
    put(folder, "shots/a.png", data=game_bytes())
    for name in FORMATS:
        run("shots", "--report" if name == "out.html" else "-o", name, cwd=folder)
    return folder


@pytest.mark.parametrize(("name", "own"), FORMATS.items())
def test_an_output_is_replaced_only_by_its_own_kind(outputs, name, own):
    assert [each for each in (*FORMATS.values(), "leaderboard") if may_replace(outputs / name, each)] == [own]


@pytest.mark.parametrize("name", FORMATS)
def test_an_output_with_a_note_at_its_end_is_kept(outputs, tmp_path, name):
    edited = put(tmp_path, name, data=(outputs / name).read_bytes() + b"Beat this by May\n")
    assert not may_replace(edited, FORMATS[name])


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        ("out.csv", b"\r\n", b",notes\r\n"),
        ("out.csv", b"\r\n1,", b"\r\nTotal,"),
        ("out.csv", b"a.png", b"a.png (on the train)"),
        ("out.txt", b"a.png", b"a.png (on the train)"),
        ("out.html", b"<main>", b"<main>My best year"),
        ("out.json", b'"status"', b'"mood": "tired", "status"'),
        ("out.jsonl", b"}\n", b', "mood": "tired"}\n'),
        ("out.json", b'"in_game": ', b'"in_game": 1'),
        ("out.jsonl", b'"estimate": ', b'"estimate": 1'),
        ("out.jsonl", b'"notes": []', b'"notes": ["on the train"]'),
        ("out.jsonl", b'"message": null', b'"message": "on the train"'),
    ],
)
def test_an_edited_output_is_kept(outputs, tmp_path, name, old, new):
    edited = put(tmp_path, name, data=(outputs / name).read_bytes().replace(old, new))
    assert not may_replace(edited, FORMATS[name])


@pytest.mark.parametrize(
    "text",
    [
        "backup: error: disk 2 failed\n",
        "month,rent\nMay,900\n",
        "schema,table\npublic,users\n",
        "\n  Two tiles met\n",
        '[\n{"theme": "dark"}\n]\n',
        "{}",
        "<!doctype html>\n<title>My page</title>\n",
    ],
)
def test_the_users_own_text_is_kept(tmp_path, text):
    own = put(tmp_path, "own", data=text.encode())
    assert [each for each in FORMATS.values() if may_replace(own, each)] == []


@pytest.mark.parametrize("options", [[], ["--by-game"], ["--four-chance", "0"]])
def test_records_of_every_kind_can_be_replaced(tmp_path, options):
    put(tmp_path, "shots/Screenshot_20240102-030405.png", "shots/copy.png", data=game_bytes())
    put(tmp_path, "shots/blank.png")
    put(tmp_path, "shots/empty.png", data=b"")
    with Collection(tmp_path / "games.db") as games:
        games.correct(games.read(game_bytes()).sha256, tiles={(0, 0): 4096}, in_game="20.1k")
    run("shots", "-j1", "--collection", "games.db", "-o", "out.jsonl", *options, cwd=tmp_path)
    assert may_replace(tmp_path / "out.jsonl", "jsonl")


def test_a_report_does_not_replace_an_export(outputs, tmp_path):
    export = shutil.copy(outputs / "out.jsonl", tmp_path)
    assert run(outputs / "shots", "--report", export).returncode == 2
    assert (tmp_path / "out.jsonl").read_bytes() == (outputs / "out.jsonl").read_bytes()


@pytest.mark.parametrize("name", ["out.csv", "out.json", "out.txt"])
def test_a_sheet_can_be_checked_twice(outputs, tmp_path, name):
    rows = f"name,picture,score\nAda,{outputs}/shots/a.png,4\nBo,gone.png,8\n"
    sheet = put(tmp_path, "entries.csv", data=rows.encode())
    for _ in range(2):
        assert run("check", sheet, "-j1", "-o", name, "--report", "out.html", cwd=tmp_path).returncode == 1


def test_a_decision_that_was_typed_into_the_results_is_kept(tmp_path):
    sheet = put(tmp_path, "entries.csv", data='name,picture,score\n"Bo,\nRé",gone.png,8\n'.encode())
    results = tmp_path / "out.csv"
    assert [run("check", sheet, "-o", results).returncode for _ in range(2)] == [1, 1]
    assert not may_replace(results, "csv")  # it is not the main command's kind of results
    edited = results.read_bytes().replace(b",8,,,,true,", b",8,accept,,,true,")
    results.write_bytes(edited)
    assert (run("check", sheet, "-o", results).returncode, results.read_bytes()) == (2, edited)


@pytest.mark.skipif(sys.platform == "win32", reason="needs signals")
def test_a_watched_folder_s_table_can_be_replaced(outputs, tmp_path):
    with running(outputs / "shots", "--watch", "-o", tmp_path / "out.txt") as process:
        wait_until((tmp_path / "out.txt").exists)
        process.send_signal(signal.SIGINT)
        process.wait(PATIENCE)
    assert may_replace(tmp_path / "out.txt", "table")
