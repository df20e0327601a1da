"""The routes. docs/web.md describes them."""

from __future__ import annotations

import asyncio
import json
from collections.abc import Awaitable, Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from importlib.resources import files
from io import BytesIO
from tempfile import TemporaryFile
from typing import IO, Any, TypeAlias

from PIL import Image
from starlette.applications import Starlette
from starlette.background import BackgroundTask
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import HTMLResponse, Response, StreamingResponse
from starlette.routing import Route
from starlette.types import ASGIApp

from score2048._collection.store import Store
from score2048._errors import BoardError, ImageError, Score2048Error
from score2048._media.kinds import PICTURE_EXTENSIONS, VIDEO_EXTENSIONS, ZIP_EXTENSIONS
from score2048._media.load import load
from score2048._pipeline import read_source
from score2048._record.reading import Reading, from_error
from score2048._views.html.overview import FEW
from score2048._views.html.previews import preview
from score2048._views.html.templating import TILE_VALUES, asset, render, shared_styles
from score2048._web.bodies import FILE_LIMIT, VIDEO_LIMIT, ZIP_LIMIT, Limit, file_name, json_body, uploaded_file
from score2048._web.containers import search_folder, unzip
from score2048._web.guards import Guard
from score2048._web.results import Results

READERS = 2  # uploads worked on at once, which bounds memory; the others wait their turn

_Endpoint: TypeAlias = Callable[[Request], Awaitable[Response]]

_JPEG_QUALITY = 90
_CHUNK_BYTES = 2**20
_SHARED_SCRIPTS = ("modals.js", "overview.js")
_EXPORTS = {"csv": "text/csv", "json": "application/json", "html": "text/html"}
# Not left to `mimetypes`, which on Windows may call a script plain text, and a browser then refuses it.
_MEDIA_TYPES = {"js": "text/javascript", "css": "text/css", "png": "image/png"}


def create_app(*, ocr: str, four_chance: float, token: str | None = None, collection: Store | None = None) -> ASGIApp:
    results = Results(four_chance, collection)
    uploads = _Uploads(ocr, results)
    posts = {
        "/api/read": uploads.endpoint(uploads.record, FILE_LIMIT),
        "/page/read": uploads.endpoint(uploads.result, FILE_LIMIT),
        "/page/video": uploads.endpoint(uploads.result, VIDEO_LIMIT),
        "/page/import": uploads.endpoint(lambda file, _: _json(results.load(file.read())), FILE_LIMIT),
        "/page/picture": uploads.endpoint(_as_jpeg, FILE_LIMIT),
        "/page/unzip": uploads.endpoint(_unzipped, ZIP_LIMIT),
        "/page/folder": _taking_json(search_folder),
        "/page/card": _taking_json(results.card),
        "/page/correct": _taking_json(results.correct),
        "/page/keep": _taking_json(results.keep),
        "/page/remove": _taking_json(results.remove),
        "/page/overview": _taking_json(results.overview, HTMLResponse),
        "/page/export/{format}": _exporting(results),
    }
    routes = [
        Route("/", lambda _: _page(collection)),
        Route("/static/{name}", _static),
        Route("/page/collection", lambda _: _json(results.stored())),
        *(Route(path, endpoint, methods=["POST"]) for path, endpoint in posts.items()),
    ]
    failures = (HTTPException, Score2048Error, ClientDisconnect)
    return Guard(Starlette(routes=routes, exception_handlers=dict.fromkeys(failures, _failure)), token)


class _Uploads:
    """The routes that take a file. Their work is a function of the open file and its name."""

    def __init__(self, ocr: str, results: Results) -> None:
        self._ocr = ocr
        self._results = results
        self._threads = ThreadPoolExecutor(READERS)

    def endpoint(self, work: Callable[[IO[bytes], str], Response], limit: Limit) -> _Endpoint:
        async def respond(request: Request) -> Response:
            async with uploaded_file(request, limit) as upload:
                try:
                    return await asyncio.wrap_future(self._threads.submit(work, upload.file, file_name(upload)))
                except (Score2048Error, HTTPException):
                    raise
                except Exception as error:  # as in a batch, it costs this picture's record and no more
                    raise HTTPException(500, f"a fault in score2048: {error!r}") from error

        return respond

    def record(self, file: IO[bytes], name: str) -> Response:
        reading, _ = self._read(file, name, with_preview=False)
        return _json(reading.to_dict(), 422 if reading.status == "error" else 200)

    def result(self, file: IO[bytes], name: str) -> Response:
        return _json(self._results.add(*self._read(file, name, with_preview=True), self._ocr))

    def _read(self, file: IO[bytes], name: str, *, with_preview: bool) -> tuple[Reading, bytes | None]:
        def stop_if_abandoned(_share: float | None) -> None:
            if file.closed:  # otherwise Ctrl-C would wait for the end of a long recording
                raise ImageError("the server was stopped")

        chance = self._results.four_chance
        try:
            reading, picture = read_source(
                file, path=name, ocr=self._ocr, four_chance=chance, progress=stop_if_abandoned
            )
        except ImageError as error:
            return from_error(name, str(error)), None
        return reading, preview(picture, reading) if with_preview else None


