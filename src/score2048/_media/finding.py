"""From what the user named (files, folders, zips, wildcards) to the pictures to read."""

from __future__ import annotations

import os
import stat
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, cast

from score2048._errors import ImageError
from score2048._media.contents import File, contents, is_open_file, path_of
from score2048._media.kinds import VIDEO, ZIP, Skipped, has_extension, is_clutter, is_picture_name, kind_of, natural_key
from score2048._media.name_dates import date_in_name
from score2048._media.sidecars import date_in_sidecar
from score2048._media.takeout import beside_file, beside_member
from score2048._media.zips import Member, open_zip, pictures_in

if TYPE_CHECKING:
    from score2048._media.load import Source

_OWN_DESCRIPTORS = ("/dev/fd/", "/dev/stdin", "/proc/self/")  # in a worker process, these are other files


@dataclass(frozen=True, slots=True)
class Input:
    """Something that gets a record. `path` names it there; `problem` is why it cannot be read, if known already."""

    source: Source | Member
    path: str | None = None
    problem: str | None = None

    def fetch(self) -> Source:
        """The bytes of a file, the path of a video, which may be too large for memory, or a decoded picture.

        Raises ImageError.
        """
        if self.problem:
            raise ImageError(self.problem)
        if isinstance(self.source, Member):
            return self.source.read()
        is_small_file = isinstance(self.source, str) and kind_of(self.source) is not VIDEO
        return contents(str(self.source)) if is_small_file else self.source

    def date(self, inside: str | None, saved: str | None = None) -> str | None:
        """When the picture was taken. `inside` and `saved` are when its content says that it was taken and saved."""
        return inside or date_in_name(self.path) or saved or self._date_in_sidecar()

    def _date_in_sidecar(self) -> str | None:
        """Only a file on disk or in a zip has a sidecar. The name of an upload is no path on this computer."""
        if isinstance(self.source, Member):
            return date_in_sidecar(self.source.info.filename.rpartition("/")[2], beside_member(self.source))
        if isinstance(self.source, str | os.PathLike):
            path = Path(os.fsdecode(self.source))
            return date_in_sidecar(path.name, beside_file(path))
        return None


def find(source: Source, skipped: Skipped | None = None, *, videos: bool = False) -> Iterator[Input]:
    """The pictures in a folder or zip, or matching a wildcard, in natural order. Anything else stands for itself.

    A search also finds videos if `videos` is set. Files that may hold a game but are not read are counted
    in `skipped`.
    """
    skipped = Skipped() if skipped is None else skipped
    path = path_of(source)
    if is_open_file(source):
        yield in_memory(cast("File", source), path)
    elif path is None:
        yield Input(source)
    elif is_folder(path):
        yield from _search([Path(path)], Path(path), skipped, videos)
    elif os.path.lexists(path) or not _has_wildcard(path):
        yield from _named_file(path, skipped, videos)
    elif matches := _matches(path):
        yield from _search(matches, None, skipped, videos)
    else:
        yield Input(path, path, "no file matches this pattern")


def in_memory(file: File, path: str | None) -> Input:
    """Read now what can be read only once, or only by this process."""
    try:
        return Input(contents(file), path)
    except ImageError as error:
        return Input(b"", path, str(error))


def is_folder(path: str | Path) -> bool:
    return os.path.isdir(path)  # noqa: PTH112 (Path.is_dir raises where access is denied)


def holds_picture(path: Path) -> bool:
    """Whether this is a regular file that starts like a picture."""
    if not os.path.isfile(path):  # noqa: PTH113 (Path.is_file raises where access is denied)
        return False
    from score2048._media.load import open_image

    try:
        with path.open("rb") as file:
            return open_image(file) is not None
    except Exception:  # a file that only resembles a picture fails in many ways
        return False


def _named_file(path: str, skipped: Skipped, videos: bool) -> Iterator[Input]:
    if _is_special(Path(path)) or path.startswith(_OWN_DESCRIPTORS):
        yield in_memory(path, path)
    elif kind_of(path) is ZIP:
        yield from _members(path, skipped, videos)
    else:
        yield Input(path, path)


def _members(path: str, skipped: Skipped, videos: bool) -> list[Input]:
    try:
        with open_zip(path) as archive:
            members = pictures_in(archive, skipped, videos=videos)
            return [Input(Member(path, info), f"{path}/{info.filename}") for info in members]
    except ImageError as error:
        return [Input(path, path, str(error))]


def _search(paths: list[Path], root: Path | None, skipped: Skipped, videos: bool) -> Iterator[Input]:
    """Depth first. Links are followed, but no folder is entered twice, nor one that holds `root`."""
    entered = set(_real(root).parents) if root else set()
    named = {path for path in paths if kind_of(path.name) in (ZIP, VIDEO)}
    pending = paths[::-1]
    while pending:
        path = pending.pop()
        if is_folder(path):
            if (real := _real(path)) not in entered:
                entered.add(real)
                try:
                    pending.extend(reversed(_children(path)))
                except OSError as error:
                    yield Input(str(path), str(path), f"cannot open the folder: {error.strerror}")
        elif path in named:
            yield from _named_file(str(path), skipped, videos)
        elif videos and kind_of(path.name) is VIDEO:
            if not _is_special(path):
                yield Input(str(path), str(path))
        elif kind := kind_of(path.name):
            skipped[kind] += 1
        elif _is_picture(path):
            yield Input(str(path), str(path))


def _is_picture(path: Path) -> bool:
    """Only a file with no extension is opened to find out, because in a cloud folder that downloads it."""
    if has_extension(path.name):
        return is_picture_name(path.name) and not _is_special(path)
    return holds_picture(path)


def _is_special(path: Path) -> bool:
    """Whether this is a pipe, socket or device, which may keep a reader waiting for ever."""
    try:
        return not stat.S_ISREG(path.stat().st_mode)
    except (OSError, ValueError):
        return False


def _is_passed_over(path: Path) -> bool:
    if is_clutter(path.name):
        return True
    if sys.platform == "win32":
        return path.exists() and bool(path.stat().st_file_attributes & stat.FILE_ATTRIBUTE_HIDDEN)
    return False


def _real(path: Path) -> Path:
    return Path(os.path.realpath(path))


def _children(folder: Path) -> list[Path]:
    children = (child for child in folder.iterdir() if not _is_passed_over(child))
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
        if not _is_passed_over(match) and not any(is_clutter(part) and part not in rest for part in match.parts[fixed:])
    }
    outermost = (match for match in wanted if wanted.isdisjoint(match.parents))
    return sorted(outermost, key=lambda match: [natural_key(part) for part in match.parts])
