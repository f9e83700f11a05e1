// This module arranges and paints a board of triangular cells. Each clue lies along its line,
// before the line's first cell, and scrolls with the cells.

import { middleOf } from "../model/geometry.js";
import { BLANK, OPEN } from "../model/palette.js";
import { LARGEST_FONT, LEGIBLE_FONT, isLettered, numberText, textLength } from "./sizing.js";
import { BOLD_EVERY, BOLD_RULE, Painter, RIM, STRIPE, THIN_RULE } from "./paint.js";

/**
 * @typedef {import("./sizing.js").Arrangement} Arrangement
 * @typedef {import("../model/geometry.js").Line} Line
 * @typedef {import("../model/triddler.js").Triddler} Triddler
 * @typedef {(from: number, to: number) => number[][]} Strip
 *   A Strip gives the corners of part of a line. It measures from the line's start, in edges, so
 *   that the clue lies at negative distances.
 */

const MARGIN = 6;
const CLEARANCE = 0.34; // This many edges lie between a clue and its cells, and hold an arrow.
const ARROW = 0.12; // An arrowhead reaches so many edges from its middle.
const SPOT = 0.56; // Marks are drawn in a square with this side, in edges.

/**
 * Return the edges by which a line enters and leaves the grid, and a function that outlines any
 * part of the line.
 * @param {import("../model/geometry.js").Geometry} geometry @param {Line} line
 */
function stripOf(geometry, [axis, index]) {
  const [across, down] = /** @type {Triddler} */ (geometry).directions[axis];
  const cells = geometry.lines[axis][index];
  const inOrder = (/** @type {number} */ cell) =>
    geometry.outline(cell).sort(([x1, y1], [x2, y2]) => (x1 - x2) * across + (y1 - y2) * down);
  const entrance = inOrder(cells[0]).slice(0, 2);
  const moved = (/** @type {number} */ distance) =>
    entrance.map(([x, y]) => [x + across * distance, y + down * distance]);
  /** @type {Strip} */
  const part = (from, to) => [...moved(from), ...moved(to).reverse()];
  return { entrance, exit: inOrder(cells[cells.length - 1]).slice(1), part };
}

/** @type {Arrangement["slotLength"]} */
const slotLength = (puzzle, block, _, lettered) =>
  0.3 + textLength(block ? numberText(puzzle, block, lettered).length : 1);

/** @type {Arrangement["sizesAt"]} */
function sizesAt(request, cell) {
  const [{ geometry }, lengths] = [request.puzzle, request.lengths];
  const font = Math.min(LARGEST_FONT, Math.max(Math.min(LEGIBLE_FONT, cell * 0.62), cell * 0.46));
  const lettered = isLettered(request);
  const corners = lengths[Number(lettered)].flatMap((ofAxis, axis) =>
    ofAxis.flatMap((length, index) =>
      stripOf(geometry, [axis, index]).part(-CLEARANCE - (length * font) / cell, 0),
    ),
  );
  const places = geometry.extent.map((far, side) => [0, far, ...corners.map((one) => one[side])]);
  const origin = places.map((ofSide) => Math.ceil(-Math.min(...ofSide) * cell) + MARGIN);
  const whole = places.map(
    (ofSide, side) => origin[side] + Math.ceil(Math.max(...ofSide) * cell) + MARGIN,
  );
  return { cell, font, lettered, needed: [0, 0], bands: [0, 0], origin, whole };
}

class HexagonPainter extends Painter {
  paintBoard() {
    const { pen, scene } = this;
    const { geometry } = scene.puzzle;
    const lines = geometry.lines.flatMap((ofAxis, axis) =>
      ofAxis.map((_, index) => /** @type {Line} */ ([axis, index])),
    );
    for (const line of lines) this.#clue(line);
    const spots = new Map(this.#visibleCells().map((cell) => [cell, this.#spot(cell)]));
    for (const { corners } of spots.values()) this.#fill(this.rgbs[BLANK], corners);
    for (const [axis, index] of scene.revealed ? [] : lines)
      for (const rgb of this.tintsOf([axis, index]))
        for (const cell of geometry.lines[axis][index]) pen.polygon(rgb, this.#spot(cell).corners);
    for (const [cell, spot] of spots) {
      const colour = scene.cells[cell];
      if (colour !== OPEN && colour !== BLANK) this.#fill(this.rgbs[colour], spot.corners);
      this.sign(colour, spot);
    }
    if (scene.revealed) return;
    for (const line of lines) this.#rules(line);
    this.marks((cell) => this.#spot(cell));
  }

  /** @param {number[][]} points */
  #onCanvas(points) {
    const { origin, scroll, cell } = this.view;
    return points.map((point) => point.map((at, side) => origin[side] - scroll[side] + at * cell));
  }

  #visibleCells() {
    const { geometry } = this.scene.puzzle;
    const { size, cell: edge } = this.view;
    return geometry.lines[0].flat().filter((cell) => {
      const [corner] = this.#onCanvas(geometry.outline(cell));
      return corner.every((at, side) => at > -edge && at < size[side] + edge);
    });
  }

  /** @param {number} cell @returns {import("./marks.js").Spot} */
  #spot(cell) {
    const corners = this.#onCanvas(this.scene.puzzle.geometry.outline(cell));
    const [[x, y], side] = [middleOf(corners), SPOT * this.view.cell];
    return { left: x - side / 2, top: y - side / 2, side, corners };
  }

