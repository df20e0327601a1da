"""The benchmarks reach into private modules, so a renaming there must not break them unnoticed."""

from importlib import import_module
from pathlib import Path

import pytest

NAMES = sorted(path.stem for path in (Path(__file__).parents[1] / "benchmarks").glob("*.py"))


@pytest.mark.parametrize("name", NAMES)
def test_a_benchmark_imports_and_says_what_it_is_for(name):
    assert import_module(f"benchmarks.{name}").__doc__
