from itertools import islice

import pytest
from PIL import Image

import score2048

SPELLINGS = [str, lambda path: path, lambda path: [path], lambda path: iter([str(path)])]


@pytest.fixture
def roll(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "roll").mkdir()
    Image.new("RGB", (8, 8)).save("roll/a.png")
    return (tmp_path / "roll").relative_to(tmp_path)


@pytest.mark.parametrize("spelt", SPELLINGS)
def test_a_search_takes_one_path_or_several(roll, spelt):
    assert [found.path for found in score2048.Search(spelt(roll)).inputs] == [str(roll / "a.png")]


@pytest.mark.parametrize("spelt", SPELLINGS)
def test_a_watch_takes_one_folder_or_several(roll, spelt):
    arrived = next(filter(None, islice(score2048.Watch(spelt(roll)).rounds(), 40)))
    assert [found.path for found in arrived] == [str(roll / "a.png")]
