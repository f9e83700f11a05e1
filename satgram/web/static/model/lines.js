// This module works out what one clue and its line's marks allow. The board uses it to tick clues
// off, and the offline page to give hints.

import { forcedByCount } from "./counts.js";
import { BLANK, OPEN } from "./palette.js";

/**
 * @typedef {import("./clue-kind.js").Block} Block
 * @typedef {import("./clue-kind.js").ClueKind} ClueKind
 * @typedef {import("./clue-kind.js").Step & {block?: number, optional?: boolean}} State
 * @typedef {number[] | null} Choices A cell may still take these colours, or any if this is null.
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
 * @param {State[]} states @param {Choices[]} line
 */
function reachable(states, line) {
  /** @type {boolean[][]} */
  const reached = [];
  for (const choices of line) {
    const before = reached.at(-1);
    const follows = (/** @type {number} */ state) => (before ? before[state] : state === -1);
    reached.push(
      states.map(({ colour, repeats }, state) => {
        if (choices && !choices.includes(colour)) return false;
        const skips = states[state - 1]?.optional && follows(state - 2);
        return Boolean(follows(state - 1) || skips || (repeats && follows(state)));
      }),
    );
  }
  return reached;
}

/** Return the choices that some marks leave. @param {Uint8Array} marks @returns {Choices[]} */
export const choicesOf = (marks) => Array.from(marks, (mark) => (mark === OPEN ? null : [mark]));

/** Return the colour of a cell that has only one choice, or else OPEN. @param {Choices} choices */
export const onlyColour = (choices) => (choices?.length === 1 ? choices[0] : OPEN);

/**
 * Apply a clue to a line. Return the cells that each block can cover, and the choices that are left
 * for each cell, or null if the line cannot meet the clue.
 * @param {ClueKind} kind @param {Block[]} clue @param {Choices[]} line
 * @returns {{covered: Set<number>[], left: Choices[]} | null}
 */
export function settle(kind, clue, line) {
  if (!kind.tellsEachBlock) {
    const forced = forcedByCount(clue, Uint8Array.from(line, onlyColour));
    return forced && { covered: [], left: choicesOf(Uint8Array.from(forced)) };
  }
  if (clue.reduce((sum, { length }) => sum + length, 0) > line.length) return null;
  const states = statesOf(kind, clue);
  const ahead = reachable(states, line);
  const back = reachable(states.toReversed(), line.toReversed()).reverse();
  const covered = clue.map(() => /** @type {Set<number>} */ (new Set()));
  const left = [];
  for (const at of line.keys()) {
    const possible = states.filter((_, n) => ahead[at][n] && back[at][states.length - 1 - n]);
    if (!possible.length) return null;
    for (const { block } of possible) if (block !== undefined) covered[block].add(at);
    left.push([...new Set(possible.map(({ colour }) => colour))]);
  }
  return { covered, left };
}

/**
 * Tell for each block of a clue whether it can be ticked off, because only one place is left for it
 * and that place is marked.
 * @param {ClueKind} kind @param {Block[]} clue @param {Uint8Array} line
 */
export function finishedBlocks(kind, clue, line) {
  const isBegun = line.some((mark) => mark !== OPEN && mark !== BLANK);
  const covered = isBegun ? settle(kind, clue, choicesOf(line))?.covered : null;
  return clue.map(({ length }, place) => {
    const cells = [...(covered?.[place] ?? [])];
    const isOneRun = cells[cells.length - 1] - cells[0] + 1 === cells.length;
    const isMarked = cells.every((at) => line[at] !== OPEN);
    return isOneRun && isMarked && (!length || cells.length === length);
  });
}
