"""Videos in a batch, a collection and the command."""

import io
import zipfile

import score2048
from score2048._cli.console import ProgressBars
from score2048._media.finding import find
from tests.command import records, run
from tests.recordings import boards_in, logged, short_game


def test_a_search_finds_videos_only_when_asked_or_by_a_wildcard(tmp_path):
    (tmp_path / "a.MOV").touch()
    with zipfile.ZipFile(archive := tmp_path / "b.zip", "w") as packed:
        packed.writestr("c.mp4", b"")

    def names(source, **options):
        return [found.path[-5:] for found in find(source, **options)]

    assert names(tmp_path) == names(archive) == []
    assert names(tmp_path, videos=True) == names(tmp_path / "*.MOV") == names(tmp_path / "a.MOV") == ["a.MOV"]
    assert names(archive, videos=True) == ["c.mp4"]


def test_the_command_reads_annotates_and_remembers_the_videos_in_a_folder(tmp_path):
    (folder := tmp_path / "roll").mkdir()
    (folder / "cut.mp4").write_bytes(short_game(folder / "game.mp4").read_bytes()[:5000])
    done = run(
        "roll", "--recordings", "--annotate", "out", "--collection", "games.db", "--format", "jsonl", cwd=tmp_path
    )
    cut, game = records(done.stdout)
    assert (cut["status"], game["status"], boards_in(game)) == ("error", "ok", logged(0, 1, 2))
    assert len(done.stderr.splitlines()) == 1
    assert [path.name for path in (tmp_path / "out").iterdir()] == ["game.annotated.png"]
    with score2048.Collection(tmp_path / "games.db") as games:
        assert [reading.to_dict() for reading in games] == [game]


def test_a_video_may_be_larger_than_a_picture(tmp_path, monkeypatch):
    monkeypatch.setattr("score2048._media.limits.MAX_BYTES", 1000)
    short_game(tmp_path / "game.mp4")
    with score2048.Collection(tmp_path / "games.db") as games:
        assert [reading.status for reading in games.add(tmp_path, recordings=True)] == ["ok"]


def test_a_long_recording_has_a_bar_with_its_name_as_plain_text(monkeypatch):
    monkeypatch.setattr("sys.stderr", terminal := io.StringIO())
    monkeypatch.setenv("TERM", "xterm")
    terminal.isatty = lambda: True
    bars = ProgressBars(1, is_wanted=True)
    assert terminal.getvalue() == ""
    bars.report("roll/[red]game.mp4", 0.25)
    bars.finish("roll/[red]game.mp4", 1)
    assert "[red]game.mp4" in terminal.getvalue()
    assert "25%" in terminal.getvalue()
