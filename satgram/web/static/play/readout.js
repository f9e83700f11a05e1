// A Readout shows the clues of the lines through the current cell, whole and in large type, and the
// length of the drag.

import { textLength } from "../board/sizing.js";
import { isPlain } from "../board/paint.js";
import { BLANK } from "../model/palette.js";
import { clueText } from "../model/puzzle.js";
import { box, fill, make } from "../ui/dom.js";
import { showInk } from "../ui/inks.js";

const [SMALLEST_FONT, LARGEST_FONT] = [10, 16]; // A clue that is still too long scrolls.
const ROOM_FOR_THE_DRAG = 28; // The length of the drag takes this many pixels.
const GAP = 0.1; // This gap lies between two numbers, in font sizes.

export class Readout {
  length = make("output", { className: "drag-length", ariaLabel: "Length of the drag" });

  /** @param {import("../model/geometry.js").Geometry} geometry */
  constructor(geometry) {
    this.lines = geometry.axisNames.map(() => box("current-clue"));
    this.clues = box("current-clues", ...this.lines);
    this.element = box("readout", this.clues, this.length);
  }

  /**
   * Show the clues through a cell, and the drag's length. The clues of an axis are listed from
   * their ends if `isReversed` says so.
   * @param {import("../board/paint.js").Scene} scene @param {number} cell @param {string} counter
   * @param {(axis: number) => boolean} isReversed
   */
  show(scene, cell, counter, isReversed) {
    const { geometry } = scene.puzzle;
    this.length.textContent = counter;
    const room = this.clues.clientWidth + this.length.offsetWidth - ROOM_FOR_THE_DRAG;
    geometry.linesThrough(cell).forEach(([axis, index]) => {
      const name = make("span", { className: "muted" }, geometry.lineHeading([axis, index]));
      const numbers = numbersOf(scene, axis, index);
      if (isReversed(axis)) numbers.reverse();
      fill(this.lines[axis], name, ...numbers);
      const length = numbers.reduce(
        (sum, { textContent }) => sum + textLength(textContent?.length ?? 0) + GAP,
        0,
      );
      const fitting = (room - name.offsetWidth) / length;
      this.lines[axis].style.fontSize =
        `${Math.max(SMALLEST_FONT, Math.min(LARGEST_FONT, fitting))}px`;
    });
  }
}

/**
 * Return an element for each number of a line's clue, struck through if it is ticked off.
 * @param {import("../board/paint.js").Scene} scene @param {number} axis @param {number} index
 */
function numbersOf({ puzzle, ticks, letters }, axis, index) {
  const clue = puzzle.clues[axis][index];
  if (!clue?.length) return [make("b", {}, clueText(clue, puzzle))];
  const ticked = ticks?.([axis, index]) ?? [];
  return clue.map((block, place) => {
    const text = puzzle.kind.label(letters ? block : { ...block, ink: BLANK }, puzzle.palette);
    if (ticked[place]) return make("s", {}, text);
    const number = make("b", {}, text);
    if (block.ink && !isPlain(puzzle)) showInk(number, puzzle.palette[block.ink].rgb);
    return number;
  });
}
