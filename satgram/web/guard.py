"""This module decides who may ask the studio anything, before a request costs any work.

The studio always listens on loopback, where it trusts its own pages. If it is shared, it also
listens on one address of the network, where a request must hold the secret as well.
"""

import secrets
from typing import NamedTuple

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import JSONResponse, PlainTextResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

LOOPBACK = "127.0.0.1"
SECRET_PARAMETER = "key"
COOKIE_SECONDS = 30 * 24 * 3600  # A phone may close its browser, and forget a cookie with no age.
HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' data:; base-uri 'none'; form-action 'none'; "
        "frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}
FOREIGN = "only the studio's own page may ask"
NO_SECRET = (
    "This studio opens only with the link of its latest start. Scan the QR code that it printed. "
    "Your work is still kept in this browser."
)


class Sharing(NamedTuple):
    """A Sharing holds the name by which guests reach the studio, its IP address, and the secret."""

    host: str
    address: str
    secret: str

    @staticmethod
    def with_a_new_secret(host: str, address: str) -> "Sharing":
        return Sharing(host, address, secrets.token_urlsafe(24))

    def link(self, port: int) -> str:
        return f"http://{_host_header(self.host, port)}/?{SECRET_PARAMETER}={self.secret}"

    def is_secret(self, text: str | None) -> bool:
        return secrets.compare_digest((text or "").encode(errors="replace"), self.secret.encode())


class Guard:
    """This middleware refuses other sites and uninvited guests, and adds the security headers.

    It checks the Host too, since another site's name may have been pointed at this machine.
    """

    def __init__(self, app: ASGIApp, port: int, sharing: Sharing | None) -> None:
        self._app, self._port, self._sharing = app, port, sharing
        # A browser sends a host's cookies to all of its ports, so each port has its own name.
        self._cookie = f"satgram-{port}"

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(HEADERS)
            await send(message)

        answer = None if scope["type"] == "lifespan" else self._own_answer(HTTPConnection(scope))
        await (answer or self._app)(scope, receive, send_with_headers)

    def _own_answer(self, request: HTTPConnection) -> Response | None:
        """Return a refusal, or the answer to a secret link, or None if the request may pass."""
        sharing = self._sharing_for(request)
        names = (sharing.host, sharing.address) if sharing else (LOOPBACK, "localhost")
        host = request.headers.get("host", "").lower()
        is_own_host = host in {_host_header(name, self._port) for name in names}
        if not is_own_host or request.headers.get("origin") not in (None, f"http://{host}"):
            return JSONResponse({"error": FOREIGN}, 403)
        if not sharing:
            return None
        key = request.query_params.get(SECRET_PARAMETER)
        if not (sharing.is_secret(key) or sharing.is_secret(request.cookies.get(self._cookie))):
            if request.scope["path"].startswith("/api/"):
                return JSONResponse({"error": NO_SECRET}, 403)
            return PlainTextResponse(NO_SECRET, 403)
        if key is None:
            return None
        # The redirect takes the secret out of the address bar, and out of any bookmark.
        welcome = RedirectResponse("/", 303)
        welcome.set_cookie(self._cookie, sharing.secret, COOKIE_SECONDS, httponly=True)
        return welcome

    def _sharing_for(self, request: HTTPConnection) -> Sharing | None:
        """Return the sharing if a request is a guest's. Its socket tells that, and no header."""
        arrived_at, _ = request.scope["server"]
        is_the_owners = self._sharing and arrived_at == LOOPBACK != self._sharing.address
        return None if is_the_owners else self._sharing


def _host_header(name: str, port: int) -> str:
    """Return a host and a port as a browser writes them, with brackets around an IPv6 address."""
    return (f"[{name}]" if ":" in name else name).lower() + ("" if port == 80 else f":{port}")
