"""Which of the files in a watched folder are offered, and when."""

import os
import shutil

import pytest

from score2048._batch.job import Job
from score2048._media.watching import PATIENCE_SECONDS, Arrivals
from tests.command import game_bytes, put


class Watcher:
    """Looks at a folder on a clock of its own."""

    def __init__(self, folder):
        self.arrivals = Arrivals([str(folder)])
        self.now = 0

    def during(self, seconds):
        start, self.now = self.now, self.now + int(seconds)
        statuses = []
        for now in range(start, self.now):
            for found in self.arrivals.settled(now):
                reading = Job(found, "builtin", 0.1).perform()
                statuses += [reading.status] * self.arrivals.is_news(found, reading)
        return statuses


def test_a_file_is_read_once_it_is_whole(tmp_path):
    watcher = Watcher(tmp_path)
    path = put(tmp_path, "a.png", data=game_bytes()[:1000])
    assert watcher.during(PATIENCE_SECONDS - 1) == []
    path.write_bytes(game_bytes())
    assert watcher.during(2 * PATIENCE_SECONDS) == ["ok"]


def test_touching_tagging_or_renaming_a_file_does_not_repeat_it_but_replacing_it_does(tmp_path):
    watcher = Watcher(tmp_path)
    path = put(tmp_path, "a.png")
    assert watcher.during(2) == ["no_board"]
    os.utime(path, (1, 1))
    assert watcher.during(2) == []
    path.write_bytes(path.read_bytes() + b"a tag")
    assert watcher.during(2) == []
    path = path.rename(tmp_path / "b.png")
    assert watcher.during(2) == []
    path.write_bytes(game_bytes())
    assert watcher.during(2) == ["ok"]


def test_a_file_that_stays_broken_is_reported_once(tmp_path):
    put(tmp_path, "a.png", data=b"not a picture")
    assert Watcher(tmp_path).during(3 * PATIENCE_SECONDS) == ["error"]


def test_the_folder_may_be_deleted_and_made_again(tmp_path):
    watcher = Watcher(put(tmp_path, "shots/a.png").parent)
    assert watcher.during(2) == ["no_board"]
    shutil.rmtree(tmp_path / "shots")
    assert watcher.during(2 * PATIENCE_SECONDS) == []
    put(tmp_path, "shots/b.png", data=game_bytes())
    assert watcher.during(2) == ["ok"]


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX links")
def test_a_folder_that_is_linked_later_is_watched_too(tmp_path):
    watcher = Watcher(put(tmp_path, "shots/a.png", "elsewhere/b.png").parent)
    assert watcher.during(2) == ["no_board"]
    (tmp_path / "shots/linked").symlink_to(tmp_path / "elsewhere")
    assert watcher.during(2) == ["no_board"]
    put(tmp_path, "elsewhere/c.png", data=game_bytes())
    assert watcher.during(2) == ["ok"]
