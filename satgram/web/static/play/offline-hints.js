// This module gives hints with no solver behind them. They come from line logic, from a trial that
// line logic refutes, and last from the solution if the page has it.

import { startOf } from "../model/game.js";
import { choicesOf, onlyColour, settle } from "../model/lines.js";
import { BLANK, OPEN, signOf } from "../model/palette.js";
import { cellsOf, clueText, fromNative, linesOf, placeOf } from "../model/puzzle.js";
import { capitalised, plural } from "../ui/dom.js";

/**
 * @typedef {import("../model/puzzle.js").Native} Native
 * @typedef {import("../model/puzzle.js").Puzzle} Puzzle
 * @typedef {import("../model/geometry.js").Line} Line
 * @typedef {import("../model/lines.js").Choices} Choices
 * @typedef {import("./hint-panel.js").Hint} Hint
 * @typedef {{line: Line, decided: number[] | null}} Step
 *   In a Step, a line has decided some cells. They are null if it cannot meet its clue.
 */

const MILLISECONDS_FOR_TRIALS = 1500;
const NO_SOLUTION = "These clues have no solution, whatever you mark.";

/**
 * Return a hint for a player's marks. The puzzle must have a `goal` only if that is its one
 * solution.
 * @param {Native} native @param {Uint8Array} marks @returns {Hint}
 */
export function offlineHint(native, marks) {
  const puzzle = fromNative(native);
  const goal = native.goal && cellsOf(native.goal, puzzle.palette);
  const wrong = [...marks.keys()].filter(
    (cell) => goal && marks[cell] !== OPEN && marks[cell] !== goal[cell],
  );
  if (wrong.length) return { verdict: "mistake", cells: places(puzzle, wrong, marks) };
  const start = choicesOf(cellsOf(startOf(native), puzzle.palette));
  if (!goal && brokenLine(puzzle, start)) return { verdict: "none", reason: NO_SOLUTION };
  const hint = fromOneLine(puzzle, marks) ?? fromCrossingLines(puzzle, marks);
  if (hint) return { ...hint, unchecked: !goal && hint.verdict === "hint" };
  if (goal && marks.includes(OPEN)) return fromATrial(puzzle, marks, goal);
  const reason = "No single line gives more, and none is broken.";
  return { verdict: "unknown", reason, unchecked: !goal };
}

/**
 * Return the hint of the line that decides the most cells from the marks alone, or of one that is
 * broken. Return null if no line decides a cell.
 * @param {Puzzle} puzzle @param {Uint8Array} marks
 */
function fromOneLine(puzzle, marks) {
  const asMarked = choicesOf(marks);
  /** @type {Hint | null} */ let best = null;
  for (const line of linesOf(puzzle)) {
    const choices = asMarked.slice();
    const { decided } = applyClue(puzzle, line, choices);
    if (decided && decided.length <= (best?.cells?.length ?? 0)) continue;
    best = hintOf(puzzle, { line, decided }, marks, choices, "every way to meet it");
    if (!decided) break;
  }
  return best;
}

/**
 * Return the hint of the first line that decides a cell once the crossing lines have ruled out some
 * of its inks, or null if there is none.
 * @param {Puzzle} puzzle @param {Uint8Array} marks
 */
function fromCrossingLines(puzzle, marks) {
  const choices = choicesOf(marks);
  const ways = "the crossing lines rule out some inks in its cells, and every way that is left";
  for (const step of lineLogic(puzzle, choices, linesOf(puzzle)))
    if (step.decided?.length !== 0) return hintOf(puzzle, step, marks, choices, ways);
  return null;
}

/**
 * Return a hint that names a cell in which line logic refutes every wrong colour. If none is found
 * in time, the hint says that it takes a cell from the solution.
 * @param {Puzzle} puzzle @param {Uint8Array} marks @param {Uint8Array} goal @returns {Hint}
 */
