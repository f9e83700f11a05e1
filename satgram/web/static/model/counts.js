// This module defines count clues. As in Picross 3D, they say how many cubes a line has, and in how
// many groups.

import { ClueKind, totalLength } from "./clue-kind.js";
import { BLANK, OPEN } from "./palette.js";

/**
 * @typedef {import("./clue-kind.js").Block} Block
 * @typedef {{cubes: number, groups: number, last: number}} CountState
 *   A CountState sums up the cells of a line so far.
 */

const CUBE = 1; // Count clues have only this ink.
// A count's cubes lie in one group, in two groups, or in three or more.
export const [TOGETHER, CIRCLED, SQUARED] = [1, 2, 3];
const BRACKETS = ["", "", "()", "[]"]; // The number of groups is the index.

class Counts extends ClueKind {
  name = "counts";
  plural = "counts";
  hiddenLabel = "-";
  tellsEachBlock = false;

  /** @type {ClueKind["clueOf"]} */
  clueOf(line, axis, palette) {
    const runs = super.clueOf(line, axis, palette);
    const length = totalLength(runs);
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

/**
 * Return the colour that a count clue forces on each cell of a partly marked line, or OPEN where it
 * forces none. Return null if the marks cannot meet the clue.
 * @param {Block[]} clue @param {Uint8Array} line
 */
export function forcedByCount(clue, line) {
  const { length = 0, groups = 0 } = clue[0] ?? {};
  const options = Array.from(line, () => /** @type {Set<number>} */ (new Set()));
  /** @type {Map<string, boolean>} */
  const known = new Map();

  /**
   * Tell whether the rest of the line can be filled, and note each colour that allows it.
   * @param {number} at @param {CountState} state @returns {boolean}
   */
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

/**
 * Return the counts of cubes and groups after one more cell of the given colour.
 * @param {CountState} state @param {number} colour @returns {CountState}
 */
function after({ cubes, groups, last }, colour) {
  if (colour === BLANK) return { cubes, groups, last: BLANK };
  const begun = groups + Number(last === BLANK);
  return { cubes: cubes + 1, groups: Math.min(begun, SQUARED), last: CUBE };
}
