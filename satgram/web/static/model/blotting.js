// This module handles a drawing's blots. They are kept on its cells, one bit for each axis, so that
// a blot stays with its run while the picture changes. A run is blotted if any of its cells is.

import { BLOTS, BLOTTED, holdsBlots } from "./clue-kind.js";
import { BLANK } from "./palette.js";
import { puzzleOfPicture } from "./puzzle.js";

/**
 * @typedef {import("./drawing.js").Drawing} Drawing
 * @typedef {import("./puzzle.js").Puzzle} Puzzle
 * @typedef {import("./geometry.js").Line} Line
 */

/**
 * Return the cells of each run of one ink along a line of a picture.
 * @param {Pick<Drawing, "cells" | "geometry">} picture @param {Line} line
 */
export function runsAlong({ cells, geometry }, [axis, index]) {
  /** @type {number[][]} */
  const runs = [];
  geometry.lines[axis][index].forEach((cell, at, line) => {
    if (cells[cell] === BLANK) return;
    if (cells[line[at - 1]] === cells[cell]) runs[runs.length - 1].push(cell);
    else runs.push([cell]);
  });
  return runs;
}

/**
 * Return the puzzle of a drawing, with its blots and its hidden clues.
 * @param {Drawing} drawing @returns {Puzzle}
 */
export function puzzleOf(drawing) {
  const puzzle = puzzleOfPicture(drawing.cells, drawing);
  const hasBlots = drawing.blots.some(Boolean);
  const clues = puzzle.clues.map((ofAxis, axis) =>
    ofAxis.map((clue, index) => {
      if (drawing.hidden[axis][index]) return null;
      return hasBlots ? blottedClue(drawing, [axis, index]) : clue;
    }),
  );
  return { ...puzzle, clues, kind: holdsBlots(clues) ? BLOTS : puzzle.kind };
}

/**
 * Return the clue of a drawing's line, with a blot for each run that is blotted.
 * @param {Drawing} drawing @param {Line} line
 */
const blottedClue = (drawing, line) =>
  runsAlong(drawing, line).map((run) => ({
    length: run.some((cell) => drawing.blots[cell] & (1 << line[0])) ? BLOTTED : run.length,
    ink: drawing.cells[run[0]],
  }));

/**
 * Return each cell's blot bits, given a puzzle and the cells of a picture that meets its clues.
 * @param {Puzzle} puzzle @param {Uint8Array} cells
 */
export function blotsOf({ clues, geometry }, cells) {
  const blots = new Uint8Array(cells.length);
  if (!holdsBlots(clues)) return blots;
  for (const [axis, ofAxis] of clues.entries())
    for (const [index, clue] of ofAxis.entries())
      for (const [place, run] of runsAlong({ cells, geometry }, [axis, index]).entries())
        if (clue?.[place]?.length === BLOTTED) for (const cell of run) blots[cell] |= 1 << axis;
  return blots;
}

/**
 * Return the drawing with one block of a line's clue blotted, or shown again if it was blotted.
 * @param {Drawing} drawing @param {Line} line @param {number} block @returns {Drawing}
 */
export function withBlotToggled(drawing, line, block) {
  const run = runsAlong(drawing, line)[block] ?? [];
  const bit = 1 << line[0];
  const blots = drawing.blots.slice();
  const wasBlotted = run.some((cell) => blots[cell] & bit);
  for (const cell of run) blots[cell] = wasBlotted ? blots[cell] & ~bit : blots[cell] | bit;
  return { ...drawing, blots };
}
