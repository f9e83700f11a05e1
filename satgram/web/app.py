"""This module defines the studio's routes.

All work is done in worker processes, so that none can stall or end the server.
"""

import asyncio
import json
import mimetypes
import threading
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from functools import partial
from typing import Any

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from satgram.formats.json.values import decode_json
from satgram.formats.table import FORMATS
from satgram.jobs.items import Item
from satgram.jobs.outcome import outcome_of
from satgram.jobs.workers import Workers
from satgram.model.errors import LimitError, OutOfTimeError, SatgramError
from satgram.web.fields import Fields
from satgram.web.guard import Guard, Sharing
from satgram.web.offers import offers
from satgram.web.offline import STATIC
from satgram.web.operations import OPERATIONS
from satgram.web.shelf import gallery, opened_shelf

MAX_REQUEST_BYTES = 32 * 2**20
UPLOAD_SECONDS = 30
SECONDS, USUAL_SECONDS = range(1, 121), 20  # A request may allow its work this long.
WORKERS = 2
MEDIA_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}


def studio(opened: Sequence[Item], port: int, sharing: Sharing | None = None) -> Starlette:
    """Return the studio's web application, which lists the opened puzzles and expects this port."""
    # Windows may have been told that these are plain text, and a browser would then refuse them.
    for suffix, media_type in MEDIA_TYPES.items():
        mimetypes.add_type(media_type, suffix)
    library = {
        "opened": opened_shelf(opened),
        "gallery": gallery(),
        "offers": offers(),
        "formats": {f.name: next(iter(f.suffixes), ".txt") for f in FORMATS},
    }

    async def send_library(_: Request) -> Response:
        return _json(library)

    async def send_refusal(_: Request, error: Exception) -> Response:
        assert isinstance(error, HTTPException)
        return _error(error.status_code, error.detail)

    return Starlette(
        routes=[
            Route("/api/library", send_library),
            Route("/api/{operation}", _operate, methods=["POST"]),
            Mount("/", StaticFiles(directory=STATIC, html=True)),
        ],
        middleware=[Middleware(Guard, port, sharing)],
        exception_handlers={HTTPException: send_refusal},
        lifespan=_with_workers,
    )


@asynccontextmanager
async def _with_workers(_: Starlette) -> AsyncIterator[dict[str, Workers]]:
    with Workers(WORKERS, None, threading.Event()) as workers:
        # A first task makes a worker import the solver, before anyone is waiting.
        workers.warm_up(partial(outcome_of, partial(OPERATIONS["assess"], Fields({}), 1)))
        yield {"workers": workers}


async def _operate(request: Request) -> Response:
    """Answer a request by running its operation in a worker, which stops if the page hangs up."""
    if not (operation := OPERATIONS.get(request.path_params["operation"])):
        raise HTTPException(404)
    fields = Fields(await _body(request))
    try:
        seconds = fields.within("seconds", SECONDS, USUAL_SECONDS)
    except SatgramError as error:
        return _error(400, str(error))
    workers: Workers = request.state.workers
    task = partial(outcome_of, partial(operation, fields, seconds))
    abandoned = threading.Event()
    # The body has been read, so the only message still to come says that the page has gone.
    work = asyncio.ensure_future(asyncio.to_thread(workers.outcome, task, seconds, abandoned))
    gone = asyncio.ensure_future(request.receive())
    try:
        await asyncio.wait([work, gone], return_when=asyncio.FIRST_COMPLETED)
    finally:
        gone.cancel()
        work.cancel()
        abandoned.set()
    if not work.done():
        return Response(status_code=499)
    value = work.result().value
    if isinstance(value, OutOfTimeError):
        return _json({"verdict": "timeout"})
    return _error(400, str(value)) if isinstance(value, SatgramError) else _json(value)


async def _body(request: Request) -> dict[str, Any]:
    """Return the JSON object in a request, and refuse a body that is too large, slow or bad."""
    if request.headers.get("content-type", "").partition(";")[0] != "application/json":
        raise HTTPException(415, "a request must be JSON")
    data = bytearray()
    try:
        async with asyncio.timeout(UPLOAD_SECONDS):
            async for chunk in request.stream():
                data += chunk
                if len(data) > MAX_REQUEST_BYTES:
                    raise HTTPException(413, f"a request may hold {MAX_REQUEST_BYTES // 2**20} MiB")
        values = decode_json(data.decode())
    except (TimeoutError, ClientDisconnect):
        raise HTTPException(408) from None
    except LimitError as error:
        raise HTTPException(400, str(error)) from None
    except (UnicodeDecodeError, SatgramError):
        values = None
    if not isinstance(values, dict):
        raise HTTPException(400, "a request must be a JSON object")
    return values


def _json(value: object, status: int = 200) -> Response:
    # The text is escaped to ASCII, because a file's name may not be valid Unicode.
    return Response(json.dumps(value), status, media_type=JSONResponse.media_type)


def _error(status: int, message: str) -> Response:
    return _json({"error": message}, status)
