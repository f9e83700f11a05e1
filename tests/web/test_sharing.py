"""These tests share a studio, on a second loopback address or in a network of their own making."""

import json
import os
import shutil
import socket
import subprocess
import sys
from http.client import HTTPConnection
from types import SimpleNamespace
from urllib.parse import urlsplit

import pytest
from samples import ROOT
from serving import running

from satgram.web import network
from satgram.web.operations import OPERATIONS

SHARED = "127.0.0.2"
ROUTES = ["/", "/index.html", "/app.js", "/icon.svg", "/nothing", "/api/library"]
ROUTES += [f"/api/{operation}" for operation in OPERATIONS]

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason=f"only Linux has {SHARED}")


@pytest.fixture(scope="module")
def shared_studio():
    """Yields a studio that was started again, with the `old_link` of its first start."""
    with running("--share", SHARED) as first:
        pass
    with running(ROOT / "puzzles" / "heart.non", "--share", SHARED, port=first.port) as second:
        second.old_link = first.address
        yield second


def secret_in(link):
    return urlsplit(link).query.removeprefix("key=")


def ask(studio, path, secret=None, address=SHARED, **headers):
    connection = HTTPConnection(address, studio.port, timeout=60)
    if secret is not None:
        headers["Cookie"] = f"satgram-{studio.port}={secret}"
    method = "POST" if path.removeprefix("/api/").partition("?")[0] in OPERATIONS else "GET"
    connection.request(method, path, "{}", {"Content-Type": "application/json"} | headers)
    with connection.getresponse() as response:
        response.body = response.read()
    connection.close()
    return response


@pytest.mark.slow
def test_the_secret_becomes_a_cookie_and_leaves_the_address(shared_studio):
    secret = secret_in(shared_studio.address)
    assert len(secret) >= 32
    welcome = ask(shared_studio, f"/?key={secret}")
    assert (welcome.status, welcome.headers["Location"]) == (303, "/")
    assert f"={secret}; HttpOnly" in welcome.headers["Set-Cookie"]
    [heart] = json.loads(ask(shared_studio, "/api/library", secret).body)["opened"]
    assert heart["puzzle"]["title"] == "Heart"
    assert ask(shared_studio, "/../app.py", secret).status == 404
    assert ask(shared_studio, "/", address="127.0.0.1").status == 200


@pytest.mark.slow
@pytest.mark.parametrize("path", ROUTES)
def test_every_route_refuses_a_stranger(shared_studio, path):
    studio, secret = shared_studio, secret_in(shared_studio.address)
    refused = [ask(studio, path)]
    for wrong in "", secret[:-1], secret + "a", "%ff", secret_in(studio.old_link):
        refused += [ask(studio, path, wrong), ask(studio, f"{path}?key={wrong}")]
    for host in "elsewhere.invalid", f"127.0.0.1:{studio.port}", f"localhost:{studio.port}":
        refused += [ask(studio, path, given, Host=host) for given in (None, secret)]
    for origin in "null", "http://elsewhere.invalid", f"http://{SHARED}:1":
        refused += [ask(studio, path, secret, Origin=origin)]
    for response in refused:
        assert (response.status, response.headers["Set-Cookie"]) == (403, None)
        assert len(response.body) < 200
    assert ask(studio, path, secret).status != 403


@pytest.mark.slow
def test_a_stranger_is_refused_before_the_body_arrives(shared_studio):
    with socket.create_connection((SHARED, shared_studio.port), timeout=10) as connection:
        head = f"POST /api/read HTTP/1.1\r\nHost: {SHARED}:{shared_studio.port}\r\n"
        connection.sendall(f"{head}Content-Length: 9999999\r\n\r\n".encode())
        assert connection.recv(100).startswith(b"HTTP/1.1 403")


@pytest.mark.slow
def test_the_code_is_the_link_and_nothing_else_shows_the_secret():
    cv2, np = pytest.importorskip("cv2"), pytest.importorskip("numpy")
    with running("--share", "127.0.0.1") as studio:
        secret = secret_in(studio.address)
        assert ask(studio, "/", address="127.0.0.1").status == 403
        for path in f"/?key={secret}", f"/api/hint?key={secret}&%", "/api/hint":
            ask(studio, path, secret, address="127.0.0.1")
        studio.process.terminate()
        code, log = studio.process.stdout.read(), studio.process.stderr.read()
        studio.stop()
    assert secret not in code + log
    assert "plain HTTP" in log
    halves = [
        [char in light for char in line] for line in code.splitlines() for light in ("█▀", "█▄")
    ]
    image = np.pad(np.array(halves[:-1], np.uint8), 4, constant_values=1).repeat(8, 0).repeat(8, 1)
    assert cv2.QRCodeDetector().detectAndDecode(255 * image)[0] == studio.address


def test_no_public_address_is_chosen_unasked(cli, monkeypatch):
    def interfaces(*addresses):
        entries = [SimpleNamespace(family=socket.AF_INET, address=one) for one in addresses]
        monkeypatch.setattr("psutil.net_if_addrs", lambda: {"one": entries})

    monkeypatch.setattr(network, "_ELSEWHERE", ("127.0.0.1", 9))
    monkeypatch.setattr("psutil.net_if_stats", lambda: {"one": SimpleNamespace(isup=True)})
    interfaces("127.0.0.1", "169.254.1.1", "8.8.8.8", "192.168.1.5")
    assert network.private_addresses() == ["192.168.1.5"]
    interfaces("8.8.8.8")
    for arguments in [], [ROOT / "puzzles"]:
        assert "no private network" in cli("studio", "--share", *arguments).stderr
    assert "no device can open" in cli("studio", "--share", "0.0.0.0").stderr


@pytest.mark.slow
def test_a_phone_in_another_network_namespace(tmp_path):
    if not all(map(shutil.which, ["ip", "unshare", "nsenter", "chromium"])):
        pytest.skip("one of the programs ip, unshare, nsenter and chromium is not installed")
    if subprocess.run(["unshare", "--net", "true"], capture_output=True).returncode:
        pytest.skip("this user may not make a network namespace")
    visit = [sys.executable, ROOT / "tests" / "web" / "phone_visit.py"]
    environment = os.environ | {"PYTHONPATH": str(ROOT / "tests")}
    subprocess.run(["unshare", "--net", *visit], check=True, env=environment, timeout=120)
