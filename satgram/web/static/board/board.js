// A Board shows a flat puzzle on any screen, and manages its size and its scrolling.

import { encloses, within } from "../model/geometry.js";
import { HEXAGON } from "./hexagon.js";
import { listenToKeys } from "./keys.js";
import { LARGEST_CELL, SMALLEST_CELL, clueLengths, fittedCell } from "./sizing.js";
import { listenToPointers } from "./pointers.js";
import { SQUARES } from "./squares.js";
import { Surface } from "./surface.js";

/** @typedef {import("./paint.js").Scene} Scene */

const HELP =
  "Arrow keys move, Space marks and X crosses; hold either to drag. Plus and minus zoom.";

const SHARE_SCROLLED = 0.7; // An arrow scrolls by this share of the cells in view.

/** @param {number} value @param {number} most */
const upTo = (value, most) => within(value, 0, most);

export class Board extends Surface {
  /** @type {import("./paint.js").View} */
  view = {
    ...{ cell: 24, font: 12, lettered: false, needed: [0, 0], bands: [0, 0], whole: [0, 0] },
    ...{ origin: [0, 0], size: [0, 0], scroll: [0, 0], clueScroll: [0, 0] },
    cursor: null,
    counter: "",
  };
  // The user has chosen this side for a cell, or asked to see the whole puzzle.
  /** @type {number | "whole" | null} */ #chosenCell = null;
  /** @type {number[][][]} */ #clueLengths = [];
  #arrangement = SQUARES;
  /** @type {import("./paint.js").Painter | null} */ #painter = null;
  #isNew = true; // The board has not yet been sized for a puzzle of this size.

  /**
   * Make a board that lives until the signal aborts.
   * @param {import("./surface.js").Handlers} handlers @param {"play" | "draw" | "view"} purpose
   * @param {AbortSignal} signal
   */
  constructor(handlers, purpose, signal) {
    super(handlers, HELP, signal);
    this.purpose = purpose;
    listenToPointers(this);
    listenToKeys(this, signal);
  }

  /** @param {Scene} scene */
  show(scene) {
    const [before, wasRevealed] = [this.scene?.puzzle, Boolean(this.scene?.revealed)];
    this.scene = scene;
    const { geometry } = scene.puzzle;
    if (before?.geometry.sizeText !== geometry.sizeText) {
      this.endStroke(false);
      this.view.cursor = this.#chosenCell = null;
      this.lastCell = geometry.lines[0][0][0];
      this.#isNew = true;
      this.#arrangement = geometry.isRectangle ? SQUARES : HEXAGON;
    }
    // A finished picture is shown whole, and play goes on at the usual size after Undo.
    if (Boolean(scene.revealed) !== wasRevealed) this.#chosenCell = scene.revealed ? "whole" : null;
    if (before !== scene.puzzle) this.#clueLengths = clueLengths(this.#arrangement, scene.puzzle);
    this.layOut();
  }

  /**
   * Scale the cells by a factor, keeping a point of the canvas in place, by default the middle.
   * @param {number} factor @param {number[]} [about]
   */
  zoom(factor, about) {
    const { cell, size, bands } = this.view;
    const point = about ?? size.map((length, side) => (length + bands[side]) / 2);
    const cellsBefore = this.#amongCells(point);
    const wanted = factor > 1 ? Math.ceil(cell * factor) : Math.floor(cell * factor);
    this.#chosenCell = within(wanted, SMALLEST_CELL, LARGEST_CELL);
    this.layOut();
    const { cell: edge, origin } = this.view;
    this.scrollTo(cellsBefore.map((cells, side) => cells * edge + origin[side] - point[side]));
  }

  /** @param {number[]} offsets */
  scrollTo(offsets) {
    const { view } = this;
    view.scroll = offsets.map((at, side) =>
      Math.round(upTo(at, view.whole[side] - view.size[side])),
    );
    this.repaint();
  }

  /**
   * Move the clues that overflow an axis's band by a distance toward the cells.
   * @param {number} axis @param {number} distance
   */
  pullClues(axis, distance) {
    const { clueScroll, needed, bands } = this.view;
    clueScroll[axis] = upTo(clueScroll[axis] + distance, needed[axis] - bands[axis]);
    this.repaint();
  }

