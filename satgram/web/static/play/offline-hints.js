// This module gives hints with no solver behind them. They come from single lines, and from the
// solution if the page has it.

import { settle } from "../model/lines.js";
import { OPEN } from "../model/palette.js";
import { cellsOf, clueText, fromNative, lineOf, placeOf } from "../model/puzzle.js";
import { capitalised } from "../ui/dom.js";

/**
 * @typedef {import("../model/puzzle.js").Native} Native
 * @typedef {import("./hint-panel.js").Hint} Hint
 * @typedef {import("../model/puzzle.js").Place} Place
 */

/**
 * Return a hint for a player's marks: a mistake, the line that forces the most cells, or else a
 * cell of the goal. The puzzle must have a `goal` only if that is its one solution.
 * @param {Native} native @param {Uint8Array} marks @returns {Hint}
 */
export function offlineHint(native, marks) {
  const puzzle = fromNative(native);
  const { geometry, kind, palette } = puzzle;
  const goal = native.goal && cellsOf(native.goal, palette);
  /** @type {(cell: number, colour: number) => Place} */
  const place = (cell, colour) => [...placeOf(puzzle, cell), palette[colour].symbol];
  const wrong = [...marks.keys()].filter(
    (cell) => goal && marks[cell] !== OPEN && marks[cell] !== goal[cell],
  );
  if (wrong.length)
    return { verdict: "mistake", cells: wrong.map((cell) => place(cell, marks[cell])) };

  /** @type {Hint} */
  let best = { verdict: "unknown", reason: "No single line gives more, and none is broken." };
  for (const [axis, name] of geometry.axisNames.entries()) {
    for (const [index, clue] of puzzle.clues[axis].entries()) {
      if (!clue) continue;
      const line = lineOf(marks, geometry, [axis, index]);
      const forced = settle(kind, clue, line)?.forced;
      const lineName = geometry.lineName([axis, index]);
      const heading = `${capitalised(lineName)}, clue ${clueText(clue, puzzle)}`;
      /** @type {[string, number][]} */
      const lines = [[name, index + 1]];
      if (!forced)
        return { verdict: "mistake", lines, reason: `${heading}, cannot fit its marks.` };
      const placesWhere = (/** @type {(at: number) => boolean} */ test) =>
        [...line.keys()]
          .filter(test)
          .map((at) => place(geometry.lines[axis][index][at], forced[at]));
      const cells = placesWhere((at) => line[at] === OPEN && forced[at] !== OPEN);
      if (cells.length <= (best.cells?.length ?? 0)) continue;
      const reason = `${heading}: every way to meet it agrees on ${cells.length} more of its cells.`;
      best = {
        verdict: "hint",
        nudge: `Look at ${lineName}.`,
        reason,
        lines,
        cells,
        rests_on: placesWhere((at) => line[at] !== OPEN),
      };
    }
  }
  const open = marks.indexOf(OPEN);
  if (!goal) return { ...best, unchecked: true };
  if (best.cells || open < 0) return best;
  const reason =
    "It takes a trial: suppose another colour there, and follow it until a line fails.";
  const [row] = geometry.linesThrough(open);
  return {
    verdict: "hint",
    nudge: `No single line gives more. Suppose a cell in ${geometry.lineName(row)}.`,
    lines: [[geometry.axisNames[0], row[1] + 1]],
    reason,
    cells: [place(open, goal[open])],
  };
}
