// A Cuboid is the geometry of a 3D puzzle, which has layers of rows. The axis x runs right, y runs
// down, and z runs away from the player.

import { Geometry, within } from "./geometry.js";

/** @typedef {import("./geometry.js").Line} Line */

export const AXES = [0, 1, 2];

/** @template T @param {T[]} items @param {number} size */
const inGroupsOf = (items, size) =>
  Array.from({ length: items.length / size }, (_, at) => items.slice(at * size, (at + 1) * size));

export class Cuboid extends Geometry {
  isSolid = true;
  name = "a 3D puzzle";
  axisNames = ["row", "column", "pillar"];
  shortNames = ["Row", "Column", "Pillar"];
  nativeKeys = ["rows", "columns", "pillars"];
  /** These words name a slice across each axis. */
  sliceNames = ["Column", "Row", "Layer"];

  /** @param {number} width @param {number} height @param {number} depth */
  constructor(width, height, depth) {
    super(width, height);
    this.shape = [width, height, depth];
    /** Along each axis, the numbers of neighbouring cells differ by this step. */
    this.steps = [1, width, width * height];
    this.cellCount = width * height * depth;
    this.lineCounts = this.shape.map((side) => this.cellCount / side);
    this.sizeText = this.shape.join("×");
  }

  findLines() {
    const cells = [...Array(this.cellCount).keys()];
    return this.shape.map((length, axis) =>
      cells
        .filter((cell) => this.placeInBox(cell)[axis] === 0)
        .map((first) => Array.from({ length }, (_, at) => first + at * this.steps[axis])),
    );
  }

  /** @param {number} cell @returns {Line[]} */
  linesThrough(cell) {
    const [x, y, z] = this.placeInBox(cell);
    return [
      [0, z * this.height + y],
      [1, z * this.width + x],
      [2, y * this.width + x],
    ];
  }

  /** Return a cell's column, row and layer, counting from 0. @param {number} cell */
  placeInBox(cell) {
    return this.shape.map((side, axis) => Math.floor(cell / this.steps[axis]) % side);
  }

  /**
   * Return the column, row and layer of every cell that passes a test.
   * @param {(cell: number) => boolean} test
   */
  placesWhere(test) {
    return [...Array(this.cellCount).keys()].filter(test).map((cell) => this.placeInBox(cell));
  }

  /** Return the cells that share a face with the given cell. @param {number} cell */
  neighbours(cell) {
    return this.placeInBox(cell)
      .flatMap((at, axis) => [at - 1, at + 1].map((beside) => this.movedTo(cell, axis, beside)))
      .filter((other) => other !== cell);
  }

  isInside() {
    return true;
  }

  /** @param {string[]} rows */
  nestRows(rows) {
    return inGroupsOf(rows, this.height);
  }

  /** @template T @param {T[]} clues @param {number} axis */
  nestClues(clues, axis) {
    return inGroupsOf(clues, axis ? this.width : this.height);
  }

  /** @param {any[]} clues */
  listClues(clues) {
    return clues.flat();
  }

  /** @param {Line} line */
  lineName(line) {
    const [first, second] = this.#numbersOf(line);
    if (line[0] === 2) return `pillar at row ${first}, column ${second}`;
    return `${this.axisNames[line[0]]} ${first} of layer ${second}`;
  }

  /** @param {Line} line */
  lineHeading(line) {
    const [first, second] = this.#numbersOf(line);
    if (line[0] === 2) return `Pillar, row ${first}, col. ${second}`;
    return `${this.shortNames[line[0]]} ${first}, layer ${second}`;
  }

  /** @param {Line} line */
  lineNumber(line) {
    return this.#numbersOf(line).join("/");
  }

  /** @param {number} cell */
  cellName(cell) {
    const [x, y, z] = this.placeInBox(cell);
    return `layer ${z + 1}, row ${y + 1}, column ${x + 1}`;
  }

  /**
   * Return the cell that is reached by moving along an axis to a position, or as near to it as the
   * grid allows.
   * @param {number} cell @param {number} axis @param {number} position
   */
  movedTo(cell, axis, position) {
    const distance = within(position, 0, this.shape[axis] - 1) - this.placeInBox(cell)[axis];
    return cell + distance * this.steps[axis];
  }

  /**
   * Return the cells from one cell toward another, along the axis on which they lie furthest apart.
   * @param {number} first @param {number} last
   */
  runToward(first, last) {
    const [from, to] = [first, last].map((cell) => this.placeInBox(cell));
    const gaps = AXES.map((axis) => Math.abs(to[axis] - from[axis]));
    const axis = gaps.indexOf(Math.max(...gaps));
    const step = Math.sign(to[axis] - from[axis]) * this.steps[axis];
    return Array.from({ length: gaps[axis] + 1 }, (_, at) => first + at * step);
  }

  /**
   * Return the two numbers that tell where a line lies, in the order in which its name gives them.
   * @param {Line} line
   */
  #numbersOf([axis, index]) {
    const [column, row, layer] = this.placeInBox(this.lines[axis][index][0]).map((at) => at + 1);
    return [axis === 1 ? column : row, axis === 2 ? column : layer];
  }
}
