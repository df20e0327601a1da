"""Listen, say where, and serve until interrupted."""

from __future__ import annotations

import errno
import os
import socket
import sys
import threading
import webbrowser

import uvicorn

from score2048 import Collection, Score2048Error
from score2048._web.app import create_app
from score2048._web.lan import invite_phone
from score2048._web.tokens import kept_token, new_token

USUAL_PORT = 2048
LOOPBACK = "127.0.0.1"
EVERY_INTERFACE = "0.0.0.0"

_MAX_CONNECTIONS = 120  # each may hold a socket and an upload's file, and macOS allows a process 256 of them
_GRACE_SECONDS = 2  # for requests under way at Ctrl-C


def serve(
    *,
    port: int | None,
    lan: bool,
    open_browser: bool,
    ocr: str,
    four_chance: float,
    collection: Collection | None = None,
    renew_token: bool = False,
) -> None:
    """With no `port`, take the usual one or else any that is free. Raises Score2048Error if it cannot listen."""
    with _listen(EVERY_INTERFACE if lan else LOOPBACK, port) as listener:
        file = collection.path if collection else None
        token = (kept_token(file, renew=renew_token) if file else new_token()) if lan else None
        app = create_app(ocr=ocr, four_chance=four_chance, token=token, collection=collection)
        port_and_path = f":{listener.getsockname()[1]}/" + (f"?token={token}" if token else "")
        address = f"http://{LOOPBACK}{port_and_path}"
        print(f"score2048 is at {address}", file=sys.stderr)
        if lan:
            invite_phone(port_and_path, sys.stderr)
        if lan and file and port is None and listener.getsockname()[1] != USUAL_PORT:
            print(f"Port {USUAL_PORT} is in use, so a bookmark will not work now: --port fixes one.", file=sys.stderr)
        elif lan and file and port != 0:
            print("The address stays the same, so it can be a bookmark. --new-token changes it.", file=sys.stderr)
        print("Press Ctrl-C to stop.", file=sys.stderr, flush=True)
        if open_browser:  # in a thread, as opening some browsers waits until they are closed
            threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()
        config = uvicorn.Config(
            app,
            log_level="error",
            lifespan="off",
            ws="none",
            proxy_headers=False,
            server_header=False,
            limit_concurrency=_MAX_CONNECTIONS,
            timeout_graceful_shutdown=_GRACE_SECONDS,
        )
        uvicorn.Server(config).run(sockets=[listener])


def _listen(host: str, port: int | None) -> socket.socket:
    if port is None:
        try:
            return _listen(host, USUAL_PORT)
        except Score2048Error:
            return _listen(host, 0)
    try:
        return socket.create_server((host, port))
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise Score2048Error(f"port {port} is already in use: choose another with --port, or omit it") from None
        raise Score2048Error(f"cannot listen on port {port}: {os.strerror(error.errno or 0).lower()}") from None
