"""The routes. Only /api/read is for other programs; those under /page/ change with the page."""

from __future__ import annotations

import asyncio
import json
import mimetypes
from collections.abc import Awaitable, Callable, Mapping
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import ExitStack
from functools import partial
from tempfile import TemporaryFile
from typing import IO, Any, TypeAlias

from starlette.applications import Starlette
from starlette.background import BackgroundTask
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import HTMLResponse, PlainTextResponse, Response, StreamingResponse
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp

from score2048 import BoardError, Collection, ImageError, Reading, Score2048Error, read
from score2048._media.dropped import EXTENSIONS, FILE_LIMIT, VIDEO_LIMIT, ZIP_LIMIT, Folder, Limit, search_folder, unzip
from score2048._views.html.overview import FEW
from score2048._views.html.templating import TILE_VALUES, render, shared_styles
from score2048._views.previews import whole_jpeg
from score2048._web.bodies import (
    Options,
    json_body,
    prefers_text,
    query_options,
    upload_name,
    uploaded_file,
)
from score2048._web.changing import (
    CorrectRequest,
    FrameRequest,
    MergeRequest,
    RedoRequest,
    RegroupRequest,
    TypedRequest,
    UndoRequest,
)
from score2048._web.guards import Guard
from score2048._web.pictures import Pictures
from score2048._web.records import id_of, previews_of, records_in
from score2048._web.showing import CardRequest, ExportRequest, NeighboursRequest, ViewRequest

READERS = 2  # uploads worked on at once, which bounds memory; the others wait their turn

_Endpoint: TypeAlias = Callable[[Request], Awaitable[Response]]

_SHOWING = (ViewRequest, CardRequest, NeighboursRequest, ExportRequest)
_CHANGING = (MergeRequest, TypedRequest, CorrectRequest, FrameRequest, RegroupRequest, UndoRequest, RedoRequest)
_CHUNK_BYTES = 2**20
_STATIC_FOLDERS: list[str | tuple[str, str]] = [("score2048._web", "static"), ("score2048._views.html", "assets")]


def create_app(
    *, ocr: str, four_chance: float, token: str | None = None, collection: Collection | None = None
) -> ASGIApp:
    # Windows' registry may call these plain text, and a browser then refuses them.
    mimetypes.add_type("text/javascript", ".js")
    mimetypes.add_type("text/css", ".css")
    taking_a_file = partial(_taking_a_file, ThreadPoolExecutor(READERS))

    async def api_read(request: Request) -> Response:
        def record(file: IO[bytes], name: str, _: Options) -> Response:
            try:
                reading = read(file, name=name, ocr=ocr, four_chance=four_chance, progress=_stopper(file))
            except ImageError as error:
                return _record_or_reply(request, Reading(path=name, error=str(error)), 422)
            return _record_or_reply(request, reading)

        return await taking_a_file(record, FILE_LIMIT)(request)

    def added(file: IO[bytes], name: str, options: Options) -> Response:
        """What the tab is to hold of a picture: nothing, if its game is in the collection's file."""
        with Collection(four_chance=four_chance) as own:
            home = collection if collection and options.save else own
            reading = home.read(file, name=name, taken_at=options.taken_at, ocr=ocr, progress=_stopper(file))
            held = own.to_dict() if reading.cells else {"boardless": [reading.to_dict()]}
        return _json({"id": id_of(reading), "held": held, "previews": previews_of(reading) if home is own else {}})

    def framed(file: IO[bytes], name: str, options: Options) -> Response:
        reading = read(file, name=name, ocr=ocr, region=options.region, preview=True, progress=_stopper(file))
        return _json({"record": reading.to_dict(), "previews": previews_of(reading)})

    def show(request: Any) -> Any:
        return request.answer(Pictures(request.tab, collection, four_chance, read_only=True))

    def change(request: Any) -> Any:
        pictures = Pictures(request.tab, collection, four_chance)
        with pictures.own:
            return request.answer(pictures) | {"held": pictures.held()}

    posts = {
        "/api/read": api_read,
        "/page/read": taking_a_file(added, FILE_LIMIT),
        "/page/video": taking_a_file(added, VIDEO_LIMIT),
        "/page/region": taking_a_file(framed, VIDEO_LIMIT),
        "/page/import": taking_a_file(lambda file, *_: _json(records_in(file.read())), FILE_LIMIT),
        "/page/picture": taking_a_file(_as_jpeg, VIDEO_LIMIT),
        "/page/unzip": taking_a_file(_unzipped, ZIP_LIMIT),
        "/page/folder": _taking_json(Folder, search_folder),
    }
    for work, shapes in {show: _SHOWING, change: _CHANGING}.items():
        posts |= {
            f"/page/{shape.__name__.removesuffix('Request').lower()}": _taking_json(shape, work) for shape in shapes
        }
    routes = [
        Route("/", lambda _: _page(collection)),
        Route("/static/look.css", lambda _: Response(shared_styles(), media_type="text/css")),
        Mount("/static", StaticFiles(packages=_STATIC_FOLDERS)),
        *(Route(path, endpoint, methods=["POST"]) for path, endpoint in posts.items()),
    ]
    failures = (HTTPException, Score2048Error, ClientDisconnect)
    return Guard(Starlette(routes=routes, exception_handlers=dict.fromkeys(failures, _failure)), token)


