// This module draws the marks that stand on a cell. Each has a shape of its own, so that none
// depends on colour, and each has a dark part and a light part, so that it shows on every ink.

/** @typedef {"target" | "wrong" | "basis" | "varying" | "stalled" | "locked" | "given" | "cursor"} Flag */
/**
 * A Spot holds a square to draw in, and the outline of its cell.
 * @typedef {{left: number, top: number, side: number, corners: number[][]}} Spot
 */

const [BLACK, WHITE] = ["#000000", "#ffffff"];
const [RED, AMBER, BLUE] = ["#b80000", "#ffb400", "#1746b0"];

/** @type {Record<Flag, (pen: import("./pen.js").Pen, spot: Spot) => void>} */
export const MARKS = {
  target(pen, { side, corners }) {
    const weight = Math.max(2, side / 9);
    pen.rim(BLACK, corners, weight + 1.5);
    pen.rim(AMBER, corners, weight);
  },
  wrong(pen, { left, top, side }) {
    const [x, y] = [left + side / 2, top + side / 2];
    pen.circle(BLACK, x, y, side * 0.5);
    pen.circle(WHITE, x, y, side * 0.45);
    pen.circle(RED, x, y, side * 0.36);
    pen.text(WHITE, "!", x, y, side * 0.62);
  },
  basis(pen, { left, top, side }) {
    const weight = Math.max(1.2, side / 14);
    pen.circle(WHITE, left + side / 2, top + side / 2, side * 0.33, 2 * weight + 0.5);
    pen.circle(BLUE, left + side / 2, top + side / 2, side * 0.33, weight);
  },
  varying(pen, { left, top, side }) {
    const rim = side < 14 ? 0 : Math.round(side / 7); // The rim shows the cell's own colour.
    pen.box(AMBER, left + rim, top + rim, side - 2 * rim, side - 2 * rim);
    const size = Math.max(side * 0.7, Math.min(10, side * 1.25));
    pen.text(BLACK, "?", left + side / 2, top + side / 2, size);
  },
  stalled(pen, { left, top, side }) {
    const radius = Math.max(1, side / 9);
    pen.circle(WHITE, left + side / 2, top + side / 2, radius * 1.5);
    pen.circle(BLUE, left + side / 2, top + side / 2, radius);
  },
  // A cell may be both locked and given, so the two marks take opposite corners.
  locked: (pen, { corners }) => cornerMark(pen, [...corners.slice(2), ...corners.slice(0, 2)], RED),
  given: (pen, { corners }) => cornerMark(pen, corners, BLUE),
  cursor(pen, { side, corners }) {
    pen.rim(WHITE, corners, side < 14 ? 2 : 3);
    pen.rim(BLUE, corners, side < 14 ? 1 : 2);
  },
};

/**
 * Draw a small triangle with a white edge in the first corner of a cell.
 * @param {import("./pen.js").Pen} pen @param {number[][]} corners @param {string} rgb
 */
function cornerMark(pen, [first, ...others], rgb) {
  /** @param {number} reach */
  const triangle = (reach) =>
    [first, others[0], others[others.length - 1]].map((corner) =>
      corner.map((at, side) => first[side] + (at - first[side]) * reach),
    );
  pen.polygon(WHITE, triangle(0.5));
  pen.polygon(rgb, triangle(0.4));
}

/**
 * Draw a colour that is only supposed or pencilled, as a small square. If `rgb` is null, draw a
 * ringed cross for a blank. The outline's colour must contrast with the paper.
 * @param {import("./pen.js").Pen} pen @param {Spot} spot @param {string | null} rgb
 * @param {string} outline
 */
export function tentative(pen, { left, top, side }, rgb, outline) {
  const [x, y] = [left + side / 2, top + side / 2];
  if (rgb === null) {
    pen.circle(outline, x, y, side * 0.27, 1);
    pen.cross(outline, x, y, side * 0.13, Math.max(1, side / 18));
  } else {
    const inner = Math.round(side * 0.45);
    pen.swatch(rgb, x - inner / 2, y - inner / 2, inner, inner);
    pen.frame(outline, x - inner / 2 - 1, y - inner / 2 - 1, inner + 2, 1.5);
  }
}

/**
 * Draw the number of a hint's step on a tag in the first corner of a cell.
 * @param {import("./pen.js").Pen} pen @param {Spot} spot @param {number} step
 */
export function stepNumber(pen, { left, top, side }, step) {
  const size = Math.max(8, side * 0.42);
  const width = size * (0.2 + 0.58 * String(step).length);
  pen.box(AMBER, left, top, width, size);
  pen.text(BLACK, String(step), left + width / 2, top + size / 2, size);
}
