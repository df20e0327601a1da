"""Who may ask. Every request is checked by its headers, before any of its body is read."""

from __future__ import annotations

import secrets
from dataclasses import dataclass

from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.responses import HTMLResponse, PlainTextResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from score2048._views.html.templating import policy_hash, render

_LOOPBACK_NAMES = ("localhost", "127.0.0.1", "[::1]")
_REFUSAL_STYLE = (
    "body { max-width: 30em; margin: 15vh auto; padding: 0 24px; font: 1.125rem/1.5 system-ui, sans-serif }"
)
_RESPONSE_HEADERS = {
    "Content-Security-Policy": (
        f"default-src 'none'; script-src 'self'; style-src 'self' {policy_hash(_REFUSAL_STYLE)}; "
        "img-src 'self' data: blob:; connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "Cache-Control": "no-store",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


@dataclass(frozen=True, slots=True)
class Guard:
    """ASGI middleware. With a `token`, only requests that carry it get through."""

    app: ASGIApp
    token: str | None

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request = Request(scope)

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.update(_RESPONSE_HEADERS)
                if refusal is None and self._is_token(request.query_params.get("token")):
                    headers.append(
                        "Set-Cookie", f"{_cookie_name(request)}={self.token}; Path=/; HttpOnly; SameSite=Lax"
                    )
            await send(message)

        refusal = self._refusal(request)
        await (refusal or self.app)(scope, receive, send_with_headers)

    def _refusal(self, request: Request) -> Response | None:
        host = request.headers.get("host", "").lower()
        # Any other name may be a web site's that was pointed at this computer (DNS rebinding).
        if _without_port(host) not in (*_LOOPBACK_NAMES, request.scope["server"][0]):
            return PlainTextResponse("Unknown host: use the address that score2048 printed.\n", 403)
        if request.headers.get("origin", f"http://{host}").lower() != f"http://{host}":
            return PlainTextResponse("Requests from other web sites are refused.\n", 403)
        if self.token and not any(map(self._is_token, _offered_tokens(request))):
            if "text/html" in request.headers.get("accept", ""):  # a browser, which would show plain text tiny
                return HTMLResponse(render("refusal.html", style=_REFUSAL_STYLE), 403)
            return PlainTextResponse("The token is missing or old: use the code or address that was printed.\n", 403)
        return None

    def _is_token(self, offered: str | None) -> bool:
        return bool(self.token and offered and offered.isascii() and secrets.compare_digest(offered, self.token))


def _without_port(host: str) -> str:
    """The port is not checked, so that a forwarded one works."""
    name, _, port = host.rpartition(":")
    return name if port.isdigit() else host


def _offered_tokens(request: Request) -> tuple[str | None, ...]:
    bearer = request.headers.get("authorization", "").removeprefix("Bearer ")
    return request.query_params.get("token"), request.cookies.get(_cookie_name(request)), bearer


def _cookie_name(request: Request) -> str:
    """Browsers share cookies between ports, and two servers must not overwrite each other's."""
    return f"score2048-{request.scope['server'][1]}"
