// This module works out how large the cells and the clues are. Lengths are in CSS pixels, and pairs
// are [across, down].

/**
 * @typedef {import("../model/puzzle.js").Puzzle} Puzzle
 * @typedef {import("../model/clue-kind.js").Block} Block
 * @typedef {object} Sizes
 * @property {number} cell A cell's edge has this length.
 * @property {number} font The clues have this font size.
 * @property {boolean} lettered Inks carry their symbols if this is true.
 * @property {number[]} needed The longest row clue and the longest column clue take this room.
 * @property {number[]} bands The clues get this room, which stays in view while the cells scroll.
 * @property {number[]} origin The box around the cells has its corner here.
 * @property {number[]} whole The clues and all the cells take this room together.
 * @typedef {object} Request
 * @property {Puzzle} puzzle
 * @property {number[][][]} lengths
 *   Each clue has this length in font sizes, first without letters and then with them.
 * @property {number[]} room
 * @property {boolean} letters
 * @property {boolean} steady
 *   If this is true, the bands do not depend on the clues, so drawing never moves the cells.
 * @typedef {object} Arrangement An Arrangement places the cells and the clues of one geometry.
 * @property {(puzzle: Puzzle, block: Block | null, axis: number, lettered: boolean) => number} slotLength
 *   It returns the room that one number of a clue takes, in font sizes.
 * @property {(request: Request, cell: number) => Sizes} sizesAt
 * @property {number[]} leastCellToPlay
 *   A board that would need smaller cells scrolls instead. The second size is for lettered inks.
 * @property {number} scrollingCell
 * @property {typeof import("./paint.js").Painter} Painter
 */

export const [SMALLEST_CELL, LARGEST_CELL] = [2, 80];
export const ZOOM_STEP = 1.25;
const LARGEST_FITTED_CELL = 56;
export const [LEGIBLE_FONT, LARGEST_FONT] = [11, 20];

/**
 * Return the room, in font sizes, for a number of so many characters among others in a row.
 * @param {number} characters
 */
export const textLength = (characters) => 0.5 + 0.6 * characters;

/**
 * Return the text that stands for a block in a clue, without any caps.
 * @param {Puzzle} puzzle @param {Block} block @param {boolean} lettered
 */
export const numberText = ({ kind, palette }, block, lettered) =>
  kind.numeral(block) + (lettered && block.ink ? palette[block.ink].symbol : "");

/**
 * Return the length of each clue in font sizes, first without letters and then with them.
 * @param {Arrangement} arrangement @param {Puzzle} puzzle @returns {Request["lengths"]}
 */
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

/** Tell whether a board's inks carry their symbols. @param {Request} request */
export const isLettered = ({ puzzle, letters }) => letters && puzzle.kind.namesInks(puzzle.palette);

/**
 * Return the largest side of a cell at which the whole puzzle is in view. If that is too small to
 * play on, and `toPlay` is true, return the side of a scrolling board's cell.
 * @param {Arrangement} arrangement @param {Request} request @param {boolean} toPlay
 */
export function fittedCell(arrangement, request, toPlay) {
  const overflows = (/** @type {number} */ cell) =>
    arrangement.sizesAt(request, cell).whole.some((length, side) => length > request.room[side]);
  let cell = LARGEST_FITTED_CELL;
  while (cell > SMALLEST_CELL && overflows(cell)) cell -= 1;
  const least = arrangement.leastCellToPlay[Number(isLettered(request))];
  return toPlay && cell < least ? arrangement.scrollingCell : cell;
}
