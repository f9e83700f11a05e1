"""This script visits a shared studio as a phone does. It must start in a new network namespace.

That namespace is the phone's. The studio runs in a second one, at the other end of a virtual cable.
"""

import shutil
import subprocess
from contextlib import contextmanager

import serving
from browsing import PHONE, PUZZLES, press, sees, stored
from playwright.sync_api import expect, sync_playwright

from satgram import read, render_pages

STUDIO, PHONE_ADDRESS = "10.77.0.1", "10.77.0.2"


@contextmanager
def computer():
    """Yield the words that run a command on a computer in the phone's network."""
    waiting = ["unshare", "--net", "sh", "-c", "echo; exec cat"]
    with subprocess.Popen(waiting, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as holder:
        holder.stdout.readline()
        there = ["nsenter", f"--net=/proc/{holder.pid}/ns/net"]
        cable = f"ip link add phone type veth peer name computer netns {holder.pid}"
        subprocess.run(cable.split(), check=True)
        for where, device, address in ([], "phone", PHONE_ADDRESS), (there, "computer", STUDIO):
            for line in (
                f"addr add {address}/24 dev {device}",
                f"link set {device} up",
                "link set lo up",
            ):
                subprocess.run([*where, "ip", *line.split()], check=True)
        yield there


def send_a_photograph_and_take_a_hint(page):
    page.get_by_role("link", name="Solve").tap()
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Take a photo").tap()
    assert chooser.value.element.get_attribute("capture") == "environment"
    image = render_pages(read(PUZZLES / "sailboat.non"), "png")
    chooser.value.set_files({"name": "photo.png", "mimeType": "image/png", "buffer": image})
    sees(page, "✓ Unique")
    for label in "Play, with hints", "Got it", "Hint", "Why?", "Show the cells", "Mark them":
        page.wait_for_timeout(500 if label in ("Got it", "Hint") else 0)
        page.get_by_role("button", name=label, exact=True).tap()


def main():
    with computer() as there, sync_playwright() as playwright:
        serving.SATGRAM = [*there, *serving.SATGRAM]
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport=PHONE, has_touch=True, is_mobile=True)
        with serving.running("--share", port=8427) as first:
            page.goto(first.address)
            assert page.url == f"http://{STUDIO}:8427/"
            assert not page.evaluate("isSecureContext")
            send_a_photograph_and_take_a_hint(page)
            marks = stored(page, "play")["marks"]
            assert "#" in "".join(marks)
        with serving.running("--share", port=8427) as second:
            press(page, "Hint")
            sees(page, "Scan the QR code")
            assert page.goto(first.address).status == 403
            page.goto(second.address)
            page.get_by_title("photo.png").tap()
            expect(page.get_by_role("button", name="Hint", exact=True)).to_be_enabled()
            assert stored(page, "play")["marks"] == marks


if __name__ == "__main__":
    main()