function fromATrial(puzzle, marks, goal) {
  const { geometry, palette } = puzzle;
  const stalled = choicesOf(marks);
  brokenLine(puzzle, stalled);
  /** @type {(cell: number, nudge: string, reason: string, others: Line[]) => Hint} */
  const about = (cell, nudge, reason, others) => {
    const lines = [geometry.linesThrough(cell)[0], ...others].map((line) => named(puzzle, line));
    return { verdict: "hint", nudge, reason, lines, cells: places(puzzle, [cell], goal) };
  };
  const open = [...marks.keys()].filter((cell) => marks[cell] === OPEN);
  const deadline = performance.now() + MILLISECONDS_FOR_TRIALS;
  for (const cell of open) {
    if (performance.now() > deadline) break;
    const others = (stalled[cell] ?? [...palette.keys()]).filter((one) => one !== goal[cell]);
    const through = geometry.linesThrough(cell);
    const broken = others.flatMap((colour) => {
      const line = brokenLine(puzzle, stalled.with(cell, [colour]), through);
      return line ? [line] : [];
    });
    if (broken.length < others.length) continue;
    const trials = broken.map(
      (line, at) =>
        `If it were ${colourName(puzzle, others[at])}, the lines would lead on until ${geometry.lineName(line)} could not be met.`,
    );
    const reason = `Try the cell at ${geometry.cellName(cell)}. ${trials.join(" ")}`;
    const nudge = `No single line gives more. Suppose a cell in ${geometry.lineName(through[0])}.`;
    return about(cell, nudge, reason, broken);
  }
  const reason = `The cell at ${geometry.cellName(open[0])} is taken from the solution.`;
  return about(open[0], "No single line gives more, and this page found no trial.", reason, []);
}

/**
 * Apply the clues of some lines and of all that cross a change, and yield each step. The `choices`
 * are narrowed meanwhile, and the steps end after a line that cannot be met.
 * @param {Puzzle} puzzle @param {Choices[]} choices @param {Line[]} first
 */
function* lineLogic(puzzle, choices, first) {
  const waiting = new Map(first.map((line) => [String(line), line]));
  for (const [name, line] of waiting) {
    const { decided, narrowed } = applyClue(puzzle, line, choices);
    yield { line, decided };
    if (!decided) return;
    for (const other of narrowed.flatMap((cell) => puzzle.geometry.linesThrough(cell)))
      waiting.set(String(other), other);
    waiting.delete(name);
  }
}

/**
 * Apply line logic to the end, and return the line that it breaks, if any.
 * @param {Puzzle} puzzle @param {Choices[]} choices
 */
const brokenLine = (puzzle, choices, first = linesOf(puzzle)) =>
  [...lineLogic(puzzle, choices, first)].find(({ decided }) => !decided)?.line;

/**
 * Narrow the choices of a line's cells by its clue. Return the cells that were narrowed, and those
 * among them that are decided, which are null if the clue cannot be met.
 * @param {Puzzle} puzzle @param {Line} line @param {Choices[]} choices
 */
function applyClue({ kind, clues, geometry, palette }, [axis, index], choices) {
  const [clue, cells] = [clues[axis][index], geometry.lines[axis][index]];
  const before = cells.map((cell) => choices[cell]);
  const after = clue ? settle(kind, clue, before)?.left : before;
  if (!after) return { narrowed: [], decided: null };
  const count = (/** @type {Choices} */ one) => (one ?? palette).length;
  const narrowed = cells.filter((_, at) => count(after[at]) < count(before[at]));
  cells.forEach((cell, at) => (choices[cell] = after[at]));
  return { narrowed, decided: narrowed.filter((cell) => count(choices[cell]) === 1) };
}

/**
 * Return the hint for one step. `ways` names the placements that agree on its cells.
 * @param {Puzzle} puzzle @param {Step} step @param {Uint8Array} marks @param {Choices[]} choices
 * @param {string} ways @returns {Hint}
 */
function hintOf(puzzle, { line, decided }, marks, choices, ways) {
  const [axis, index] = line;
  const name = puzzle.geometry.lineName(line);
  const heading = `${capitalised(name)}, clue ${clueText(puzzle.clues[axis][index], puzzle)}`;
  const lines = [named(puzzle, line)];
  if (!decided) return { verdict: "mistake", lines, reason: `${heading}, cannot fit the marks.` };
  const marked = puzzle.geometry.lines[axis][index].filter((cell) => marks[cell] !== OPEN);
  return {
    verdict: "hint",
    nudge: `Look at ${name}.`,
    reason: `${heading}: ${ways} agrees on ${plural(decided.length, "more cell")}.`,
    lines,
    cells: places(puzzle, decided, Uint8Array.from(choices, onlyColour)),
    rests_on: places(puzzle, marked, marks),
  };
}

/** @param {Puzzle} puzzle @param {Line} line @returns {[string, number]} */
const named = ({ geometry }, [axis, index]) => [geometry.axisNames[axis], index + 1];

/** @param {Puzzle} puzzle @param {number[]} cells @param {Uint8Array} colours */
const places = (puzzle, cells, colours) =>
  cells.map((cell) => [...placeOf(puzzle, cell), puzzle.palette[colours[cell]].symbol]);

/** @param {Puzzle} puzzle @param {number} colour */
function colourName({ palette, geometry }, colour) {
  if (colour === BLANK) return geometry.isSolid ? "chipped" : "blank";
  if (palette.length > 2) return `ink ${signOf(palette, colour)}`;
  return geometry.isSolid ? "kept" : "filled";
}
