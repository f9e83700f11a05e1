"""These tests follow the main path of each screen in Firefox and WebKit, through WebDriver."""

import os
import shutil
import subprocess
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from glob import glob

import pytest
from browsing import BOARD_GEOMETRY, HEART, PUZZLES
from selenium import webdriver
from selenium.common.exceptions import StaleElementReferenceException
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.wait import WebDriverWait

from satgram.model.counts import COUNTS
from satgram.model.deadline import NEVER
from satgram.model.hexagon import Hexagon
from satgram.model.picture import picture_from_rows
from satgram.model.puzzle import puzzle_of


def installed(*names):
    found = next(filter(None, map(shutil.which, names)), None)
    return found or pytest.skip(f"the {names[0]} program is not installed")


@contextmanager
def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = installed("firefox", "firefox-esr")
    options.add_argument("-headless")
    options.set_preference("widget.gtk.overlay-scrollbars.enabled", False)
    with webdriver.Firefox(options, webdriver.FirefoxService(installed("geckodriver"))) as driver:
        yield driver


@contextmanager
def webkit():
    """Yield a driver for WebKit, which has no headless mode and so gets a screen of its own."""
    program, options = installed("WebKitWebDriver"), webdriver.WebKitGTKOptions()
    options.binary_location = installed("MiniBrowser", *glob("/usr/lib/*/webkit2gtk*/MiniBrowser"))
    options.add_argument("--automation")
    command = [installed("Xvfb"), "-displayfd", "1", "-screen", "0", "1400x1000x24"]
    with ExitStack() as stack:
        screen = stack.enter_context(subprocess.Popen(command, stdout=subprocess.PIPE, text=True))
        stack.callback(screen.terminate)
        environment = os.environ | {"DISPLAY": f":{screen.stdout.readline().strip()}"}
        service = webdriver.WebKitGTKService(program, env=environment)
        yield stack.enter_context(webdriver.WebKitGTK(options, service))


class Person:
    def __init__(self, driver):
        self.driver = driver

    def find(self, path):
        def shown(driver):
            return [one for one in driver.find_elements(By.XPATH, path) if one.is_displayed()]

        stale = [StaleElementReferenceException]
        return WebDriverWait(self.driver, 30, 0.05, stale).until(shown, path)[0]

    def sees(self, text):
        self.find(f'//*[contains(text(), "{text}")]')

    def press(self, label):
        self.find(f'//button[contains(., "{label}")]').click()

    def fill_in(self, rows):
        canvas = self.find("//canvas[@data-geometry]")
        script = f"({BOARD_GEOMETRY})(arguments[0]).then(arguments[1])"
        left, top, cell = self.driver.execute_async_script(script, canvas)
        actions = webdriver.ActionChains(self.driver, duration=0)
        for y, row in enumerate(rows):
            for x in (x for x, symbol in enumerate(row) if symbol == "#"):
                place = int(left + (x + 0.5) * cell), int(top + (y + 0.5) * cell)
                actions.w3c_actions.pointer_action.move_to_location(*place).click()
        actions.perform()


@pytest.fixture(scope="module", params=[firefox, webkit])
def person(request):
    with request.param() as driver:
        driver.set_window_size(1280, 900)
        yield Person(driver)


def test_play(person, studio):
    person.driver.get(f"{studio.address}#play")
    person.press("mine.json #1")
    for label in ("Hint", "Why?", "Show the cells", "Mark them"):
        person.press(label)
    person.driver.refresh()
    person.fill_in([".#.#.", ".....", "#####", ".###.", "..#.."])
    person.sees("Solved: ")


def test_a_tall_board_keeps_its_last_column(person, studio):
    person.driver.get(f"{studio.address}#play")
    person.press("expert.non")
    person.fill_in(["." * 14 + "#"])
    person.sees("Column 15")


def test_design(person, studio):
    person.driver.get(f"{studio.address}#design")
    person.find("//label[contains(., 'Title')]/input").send_keys("Dots")
    person.fill_in(["#.", ".#"])
    person.sees("They differ in 4 cells")
    person.press("Make it unique")
    person.sees("Unique · ")
    person.driver.refresh()
    person.press("Test play")
    person.sees("Test of Dots")


def test_solve(person, studio):
    person.driver.get(f"{studio.address}#solve")
    person.find("//textarea[@placeholder]").send_keys(
        Keys.ENTER.join(["rows", "2", "2", "columns", "2", "1"])
    )
    person.press("Read them")
    person.sees("No solution")
    person.press("should read")
    person.press("Show the picture")
    person.sees("Hide the picture")


def test_the_offline_page(person, cli, tmp_path):
    cli("render", PUZZLES / "heart.non", "-o", "a.html")
    person.driver.get((tmp_path / "a.html").as_uri())
    person.fill_in(["#"])
    for label in ("Check my marks", "Take back"):
        person.press(label)
    person.fill_in(HEART.goal.rows())
    person.sees("Solved: Heart")


def test_chipping_a_block(person, cli, saved, tmp_path):
    step = puzzle_of(picture_from_rows([["#.", "##"], ["##", "##"]]), NEVER, "Step", COUNTS)
    cli("render", saved(step), "-o", "a.html")
    person.driver.get((tmp_path / "a.html").as_uri())
    canvas = person.find("//div[contains(@class, 'cubes')]/canvas")
    script = "requestAnimationFrame(() => arguments[1](arguments[0].pointOf([1, 1, 2])))"
    actions = webdriver.ActionChains(person.driver, duration=0)
    place = map(int, person.driver.execute_async_script(script, canvas))
    actions.w3c_actions.pointer_action.move_to_location(*place).click()
    actions.perform()
    person.sees("Solved: Step")


def test_hints_solve_a_triddler(person, cli, saved, tmp_path):
    picture = replace(picture_from_rows(["###", "..."]), shape=Hexagon((1,) * 6))
    cli("render", saved(puzzle_of(picture, NEVER, "Roof")), "-o", "a.html")
    person.driver.get((tmp_path / "a.html").as_uri())
    for label in ("Hint", "Why?", "Show the cells", "Mark them"):
        person.press(label)
    person.sees("Solved: Roof")
