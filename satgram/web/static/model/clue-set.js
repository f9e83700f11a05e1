// This module edits the Solve screen's set of clues, which is a puzzle with a note on each line.

import { BLOTS, holdsBlots } from "./clue-kind.js";
import {
  NO_CACHED_FACTS,
  axesOf,
  clueText,
  fromNative,
  geometryOf,
  isNative,
  parseClue,
  toNative,
} from "./puzzle.js";

/**
 * @typedef {import("./puzzle.js").Native} Native
 * @typedef {{axis: string, index: number, read: Numbers, clue: Numbers}} Doubt
 * @typedef {(number | [number, string])[]} Numbers In colour, a number comes with its ink.
 * @typedef {{reading: string, message: string, doubts: Doubt[], crops: string[][]}} Scan
 * @typedef {object} Note
 * @property {string} [typed]
 *   This text was typed but is no clue yet, so the puzzle keeps the last valid clue.
 * @property {string} [doubt] This sentence says why a scanned line should be checked.
 * @property {number} [crop] This index gives the line's place in the scanned image.
 * @typedef {object} ClueSet
 * @property {string} name
 * @property {Native} puzzle
 * @property {Note[][]} notes The notes are listed by axis.
 * @property {string} [remark]
 *   The remark is about the clues as they were read, and the first change removes it.
 * @property {boolean} [edited]
 * @typedef {import("./geometry.js").Line} Line
 */

const NEW_SIDE = 5;

/**
 * Return a line's name with a capital letter, such as "Row 3".
 * @param {Native} native @param {Line} line
 */
export function lineName(native, line) {
  const name = geometryOf(native).lineName(line);
  return name[0].toUpperCase() + name.slice(1);
}

/**
 * Return a new set of clues for a puzzle, with a scan's crops and doubts noted on its lines.
 * @param {string} name @param {Native} puzzle @param {string} [remark] @param {Scan} [scan]
 * @returns {ClueSet}
 */
export function clueSetOf(name, puzzle, remark, scan) {
  /** @type {Note[][]} */
  const notes = axesOf(puzzle).map((clues) =>
    clues.map((_, index) => (scan ? { crop: index } : {})),
  );
  for (const { axis, index, read, clue } of scan?.doubts ?? []) {
    const wasChanged = String(read) !== String(clue);
    const first = read.map((number) => [number].flat().join("")).join(" ");
    const doubt = wasChanged ? `First read as ${first || 0}` : "Check this one";
    notes[axis === "row" ? 0 : 1][index - 1].doubt = doubt;
  }
  return { name, puzzle, notes, remark };
}

export const blankClueSet = () =>
  clueSetOf("New clues", { rows: Array(NEW_SIDE).fill([]), columns: Array(NEW_SIDE).fill([]) });

/** Tell whether a value from a backup is a sound set of clues. @param {any} value */
export const isClueSet = ({ puzzle, notes }) =>
  isNative(puzzle) &&
  axesOf(puzzle).every(
    (clues, axis) => notes?.[axis]?.length === clues.length && notes[axis].every(Boolean),
  );

/**
 * Return the lines whose note has the given field.
 * @param {ClueSet} set @param {keyof Note} field @returns {Line[]}
 */
export const linesWith = ({ notes }, field) =>
  notes.flatMap((ofAxis, axis) =>
    ofAxis.flatMap((note, index) => (note[field] ? [/** @type {Line} */ ([axis, index])] : [])),
  );

/**
 * Return the set with a line's clue replaced by typed text. Text that is no clue is only noted.
 * @param {ClueSet} set @param {Line} line @param {string} text @returns {ClueSet}
 */
export function withText(set, [axis, index], text) {
  const puzzle = fromNative(set.puzzle);
  const clue = parseClue(text, axis, puzzle);
  const notes = structuredClone(set.notes);
  notes[axis][index] = {
    crop: notes[axis][index].crop,
    typed: clue === undefined ? text : undefined,
  };
  if (clue !== undefined) puzzle.clues[axis][index] = clue;
  // The kind stays blots when the last blot goes, or a "?" would change its meaning while it was
  // being typed.
  if (holdsBlots(puzzle.clues)) puzzle.kind = BLOTS;
  return changed(set, toNative(puzzle), notes);
}

/**
 * Return the set with an empty line inserted at the given place, or with the line there removed.
 * The last line of an axis is never removed.
 * @param {ClueSet} set @param {Line} line @param {"insert" | "remove"} action @returns {ClueSet}
 */
export function withLine(set, [axis, index], action) {
  /** @template T @param {T[]} items @param {T} blank */
  const spliced = (items, blank) =>
    action === "insert" ? items.toSpliced(index, 0, blank) : items.toSpliced(index, 1);
  const { rows, columns = [], goal, given, marks } = set.puzzle;
  const notes = set.notes.with(axis, spliced(set.notes[axis], {}));
  if (!notes[axis].length) return set;
  /**
   * Return a grid with the same line inserted or removed. New cells get the given symbol.
   * @param {string[] | undefined} grid @param {string} symbol
   */
  const resized = (grid, symbol) =>
    axis
      ? grid?.map((row) => spliced([...row], symbol).join(""))
      : grid && spliced(grid, symbol.repeat(columns.length));
  const lines = axis ? { columns: spliced(columns, []) } : { rows: spliced(rows, []) };
  const grids = {
    goal: resized(goal, "."),
    given: resized(given, "?"),
    marks: resized(marks, "?"),
  };
  return changed(set, { ...lines, ...grids }, notes);
}

/**
 * Return the set with the clues of a corrected puzzle of the same size. A line whose clue changes
 * loses its doubt.
 * @param {ClueSet} set @param {Native} corrected
 */
export function withClues(set, corrected) {
  const [before, after] = [set.puzzle, corrected].map(fromNative);
  const notes = set.notes.map((ofAxis, axis) =>
    ofAxis.map((note, index) => {
      const [old, now] = [before, after].map((one) => clueText(one.clues[axis][index], one));
      return old === now ? note : { crop: note.crop };
    }),
  );
  return changed(set, toNative(after), notes);
}

/**
 * Return the set without the doubt on one line.
 * @param {ClueSet} set @param {Line} line @returns {ClueSet}
 */
export function withoutDoubt(set, [axis, index]) {
  const notes = structuredClone(set.notes);
  delete notes[axis][index].doubt;
  return { ...set, notes };
}

/**
 * Return the set with no doubts left, once the person has found that the clues match the image.
 * @param {ClueSet} set @returns {ClueSet}
 */
export function confirmed(set) {
  const notes = set.notes.map((ofAxis) => ofAxis.map((note) => ({ ...note, doubt: undefined })));
  return { ...set, notes, remark: undefined, puzzle: { ...set.puzzle, reading: undefined } };
}

/**
 * Return the set with parts of its puzzle replaced, and without the facts that an edit outdates.
 * @param {ClueSet} set @param {Partial<Native>} parts @param {Note[][]} notes @returns {ClueSet}
 */
function changed(set, parts, notes) {
  const reading = set.puzzle.reading === "sure" ? undefined : set.puzzle.reading;
  const puzzle = { ...set.puzzle, ...parts, ...NO_CACHED_FACTS, reading };
  return { ...set, puzzle, notes, remark: undefined, edited: true };
}