def _taking_a_file(threads: Executor, work: Callable[[IO[bytes], str, Options], Response], limit: Limit) -> _Endpoint:
    """`work` is given the open file, its name and the options. It is given up if the client goes away."""

    async def endpoint(request: Request) -> Response:
        options = query_options(request) if request.url.path.startswith("/page/") else Options()
        async with uploaded_file(request, limit) as upload:
            done = asyncio.wrap_future(threads.submit(work, upload.file, upload_name(upload), options))
            gone = asyncio.ensure_future(request.receive())  # after the body, the only message is a disconnection
            gone.add_done_callback(lambda _: done.cancel())
            try:
                return await done
            except asyncio.CancelledError:
                if gone.done():
                    raise ClientDisconnect from None
                raise
            except (Score2048Error, HTTPException):
                raise
            except Exception as error:  # as in a batch, it costs this picture's record and no more
                raise HTTPException(500, f"a fault in score2048: {error!r}") from error
            finally:
                gone.cancel()

    return endpoint


def _stopper(file: IO[bytes]) -> Callable[..., None]:
    """Ends the reading of a long recording once its upload is closed, as it is by Stop and by Ctrl-C."""

    def stop_if_closed(*_: object) -> None:
        if file.closed:
            raise ImageError("the reading was stopped")

    return stop_if_closed


def _as_jpeg(file: IO[bytes], name: str, options: Options) -> Response:
    return Response(whole_jpeg(file, options.seconds), media_type="image/jpeg")


def _unzipped(file: IO[bytes], name: str, _: Options) -> Response:
    """The pictures and then their listing. They wait in a temporary file, since the upload is closed first."""
    with ExitStack() as stack:
        body = stack.enter_context(TemporaryFile())
        listing = unzip(file, name, body)
        headers = {"Listing-Offset": str(body.tell())}
        body.write(json.dumps(listing).encode())
        body.seek(0)
        chunks = iter(lambda: body.read(_CHUNK_BYTES), b"")
        return StreamingResponse(
            chunks, 200, headers, "application/octet-stream", BackgroundTask(stack.pop_all().close)
        )


def _taking_json(shape: Any, work: Callable[[Any], Any]) -> _Endpoint:
    async def endpoint(request: Request) -> Response:
        content = await json_body(request, shape)
        return await run_in_threadpool(lambda: _json(work(content)))

    return endpoint


def _page(collection: Collection | None) -> Response:
    name = collection.path.name if collection and collection.path else None
    settings = {
        "collection": name,
        "few": FEW,
        **EXTENSIONS,
        "fileLimit": FILE_LIMIT._asdict(),
        "videoLimit": VIDEO_LIMIT._asdict(),
        "zipLimit": ZIP_LIMIT._asdict(),
        "errorRecord": Reading(path="", error="").to_dict(),
    }
    return HTMLResponse(render("page.html", tiles=TILE_VALUES, settings=settings, collection=name))


async def _failure(request: Request, error: Exception) -> Response:
    """A request that cannot be met gets an `error` record."""
    if not isinstance(error, HTTPException):
        is_bad_request = isinstance(error, BoardError | ImageError | ClientDisconnect)
        error = HTTPException(422 if is_bad_request else 500, str(error))
    return _record_or_reply(request, Reading(error=error.detail), error.status_code, error.headers)


def _record_or_reply(
    request: Request, reading: Reading, status: int = 200, headers: Mapping[str, str] | None = None
) -> Response:
    if prefers_text(request):
        return PlainTextResponse(f"{reading}\n", status, headers)
    return _json(reading.to_dict(), status, headers)


def _json(content: Any, status: int = 200, headers: Mapping[str, str] | None = None) -> Response:
    """In ASCII, as the command prints it, so that no file name can reach a terminal as an escape."""
    return Response(json.dumps(content) + "\n", status, headers, media_type="application/json")
