// A draft is a drawing as it is stored: a native puzzle, with a few fields that only Design needs.

import { blotsOf, puzzleOf } from "./blotting.js";
import { PLAIN, holdsBlots } from "./clue-kind.js";
import { BLANK, OPEN } from "./palette.js";
import {
  NO_CACHED_FACTS,
  axesOf,
  cellsOf,
  fromNative,
  geometryOf,
  isGrid,
  isNative,
  isUnconfirmed,
  rowsOf,
  solves,
  toNative,
} from "./puzzle.js";

/**
 * @typedef {import("./drawing.js").Drawing} Drawing
 * @typedef {import("./puzzle.js").Native} Native
 * @typedef {object} DraftFields
 * @property {string[]} [lock] A "#" marks a cell that repair must not change.
 * @property {string[]} [blots] The blots are listed here only while a hidden clue may cover some.
 * @property {Drawing["uncropped"]} [uncropped]
 * @property {string} [symmetry] Each stroke is repeated under this symmetry.
 * @typedef {Native & DraftFields} Draft
 */

const NEW_SIDE = 15;
/**
 * Return a palette of symbols without colours, for storing flags as rows of text.
 * @param {string} symbols
 */
const legend = (symbols) => [...symbols].map((symbol) => ({ symbol, rgb: "" }));
export const [FLAG_PALETTE, BLOT_PALETTE] = [legend(".#"), legend(".-|+")];

export function blankDraft() {
  const clues = Array(NEW_SIDE).fill([]);
  return draftOf({ rows: clues, columns: clues, goal: Array(NEW_SIDE).fill(".".repeat(NEW_SIDE)) });
}

/** Return a new draft of a native puzzle, which must have a goal. @param {Native} native */
export const draftOf = (native) => toDraft(fromDraft(native));

/** Tell whether a value from a backup is a sound draft. @param {any} value */
export const isDraft = (value) =>
  isNative(value) &&
  geometryOf(value).isRectangle &&
  isGrid(value.goal, value) &&
  [value.lock, value.blots].every((grid) => !grid || isGrid(grid, value));

/**
 * Return the reason why Design would change a puzzle, or "" if Design can take it whole. The puzzle
 * must have a goal.
 * @param {Native} native
 */
export function whyUndrawable(native) {
  const puzzle = fromNative(native);
  if (!puzzle.geometry.isRectangle) return `Design cannot draw ${puzzle.geometry.name}`;
  if (isUnconfirmed(native)) return "Design cannot take a reading that you have not confirmed";
  const cells = cellsOf(native.goal ?? [], puzzle.palette);
  if (cells.includes(OPEN)) return "Design cannot take a picture with undecided cells";
  if (!solves(cells, puzzle)) return "Design cannot take a picture that does not meet its clues";
  const given = cellsOf(native.given ?? [], puzzle.palette);
  if (given.some((colour, cell) => colour !== OPEN && colour !== cells[cell]))
    return "Design cannot take a picture that differs from its given cells";
  return "";
}

/**
 * Return the drawing that a stored draft holds. The draft must have a goal.
 * @param {Draft} draft @returns {Drawing}
 */
export function fromDraft({ lock, blots, uncropped, symmetry, ...source }) {
  const puzzle = fromNative(source);
  const { geometry, palette, clues } = puzzle;
  const goal = cellsOf(source.goal ?? [], palette);
  const cells = goal.map((colour) => (colour in palette ? colour : BLANK));
  const given = source.given && cellsOf(source.given, palette);
  return {
    source: { title: "", author: "", copyright: "", ...source },
    geometry,
    kind: holdsBlots(clues) ? PLAIN : puzzle.kind,
    palette,
    cells,
    locks: lock ? cellsOf(lock, FLAG_PALETTE) : new Uint8Array(cells.length),
    givens: cells.map((_, cell) => Number(Boolean(given && given[cell] !== OPEN))),
    blots: blots ? cellsOf(blots, BLOT_PALETTE) : blotsOf(puzzle, cells),
    hidden: clues.map((ofAxis) => ofAxis.map((clue) => !clue)),
    uncropped,
    symmetry,
  };
}

/**
 * Return a drawing as a native puzzle. It is the puzzle that was opened, with only the fields that
 * Design edits replaced.
 * @param {Drawing} drawing @returns {Native}
 */
export function toPuzzle(drawing) {
  const { source, cells, givens, palette } = drawing;
  const clues = toNative(puzzleOf(drawing));
  const given = cells.map((colour, cell) => (givens[cell] ? colour : OPEN));
  const isAsScanned = source.reading && String(axesOf(source)) === String(axesOf(clues));
  return {
    ...source,
    ...NO_CACHED_FACTS,
    kind: undefined,
    ...clues,
    goal: rowsOf(cells, drawing),
    given: givens.includes(1) ? rowsOf(given, drawing) : undefined,
    // A mark in an ink that has been removed becomes undecided.
    marks: source.marks && rowsOf(cellsOf(source.marks, palette), drawing),
    reading: isAsScanned ? source.reading : undefined,
  };
}

/**
 * Return a drawing's locks as rows of text, in which "#" marks a locked cell.
 * @param {Drawing} drawing
 */
export const lockOf = ({ locks, geometry }) => rowsOf(locks, { geometry, palette: FLAG_PALETTE });

/** Return a drawing in the form in which it is stored. @param {Drawing} drawing @returns {Draft} */
export const toDraft = (drawing) => ({
  ...toPuzzle(drawing),
  lock: lockOf(drawing),
  blots: blotsUnderHiddenClues(drawing),
  uncropped: drawing.uncropped,
  symmetry: drawing.symmetry,
});

/**
 * Return a drawing's blots as rows of text if it also hides a clue, so that a clue which is shown
 * again gets its blots back. Otherwise return undefined.
 * @param {Drawing} drawing
 */
function blotsUnderHiddenClues(drawing) {
  const { geometry, cells, hidden } = drawing;
  if (!hidden.flat().includes(true)) return undefined;
  const blots = blotsOf(puzzleOf({ ...drawing, hidden: [[], []] }), cells);
  return blots.some(Boolean) ? rowsOf(blots, { geometry, palette: BLOT_PALETTE }) : undefined;
}