def _as_jpeg(file: IO[bytes], name: str) -> Response:
    picture = load(file.read(), max_reduction=1)
    Image.fromarray(picture.to_srgb(picture.pixels)).save(jpeg := BytesIO(), "JPEG", quality=_JPEG_QUALITY)
    return Response(jpeg.getvalue(), media_type="image/jpeg")


def _unzipped(file: IO[bytes], name: str) -> Response:
    """The form waits in a temporary file, because the upload is closed before the response is sent."""
    with ExitStack() as stack:
        form = stack.enter_context(TemporaryFile())
        media_type = unzip(file, name, form)
        form.seek(0)
        chunks = iter(lambda: form.read(_CHUNK_BYTES), b"")
        return StreamingResponse(chunks, media_type=media_type, background=BackgroundTask(stack.pop_all().close))


def _taking_json(work: Callable[[Any], Any], respond: Callable[[Any], Response] | None = None) -> _Endpoint:
    async def endpoint(request: Request) -> Response:
        content = await json_body(request)
        return await run_in_threadpool(lambda: (respond or _json)(work(content)))

    return endpoint


def _exporting(results: Results) -> _Endpoint:
    async def endpoint(request: Request) -> Response:
        format_name, unread = request.path_params["format"], request.query_params.get("unread", "0")
        if format_name not in _EXPORTS:
            raise HTTPException(404)
        if not (unread.isdecimal() and len(unread) < 10):
            raise HTTPException(400, '"unread" is a count of files')
        text = await run_in_threadpool(results.export, await json_body(request), format_name, int(unread))
        return Response(text, media_type=_EXPORTS[format_name])

    return endpoint


def _page(collection: Store | None) -> Response:
    settings = {
        "few": FEW,
        "pictures": PICTURE_EXTENSIONS,
        "videos": VIDEO_EXTENSIONS,
        "zips": ZIP_EXTENSIONS,
        "fileLimit": FILE_LIMIT._asdict(),
        "videoLimit": VIDEO_LIMIT._asdict(),
        "zipLimit": ZIP_LIMIT._asdict(),
        "errorRecord": from_error("", "").to_dict(),
    }
    name = collection.path.name if collection else None
    return HTMLResponse(render("page.html", tiles=TILE_VALUES, settings=settings, collection=name))


async def _static(request: Request) -> Response:
    name = request.path_params["name"]
    if name == "look.css":
        return Response(shared_styles(), media_type=_MEDIA_TYPES["css"])
    if name in _SHARED_SCRIPTS:
        return Response(asset(name), media_type=_MEDIA_TYPES["js"])
    for file in (files(__package__) / "static").iterdir():
        if file.name == name:
            return Response(file.read_bytes(), media_type=_MEDIA_TYPES[name.rpartition(".")[2]])
    raise HTTPException(404)


async def _failure(request: Request, error: Exception) -> Response:
    """A request that cannot be met gets an `error` record."""
    if not isinstance(error, HTTPException):
        is_the_sender_s = isinstance(error, BoardError | ImageError | ClientDisconnect)
        error = HTTPException(422 if is_the_sender_s else 500, str(error))
    return _json(from_error(None, error.detail).to_dict(), error.status_code, error.headers)


def _json(content: Any, status: int = 200, headers: Mapping[str, str] | None = None) -> Response:
    """In ASCII, as the command prints it, so that no file name can reach a terminal as an escape."""
    return Response(json.dumps(content) + "\n", status, headers, media_type="application/json")
