"""Google Takeout splits an export into parts, and a picture's sidecar may be in any of them, at the same path."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from zipfile import ZipFile

from score2048._errors import ImageError
from score2048._media.sidecars import MAX_BYTES, ReadBeside, is_sidecar
from score2048._media.zips import Member, open_zip, small_member

# As in takeout-20240301T101500Z-002.zip, and in "Takeout 2", which is what macOS unpacks the second part to.
_PART_NUMBER = re.compile(r"[-_ ()\d]*(\.zip)?$", re.IGNORECASE)
_TOP_FOLDER = "takeout"


def beside_file(path: Path) -> ReadBeside:
    """Reads a file in the picture's folder, or in the same folder of another part that was unpacked nearby."""
    folders = [path.parent]
    if top := next((each for each in path.absolute().parents if _export_of(each) == _TOP_FOLDER), None):
        inside = path.absolute().parent.relative_to(top)
        folders += [part / inside for part in _other_parts(top)]
        if _is_named_as_part(top.parent.name):
            folders += [part / top.name / inside for part in _other_parts(top.parent)]
    folders = list(filter(os.path.isdir, folders))  # many names are tried, so only in the folders that exist
    return lambda name, limit: next(filter(None, (_small_file(folder / name, limit) for folder in folders)), None)


def beside_member(member: Member) -> ReadBeside:
    """Reads a member in the picture's folder, in its own zip or in another part that lies beside it."""
    archive, name = Path(member.archive).absolute(), member.info.filename
    is_part = _is_named_as_part(archive.name) or _is_named_as_part(name)
    elsewhere = _sidecars_in(tuple((part, _version(part)) for part in _other_parts(archive))) if is_part else {}
    folder = name[: name.rfind("/") + 1]

    def read(sidecar: str, limit: int) -> bytes | None:
        other = elsewhere.get(folder + sidecar)
        return member.read_beside(sidecar, limit) or (other.read_beside(sidecar, limit) if other else None)

    return read


def place_in_export(path: str) -> str:
    """The path without the numbers of its part, so that it is the same in every part of one export."""
    names = path.split("/")
    for index, name in enumerate(names[:-1]):
        if _export_of(Path(name)) == _TOP_FOLDER:
            names[index] = _TOP_FOLDER
            if index and _is_named_as_part(names[index - 1]):
                names[index - 1] = _export_of(Path(names[index - 1]))
    return "/".join(names)


def holds_sidecars(path: str) -> bool:
    """Whether this zip or folder is part of an export, and so is of use even with no picture in it."""
    with suppress(ImageError, OSError):
        if Path(path).is_dir():
            return any(is_sidecar(_small_file(file, MAX_BYTES)) for file in Path(path).rglob("*.json"))
        with open_zip(path) as archive:
            return zip_holds_sidecars(archive)
    return False


def zip_holds_sidecars(archive: ZipFile) -> bool:
    names = (name for name in archive.namelist() if name.endswith(".json"))
    return any(is_sidecar(small_member(archive, name, MAX_BYTES)) for name in names)


def _is_named_as_part(name: str) -> bool:
    """Other numbered neighbours, such as user1 and user2, are no parts of one export."""
    return name.lower().startswith((_TOP_FOLDER, "part"))


def _export_of(part: Path) -> str:
    return _PART_NUMBER.sub("", part.name).lower()


def _other_parts(part: Path) -> list[Path]:
    return [each for each in _parts_in(part.parent, _version(part.parent), _export_of(part)) if each != part]


@lru_cache(maxsize=4)
def _parts_in(folder: Path, version: int, export: str) -> list[Path]:
    with suppress(OSError):
        return sorted(each for each in folder.iterdir() if export and _export_of(each) == export)
    return []


@lru_cache(maxsize=1)
def _sidecars_in(parts: tuple[tuple[Path, int], ...]) -> dict[str, Member]:
    def members() -> Iterator[Member]:
        for part, _ in parts:
            with suppress(ImageError), open_zip(str(part)) as archive:
                yield from (Member(str(part), info) for info in archive.infolist() if info.filename.endswith(".json"))

    return {member.info.filename: member for member in members()}


def _version(path: Path) -> int:
    """What is cached about a file or folder holds only until this changes."""
    with suppress(OSError):
        return path.stat().st_mtime_ns
    return 0


def _small_file(path: Path, limit: int) -> bytes | None:
    with suppress(OSError):
        if path.is_file() and path.stat().st_size <= limit:
            return path.read_bytes()
    return None
