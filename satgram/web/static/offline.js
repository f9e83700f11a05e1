// The page that `render` writes: the same game, with hints worked out in the browser.

import { box, button, capitalised, fill, make } from "./dom.js";
import { Game } from "./game.js";
import { settle } from "./lines.js";
import { OPEN, cellsOf, clueText, fromNative, lineOf } from "./puzzle.js";
import { puzzleList } from "./puzzle-list.js";

/**
 * @typedef {import("./puzzle.js").Native} Native
 * @typedef {import("./hint-panel.js").Hint} Hint
 * @typedef {import("./puzzle.js").Place} Place
 */

/** A `goal` is present only if it is the one solution. @param {Native} native @param {Uint8Array} marks @returns {Hint} */
function hintFor(native, marks) {
  const puzzle = fromNative(native);
  const { width, palette } = puzzle;
  const goal = native.goal && cellsOf(native.goal, palette);
  /** @type {(cell: number, colour: number) => Place} */
  const place = (cell, colour) => [
    Math.floor(cell / width) + 1,
    (cell % width) + 1,
    palette[colour].symbol,
  ];
  const wrong = [...marks.keys()].filter(
    (cell) => goal && marks[cell] !== OPEN && marks[cell] !== goal[cell],
  );
  if (wrong.length)
    return { verdict: "mistake", cells: wrong.map((cell) => place(cell, marks[cell])) };

  /** @type {Hint} */
  let best = { verdict: "unknown", reason: "No single line gives more, and none is broken." };
  for (const [axis, name] of ["row", "column"].entries()) {
    for (const [index, clue] of puzzle.clues[axis].entries()) {
      if (!clue) continue;
      const line = lineOf(marks, puzzle, axis, index);
      const forced = settle(clue, line)?.forced;
      const heading = `${capitalised(name)} ${index + 1}, clue ${clueText(clue, palette)}`;
      /** @type {[string, number][]} */
      const lines = [[name, index + 1]];
      if (!forced)
        return { verdict: "mistake", lines, reason: `${heading}, cannot fit its marks.` };
      const placesWhere = (/** @type {(at: number) => boolean} */ test) =>
        [...line.keys()]
          .filter(test)
          .map((at) => place(axis ? at * width + index : index * width + at, forced[at]));
      const cells = placesWhere((at) => line[at] === OPEN && forced[at] !== OPEN);
      if (cells.length <= (best.cells?.length ?? 0)) continue;
      const reason = `${heading}: every way to fit the blocks agrees on ${cells.length} more of its cells.`;
      best = {
        verdict: "hint",
        nudge: `Look at ${name} ${index + 1}.`,
        reason,
        lines,
        cells,
        rests_on: placesWhere((at) => line[at] !== OPEN),
      };
    }
  }
  const open = marks.indexOf(OPEN);
  if (best.cells || !goal || open < 0) return best;
  const reason =
    "It takes a trial: suppose another colour there, and follow it until a line fails.";
  return {
    verdict: "hint",
    nudge: "No single line gives more. Look at the outlined cell.",
    reason,
    cells: [place(open, goal[open])],
  };
}

const screen = /** @type {HTMLElement} */ (document.getElementById("screen"));
/** @type {Native[]} */
const puzzles = JSON.parse(document.getElementById("puzzles")?.textContent ?? "[]");
const entries = puzzles.map((puzzle, index) => ({ name: `Puzzle ${index + 1}`, puzzle }));
let life = new AbortController();

function show() {
  life.abort();
  life = new AbortController();
  const entry = entries.length === 1 ? entries[0] : entries[Number(location.hash.slice(1)) - 1];
  if (!entry) {
    const open = (/** @type {import("./game.js").Entry} */ chosen) =>
      (location.hash = String(entries.indexOf(chosen) + 1));
    return fill(screen, box("stack", make("h1", {}, document.title), puzzleList(entries, open)));
  }
  const hintSource = {
    ask: async (/** @type {Uint8Array} */ marks) => hintFor(entry.puzzle, marks),
    forget() {},
  };
  const back = entries.length > 1 ? button("‹ Puzzles", () => (location.hash = "")) : null;
  fill(screen, new Game(entry, hintSource, back, life.signal).element);
}

addEventListener("hashchange", show);
show();
