"""This test acts at random in two tabs, and compares what is kept with a simple model.

In the model a document is a dict from a place in it to what the person put there.
"""

import random
from collections import defaultdict

from browsing import documents, go_to, press, spot

ACTIONS = 200
DOCUMENT_TYPES = {"design": "draft", "solve": "clues", "play": "play"}
# These puzzles are too large for random marks to solve.
GAMES = ["expert.non", "Nature 4", "Food 3"]
SIDE = 5  # The person works in a corner of the grid with this side.


def as_modelled(key, value):
    document_type = key.split("/")[0]
    if document_type == "clues":
        rows = zip(value["puzzle"]["rows"], value["notes"][0], strict=True)
        found = {
            y: note.get("typed") or " ".join(map(str, clue)) for y, (clue, note) in enumerate(rows)
        }
    else:
        rows = enumerate(value["goal" if document_type == "draft" else "marks"])
        found = {(y, x): cell not in ".?" for y, row in rows for x, cell in enumerate(row)}
        found["title"] = value.get("title")
    return {place: content for place, content in found.items() if content}


class Tab:
    """A Tab drives one browser tab, and models each document's history as a list of states."""

    def __init__(self, page, kept):
        self.page, self.kept = page, kept
        self.seen = {}
        self.past, self.future = defaultdict(list), defaultdict(list)
        self.last_field = {}
        self.unsure = set()  # A reload may have ended the history of these documents.

    @property
    def screen(self):
        return self.address.split("/")[0]

    @property
    def address(self):
        return self.page.evaluate("location.hash")[1:]

    @property
    def key(self):
        screen, _, name = self.address.partition("/")
        return name and f"{DOCUMENT_TYPES[screen]}/{name}"

    def enter(self):
        if key := self.key:
            self.seen.setdefault(key, self.kept.get(key, {}))

    def follow(self, key):
        if key in self.seen and self.seen[key] != self.kept[key]:
            self.step(key, self.kept[key], None)

    def step(self, key, value, field):
        if field is None or field != self.last_field.get(key):
            self.past[key].append(self.seen[key])
        self.future[key].clear()
        self.last_field[key], self.seen[key] = field, value

    def edit(self, place, content, field=None):
        key = self.key
        value = {at: old for at, old in (self.seen[key] | {place: content}).items() if old}
        if value != self.seen[key]:
            self.step(key, value, field)
            self.kept[key] = value

    def move(self, label):
        key = self.key
        source, target = (self.past, self.future) if label == "Undo" else (self.future, self.past)
        assert self.page.get_by_role("button", name=label).is_enabled() == bool(source[key])
        if source[key]:
            press(self.page, label)
            target[key].append(self.seen[key])
            self.last_field[key] = None
            self.seen[key] = self.kept[key] = source[key].pop()

    def reload(self):
        """Reload the tab, after which the model follows only the history of the shown document."""
        key = self.key
        self.page.reload()
        self.page.locator(".workbench, .shelf").wait_for()
        self.last_field.clear()
        self.unsure |= {other for other in self.seen if other != key}


def act(tab, chance):
    page, screen, key = tab.page, tab.screen, tab.key
    roll = chance.random()
    if roll < 0.14 or not key:
        target = chance.choice(["Play", "Design", "Solve"])
        go_to(page, target)
        if target == "Play":
            press(page, chance.choice(GAMES))
    elif roll < 0.19:
        tab.reload()
    elif roll < 0.24 and screen != "play":
        press(page, "New draft" if screen == "design" else "New clues")
    elif roll < 0.42:
        if key not in tab.unsure:
            tab.move(chance.choice(["Undo", "Undo", "Redo"]))
    elif screen == "solve":
        row, text = chance.randrange(SIDE), chance.choice(["1", "2 1", "3x", "4"])
        page.get_by_label(f"Row {row + 1}", exact=True).fill(text)
        tab.edit(row, text, field=row)
    elif screen == "design" and roll < 0.6:
        title = f"Draft {chance.randrange(100)}"
        page.get_by_label("Title").fill(title)
        tab.edit("title", title, field="title")
    else:
        place = chance.randrange(SIDE), chance.randrange(SIDE)
        page.mouse.click(*spot(page, place[0] + 1, place[1] + 1))
        tab.edit(place, not tab.seen[key].get(place))
    tab.enter()


def test_nothing_is_lost(page, studio):
    chance, kept = random.Random(0), {}
    tabs = [Tab(page, kept), Tab(page.context.new_page(), kept)]
    for tab in tabs:
        tab.page.goto(f"{studio.address}#play")
    tab, other = tabs
    for number in range(ACTIONS):
        if chance.random() < 0.15:
            tab, other = other, tab
            tab.page.bring_to_front()
        act(tab, chance)
        for key in kept:
            other.follow(key)
        for one in tabs:
            assert wait_for(one.page, kept) == kept, f"after action {number}"
    assert {key.split("/")[0] for key in kept} == set(DOCUMENT_TYPES.values())


def wait_for(page, expected):
    """Return the stored documents once they are as expected, or after about five seconds.

    A tab hears of another tab's changes only a moment later.
    """
    for _ in range(200):
        found = {
            key: as_modelled(key, value)
            for key, value in documents(page, *DOCUMENT_TYPES.values()).items()
        }
        if found == expected:
            break
        page.wait_for_timeout(25)
    return found
