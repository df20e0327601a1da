"""The routes. docs/web.md describes them."""

from __future__ import annotations

import asyncio
import json
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from importlib.resources import files
from typing import Any

from starlette.applications import Starlette
from starlette.datastructures import UploadFile
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import Route
from starlette.types import ASGIApp

from score2048._errors import BoardError, ImageError, Score2048Error
from score2048._media.load import MAX_BYTES, load
from score2048._pipeline import read_picture
from score2048._record.reading import Reading, from_error
from score2048._record.serialisation import csv_text, json_text
from score2048._views.html.previews import data_url, preview
from score2048._views.html.templating import TILE_VALUES, shared_styles, templates
from score2048._web.bodies import UPLOAD_TOO_LARGE, file_name, json_body, uploaded_file
from score2048._web.corrections import Edits, corrected, typed
from score2048._web.guards import Guard
from score2048._web.records import context_of, observation_from, reading_from

READERS = 2  # pictures decoded at once, which bounds memory; other uploads wait their turn

_PREVIEW_SIDE = 720  # pixels: sharp on a high-density screen
_EXPORTS = {"csv": (csv_text, "text/csv"), "json": (json_text, "application/json")}
# Not left to `mimetypes`, which on Windows may call a script plain text, and a browser then refuses it.
_MEDIA_TYPES = {"js": "text/javascript", "css": "text/css", "png": "image/png"}


def create_app(*, ocr: str, four_chance: float, token: str | None = None) -> ASGIApp:
    reader = _Reader(ocr, four_chance)
    routes = [
        Route("/", _page),
        Route("/static/{name}", _static),
        Route("/api/read", reader.record, methods=["POST"]),
        Route("/page/read", reader.card, methods=["POST"]),
        Route("/page/correct", reader.correct, methods=["POST"]),
        Route("/page/export/{format}", _export, methods=["POST"]),
    ]
    failures = (HTTPException, BoardError, ClientDisconnect)
    return Guard(Starlette(routes=routes, exception_handlers=dict.fromkeys(failures, _failure)), token)


class _Reader:
    """The routes that depend on the command's options."""

    def __init__(self, ocr: str, four_chance: float) -> None:
        self._ocr = ocr
        self._four_chance = four_chance
        self._threads = ThreadPoolExecutor(READERS)

    async def record(self, request: Request) -> Response:
        reading, _ = await self._read_upload(request, with_preview=False)
        return _json(reading.to_dict(), 422 if reading.status == "error" else 200)

    async def card(self, request: Request) -> Response:
        return _result(*await self._read_upload(request, with_preview=True))

    async def correct(self, request: Request) -> Response:
        match await json_body(request):
            case {"record": None, "edits": edits}:
                return _result(typed(Edits.from_json(edits), self._four_chance))
            case {"record": record, "context": context, "edits": edits}:
                as_read = reading_from(record)
                seen = observation_from(as_read, context)
                reading = corrected(seen, Edits.from_json(edits), as_read.path, self._four_chance)
                return _result(reading, is_corrected=True)
        raise HTTPException(400, 'send an object with "record", "context" and "edits"')

    async def _read_upload(self, request: Request, *, with_preview: bool) -> tuple[Reading, str | None]:
        async with uploaded_file(request) as upload:
            try:
                return await asyncio.wrap_future(self._threads.submit(self._read, upload, with_preview))
            except Score2048Error as error:
                raise HTTPException(500, str(error)) from error
            except Exception as error:  # as in a batch, it costs this picture's record and no more
                raise HTTPException(500, f"a fault in score2048: {error!r}") from error

    def _read(self, upload: UploadFile, with_preview: bool) -> tuple[Reading, str | None]:
        try:
            picture = load(upload.file.read())
        except ImageError as error:
            return from_error(file_name(upload), str(error)), None
        reading = read_picture(picture, path=file_name(upload), ocr=self._ocr, four_chance=self._four_chance)
        return reading, data_url(preview(picture, reading, side=_PREVIEW_SIDE)) if with_preview else None


async def _page(request: Request) -> Response:
    page = templates().get_template("page.html")
    return HTMLResponse(
        page.render(tiles=TILE_VALUES, max_bytes=MAX_BYTES, too_large=UPLOAD_TOO_LARGE, failure=from_error("", "-"))
    )


async def _static(request: Request) -> Response:
    name = request.path_params["name"]
    if name == "look.css":
        return Response(shared_styles(), media_type="text/css")
    for file in (files(__package__) / "static").iterdir():
        if file.name == name:
            return Response(file.read_bytes(), media_type=_MEDIA_TYPES[name.rpartition(".")[2]])
    raise HTTPException(404)


async def _export(request: Request) -> Response:
    if request.path_params["format"] not in _EXPORTS:
        raise HTTPException(404)
    write, media_type = _EXPORTS[request.path_params["format"]]
    records = await json_body(request)
    if not isinstance(records, list):
        raise HTTPException(400, "send an array of records")
    return Response(write(map(reading_from, records)), media_type=media_type)


def _result(reading: Reading, picture: str | None = None, *, is_corrected: bool = False) -> Response:
    card = templates().get_template("result.html").render(reading=reading, picture=picture, corrected=is_corrected)
    return _json({"record": reading.to_dict(), "context": context_of(reading), "card": card})


async def _failure(request: Request, error: Exception) -> Response:
    """A request that cannot be met gets an `error` record."""
    refusal = error if isinstance(error, HTTPException) else HTTPException(422, str(error))
    return _json(from_error(None, refusal.detail).to_dict(), refusal.status_code, refusal.headers)


def _json(content: Any, status: int = 200, headers: Mapping[str, str] | None = None) -> Response:
    """In ASCII, as the command prints it, so that no file name can reach a terminal as an escape."""
    return Response(json.dumps(content) + "\n", status, headers, media_type="application/json")
