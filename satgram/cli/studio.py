"""This module is the command `studio`, which serves the browser app."""

import io
import os
import socket
import sys
import threading
import webbrowser
from contextlib import ExitStack

import click

from satgram.cli import options
from satgram.cli.inputs import read_items, warn_of
from satgram.cli.output import Exit, complain_of, note, say, takes_unicode
from satgram.cli.progress import progress
from satgram.jobs.items import Item
from satgram.model.errors import SatgramError
from satgram.scanning.policy import Use
from satgram.web.guard import LOOPBACK, Sharing

# The browser keeps progress and drafts by address, so the usual one must not change.
USUAL_PORT = 8427
PORTS = click.IntRange(0, 65535)
ABOUT_SHARING = (
    "Open this link on a device in the same network. Each start gives a new one.",
    "This is plain HTTP, for a network that you trust: whoever sees the link or the traffic can "
    "use the studio, and read the files that you named.",
    "A browser keeps its work under the address, so save a backup before the address changes.",
)


@click.command("studio")
@options.file_arguments("files", "[FILE]...", required=False)
@click.option("--port", type=PORTS, default=USUAL_PORT, help="Listen here; 0 picks a free port.")
@click.option("--no-browser", is_flag=True, help="Print the address, but open no browser.")
@click.option(
    "--share",
    is_flag=False,
    flag_value="",
    metavar="[ADDRESS]",
    help="Also serve devices in your network that have the secret link, at this address of yours.",
)
def command(files: tuple[str, ...], port: int, no_browser: bool, share: str | None) -> int:
    """Play, design and solve in the browser.

    \b
    Examples:
      satgram studio puzzles/
      satgram studio --share
    """
    if share and os.path.exists(share):  # In `--share FILE`, the file is no address.
        files, share = (share, *files), ""
    sharing = None if share is None else _sharing(share)
    opened = list(read_items(files, use=Use.ANSWER))
    for item in opened:
        warn_of(item)
        if isinstance(item.puzzle, SatgramError):
            complain_of(item.placed(item.puzzle))
    if opened and all(isinstance(item.puzzle, SatgramError) for item in opened):
        return Exit.BAD_INPUT
    with ExitStack() as closing:
        listeners = [closing.enter_context(_listener(LOOPBACK, port))]
        port = listeners[0].getsockname()[1]
        own_link = f"http://{LOOPBACK}:{port}/"
        if sharing and sharing.address == LOOPBACK:
            own_link = sharing.link(port)
        elif sharing:
            listeners.append(closing.enter_context(_listener(sharing.address, port)))
        progress.stop()
        if sharing:
            _invite(sharing.link(port))
            note(f"On this computer, the studio is at {LOOPBACK}:{port}.")
        else:
            say(own_link)
        note("Press Ctrl-C to stop.")
        _serve(listeners, opened, sharing, None if no_browser else own_link)
    return Exit.YES


def _sharing(host: str) -> Sharing:
    """Return a sharing at a named address, or else at this computer's likeliest private one."""
    from satgram.web.network import address_of, private_addresses

    if host:
        return Sharing.with_a_new_secret(host, address_of(host))
    if not (addresses := private_addresses()):
        raise SatgramError("this computer is in no private network; connect it, or --share ADDRESS")
    if others := addresses[1:]:
        note(f"If the link does not open, try --share {' or '.join(others)}.")
    return Sharing.with_a_new_secret(addresses[0], addresses[0])


def _listener(address: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in address else socket.AF_INET
    try:
        listener = socket.create_server((address, port), family=family)
    except OSError as error:
        cause = f"cannot listen on {address}, port {port}: {os.strerror(error.errno or 0)}"
        if address != LOOPBACK:
            raise SatgramError(f"{cause}; --share takes an address of this computer") from None
        raise SatgramError(f"{cause}; if no studio is running there, choose a --port") from None
    # Without this option, each small answer would wait 40 ms for more to send with it.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _invite(link: str) -> None:
    """Print the secret link and its QR code, and say what sharing means."""
    import segno

    say(link)
    code = io.StringIO()
    segno.make_qr(link).terminal(code, compact=takes_unicode(), border=2)
    for line in code.getvalue().splitlines():
        # The code's light parts are drawn as text, so a light terminal must not turn them dark.
        say(click.style(line, fg="bright_white", bg="black") if sys.stdout.isatty() else line)
    for sentence in ABOUT_SHARING:
        note(sentence)


def _serve(
    listeners: list[socket.socket],
    opened: list[Item],
    sharing: Sharing | None,
    address_to_open: str | None,
) -> None:
    import uvicorn

    from satgram.web.app import studio

    app = studio(opened, listeners[0].getsockname()[1], sharing)
    if address_to_open:
        # A browser in the terminal would hold the server up.
        threading.Thread(target=webbrowser.open, args=[address_to_open], daemon=True).start()
    config = uvicorn.Config(
        app,
        log_level="error",
        access_log=False,  # It would show the secret.
        ws="none",
        timeout_graceful_shutdown=1,
    )
    uvicorn.Server(config).run(listeners)
