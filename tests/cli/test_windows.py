"""What Windows does differently: files that another program has locked, and ~."""

import sys
from contextlib import closing
from pathlib import Path

import pytest

from score2048 import _cli
from score2048._cli.output_files import GrowingFile, OutputFile
from tests.command import put


@pytest.fixture
def lock(monkeypatch):
    """Makes games.csv refuse this many attempts to replace, rename or open it, as Windows does."""
    monkeypatch.setattr("time.sleep", lambda _: None)
    refusals = []

    def guarded(method):
        def attempt(*arguments, **options):
            if refusals and any(getattr(each, "name", None) == "games.csv" for each in arguments):
                raise refusals.pop()
            return method(*arguments, **options)

        return attempt

    def refuse(times):
        refusals[:] = [PermissionError(13, "Access is denied")] * times

    for name in ("replace", "rename", "open"):
        monkeypatch.setattr(Path, name, guarded(getattr(Path, name)))
    return refuse


def contents(folder):
    return {path.name: path.read_text() for path in folder.iterdir()}


@pytest.mark.parametrize(
    ("times", "keep_earlier", "expected"),
    [
        (2, False, {"games.csv": "new"}),
        (99, False, {"games.csv": "earlier", "games.new.csv": "new"}),
        (99, True, {"games.csv": "earlier", "games.new.csv": "new"}),
    ],
)
def test_a_locked_output_is_retried_and_then_kept_under_another_name(
    tmp_path, lock, capsys, times, keep_earlier, expected
):
    with closing(OutputFile(put(tmp_path, "games.csv", data=b"earlier"), "csv")) as file:
        file.write("new")
        lock(times)
        file.publish(keep_earlier=keep_earlier)
    lock(0)
    assert contents(tmp_path) == expected
    assert ("games.new.csv" in capsys.readouterr().err) == ("games.new.csv" in expected)


def test_a_growing_file_that_is_deleted_or_locked_loses_no_record(tmp_path, lock):
    with closing(GrowingFile(tmp_path / "games.csv", "csv")) as file:
        file.write("1\n")
        file.publish()
        file.path.unlink()
        file.write("2\n")
        lock(99)
        file.write("3\n")
        file.write("4\n")
    lock(0)
    assert contents(tmp_path) == {"games.csv": "1\n2\n", "games.new.csv": "1\n2\n3\n4\n"}


def test_the_home_folder_is_expanded_on_windows(monkeypatch):
    monkeypatch.setattr(sys, "platform", "win32")
    expanded = [_cli._with_home(argument) for argument in ("~\\Pictures", "~", "~draft.png")]
    assert expanded == [f"{Path.home()}\\Pictures", str(Path.home()), "~draft.png"]
