// How large the cells and the clues are. Lengths are in CSS pixels, and pairs are [across, down].

/**
 * @typedef {import("../model/puzzle.js").Puzzle} Puzzle
 * @typedef {import("../model/kind.js").Block} Block
 * @typedef {object} Sizes
 * @property {number} cell its edge
 * @property {number} font of the clues
 * @property {boolean} lettered whether inks carry their symbols
 * @property {number[]} needed the room that the longest row clue and column clue take
 * @property {number[]} bands the room that they get, which stays in view while the cells scroll
 * @property {number[]} origin the corner of the box around the cells
 * @property {number[]} whole the clues and all the cells
 * @typedef {object} Request
 * @property {Puzzle} puzzle
 * @property {number[][][]} lengths of each clue in font sizes, without letters and with them
 * @property {number[]} room
 * @property {boolean} letters
 * @property {boolean} steady the bands do not depend on the clues, so drawing never moves the cells
 * @typedef {object} Layout how the cells and the clues of one geometry are arranged
 * @property {(puzzle: Puzzle, block: Block | null, axis: number, lettered: boolean) => number} slotLength in font sizes
 * @property {(request: Request, cell: number) => Sizes} sizesAt
 * @property {number} leastCellToPlay a board that would need smaller ones scrolls instead
 * @property {number} scrollingCell
 * @property {typeof import("./paint.js").Painter} Painter
 */

export const [SMALLEST_CELL, LARGEST_CELL] = [2, 80];
export const ZOOM_STEP = 1.25;
const LARGEST_FITTED_CELL = 56;
export const [LEGIBLE_FONT, LARGEST_FONT] = [11, 20];

/** The room for one number among others in a row, in font sizes. @param {number} characters */
export const textLength = (characters) => 0.5 + 0.6 * characters;

/** What stands in a block's slot, but for its caps. @param {Puzzle} puzzle @param {Block} block @param {boolean} lettered */
export const numberText = ({ kind, palette }, block, lettered) =>
  kind.numeral(block) + (lettered && block.ink ? palette[block.ink].symbol : "");

/** @param {Layout} layout @param {Puzzle} puzzle @returns {Request["lengths"]} */
export const clueLengths = ({ slotLength }, puzzle) =>
  [false, true].map((lettered) =>
    puzzle.clues.map((ofAxis, axis) =>
      ofAxis.map((clue) =>
        (clue?.length ? clue : [null])
          .map((block) => slotLength(puzzle, block, axis, lettered))
          .reduce((sum, length) => sum + length),
      ),
    ),
  );

/** The largest cell at which all is in view. @param {Layout} layout @param {Request} request @param {boolean} toPlay */
export function fittedCell(layout, request, toPlay) {
  const overflows = (/** @type {number} */ cell) =>
    layout.sizesAt(request, cell).whole.some((length, side) => length > request.room[side]);
  let cell = LARGEST_FITTED_CELL;
  while (cell > SMALLEST_CELL && overflows(cell)) cell -= 1;
  return toPlay && cell < layout.leastCellToPlay ? layout.scrollingCell : cell;
}
