// Count clues, as in Picross 3D: how many cubes a line has, and in how many groups.

import { Kind } from "./kind.js";
import { BLANK, OPEN } from "./palette.js";

/**
 * @typedef {import("./kind.js").Block} Block
 * @typedef {{cubes: number, groups: number, last: number}} State after some cells of a line
 */

const CUBE = 1; // the only ink
export const [TOGETHER, CIRCLED, SQUARED] = [1, 2, 3]; // groups; the last stands for more too
const BRACKETS = ["", "", "()", "[]"]; // by groups

class Counts extends Kind {
  name = "counts";
  plural = "counts";
  rules =
    "A number says how many cubes stay in the line behind it. If it is plain, they touch. " +
    "In a circle, they are in exactly two groups; in a square, in three or more.";
  hiddenLabel = "-";
  tellsEachBlock = false;

  /** @type {Kind["clueOf"]} */
  clueOf(line, axis, palette) {
    const runs = super.clueOf(line, axis, palette);
    const length = runs.reduce((sum, run) => sum + run.length, 0);
    return length ? [{ length, ink: CUBE, groups: Math.min(runs.length, SQUARED) }] : [];
  }

  /** @param {Block} block @param {Block} found */
  agrees(block, found) {
    return block.length === found.length && block.groups === found.groups;
  }

  /** @param {Block} block */
  label({ length, groups = TOGETHER }) {
    const [open = "", close = ""] = BRACKETS[groups];
    return open + length + close;
  }

  example() {
    return "3, (3) or [3]";
  }

  /** @param {string} word */
  parse(word) {
    const [, open, digits, close] = word.match(/^(\D?)(\d{1,4})(\D?)$/) ?? [];
    const groups = BRACKETS.lastIndexOf(open + close);
    const block = { length: Number(digits), ink: CUBE, groups };
    return this.hasSoundLength(block) ? block : undefined;
  }

  /** @param {Block} block */
  toNative({ length, groups = TOGETHER }) {
    return [length, groups];
  }

  /** @param {any} block */
  fromNative([length, groups]) {
    return { length, ink: CUBE, groups };
  }

  /** @param {Block} block */
  hasSoundLength({ length, groups = 0 }) {
    const isKnown = [TOGETHER, CIRCLED, SQUARED].includes(groups);
    return isKnown && Number.isInteger(length) && length >= groups;
  }
}

export const COUNTS = new Counts();

/** The colour of each cell that is forced; null if nothing fits. @param {Block[]} clue @param {Uint8Array} line */
export function forcedByCount(clue, line) {
  const { length = 0, groups = 0 } = clue[0] ?? {};
  const options = Array.from(line, () => /** @type {Set<number>} */ (new Set()));
  /** @type {Map<string, boolean>} */
  const known = new Map();

  /** Whether the rest of the line can be filled. It notes each colour that serves.
   * @param {number} at @param {State} state @returns {boolean} */
  function canFinish(at, state) {
    if (at === line.length || state.cubes > length)
      return state.cubes === length && state.groups === groups;
    const key = [at, state.cubes, state.groups, state.last].join();
    if (!known.has(key)) {
      const allowed = line[at] === OPEN ? [BLANK, CUBE] : [line[at]];
      const serving = allowed.filter((colour) => canFinish(at + 1, after(state, colour)));
      for (const colour of serving) options[at].add(colour);
      known.set(key, serving.length > 0);
    }
    return Boolean(known.get(key));
  }

  if (!canFinish(0, { cubes: 0, groups: 0, last: BLANK })) return null;
  return options.map((colours) => (colours.size > 1 ? OPEN : [...colours][0]));
}

/** @param {State} state @param {number} colour @returns {State} */
function after({ cubes, groups, last }, colour) {
  if (colour === BLANK) return { cubes, groups, last: BLANK };
  const begun = groups + Number(last === BLANK);
  return { cubes: cubes + 1, groups: Math.min(begun, SQUARED), last: CUBE };
}
