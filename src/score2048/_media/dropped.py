"""What may be dropped on the page, and the pictures in a folder or zip that was. `finding` does this on disk."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import cache, partial
from typing import IO, Any, NamedTuple

from msgspec import Struct

from score2048._errors import ImageError
from score2048._media.kinds import (
    PICTURE_EXTENSIONS,
    VIDEO,
    VIDEO_EXTENSIONS,
    ZIP,
    ZIP_EXTENSIONS,
    Skipped,
    is_clutter,
    is_picture_name,
    kind_of,
    natural_key,
)
from score2048._media.limits import MAX_BYTES
from score2048._media.sidecars import date_in_sidecar
from score2048._media.takeout import place_in_export, zip_holds_sidecars
from score2048._media.zips import open_zip, pictures_in, read_member, small_member


class Limit(NamedTuple):
    bytes: int
    refusal: str


FILE_LIMIT = Limit(MAX_BYTES, f"the file is larger than the limit of {MAX_BYTES // 10**6} MB")
# The browser has to hold all of a zip's pictures, so this limits them too, once they are unpacked.
ZIP_LIMIT = Limit(10**9, "the zip is larger than the page's limit of 1 GB: unpack it and add its folder")
VIDEO_LIMIT = Limit(2 * 10**9, "the video is larger than the page's limit of 2 GB: read it with the command")
EXTENSIONS = {
    "pictures": PICTURE_EXTENSIONS,
    "videos": VIDEO_EXTENSIONS,
    "zips": ZIP_EXTENSIONS,
    "exports": (".json", ".jsonl", ".ndjson"),
}

_PAGE_ADVICE = {ZIP: "add a zip by itself", VIDEO: "add a video by itself"}  # the page has no flags


class Folder(Struct):
    """The paths of its files, and the text of those that may be sidecars."""

    paths: list[str]
    texts: dict[str, str] = {}


def search_folder(folder: Folder) -> dict[str, Any]:
    """The place and date of each file to read, in natural order, and a sentence on what was skipped."""
    paths, pictures, skipped = folder.paths, [], Skipped()
    in_any_part = {place_in_export(path): text for path, text in folder.texts.items()}
    place_of = cache(place_in_export)  # many names are tried in each folder

    def text_of(path: str, _: int) -> bytes:
        parent, slash, name = path.rpartition("/")
        text = folder.texts.get(path) or in_any_part.get(place_of(parent + slash) + name, "")
        return text.encode(errors="replace")

    for index, path in enumerate(paths):
        if any(map(is_clutter, path.split("/")[1:])):
            continue
        if is_picture_name(path):
            pictures.append(index)
        elif kind := kind_of(path):
            skipped[kind] += 1
    pictures.sort(key=lambda index: [natural_key(name) for name in paths[index].split("/")])
    dated = [{"index": index, "takenAt": _date_beside(paths[index], text_of)} for index in pictures]
    return {"pictures": dated, "skipped": _described(skipped)}


def unzip(file: IO[bytes], name: str, pictures: IO[bytes]) -> dict[str, Any]:
    """Write a zip's pictures one after another, and return each one's name and date with its `size` or its `problem`.

    Raises ImageError if the zip gives no picture at all, unless it is a part of an export with only sidecars.
    """
    with open_zip(file) as archive:
        members = pictures_in(archive, skipped := Skipped())
        if not members and zip_holds_sidecars(archive):
            return {
                "members": [],
                "skipped": f"{name} holds only the dates of pictures. {_described(skipped)}".rstrip(),
            }
        if not members:
            raise ImageError(f"there are no pictures in the zip. {_described(skipped)}".rstrip())
        # A member that is too large by itself is not unpacked, and costs only its own result.
        if sum(member.file_size for member in members if member.file_size <= FILE_LIMIT.bytes) > ZIP_LIMIT.bytes:
            raise ImageError(ZIP_LIMIT.refusal)
        listing: list[dict[str, object]] = [
            {
                "name": f"{name}/{member.filename}",
                "takenAt": _date_beside(member.filename, partial(small_member, archive)),
            }
            for member in members
        ]
        for member, entry in zip(members, listing, strict=True):
            try:
                entry["size"] = pictures.write(read_member(archive, member))
            except ImageError as error:
                entry["problem"] = str(error)
    return {"members": listing, "skipped": _described(skipped)}


def _date_beside(path: str, read: Callable[[str, int], bytes | None]) -> str | None:
    folder, slash, name = path.rpartition("/")
    return date_in_sidecar(name, lambda sidecar, limit: read(folder + slash + sidecar, limit))


def _described(skipped: Skipped) -> str:
    advised = {replace(kind, advice=_PAGE_ADVICE.get(kind, kind.advice)): count for kind, count in skipped.items()}
    return Skipped(advised).line() or ""
