// What every geometry knows: its lines, the lines through a cell, and where each cell lies.
// Cells are numbered within a box, row after row. In a point, y grows downward and an edge is 1.

/** @typedef {[number, number]} Line its axis and its index, from 0 */

/** @param {number} value @param {number} least @param {number} most */
export const within = (value, least, most) => Math.max(least, Math.min(most, value));

/** @param {number[][]} points */
export const middleOf = (points) =>
  [0, 1].map((side) => points.reduce((sum, point) => sum + point[side], 0) / points.length);

/** @param {number[][]} corners of a convex figure @param {number[]} point */
export function encloses(corners, [x, y]) {
  const turns = corners.map(([fromX, fromY], at) => {
    const [toX, toY] = corners[(at + 1) % corners.length];
    return (toX - fromX) * (y - fromY) - (toY - fromY) * (x - fromX);
  });
  return turns.every((turn) => turn >= -1e-9) || turns.every((turn) => turn <= 1e-9);
}

/** A rectangle of square cells. Each other geometry says how it differs. */
export class Geometry {
  isBox = true; // Only a flat box can be drawn in Design, or gain and lose lines.
  isSolid = false; // Its cells are cubes, which stand until they are chipped away.
  version = 1; // of the native JSON that first held it
  name = ""; // in a message
  rules = "";
  axisNames = ["row", "column"]; // as the server has them
  shortNames = ["Row", "Column"];
  nativeKeys = ["rows", "columns"];
  /** The fields of native JSON that name it. */
  native = {};
  /** @type {number[][][] | undefined} */ #lines;

  /** @param {number} width @param {number} height */
  constructor(width, height) {
    this.width = width;
    this.height = height;
    this.shape = [width, height];
    this.cellCount = width * height;
    this.lineCounts = [height, width];
    this.extent = [width, height];
    this.sizeText = `${width}×${height}`;
  }

  /** The cells of every line, by axis, in the order of its clue. */
  get lines() {
    return (this.#lines ??= this.findLines());
  }

  findLines() {
    const { width, height } = this;
    const cells = (/** @type {number} */ length, /** @type {number} */ first, step = 1) =>
      Array.from({ length }, (_, at) => first + at * step);
    return [
      cells(height, 0, width).map((first) => cells(width, first)),
      cells(width, 0).map((first) => cells(height, first, width)),
    ];
  }

  /** @param {number} cell @returns {Line[]} */
  linesThrough(cell) {
    const [x, y] = this.placeInBox(cell);
    return [
      [0, y],
      [1, x],
    ];
  }

  /** Its column and its row, from 0. @param {number} cell */
  placeInBox(cell) {
    return [cell % this.width, Math.floor(cell / this.width)];
  }

  /** The cell at any layer, a row and a column, from 1. A symbol may follow. @param {(number | string)[]} place */
  cellAt(place) {
    return this.shape
      .toReversed()
      .reduce((cell, side, at) => cell * side + Number(place[at]) - 1, 0);
  }

  /** A grid as native JSON holds it. @param {string[]} rows @returns {string[] | string[][]} */
  nestRows(rows) {
    return rows;
  }

  /** An axis's clues as native JSON holds them. @type {(clues: any[], axis: number) => any[]} */
  nestClues(clues) {
    return clues;
  }

  /** The inverse of `nestClues`. @param {any[]} clues */
  listClues(clues) {
    return clues;
  }

  /** Cells of the box that lie outside are in no line, and always blank. @param {number} cell */
  isInside(cell) {
    const row = this.lines[0][this.placeInBox(cell)[1]];
    return cell >= row[0] && cell < row[0] + row.length;
  }

  /** @param {Line} line */
  lineName([axis, index]) {
    return `${this.axisNames[axis]} ${index + 1}`;
  }

  /** Beside its clue, above the board. @param {Line} line */
  lineHeading([axis, index]) {
    return `${this.shortNames[axis]} ${index + 1}`;
  }

  /** What tells it from the others of its axis. @param {Line} line */
  lineNumber([, index]) {
    return String(index + 1);
  }

  /** From the server's name for it. @param {[string | null, number | null]} named @returns {Line} */
  lineNamed([axis, index]) {
    return [this.axisNames.indexOf(axis ?? ""), (index ?? 1) - 1];
  }

  /** @param {number} cell */
  cellName(cell) {
    const [x, y] = this.placeInBox(cell);
    return `row ${y + 1}, column ${x + 1}`;
  }

  /** Its corners, clockwise. @param {number} cell */
  outline(cell) {
    const [x, y] = this.placeInBox(cell);
    return [
      [x, y],
      [x + 1, y],
      [x + 1, y + 1],
      [x, y + 1],
    ];
  }

  /** The cell at a point, or else one near it. @param {number[]} point */
  cellNear([x, y]) {
    return this.#clamped(Math.floor(x), Math.floor(y));
  }

  /** Where an arrow key leads. @param {number} cell @param {number[]} step across and down */
  neighbour(cell, [across, down]) {
    const [x, y] = this.placeInBox(cell);
    return this.#clamped(x + across, y + down);
  }

  /** The cells from one toward another, along the line through it that comes nearest.
   * @param {number} first @param {number} last */
  runToward(first, last) {
    const lines = this.linesThrough(first).map(([axis, index]) => this.lines[axis][index]);
    const end = this.nearest(lines.flat(), middleOf(this.outline(last)));
    const line = lines.find((cells) => cells.includes(end)) ?? [first];
    const [from, to] = [line.indexOf(first), line.indexOf(end)];
    return from <= to ? line.slice(from, to + 1) : line.slice(to, from + 1).reverse();
  }

  /** @param {number[]} cells @param {number[]} point */
  nearest(cells, [x, y]) {
    const distances = cells.map((cell) => {
      const middle = middleOf(this.outline(cell));
      return Math.hypot(middle[0] - x, middle[1] - y);
    });
    return cells[distances.indexOf(Math.min(...distances))];
  }

  /** @param {number} x @param {number} y */
  #clamped(x, y) {
    const row = within(y, 0, this.height - 1);
    const cells = this.lines[0][row];
    return within(row * this.width + x, cells[0], cells[cells.length - 1]);
  }
}
