// How large the cells and the clues are. Lengths are in CSS pixels, and pairs are [across, down].

/**
 * @typedef {import("../model/puzzle.js").Puzzle} Puzzle
 * @typedef {object} Geometry
 * @property {number} cell
 * @property {number} font of the clues
 * @property {boolean} lettered whether inks carry their symbols
 * @property {number[]} needed the room that the longest row clue and column clue take
 * @property {number[]} bands the room that they get
 * @property {number[]} whole the bands and all the cells
 */

export const [SMALLEST_CELL, LARGEST_CELL] = [2, 80];
export const ZOOM_STEP = 1.25;
const LARGEST_FITTED_CELL = 56;
const LEAST_CELL_TO_PLAY = 11; // a board that would need smaller ones scrolls instead
const SCROLLING_CELL = 20;
const LEAST_LETTERED_CELL = 18;
const [LEGIBLE_FONT, LARGEST_FONT] = [11, 20];
const MOST_FOR_CLUES = 0.42; // of the room
const STEADY_SHARE = 0.24;
export const BAND_MARGIN = 5;

/** The length of one number along its line, in font sizes. @param {number} axis @param {number} characters */
export const slotLength = (axis, characters) => (axis ? 1.2 : 0.5 + 0.6 * characters);

/** The longest clue of each axis in font sizes, without letters and with them. @param {Puzzle} puzzle */
export function clueLengths({ clues }) {
  return [0, 1].map((letters) =>
    clues.map((ofAxis, axis) => {
      const slotOf = (/** @type {number} */ length) =>
        slotLength(axis, String(length).length + letters);
      const lengthOf = (/** @type {import("../model/puzzle.js").Clue} */ clue) =>
        (clue ?? []).reduce((sum, { length }) => sum + slotOf(length), 0);
      return Math.max(slotOf(0), ...ofAxis.map(lengthOf));
    }),
  );
}

/**
 * @typedef {object} Request
 * @property {Puzzle} puzzle
 * @property {number[][]} lengths from `clueLengths`
 * @property {number[]} room
 * @property {boolean} letters
 * @property {boolean} steady the bands do not depend on the clues, so drawing never moves the cells
 */

/** @param {Request} request @param {number} cell @returns {Geometry} */
export function geometryAt({ puzzle, lengths, room, letters, steady }, cell) {
  const sides = [puzzle.width, puzzle.height];
  const font = Math.min(LARGEST_FONT, Math.max(Math.min(LEGIBLE_FONT, cell), cell * 0.58));
  const lettered = letters && puzzle.palette.length > 2 && cell >= LEAST_LETTERED_CELL;
  const needed = lengths[Number(lettered)].map((length) => Math.ceil(length * font) + BAND_MARGIN);
  const bands = needed.map((length, side) => {
    const usual = (1.3 * font * (sides[side] + 6)) / 4;
    return Math.ceil(
      steady
        ? Math.min(usual, STEADY_SHARE * room[side])
        : Math.min(length, MOST_FOR_CLUES * room[side]),
    );
  });
  const whole = bands.map((band, side) => band + sides[side] * cell);
  return { cell, font, lettered, needed, bands, whole };
}

/** The largest cell at which all is in view. @param {Request} request @param {boolean} toPlay */
export function fittedCell(request, toPlay) {
  const overflows = (/** @type {number} */ cell) =>
    geometryAt(request, cell).whole.some((length, side) => length > request.room[side]);
  let cell = LARGEST_FITTED_CELL;
  while (cell > SMALLEST_CELL && overflows(cell)) cell -= 1;
  return toPlay && cell < LEAST_CELL_TO_PLAY ? SCROLLING_CELL : cell;
}
