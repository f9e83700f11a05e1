// A game: a puzzle, and the player's marks as rows of symbols.

import { OPEN, cellsOf, fromNative, hashOf, isGrid, isNative, rowsOf, solves } from "./puzzle.js";

/**
 * @typedef {import("./puzzle.js").Native} Native
 * @typedef {object} GameValue
 * @property {string} name
 * @property {Native} puzzle
 * @property {string[]} marks
 * @property {string[]} [pencil] marks that are only being tried
 * @property {boolean} won
 * @property {number} time of the last change
 * @property {string} [from] the key of the draft or the clues that it tries out
 * @property {string[]} [scanned] the marks that it took over from an image
 */

/** The same clues are the same game, wherever they come from. @param {Native} native */
export const gameKey = ({ rows, columns, given }) =>
  `play/${hashOf([rows, columns, given ?? null])}`;

/** The marks that a game begins with. @param {Native} native */
export const startOf = ({ rows, columns, given }) =>
  given ?? rows.map(() => "?".repeat(columns.length));

/** @param {string} name @param {Native} puzzle @returns {GameValue} */
export const newGame = (name, puzzle) => ({
  name,
  puzzle,
  marks: startOf(puzzle),
  won: false,
  time: Date.now(),
});

/** @param {any} value */
export const isGame = ({ puzzle, marks, pencil, scanned }) =>
  isNative(puzzle) &&
  isGrid(marks, puzzle) &&
  [pencil, scanned].every((grid) => !grid || isGrid(grid, puzzle));

/** @param {GameValue} game */
export const isBegun = ({ puzzle, marks, pencil }) =>
  Boolean(pencil) || marks.join() !== startOf(puzzle).join();

/** The cells of both layers. @param {GameValue} game */
export function layersOf({ puzzle, marks, pencil }) {
  const { palette } = fromNative(puzzle);
  const cells = cellsOf(marks, palette);
  return { marks: cells, pencil: pencil ? cellsOf(pencil, palette) : cells.map(() => OPEN) };
}

/**
 * A real mark covers a pencil mark for good.
 * @param {GameValue} game @param {"marks" | "pencil"} layer @param {Map<number, number>} changes colours by cell
 * @returns {GameValue}
 */
export function withMarks(game, layer, changes) {
  const puzzle = fromNative(game.puzzle);
  const layers = layersOf(game);
  if ([...changes].every(([cell, colour]) => layers[layer][cell] === colour)) return game;
  for (const [cell, colour] of changes) layers[layer][cell] = colour;
  const pencil = layers.pencil.map((colour, cell) => (layers.marks[cell] === OPEN ? colour : OPEN));
  return {
    ...game,
    marks: rowsOf(layers.marks, puzzle),
    pencil: pencil.some((colour) => colour !== OPEN) ? rowsOf(pencil, puzzle) : undefined,
    won: solves(layers.marks, puzzle),
    time: Date.now(),
  };
}

/** @param {GameValue} game @param {string[]} scanned @returns {GameValue} */
export function withScannedMarks(game, scanned) {
  const cells = cellsOf(scanned, fromNative(game.puzzle).palette);
  return { ...withMarks(game, "marks", new Map(cells.entries())), scanned };
}

/** Whether this mark is still as it was read from an image. @param {GameValue} game @param {import("./puzzle.js").Place} place */
export const wasScanned = ({ marks, scanned }, [row, column]) =>
  scanned?.[row - 1][column - 1] === marks[row - 1][column - 1];

/** @param {GameValue} game */
export const pencilMarksOf = (game) =>
  new Map([...layersOf(game).pencil.entries()].filter(([, colour]) => colour !== OPEN));

/** From 0 to 1: the share of the picture's ink that is marked. @param {GameValue} game */
export function progressOf(game) {
  const blocks = fromNative(game.puzzle).clues[0].flatMap((clue) => clue ?? []);
  const wanted = blocks.reduce((sum, { length }) => sum + length, 0);
  const marked = game.marks.join("").replace(/[.?]/g, "").length;
  return game.won ? 1 : Math.min(0.99, marked / Math.max(1, wanted));
}
