"""From what the user named (files, folders, wildcards) to the pictures to read."""

from __future__ import annotations

import os
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from score2048._batch.names import is_hidden_name, is_passed_over, is_picture, natural_key

if TYPE_CHECKING:
    from score2048._media.load import Source


@dataclass(frozen=True, slots=True)
class Input:
    """Something that gets a record. `path` names it there; `problem` is why it cannot be read, if known already."""

    source: Source
    path: str | None = None
    problem: str | None = None


def find(source: Source) -> Iterator[Input]:
    """The pictures in a folder or matching a wildcard, in natural order. Anything else stands for itself."""
    if not isinstance(source, str | os.PathLike):
        yield Input(source)
        return
    path = os.fspath(source)
    if is_folder(path):
        yield from _search([Path(path)], Path(path))
    elif os.path.lexists(path) or not _has_wildcard(path):
        yield Input(path, path)
    elif matches := _matches(path):
        yield from _search(matches, None)
    else:
        yield Input(path, path, "no file matches this pattern")


def is_folder(path: str | Path) -> bool:
    return os.path.isdir(path)  # noqa: PTH112 (Path.is_dir raises where access is denied)


def _search(paths: list[Path], root: Path | None) -> Iterator[Input]:
    """Depth first. Links are followed, but no folder is entered twice, nor one that holds `root`."""
    entered = set(_real(root).parents) if root else set()
    pending = paths[::-1]
    while pending:
        path = pending.pop()
        if not is_folder(path):
            if is_picture(path):
                yield Input(str(path), str(path))
        elif (real := _real(path)) not in entered:
            entered.add(real)
            try:
                pending.extend(reversed(_children(path)))
            except OSError as error:
                yield Input(str(path), str(path), f"cannot open the folder: {error.strerror}")


def _real(path: Path) -> Path:
    return Path(os.path.realpath(path))


def _children(folder: Path) -> list[Path]:
    children = (child for child in folder.iterdir() if not is_passed_over(child))
    return sorted(children, key=lambda child: natural_key(child.name))


def _has_wildcard(text: str) -> bool:
    return "*" in text or "?" in text


def _matches(pattern: str) -> list[Path]:
    """Windows' shells leave wildcards to the program. As there, brackets are ordinary characters."""
    parts = Path(pattern).parts
    fixed = next(index for index, part in enumerate(parts) if _has_wildcard(part))
    rest = parts[fixed:]
    try:
        matches = list(Path(*parts[:fixed]).glob("/".join(rest).replace("[", "[[]")))
    except (OSError, ValueError, NotImplementedError):
        return []
    wanted = {
        match
        for match in matches
        if not is_passed_over(match) and not any(is_hidden_name(p) and p not in rest for p in match.parts[fixed:])
    }
    outermost = (match for match in wanted if wanted.isdisjoint(match.parents))
    return sorted(outermost, key=lambda match: [natural_key(part) for part in match.parts])