  /** Scroll until a cell is in view. @param {number} cell */
  reveal(cell) {
    const { cell: edge, size, bands, origin, scroll } = this.view;
    const corners = this.scene?.puzzle.geometry.outline(cell) ?? [[0, 0]];
    this.scrollTo(
      scroll.map((now, side) => {
        const places = corners.map((corner) => origin[side] + corner[side] * edge);
        // Clues that scroll with the cells come into view as the cursor nears them.
        const margin = bands[side] ? 0 : size[side] / 3;
        const least = Math.max(...places) + margin - size[side];
        return Math.min(Math.min(...places) - margin - bands[side], Math.max(now, least));
      }),
    );
  }

  /**
   * Scroll to the cell that a hint speaks of, if there is one, and let the keys go on from it.
   * @param {number} [cell]
   */
  pointOut(cell) {
    if (cell === undefined) return;
    this.lastCell = cell;
    this.layOut(); // A hint may just have taken some of the board's room.
    this.reveal(cell);
  }

  /** Return the cell in view that is nearest to a point of the canvas. @param {number[]} point */
  cellNear(point) {
    const { bands, size } = this.view;
    const inView = point.map((at, side) => within(at, bands[side], size[side] - 1));
    return this.scene?.puzzle.geometry.cellNear(this.#amongCells(inView)) ?? 0;
  }

  /** Tell whether a point of the canvas lies on a cell. @param {number[]} point */
  isOnCells(point) {
    const geometry = this.scene?.puzzle.geometry;
    if (!geometry || point.some((at, side) => at < this.view.bands[side])) return false;
    const among = this.#amongCells(point);
    return encloses(geometry.outline(geometry.cellNear(among)), among);
  }

  /**
   * Return the clue at a point of the canvas, and its number there, or undefined if there is none.
   * @param {number[]} point
   */
  clueAt(point) {
    const isInCorner = point.every((at, side) => at < this.view.bands[side]);
    return isInCorner || this.isOnCells(point) ? undefined : this.#painter?.targetAt(point);
  }

  /** Scroll if a point of the canvas lies on an arrow, and tell whether it does. @param {number[]} point */
  pressArrow(point) {
    const arrow = this.#painter?.arrows.find(({ corners }) => encloses(corners, point));
    if (!arrow) return false;
    const { scroll, size, bands } = this.view;
    const { side, direction } = arrow;
    const distance = direction * SHARE_SCROLLED * (size[side] - bands[side]);
    this.scrollTo(scroll.with(side, scroll[side] + distance));
    return true;
  }

  /**
   * Convert a point of the canvas to the geometry's coordinates, in which a cell's edge is 1.
   * @param {number[]} point
   */
  #amongCells(point) {
    const { origin, scroll, cell } = this.view;
    return point.map((at, side) => (at - origin[side] + scroll[side]) / cell);
  }

  fit() {
    this.#chosenCell = "whole";
    this.layOut();
  }

  layOut() {
    const room = [this.element.clientWidth, this.element.clientHeight];
    if (!this.scene || !room[0] || !room[1]) return;
    const { puzzle, letters = false } = this.scene;
    const steady = this.purpose === "draw";
    const request = { puzzle, room, letters, lengths: this.#clueLengths, steady };
    const chosen = this.#chosenCell;
    const cell =
      typeof chosen === "number"
        ? chosen
        : fittedCell(this.#arrangement, request, !chosen && this.purpose === "play");
    Object.assign(this.view, this.#arrangement.sizesAt(request, cell));
    this.resize(this.view.whole.map((length, side) => Math.min(length, room[side])));
    // The corner of a hexagon's box is empty.
    if (this.#isNew) this.reveal(this.lastCell);
    else this.scrollTo(this.view.scroll);
    this.#isNew = false;
  }

  /** @param {CanvasRenderingContext2D} context @param {Scene} scene */
  paint(context, scene) {
    const { canvas, view } = this;
    // Tests and other scripts read from this attribute where the cells lie.
    const corner = view.origin.map((at, side) => at - view.scroll[side]);
    canvas.dataset.geometry = [...corner, view.cell].join();
    this.#painter = new this.#arrangement.Painter(context, scene, view);
    this.#painter.paint();
  }
}
