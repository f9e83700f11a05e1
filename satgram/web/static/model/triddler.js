// A Triddler is a geometry of triangular cells, with lines in three directions. The triangle in
// column x of its box reaches from x to x + 2 half edges.
//
//      F          rows              top to bottom    each read left to right
//   A / ‾‾ \ E    backslash lines   left to right    each read upward
//   B \ __ / D    slash lines       right to left    each read downward
//      C

import { Geometry, within } from "./geometry.js";

const ROW_HEIGHT = Math.sqrt(3) / 2;

export class Triddler extends Geometry {
  version = 2;
  name = "a triddler";
  axisNames = ["row", "backslash line", "slash line"];
  shortNames = ["Row", "Line \\", "Line /"];
  nativeKeys = ["rows", "backslash_lines", "slash_lines"];
  /** The lines of each axis are read in this direction. */
  directions = [
    [1, 0],
    [-0.5, -ROW_HEIGHT],
    [-0.5, ROW_HEIGHT],
  ];

  /**
   * Make the geometry of a hexagon from the lengths of its sides A to F.
   * @param {number[]} sides
   */
  constructor(sides) {
    const [a, b, c, d, e, f] = sides;
    const areWhole = sides.length === 6 && sides.every((n) => Number.isInteger(n) && n >= 0);
    if (!areWhole || a + b !== d + e || c + d !== a + f) throw new Error("This is no hexagon.");
    super(a + 2 * f + e - 1, a + b);
    this.sides = sides;
    this.native = { sides };
    this.lineCounts = [a + b, c + d, e + f];
    this.extent = [(this.width + 1) / 2, this.height * ROW_HEIGHT];
    this.sizeText = `${(a === d && b === e ? [a, b, c] : sides).join("×")} triddler`;
  }

  findLines() {
    const { width, height, sides } = this;
    const lines = this.lineCounts.map((length) =>
      Array.from({ length }, () => /** @type {number[]} */ ([])),
    );
    for (let y = 0; y < height; y++) {
      const indent = (/** @type {number} */ corner) => (y < corner ? corner - y - 1 : y - corner);
      for (let x = width - indent(sides[4]) - 1; x >= indent(sides[0]); x--) {
        const cell = y * width + x;
        for (const [axis, index] of this.linesThrough(cell)) lines[axis][index].push(cell);
      }
    }
    // The cells were found downward and leftward. A backslash line also leads leftward within a
    // row.
    for (const row of lines[0]) row.reverse();
    const rowOf = (/** @type {number} */ cell) => this.placeInBox(cell)[1];
    for (const line of lines[1]) line.sort((one, other) => rowOf(other) - rowOf(one));
    return lines;
  }

  /** @param {number} cell @returns {import("./geometry.js").Line[]} */
  linesThrough(cell) {
    const [x, y] = this.placeInBox(cell);
    const [upperLeft] = this.sides;
    return [
      [0, y],
      [1, Math.floor((x - y + upperLeft) / 2)],
      [2, this.lineCounts[2] - 1 - Math.floor((x + y + 1 - upperLeft) / 2)],
    ];
  }

  /** @param {number} cell */
  cellName(cell) {
    const [, y] = this.placeInBox(cell);
    return `row ${y + 1}, cell ${cell - this.lines[0][y][0] + 1}`;
  }

  /** @param {number} cell */
  outline(cell) {
    const [x, y] = this.placeInBox(cell);
    const [left, top, bottom] = [x / 2, y * ROW_HEIGHT, (y + 1) * ROW_HEIGHT];
    const pointsUp = (x + y + this.sides[0]) % 2 === 1;
    if (pointsUp)
      return [
        [left + 0.5, top],
        [left + 1, bottom],
        [left, bottom],
      ];
    return [
      [left, top],
      [left + 1, top],
      [left + 0.5, bottom],
    ];
  }

  /**
   * Return the triangle at a point, which is the one in that row whose middle is nearest.
   * @param {number[]} point
   */
  cellNear(point) {
    const y = within(Math.floor(point[1] / ROW_HEIGHT), 0, this.height - 1);
    return this.nearest(this.lines[0][y], point);
  }
}
