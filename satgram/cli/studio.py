"""This module is the command `studio`, which serves the browser app on this computer."""

import socket
import threading
import webbrowser

import click

from satgram.cli import options
from satgram.cli.inputs import read_items, warn_of
from satgram.cli.output import Exit, complain_of, note, say
from satgram.cli.progress import progress
from satgram.jobs.items import Item
from satgram.model.errors import SatgramError
from satgram.scanning.policy import Use

# The browser keeps progress and drafts by address, so the usual one must not change.
USUAL_PORT = 8427
PORTS = click.IntRange(0, 65535)


@click.command("studio")
@click.argument("files", nargs=-1, type=options.PATH, metavar="[FILE]...")
@click.option("--port", type=PORTS, default=USUAL_PORT, help="Listen here; 0 picks a free port.")
@click.option("--no-browser", is_flag=True, help="Print the address, but open no browser.")
def command(files: tuple[str, ...], port: int, no_browser: bool) -> int:
    """Play, design and solve in the browser.

    \b
    Example:
      satgram studio puzzles/
    """
    opened = list(read_items(files, use=Use.ANSWER))
    for item in opened:
        warn_of(item)
        if isinstance(item.puzzle, SatgramError):
            complain_of(item.placed(item.puzzle))
    if opened and all(isinstance(item.puzzle, SatgramError) for item in opened):
        return Exit.BAD_INPUT
    try:
        listener = socket.create_server(("127.0.0.1", port))
    except OSError as error:
        cause = f"cannot listen on port {port}: {error.strerror}"
        raise SatgramError(f"{cause}; if no studio is running there, choose a --port") from None
    with listener:
        # Without this option, each small answer would wait 40 ms for more to send with it.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        port = listener.getsockname()[1]
        address = f"http://127.0.0.1:{port}/"
        progress.stop()
        say(address)
        note("Press Ctrl-C to stop.")
        _serve(listener, opened, None if no_browser else address)
    return Exit.YES


def _serve(listener: socket.socket, opened: list[Item], address_to_open: str | None) -> None:
    import uvicorn

    from satgram.web.app import studio

    app = studio(opened, listener.getsockname()[1])
    if address_to_open:
        # A browser in the terminal would hold the server up.
        threading.Thread(target=webbrowser.open, args=[address_to_open], daemon=True).start()
    config = uvicorn.Config(app, log_level="error", ws="none", timeout_graceful_shutdown=1)
    uvicorn.Server(config).run([listener])
