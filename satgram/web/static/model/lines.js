// What one clue and its line's marks allow. It ticks clues off, and gives hints when offline.

import { BLANK, OPEN, meets } from "./puzzle.js";

/** @typedef {import("./puzzle.js").Block} Block */

/**
 * For each block, the starts that leave room for the blocks before it.
 * @param {Block[]} clue @param {ArrayLike<number>} line
 * @returns {{starts: boolean[][], free: boolean[][]}}
 *   free[n][p]: the first n blocks, and blanks, can fill the first p cells
 */
function forward(clue, line) {
  const may = (/** @type {number} */ at, /** @type {number} */ colour) =>
    line[at] === OPEN || line[at] === colour;
  const free = [[true]];
  for (let at = 0; at < line.length; at++) free[0].push(free[0][at] && may(at, BLANK));
  const starts = clue.map(({ length, ink }, n) => {
    const gap = clue[n - 1]?.ink === ink;
    const fits = Array(line.length).fill(false);
    const reached = [false];
    for (let end = 1, run = 0; end <= line.length; end++) {
      run = may(end - 1, ink) ? run + 1 : 0;
      const start = end - length;
      if (run >= length)
        fits[start] = gap
          ? start > 0 && may(start - 1, BLANK) && free[n][start - 1]
          : free[n][start];
      reached.push((run >= length && fits[start]) || (reached[end - 1] && may(end - 1, BLANK)));
    }
    free.push(reached);
    return fits;
  });
  return { starts, free };
}

/**
 * Where each block can start, and the colour of each cell that is forced; null if nothing fits.
 * @param {Block[]} clue @param {Uint8Array} line
 */
export function settle(clue, line) {
  const size = line.length;
  const left = forward(clue, line);
  if (!left.free[clue.length][size]) return null;
  const right = forward([...clue].reverse(), [...line].reverse());
  const colours = Array.from(line, (mark, at) => {
    const between = left.free.some(
      (free, n) => free[at] && right.free[clue.length - n][size - 1 - at],
    );
    return new Set(between && (mark === OPEN || mark === BLANK) ? [BLANK] : []);
  });
  const starts = clue.map(({ length, ink }, n) => {
    const mirrored = right.starts[clue.length - 1 - n];
    const feasible = [...line.keys()].filter(
      (at) => left.starts[n][at] && mirrored[size - length - at],
    );
    for (const start of feasible)
      colours.slice(start, start + length).forEach((set) => set.add(ink));
    return feasible;
  });
  return { starts, forced: colours.map((set) => (set.size === 1 ? [...set][0] : OPEN)) };
}

/** For each block, whether its number can be ticked off. @param {Block[]} clue @param {Uint8Array} line */
export function finishedBlocks(clue, line) {
  if (meets(line, clue)) return clue.map(() => true);
  const starts = line.some((mark) => mark !== OPEN && mark !== BLANK)
    ? settle(clue, line)?.starts
    : null;
  return clue.map(({ length }, n) => {
    const [start, other] = starts?.[n] ?? [];
    return (
      start !== undefined &&
      other === undefined &&
      !line.subarray(start, start + length).includes(OPEN)
    );
  });
}
