"""Find the pictures in a folder or a zip that was added to the page, by the same rules as the command."""

from __future__ import annotations

import secrets
from collections.abc import Iterator
from dataclasses import replace
from typing import IO, Any
from urllib.parse import quote
from zipfile import ZipFile, ZipInfo

from starlette.exceptions import HTTPException

from score2048._errors import ImageError
from score2048._media.kinds import VIDEO, ZIP, Skipped, is_clutter, is_picture_name, kind_of, natural_key
from score2048._media.zips import open_zip, pictures_in, read_member
from score2048._web.bodies import FILE_LIMIT, ZIP_LIMIT

_PAGE_ADVICE = {ZIP: "add a zip by itself", VIDEO: "add a video by itself"}  # the page has no flags


def search_folder(paths: Any) -> dict[str, Any]:
    """Of a folder's files, the places of those to read, in natural order, and a sentence on what was skipped."""
    if not (isinstance(paths, list) and all(isinstance(path, str) for path in paths)):
        raise HTTPException(400, "send an array of paths")
    pictures, skipped = [], Skipped()
    for index, path in enumerate(paths):
        if any(map(is_clutter, path.split("/")[1:])):
            continue
        if is_picture_name(path):
            pictures.append(index)
        elif kind := kind_of(path):
            skipped[kind] += 1
    pictures.sort(key=lambda index: [natural_key(name) for name in paths[index].split("/")])
    return {"pictures": pictures, "skipped": _described(skipped)}


def unzip(file: IO[bytes], name: str, form: IO[bytes]) -> str:
    """Write a zip's pictures as a multipart form, which a browser turns into files, and give the form's content type.

    Raises ImageError if the zip gives no picture at all.
    """
    boundary = secrets.token_hex()
    with open_zip(file) as archive:
        members = pictures_in(archive, skipped := Skipped())
        if not members:
            raise ImageError(f"there are no pictures in the zip. {_described(skipped)}".rstrip())
        # A member that is too large by itself is not unpacked, and costs only its own result.
        if sum(member.file_size for member in members if member.file_size <= FILE_LIMIT.bytes) > ZIP_LIMIT.bytes:
            raise ImageError(ZIP_LIMIT.refusal)
        for field, content in _fields(archive, name, members, skipped):
            # The browser makes a file of a field that has a file name, and text of one that has none.
            kind, data = ('; filename="picture"', content) if isinstance(content, bytes) else ("", content.encode())
            form.write(f'--{boundary}\r\nContent-Disposition: form-data; name="{field}"{kind}\r\n\r\n'.encode())
            form.writelines((data, b"\r\n"))
    form.write(f"--{boundary}--\r\n".encode())
    return f"multipart/form-data; boundary={boundary}"


def _fields(archive: ZipFile, name: str, members: list[ZipInfo], skipped: Skipped) -> Iterator[tuple[str, bytes | str]]:
    """Under its path, each picture or the reason why it cannot be unpacked. `skipped` tells of the other files."""
    yield "skipped", _described(skipped)
    for member in members:
        path = quote(f"{name}/{member.filename}", errors="replace")
        try:
            yield path, read_member(archive, member)
        except ImageError as error:
            yield path, str(error)


def _described(skipped: Skipped) -> str:
    advised = {replace(kind, advice=_PAGE_ADVICE.get(kind, kind.advice)): count for kind, count in skipped.items()}
    return Skipped(advised).line() or ""
