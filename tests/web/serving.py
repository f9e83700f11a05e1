"""This module runs a real studio in a process of its own."""

import json
import signal
import subprocess
import tempfile
from contextlib import contextmanager
from http.client import HTTPConnection
from urllib.parse import urlsplit

from samples import SATGRAM


class Studio:
    def __init__(self, process):
        self.process = process
        self.address = process.stdout.readline().strip()
        self.port = urlsplit(self.address).port

    def connect(self):
        return HTTPConnection("127.0.0.1", self.port, timeout=60)

    def send(self, path, body=None, headers=()):
        connection = self.connect()
        all_headers = {"Content-Type": "application/json"} | dict(headers)
        connection.request("GET" if body is None else "POST", path, body, all_headers)
        with connection.getresponse() as response:
            response.body = response.read()
        connection.close()
        return response

    def ask(self, operation, **fields):
        response = self.send(f"/api/{operation}", json.dumps(fields))
        return response.status, json.loads(response.body)

    def stop(self):
        self.process.send_signal(signal.SIGINT)
        # Workers hold the pipes too, so this returns only once all of them have gone.
        return self.process.communicate(timeout=60)[1]


@contextmanager
def running(*arguments, port=0):
    process = subprocess.Popen(
        [*SATGRAM, "studio", *map(str, arguments), "--no-browser", "--port", str(port)],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        cwd=tempfile.gettempdir(),  # Outside the repository, it is the installed package that runs.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    studio = Studio(process)
    try:
        yield studio
    finally:
        if process.poll() is None:
            assert "Traceback" not in studio.stop()
