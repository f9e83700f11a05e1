// A geometry knows a grid's lines, the lines through each cell, and where each cell lies. Cells are
// numbered within a box, row after row. In a point, y grows downward and an edge is 1.

/**
 * A Line is named by its axis and its index, both counting from 0.
 * @typedef {[number, number]} Line
 */

/**
 * Return a value clamped to the range between two bounds.
 * @param {number} value @param {number} least @param {number} most
 */
export const within = (value, least, most) => Math.max(least, Math.min(most, value));

/** @param {number[][]} points */
export const middleOf = (points) =>
  [0, 1].map((side) => points.reduce((sum, point) => sum + point[side], 0) / points.length);

/**
 * Tell whether a point lies within the convex polygon that has the given corners.
 * @param {number[][]} corners @param {number[]} point
 */
export function encloses(corners, [x, y]) {
  const turns = corners.map(([fromX, fromY], at) => {
    const [toX, toY] = corners[(at + 1) % corners.length];
    return (toX - fromX) * (y - fromY) - (toY - fromY) * (x - fromX);
  });
  return turns.every((turn) => turn >= -1e-9) || turns.every((turn) => turn <= 1e-9);
}

/** Geometry is the base of Rectangle, Triddler and Cuboid. Its defaults suit flat, square cells. */
export class Geometry {
  isRectangle = false; // Only a flat rectangle can be drawn in Design, or gain and lose lines.
  isSolid = false; // The cells of a solid are cubes, which stand until they are chipped away.
  version = 1; // This version of native JSON was the first to hold the geometry.
  name = ""; // A message calls the geometry by this name.
  axisNames = ["row", "column"]; // The server uses the same names.
  shortNames = ["Row", "Column"];
  nativeKeys = ["rows", "columns"];
  /** Native JSON describes the geometry with these further fields. */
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

  /** Return the cells of every line, by axis, each in the order of its clue. */
  get lines() {
    return (this.#lines ??= this.findLines());
  }

  /** Work out the cells of every line, by axis. @returns {number[][][]} */
  findLines() {
    throw new Error("Each geometry has its own lines.");
  }

  /** Return the lines through a cell, one for each axis. @type {(cell: number) => Line[]} */
  linesThrough() {
    throw new Error("Each geometry has its own lines.");
  }

  /** Return a cell's column and row, counting from 0. @param {number} cell */
  placeInBox(cell) {
    return [cell % this.width, Math.floor(cell / this.width)];
  }

  /**
   * Return the cell at a place, which lists a layer in 3D, a row and a column, counting from 1. Any
   * symbol that follows them is ignored.
   * @param {(number | string)[]} place
   */
  cellAt(place) {
    return this.shape
      .toReversed()
      .reduce((cell, side, at) => cell * side + Number(place[at]) - 1, 0);
  }

  /**
   * Return a grid's rows nested as native JSON holds them, which in 3D is by layer.
   * @param {string[]} rows @returns {string[] | string[][]}
   */
  nestRows(rows) {
    return rows;
  }

  /**
   * Return the clues of an axis nested as native JSON holds them.
   * @type {(clues: any[], axis: number) => any[]}
   */
  nestClues(clues) {
    return clues;
  }

  /**
   * Return the clues of an axis as a flat list, however native JSON nests them.
   * @param {any[]} clues
   */
  listClues(clues) {
    return clues;
  }

  /**
   * Tell whether a cell lies in the grid. The other cells of the box are in no line, and always
   * blank.
   * @param {number} cell
   */
  isInside(cell) {
    const row = this.lines[0][this.placeInBox(cell)[1]];
    return cell >= row[0] && cell < row[0] + row.length;
  }

  /** @param {Line} line */
  lineName([axis, index]) {
    return `${this.axisNames[axis]} ${index + 1}`;
  }

  /** Return the short name that stands beside a line's clue above the board. @param {Line} line */
  lineHeading([axis, index]) {
    return `${this.shortNames[axis]} ${index + 1}`;
  }

  /**
   * Return the number that tells a line from the others of its axis, as text.
   * @param {Line} line
   */
  lineNumber([, index]) {
    return String(index + 1);
  }

  /**
   * Return the line that the server names by its axis and its number from 1.
   * @param {[string | null, number | null]} named @returns {Line}
   */
  lineNamed([axis, index]) {
    return [this.axisNames.indexOf(axis ?? ""), (index ?? 1) - 1];
  }

  /** @param {number} cell */
  cellName(cell) {
    const [x, y] = this.placeInBox(cell);
    return `row ${y + 1}, column ${x + 1}`;
  }

  /** Return a cell's corners, clockwise. @param {number} cell */
  outline(cell) {
    const [x, y] = this.placeInBox(cell);
    return [
      [x, y],
      [x + 1, y],
      [x + 1, y + 1],
      [x, y + 1],
    ];
  }

  /**
   * Return the cell at a point, or a cell near it if the point lies outside the grid.
   * @param {number[]} point
   */
  cellNear([x, y]) {
    return this.#clamped(Math.floor(x), Math.floor(y));
  }

  /**
   * Return the cell to which an arrow key leads from a cell, given the step across and down.
   * @param {number} cell @param {number[]} step
   */
  cellToward(cell, [across, down]) {
    const [x, y] = this.placeInBox(cell);
    return this.#clamped(x + across, y + down);
  }

  /**
   * Return the cells from one cell toward another, along whichever line through the first comes
   * nearest to the second.
   * @param {number} first @param {number} last
   */
  runToward(first, last) {
    const lines = this.linesThrough(first).map(([axis, index]) => this.lines[axis][index]);
    const end = this.nearest(lines.flat(), middleOf(this.outline(last)));
    const line = lines.find((cells) => cells.includes(end)) ?? [first];
    const [from, to] = [line.indexOf(first), line.indexOf(end)];
    return from <= to ? line.slice(from, to + 1) : line.slice(to, from + 1).reverse();
  }

  /**
   * Return the one of some cells whose middle lies nearest to a point.
   * @param {number[]} cells @param {number[]} point
   */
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

/** A Rectangle is the geometry of an ordinary puzzle, which has rows and columns. */
export class Rectangle extends Geometry {
  isRectangle = true;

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
}
