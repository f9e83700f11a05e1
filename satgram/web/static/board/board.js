// The board of a flat puzzle, on every screen: its size and its scrolling.

import { encloses, within } from "../model/geometry.js";
import { HEXAGON } from "./hexagon.js";
import { listenToKeys } from "./keys.js";
import { LARGEST_CELL, SMALLEST_CELL, clueLengths, fittedCell } from "./layout.js";
import { listenToPointers } from "./pointers.js";
import { SQUARES } from "./squares.js";
import { Surface } from "./surface.js";

/** @typedef {import("./paint.js").Scene} Scene */

const HELP =
  "Arrow keys move, Space marks and X crosses; hold either to drag. Plus and minus zoom.";

/** @param {number} value @param {number} most */
const upTo = (value, most) => within(value, 0, most);

export class Board extends Surface {
  /** @type {import("./paint.js").View} */
  view = {
    ...{ cell: 24, font: 12, lettered: false, needed: [0, 0], bands: [0, 0], whole: [0, 0] },
    ...{
      origin: [0, 0],
      size: [0, 0],
      scroll: [0, 0],
      clueScroll: [0, 0],
      cursor: null,
      counter: "",
    },
  };
  /** @type {number | "whole" | null} */ #chosenCell = null; // its side
  /** @type {number[][][]} */ #clueLengths = [];
  #layout = SQUARES;
  /** @type {import("./paint.js").Painter | null} */ #painter = null;
  #isNew = true; // not yet laid out at this size

  /**
   * @param {import("./surface.js").Handlers} handlers
   * @param {"play" | "draw" | "look"} purpose
   * @param {AbortSignal} signal ends the board's life
   */
  constructor(handlers, purpose, signal) {
    super(handlers, HELP, signal);
    this.purpose = purpose;
    listenToPointers(this);
    listenToKeys(this, signal);
  }

  /** @param {Scene} scene */
  show(scene) {
    const before = this.scene?.puzzle;
    this.scene = scene;
    const { geometry } = scene.puzzle;
    if (before?.geometry.sizeText !== geometry.sizeText) {
      this.endStroke(false);
      this.view.cursor = this.#chosenCell = null;
      this.lastCell = geometry.lines[0][0][0];
      this.#isNew = true;
      this.#layout = geometry.isBox ? SQUARES : HEXAGON;
    }
    if (before !== scene.puzzle) this.#clueLengths = clueLengths(this.#layout, scene.puzzle);
    this.layOut();
  }

  /** @param {number} factor @param {number[]} [about] a point on the canvas that stays where it is */
  zoom(factor, about) {
    const { cell, size, bands } = this.view;
    const point = about ?? size.map((length, side) => (length + bands[side]) / 2);
    const cellsBefore = this.#amongCells(point);
    const wanted = factor > 1 ? Math.ceil(cell * factor) : Math.floor(cell * factor);
    this.#chosenCell = Math.min(LARGEST_CELL, Math.max(SMALLEST_CELL, wanted));
    this.layOut();
    this.scrollTo(
      cellsBefore.map(
        (cells, side) => cells * this.view.cell + this.view.origin[side] - point[side],
      ),
    );
  }

  /** @param {number[]} offsets */
  scrollTo(offsets) {
    const { view } = this;
    view.scroll = offsets.map((at, side) =>
      Math.round(upTo(at, view.whole[side] - view.size[side])),
    );
    this.repaint();
  }

  /** @param {number} axis @param {number} distance toward the cells */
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

  /** Bring into view what a hint speaks of. @param {number} [cell] its middle */
  pointOut(cell) {
    if (cell === undefined) return;
    this.lastCell = cell;
    this.reveal(cell);
  }

  /** The cell in view that is nearest to a point of the canvas. @param {number[]} point */
  cellNear(point) {
    const { bands, size } = this.view;
    const inView = point.map((at, side) => within(at, bands[side], size[side] - 1));
    return this.scene?.puzzle.geometry.cellNear(this.#amongCells(inView)) ?? 0;
  }

  /** @param {number[]} point of the canvas */
  isOnCells(point) {
    const geometry = this.scene?.puzzle.geometry;
    if (!geometry || point.some((at, side) => at < this.view.bands[side])) return false;
    const among = this.#amongCells(point);
    return encloses(geometry.outline(geometry.cellNear(among)), among);
  }

  /** The clue, and perhaps its number, at a point of the canvas. @param {number[]} point */
  clueAt(point) {
    const isInCorner = point.every((at, side) => at < this.view.bands[side]);
    return isInCorner || this.isOnCells(point) ? undefined : this.#painter?.targetAt(point);
  }

  /** A point of the canvas, as the geometry has it. @param {number[]} point */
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
    const request = {
      puzzle,
      room,
      letters,
      lengths: this.#clueLengths,
      steady: this.purpose === "draw",
    };
    const chosen = this.#chosenCell;
    const cell =
      typeof chosen === "number"
        ? chosen
        : fittedCell(this.#layout, request, !chosen && this.purpose === "play");
    Object.assign(this.view, this.#layout.sizesAt(request, cell));
    this.resize(this.view.whole.map((length, side) => Math.min(length, room[side])));
    // The corner of a hexagon's box is empty.
    if (this.#isNew) this.reveal(this.lastCell);
    else this.scrollTo(this.view.scroll);
    this.#isNew = false;
  }

  /** @param {CanvasRenderingContext2D} context @param {Scene} scene */
  paint(context, scene) {
    const { canvas, view } = this;
    // Where the cells lie, for whatever drives the page from outside.
    canvas.dataset.geometry = [
      ...view.origin.map((at, side) => at - view.scroll[side]),
      view.cell,
    ].join();
    this.#painter = new this.#layout.Painter(context, scene, view);
    this.#painter.paint();
  }
}
