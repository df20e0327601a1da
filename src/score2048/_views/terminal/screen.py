"""What a stream can show: its width, its colours and its characters."""

from __future__ import annotations

import os
from dataclasses import dataclass
from typing import TYPE_CHECKING, TextIO

if TYPE_CHECKING:
    from rich.color import ColorSystem

STANDARD_WIDTH = 80
_DRAWING_CHARACTERS = "─│┌┬┐├┼┤└┴┘…█"


@dataclass(frozen=True, slots=True)
class Screen:
    """The default is a plain UTF-8 file."""

    width: int = STANDARD_WIDTH
    colours: ColorSystem | None = None
    unicode: bool = True

    @classmethod
    def of(cls, stream: TextIO) -> Screen:
        unicode = _can_encode(stream, _DRAWING_CHARACTERS)
        if not stream.isatty() and not os.environ.get("FORCE_COLOR"):
            return cls(unicode=unicode)  # and Rich, a tenth of a cold start, is not imported
        from rich.console import COLOR_SYSTEMS, Console

        console = Console(file=stream)
        plain = console.no_color or console.legacy_windows or console.color_system is None
        return cls(console.width, None if plain else COLOR_SYSTEMS[str(console.color_system)], unicode)

    def paint(self, text: str, style: str) -> str:
        """`style` is in Rich's notation, such as "bold #776e65 on #eee4da"."""
        if self.colours is None or not style:
            return text
        from rich.style import Style

        # A Style keeps the codes of the first colour system it is rendered in, and `parse` shares its results.
        parsed = Style.parse(style)
        style_of_our_own = Style(color=parsed.color, bgcolor=parsed.bgcolor, bold=parsed.bold, dim=parsed.dim)
        return style_of_our_own.render(text, color_system=self.colours)

    def shorten_path(self, path: str, width: int) -> str:
        """The end of a path tells most, so whole folders go first, then the start of the file's name."""
        from rich.cells import cell_len

        if cell_len(path) <= width:
            return path
        room = max(width - len(self.ellipsis), 1)
        tail = path[-room:]
        while cell_len(tail) > room:
            tail = tail[1:]
        return self.ellipsis + tail[max(tail.find(os.sep), 0) :]

    @property
    def has_palette(self) -> bool:
        """Whether there are colours enough for tiles. In 16, the digits vanish."""
        return self.colours is not None and self.colours.name in ("EIGHT_BIT", "TRUECOLOR")

    @property
    def has_true_colour(self) -> bool:
        return self.colours is not None and self.colours.name == "TRUECOLOR"

    @property
    def ellipsis(self) -> str:
        return "…" if self.unicode else "..."


def _can_encode(stream: TextIO, text: str) -> bool:
    try:
        text.encode(stream.encoding or "utf-8")
    except UnicodeEncodeError:
        return False
    return True
