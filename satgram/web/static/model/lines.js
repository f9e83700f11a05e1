// This module works out what one clue and its line's marks allow. The board uses it to tick clues
// off, and the offline page to give hints.

import { forcedByCount } from "./counts.js";
import { BLANK, OPEN } from "./palette.js";

/**
 * @typedef {import("./clue-kind.js").Block} Block
 * @typedef {import("./clue-kind.js").ClueKind} ClueKind
 * @typedef {import("./clue-kind.js").Step & {block?: number, optional?: boolean}} State
 */

/**
 * Return the states that the cells of a line go through in turn to meet a clue. As a regular
 * expression with "." for a blank, the states of "2 1" are  .* # # .+ # .*
 * @param {ClueKind} kind @param {Block[]} clue @returns {State[]}
 */
function statesOf(kind, clue) {
  const blanks = (/** @type {boolean} */ optional) => ({ colour: BLANK, repeats: true, optional });
  const states = clue.flatMap((block, place) => [
    ...kind.steps(block).map((step) => ({ ...step, block: place })),
    blanks(place + 1 === clue.length || !kind.needsGap(block, clue[place + 1])),
  ]);
  return [blanks(true), ...states];
}

/**
 * Return the states that each cell of a line can be in, going only by the cells up to it.
 * @param {State[]} states @param {Uint8Array} line
 */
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
 * Apply a clue to a partly marked line. Return the cells that each block can cover, and the colour
 * of each cell that is forced, or null if the marks cannot meet the clue.
 * @param {ClueKind} kind @param {Block[]} clue @param {Uint8Array} line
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

/**
 * Tell for each block of a clue whether it can be ticked off, because only one place is left for it
 * and that place is marked.
 * @param {ClueKind} kind @param {Block[]} clue @param {Uint8Array} line
 */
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
