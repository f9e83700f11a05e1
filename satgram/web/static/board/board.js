// The one board that every screen uses: its size, its scrolling, and the stroke in progress.

import { encloses, within } from "../model/geometry.js";
import { box, button, make } from "../ui/dom.js";
import { HEXAGON } from "./hexagon.js";
import { listenToKeys } from "./keys.js";
import { LARGEST_CELL, SMALLEST_CELL, ZOOM_STEP, clueLengths, fittedCell } from "./layout.js";
import { listenToPointers } from "./pointers.js";
import { SQUARES } from "./squares.js";

/**
 * @typedef {import("./paint.js").Scene} Scene
 * @typedef {import("../model/geometry.js").Line} Line
 * @typedef {object} Stroke one drag, or one press of a key
 * @property {(cell: number) => string | void} reach may return a count to show
 * @property {() => void} finish
 * @property {() => void} abandon
 * @typedef {object} Handlers
 * @property {(cell: number, secondary: boolean) => Stroke | null} [begin] without it, dragging scrolls
 * @property {(digit: number) => void} [onDigit]
 * @property {(line: Line) => void} [onClue]
 * @property {(line: Line, block: number) => void} [onNumber] one was pressed and let go
 * @property {(axis: number, cell: number) => void} [onNumberKey] for the block at that cell
 * @property {(scene: Scene, cell: number, counter: string) => void} [onPaint] with the current cell
 */

const HELP =
  "Arrow keys move, Space marks and X crosses; hold either to drag. Plus and minus zoom.";

/** @param {number} value @param {number} most */
const upTo = (value, most) => within(value, 0, most);

export class Board {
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
  /** @type {Scene | null} */ scene = null;
  /** @type {Stroke | null} */ stroke = null;
  /** Where the keys go on from, even while the cursor is not shown. */
  lastCell = 0;
  /** @type {number | "whole" | null} */ #chosenCell = null; // its side
  /** @type {number[][][]} */ #clueLengths = [];
  #layout = SQUARES;
  /** @type {import("./paint.js").Painter | null} */ #painter = null;
  #frame = 0;
  #isNew = true; // not yet laid out at this size

  /**
   * @param {Handlers} handlers
   * @param {"play" | "draw" | "look"} purpose
   * @param {AbortSignal} signal ends the board's life
   */
  constructor(handlers, purpose, signal) {
    this.handlers = handlers;
    this.purpose = purpose;
    this.canvas = make("canvas", { tabIndex: 0, role: "application", ariaLabel: `Board. ${HELP}` });
    this.spoken = make("p", { className: "unseen", ariaLive: "polite" });
    this.element = box("board", this.canvas, this.spoken);
    this.zoomButtons = box(
      "zoom",
      button("−", () => this.zoom(1 / ZOOM_STEP), { ariaLabel: "Zoom out" }),
      button("Fit", () => this.#fit()),
      button("+", () => this.zoom(ZOOM_STEP), { ariaLabel: "Zoom in" }),
    );
    listenToPointers(this);
    listenToKeys(this, signal);
    const observer = new ResizeObserver(() => this.#layOut());
    observer.observe(this.element);
    signal.addEventListener("abort", () => observer.disconnect());
    addEventListener("themechange", () => this.repaint(), { signal });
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
    this.#layOut();
  }

  /** @param {number} factor @param {number[]} [about] a point on the canvas that stays where it is */
  zoom(factor, about) {
    const { cell, size, bands } = this.view;
    const point = about ?? size.map((length, side) => (length + bands[side]) / 2);
    const cellsBefore = this.#amongCells(point);
    const wanted = factor > 1 ? Math.ceil(cell * factor) : Math.floor(cell * factor);
    this.#chosenCell = Math.min(LARGEST_CELL, Math.max(SMALLEST_CELL, wanted));
    this.#layOut();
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

  /** @param {number} cell @param {boolean} secondary */
  beginStroke(cell, secondary) {
    this.stroke = this.handlers.begin?.(cell, secondary) ?? null;
    this.view.cursor = null;
    this.moveCursor(cell);
  }

  /** @param {boolean} meant */
  endStroke(meant) {
    const { stroke } = this;
    this.stroke = null;
    this.view.counter = "";
    if (meant) stroke?.finish();
    else stroke?.abandon();
    this.repaint();
  }

  /** @param {number | null} cell */
  moveCursor(cell) {
    if (cell === this.view.cursor) return;
    this.view.cursor = cell;
    if (cell !== null) this.view.counter = this.stroke?.reach(cell) || "";
    this.lastCell = cell ?? this.lastCell;
    this.repaint();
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

  focus() {
    this.canvas.focus({ preventScroll: true });
  }

  /** After a click on a button the keys go on working, and the focus never falls to the page. @param {HTMLElement} screen */
  returnFocusFrom(screen) {
    screen.addEventListener("click", ({ target, detail }) => {
      const wasClicked =
        detail > 0 && target instanceof Element && target.closest(".tools button, .bar button");
      const focused = document.activeElement;
      if (wasClicked || focused === document.body || focused?.matches(":disabled")) this.focus();
    });
  }

  repaint() {
    if (this.#frame) return;
    this.#frame = requestAnimationFrame(() => {
      this.#frame = 0;
      this.#paint();
    });
  }

  #fit() {
    this.#chosenCell = "whole";
    this.#layOut();
  }

  #layOut() {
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
    this.view.size = this.view.whole.map((length, side) => Math.min(length, room[side]));
    const [width, height] = this.view.size.map((length) => `${length}px`);
    Object.assign(this.canvas.style, { width, height });
    // The corner of a hexagon's box is empty.
    if (this.#isNew) this.reveal(this.lastCell);
    else this.scrollTo(this.view.scroll);
    this.#isNew = false;
  }

  #paint() {
    const { canvas, view } = this;
    const context = canvas.getContext("2d");
    if (!context || !this.scene || !view.size[0]) return;
    const [width, height] = view.size.map((length) => Math.round(length * devicePixelRatio));
    if (canvas.width !== width || canvas.height !== height)
      Object.assign(canvas, { width, height });
    // Where the cells lie, for whatever drives the page from outside.
    canvas.dataset.geometry = [
      ...view.origin.map((at, side) => at - view.scroll[side]),
      view.cell,
    ].join();
    context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    this.#painter = new this.#layout.Painter(context, this.scene, view);
    this.#painter.paint();
    this.handlers.onPaint?.(this.scene, this.lastCell, view.counter);
  }
}
