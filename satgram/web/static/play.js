// The Play screen: a list of puzzles, or the one that is being played.

import { Asker } from "./api.js";
import { box, button, capitalised, choice, labelled, make, remark } from "./dom.js";
import { Game } from "./game.js";
import { fromNative, keyOf, rowsOf } from "./puzzle.js";
import { puzzleList } from "./puzzle-list.js";
import { keysFrom, load, save } from "./store.js";

/**
 * @typedef {import("./game.js").Entry} Entry
 * @typedef {{name: string, puzzle?: import("./puzzle.js").Native, error?: string, warning?: string, layout?: string, scan?: import("./scan-review.js").Scan}} Listed
 * @typedef {{opened: Listed[], gallery: Listed[], themes: string[], formats: Record<string, string>}} Library
 */

const SIZES = [5, 10, 15, 20, 25, 30, 40, 50];
const SMALLEST_THEMED = 10;

/** @param {Entry} entry @param {string} [from] the screen to return to */
export function play({ name, puzzle }, from = "play") {
  save("playing", { name, puzzle, from });
  location.hash = `play/${keyOf(puzzle)}`;
}

/** @param {Library} library @param {string} key a puzzle's, or empty @param {AbortSignal} signal */
export function playScreen(library, key, signal) {
  const latest = load("playing");
  const entry = key && (latest && keyOf(latest.puzzle) === key ? latest : load(`play/${key}`));
  if (!entry) return puzzleLists(library, signal);
  const asker = new Asker(signal);
  const puzzle = fromNative(entry.puzzle);
  const hintSource = {
    ask: (/** @type {Uint8Array} */ marks) =>
      asker.ask("hint", { puzzle: entry.puzzle, marks: rowsOf(marks, puzzle) }),
    forget: () => asker.forget(),
    element: asker.element,
  };
  const from = entry.from ?? "play";
  const back = button(
    `‹ ${from === "play" ? "Puzzles" : capitalised(from)}`,
    () => (location.hash = from),
  );
  return new Game({ name: entry.name, puzzle: entry.puzzle }, hintSource, back, signal).element;
}

/** @param {Library} library @param {AbortSignal} signal */
function puzzleLists({ opened, gallery, themes }, signal) {
  const playable = (/** @type {Listed[]} */ listed) =>
    listed.flatMap(({ name, puzzle }) =>
      puzzle ? [{ name: name.replace(/.*[/\\]/, ""), puzzle }] : [],
    );
  const listedKeys = new Set(playable([...opened, ...gallery]).map(({ puzzle }) => keyOf(puzzle)));
  /** @type {import("./game.js").Progress[]} */
  const others = keysFrom("play/")
    .map(load)
    .filter(({ puzzle }) => !listedKeys.has(keyOf(puzzle)));
  others.sort((one, other) => other.time - one.time);
  const section = (/** @type {string} */ title, /** @type {Entry[]} */ entries) =>
    entries.length > 0 &&
    box(
      "stack",
      make("h2", {}, title),
      puzzleList(entries, (entry) => play(entry)),
    );
  return box(
    "stack",
    generator(themes, signal),
    section("Your files", playable(opened)),
    ...opened.map(
      ({ name, error, warning }) =>
        (error || warning) && remark(error?.replaceAll("`", "") ?? `${name}: ${warning}`),
    ),
    section("Played before", others),
    section("Gallery", playable(gallery)),
  );
}

/** @param {string[]} themes @param {AbortSignal} signal */
function generator(themes, signal) {
  const asker = new Asker(signal);
  const named = (/** @type {string[]} */ words) =>
    Object.fromEntries(words.map((word) => [word, capitalised(word)]));
  const last = load("generator") ?? {};
  const controls = {
    theme: choice("Theme", { ...named(themes), "": "Abstract" }, last.theme),
    size: choice(
      "Size",
      Object.fromEntries(SIZES.map((side) => [side, `${side}×${side}`])),
      last.size ?? "15",
    ),
    difficulty: choice(
      "Difficulty",
      { "": "Any", ...named(["easy", "medium", "hard", "expert"]) },
      last.difficulty,
    ),
    colors: choice("Inks", { 1: "One", 4: "Colour" }, last.colors),
  };
  async function generate() {
    const wishes = Object.fromEntries(
      Object.entries(controls).map(([name, { value }]) => [name, value]),
    );
    save("generator", wishes);
    const [size, colors] = [Number(wishes.size), Number(wishes.colors)];
    const theme = size < SMALLEST_THEMED ? "" : wishes.theme;
    const made = await asker.get("generate", {
      theme,
      size,
      colors,
      difficulty: wishes.difficulty,
      seconds: 60,
    });
    if (made) play({ name: "New puzzle", puzzle: made.puzzle });
  }
  const fields = Object.values(controls).map((control) =>
    labelled(control.ariaLabel ?? "", control),
  );
  const row = box(
    "row ends generator",
    ...fields,
    button("New puzzle", generate, { className: "primary" }),
  );
  return box("card stack", make("h1", {}, "Find the hidden picture"), row, asker.element);
}
