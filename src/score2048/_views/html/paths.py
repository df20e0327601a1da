"""A report is made to be shared, so its paths must not say where on the computer the pictures are."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Sequence
from dataclasses import replace

from score2048._record.reading import Reading

_Parts = tuple[str, ...]


def with_short_paths(readings: Sequence[Reading], folders: Iterable[str | os.PathLike[str]] = ()) -> list[Reading]:
    """Each path starts inside the outermost folder that is among `folders` or directly holds one of the pictures.

    If there are several such folders, their own names tell them apart. The home folder is never named.
    """
    paths = {reading.path: _parts(reading.path) for reading in readings if reading.path}
    home = _parts(os.path.expanduser("~"))  # noqa: PTH111 (Path.home raises where there is none)
    roots = {*map(_parts, folders), *(parts[:-1] for parts in paths.values())}

    def root_of(parts: _Parts) -> _Parts:
        shortest = len(home) if parts[:-1][: len(home)] == home else 0
        return next(parts[:end] for end in range(shortest, len(parts)) if parts[:end] in roots)

    are_several = len(set(map(root_of, paths.values()))) > 1

    def shortened(parts: _Parts) -> str:
        root = root_of(parts)
        is_named = are_several and len(root) > 1 and root != home
        return "/".join(parts[len(root) - is_named :])

    return [replace(reading, path=shortened(paths[reading.path])) if reading.path else reading for reading in readings]


def _parts(path: str | os.PathLike[str]) -> _Parts:
    """The first part is "/" or ".". A record may come from another system, so both kinds of slash divide a path."""
    text = os.fspath(path)
    text = os.path.abspath(text) if text.startswith("..") else text  # noqa: PTH100 (links stay as they are)
    start = "/" if re.match(r"[/\\]|[A-Za-z]:[/\\]", text) else "."
    return start, *(part for part in re.split(r"[/\\]", text) if part not in ("", "."))
