// What one clue and its line's marks allow. It ticks clues off, and gives hints when offline.

import { forcedByCount } from "./counts.js";
import { BLANK, OPEN } from "./palette.js";

/**
 * @typedef {import("./kind.js").Block} Block
 * @typedef {import("./kind.js").Kind} Kind
 * @typedef {import("./kind.js").Step & {block?: number, optional?: boolean}} State
 */

/** What the cells of a line go through in turn: "2 1" is  .* # # .+ # .*
 * @param {Kind} kind @param {Block[]} clue @returns {State[]} */
function statesOf(kind, clue) {
  const blanks = (/** @type {boolean} */ optional) => ({ colour: BLANK, repeats: true, optional });
  const states = clue.flatMap((block, place) => [
    ...kind.steps(block).map((step) => ({ ...step, block: place })),
    blanks(place + 1 === clue.length || !kind.needsGap(block, clue[place + 1])),
  ]);
  return [blanks(true), ...states];
}

/** For each cell, the states that it can be in, going by the cells before it.
 * @param {State[]} states @param {Uint8Array} line */
function reachable(states, line) {
  /** @type {boolean[][]} */
  const reached = [];
  for (const mark of line) {
    const before = reached.at(-1);
    const follows = (/** @type {number} */ state) => (before ? before[state] : state === -1);
    reached.push(
      states.map(({ colour, repeats }, state) => {
        if (mark !== OPEN && mark !== colour) return false;
        const skips = states[state - 1]?.optional && follows(state - 2);
        return Boolean(follows(state - 1) || skips || (repeats && follows(state)));
      }),
    );
  }
  return reached;
}

/**
 * The cells that each block can cover, and the colour of each cell that is forced; null if nothing fits.
 * @param {Kind} kind @param {Block[]} clue @param {Uint8Array} line
 */
export function settle(kind, clue, line) {
  if (!kind.tellsEachBlock) {
    const forced = forcedByCount(clue, line);
    return forced && { covered: [], forced };
  }
  if (clue.reduce((sum, { length }) => sum + length, 0) > line.length) return null;
  const states = statesOf(kind, clue);
  const left = reachable(states, line);
  const right = reachable(states.toReversed(), line.toReversed()).reverse();
  const covered = clue.map(() => /** @type {Set<number>} */ (new Set()));
  const forced = [];
  for (const at of line.keys()) {
    const possible = states.filter((_, n) => left[at][n] && right[at][states.length - 1 - n]);
    if (!possible.length) return null;
    for (const { block } of possible) if (block !== undefined) covered[block].add(at);
    const [{ colour }] = possible;
    forced.push(possible.every((state) => state.colour === colour) ? colour : OPEN);
  }
  return { covered, forced };
}

/** For each block, whether its number can be ticked off: it has one place, which is marked.
 * @param {Kind} kind @param {Block[]} clue @param {Uint8Array} line */
export function finishedBlocks(kind, clue, line) {
  const isBegun = line.some((mark) => mark !== OPEN && mark !== BLANK);
  const covered = isBegun ? settle(kind, clue, line)?.covered : null;
  return clue.map(({ length }, place) => {
    const cells = [...(covered?.[place] ?? [])];
    const isOneRun = cells[cells.length - 1] - cells[0] + 1 === cells.length;
    const isMarked = cells.every((at) => line[at] !== OPEN);
    return isOneRun && isMarked && (!length || cells.length === length);
  });
}
