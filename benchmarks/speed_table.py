"""The rows of the speed benchmark's Markdown table."""

from typing import NamedTuple

HEADER = "| measured | figure | against | ratio |\n|---|--:|---|--:|"


class Unavailable(Exception):
    """This machine lacks something that a part of the benchmark needs."""


class Row(NamedTuple):
    name: str
    value: float
    base_name: str
    base: float
    unit: str = "ms"

    def __str__(self):
        figure, base = (f"{number:,.1f} {self.unit}" for number in (self.value, self.base))
        return f"| {self.name} | {figure} | {self.base_name}, {base} | {self.value / self.base:.2f}× |"
