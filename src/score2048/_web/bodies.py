"""Read a request's body within a limit. Each refusal is an HTTPException with a message for the user."""

from __future__ import annotations

import re
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

import msgspec
from starlette.datastructures import UploadFile
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.types import Message

from score2048._media.dropped import Limit


class Options(msgspec.Struct):
    """What an upload's address may add. With `save`, the picture goes into the collection's file, if there is one."""

    save: bool = False
    taken_at: str | None = None
    region: tuple[float, float, float, float] | None = None
    seconds: float | None = None


_JSON_LIMIT = Limit(10**8, "the request is larger than the limit of 100 MB")  # 3,000 games with their previews

_HOW_TO_SEND = 'send one picture in the multipart field "file", as curl -F file=@shot.png does'
_FRAMING_BYTES = 16_384  # a form's boundaries and part headers


@asynccontextmanager
async def uploaded_file(request: Request, limit: Limit) -> AsyncIterator[UploadFile]:
    """The field `file`. Beyond a megabyte it waits in a temporary file, which is gone when the block ends."""
    bounded = _bounded(request, limit.bytes + _FRAMING_BYTES, limit.refusal)
    if not request.headers.get("content-type", "").lower().startswith("multipart/form-data"):
        raise HTTPException(400, _HOW_TO_SEND)  # curl --data-binary calls a picture a URL-encoded form
    async with bounded.form(max_fields=8) as form:
        files = form.getlist("file")
        if len(files) != 1 or not isinstance(files[0], UploadFile):
            raise HTTPException(400, _HOW_TO_SEND)
        if (files[0].size or 0) > limit.bytes:
            raise HTTPException(413, limit.refusal)
        yield files[0]


def upload_name(upload: UploadFile) -> str:
    """Browsers and curl send these three characters escaped, as the HTML standard has it, and no others."""
    return (upload.filename or "").replace("%22", '"').replace("%0A", "\n").replace("%0D", "\r")


async def json_body(request: Request, shape: Any) -> Any:
    """The body as the type `shape`. msgspec's own parser would refuse the lone surrogates of an undecodable name."""
    try:
        return msgspec.convert(await _bounded(request, *_JSON_LIMIT).json(), shape)
    except msgspec.ValidationError as error:
        raise HTTPException(400, f"the request is malformed: {error}") from None
    except (ValueError, RecursionError):
        raise HTTPException(400, "the request is not JSON") from None


def query_options(request: Request) -> Options:
    try:
        return msgspec.json.decode(request.query_params.get("options", "{}"), type=Options)
    except msgspec.DecodeError as error:
        raise HTTPException(400, f"the options are malformed: {error}") from None


def prefers_text(request: Request) -> bool:
    """Whether `Accept` weighs plain text above JSON. Some clients name both by default, and expect JSON."""
    weights = {}
    for choice in request.headers.get("accept", "").lower().split(","):
        weight = re.search(r";\s*q=(\d(?:\.\d*)?)", choice)
        weights[choice.partition(";")[0].strip()] = float(weight[1]) if weight else 1.0
    return weights.get("text/plain", 0) > weights.get("application/json", 0)


def _bounded(request: Request, limit: int, too_large: str) -> Request:
    """Refuse by the declared length at once, and count the bytes as well, since a chunked body declares none."""
    if int(request.headers.get("content-length", 0)) > limit:
        raise HTTPException(413, too_large)
    received = 0

    async def receive() -> Message:
        nonlocal received
        message = await request.receive()
        received += len(message.get("body", b""))
        if received > limit:
            raise HTTPException(413, too_large)
        return message

    return Request(request.scope, receive)