  /**
   * Fill a polygon and its edge, without which a seam would show between neighbours.
   * @param {string} rgb @param {number[][]} corners
   */
  #fill(rgb, corners) {
    this.pen.polygon(rgb, corners);
    this.pen.outline(rgb, corners, 0.8);
  }

  /**
   * Draw the rules at a line's two ends, and along the side that faces the line before it.
   * @param {Line} line
   */
  #rules([axis, index]) {
    const { geometry } = this.scene.puzzle;
    const { entrance, exit } = stripOf(geometry, [axis, index]);
    const [across, down] = /** @type {Triddler} */ (geometry).directions[axis];
    // The two corners of each end are sorted in the order in which the lines are numbered.
    const [start, end] = [entrance, exit].map((ends) =>
      this.#onCanvas(ends.toSorted(([x1, y1], [x2, y2]) => (y1 - y2) * across - (x1 - x2) * down)),
    );
    const weight = this.view.cell >= 16 ? 2 : 1;
    const isBold = index % BOLD_EVERY === 0;
    this.pen.outline(isBold ? BOLD_RULE : THIN_RULE, [start[0], end[0]], isBold ? weight * 0.8 : 1);
    for (const edge of [start, end]) this.pen.outline(BOLD_RULE, edge, weight);
  }

  /**
   * Draw the arrowhead that leads from a clue into its line.
   * @param {Strip} part @param {Line} line
   */
  #arrow(part, [axis]) {
    const [across, down] = /** @type {Triddler} */ (this.scene.puzzle.geometry).directions[axis];
    const [x, y] = middleOf(part(-CLEARANCE, 0));
    /** @type {(ahead: number, aside: number) => number[]} */
    const point = (ahead, aside) => [
      x + ahead * across - aside * down,
      y + ahead * down + aside * across,
    ];
    const corners = [point(ARROW, 0), point(-ARROW, ARROW), point(-ARROW, -ARROW)];
    this.pen.polygon(this.theme.accent, this.#onCanvas(corners));
  }

  /** Draw a line's clue, from the cells outward. @param {Line} line */
  #clue(line) {
    const { pen, scene, view } = this;
    const { part } = stripOf(scene.puzzle.geometry, line);
    const slots = this.slotsOf(line).toReversed();
    const lengths = slots.map(
      ({ block }) =>
        (slotLength(scene.puzzle, block, line[0], view.lettered) * view.font) / view.cell,
    );
    const corners = this.#onCanvas(part(-lengths.reduce((sum, one) => sum + one, CLEARANCE), 0));
    for (const rgb of [STRIPE, ...this.tintsOf(line)]) pen.polygon(rgb, corners);
    // Without its long edges it would be hard to see which way a clue runs.
    pen.outline(THIN_RULE, corners, 1);
    if (this.standsOut(line)) pen.rim(this.bar, corners, 2);
    this.targets.push({ line, corners });
    if (!scene.revealed) this.#arrow(part, line);
    let end = -CLEARANCE;
    slots.forEach((slot, place) => {
      const area = this.#onCanvas(part(end - lengths[place], end));
      const ground = this.groundOf(slot);
      if (ground) {
        pen.polygon(ground, area);
        pen.outline(RIM, area, 1);
      }
      this.numeral(slot, middleOf(area), line[0] ? view.cell * 0.78 : lengths[place] * view.cell);
      end -= lengths[place];
    });
  }
}

/** @type {Arrangement} */
export const HEXAGON = {
  slotLength,
  sizesAt,
  leastCellToPlay: [15, 20],
  scrollingCell: 30,
  Painter: HexagonPainter,
};
