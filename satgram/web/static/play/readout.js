// The clues of the current row and column, whole and in large type, and the length of the drag.

import { slotLength } from "../board/geometry.js";
import { isPlain } from "../board/paint.js";
import { contrasting } from "../model/colours.js";
import { clueText } from "../model/puzzle.js";
import { box, fill, make } from "../ui/dom.js";

const [SMALLEST_FONT, LARGEST_FONT] = [10, 16]; // A clue that is still too long scrolls.
const ROOM_FOR_THE_REST = 100; // pixels, for the line's name and the length of the drag
const GAP = 0.1; // font sizes

export class Readout {
  lines = [box("current-clue"), box("current-clue")];
  length = make("output", { className: "drag-length", ariaLabel: "Length of the drag" });
  element = box("readout", box("current-clues", ...this.lines), this.length);

  /** @param {import("../board/board.js").Board} board */
  show(board) {
    const { scene, view } = board;
    if (!scene) return;
    this.length.textContent = view.counter;
    const [x, y] = board.placeOf(board.lastCell);
    [y, x].forEach((index, axis) => {
      const name = make("span", { className: "muted" }, `${axis ? "Column" : "Row"} ${index + 1}`);
      const numbers = numbersOf(scene, axis, index);
      fill(this.lines[axis], name, ...numbers);
      const length = numbers.reduce(
        (sum, { textContent }) => sum + slotLength(0, textContent?.length ?? 0) + GAP,
        0,
      );
      const fitting = (this.element.clientWidth - ROOM_FOR_THE_REST) / length;
      this.lines[axis].style.fontSize =
        `${Math.max(SMALLEST_FONT, Math.min(LARGEST_FONT, fitting))}px`;
    });
  }
}

/** @param {import("../board/paint.js").Scene} scene @param {number} axis @param {number} index */
function numbersOf({ puzzle, ticks, letters }, axis, index) {
  const clue = puzzle.clues[axis][index];
  if (!clue?.length) return [make("b", {}, clueText(clue, puzzle.palette))];
  const ticked = ticks?.(axis, index) ?? [];
  return clue.map((block, place) => {
    const text = letters ? clueText([block], puzzle.palette) : String(block.length);
    if (ticked[place]) return make("s", {}, text);
    const number = make("b", {}, text);
    const { rgb } = puzzle.palette[block.ink];
    if (!isPlain(puzzle)) Object.assign(number.style, { background: rgb, color: contrasting(rgb) });
    return number;
  });
}
