// A Surface holds what the flat board and the board of cubes share: a canvas, a cursor, and the
// stroke in progress.

import { box, button, make } from "../ui/dom.js";
import { ZOOM_STEP } from "./sizing.js";

/**
 * @typedef {import("./paint.js").Scene} Scene
 * @typedef {import("../model/geometry.js").Line} Line
 * @typedef {object} Stroke A Stroke is one drag, or one press of a key.
 * @property {(cell: number) => string | void} reach
 *   It extends the stroke to a cell, and may return a count to show.
 * @property {() => void} finish
 * @property {() => void} abandon
 * @typedef {object} Handlers
 * @property {(cell: number, secondary: boolean, mode?: string) => Stroke | null} [begin]
 *   It begins a stroke, and without it dragging moves the view. A key may name the mode that it
 *   stands for.
 * @property {(digit: number) => void} [onDigit]
 * @property {(line: Line) => void} [onClue]
 * @property {(line: Line, block?: number) => void} [onCluePressed]
 *   It is called when a clue, or one of its numbers, was pressed and let go.
 * @property {(letter: string, shifted: boolean, cell: number) => boolean} [onLetter]
 *   It gets a key in lower case and the current cell, and returns whether it has a use for the key.
 * @property {(scene: Scene, cell: number, counter: string) => void} [onPaint]
 *   It is called after each frame, with the current cell.
 */

export class Surface {
  /** @type {{size: number[], cursor: number | null, counter: string}} */
  view = { size: [0, 0], cursor: null, counter: "" };
  /** @type {Scene | null} */ scene = null;
  /** @type {Stroke | null} */ stroke = null;
  /** The keys go on from this cell, even while the cursor is not shown. */
  lastCell = 0;
  #frame = 0;

  /**
   * Make a canvas that lives until the signal aborts. A screen reader reads out its `help`.
   * @param {Handlers} handlers @param {string} help @param {AbortSignal} signal
   */
  constructor(handlers, help, signal) {
    this.handlers = handlers;
    this.canvas = make("canvas", { tabIndex: 0, role: "application", ariaLabel: `Board. ${help}` });
    this.spoken = make("p", { className: "unseen", ariaLive: "polite" });
    this.element = box("board", this.canvas, this.spoken);
    this.zoomButtons = box(
      "zoom",
      button("−", () => this.zoom(1 / ZOOM_STEP), { ariaLabel: "Zoom out" }),
      button("Fit", () => this.fit()),
      button("+", () => this.zoom(ZOOM_STEP), { ariaLabel: "Zoom in" }),
    );
    const observer = new ResizeObserver(() => this.layOut());
    observer.observe(this.element);
    signal.addEventListener("abort", () => observer.disconnect());
    addEventListener("themechange", () => this.repaint(), { signal });
  }

  // Each board overrides these four methods.
  /** @type {(factor: number, about?: number[]) => void} */
  zoom() {}
  fit() {}
  layOut() {}
  /** @type {(context: CanvasRenderingContext2D, scene: Scene) => void} */
  paint() {}

  /**
   * Tell whether the lines of an axis are seen from their far ends, which happens only in 3D.
   * @type {(axis: number) => boolean}
   */
  isReversed() {
    return false;
  }

  /** @param {number} cell @param {boolean} secondary @param {string} [mode] */
  beginStroke(cell, secondary, mode) {
    this.stroke = this.handlers.begin?.(cell, secondary, mode) ?? null;
    this.view.cursor = null;
    this.moveCursor(cell);
  }

  /**
   * Finish the stroke in progress if it was meant, and otherwise abandon it.
   * @param {boolean} meant
   */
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

  /** Convert a point of the window to a point of the canvas. @param {number[]} onScreen */
  onCanvas([x, y]) {
    const { left, top } = this.canvas.getBoundingClientRect();
    return [x - left, y - top];
  }

  /** Return the point of the canvas at which a pointer's event happened. @param {MouseEvent} event */
  pointAt({ clientX, clientY }) {
    return this.onCanvas([clientX, clientY]);
  }

  focus() {
    this.canvas.focus({ preventScroll: true });
  }

  /**
   * Give the focus back to the board after a click on a screen's buttons, so that the keys go on
   * working and the focus never falls to the page.
   * @param {HTMLElement} screen
   */
  returnFocusFrom(screen) {
    screen.addEventListener("click", ({ target, detail }) => {
      const wasClicked =
        detail > 0 &&
        target instanceof Element &&
        target.closest(".tools button, .bar button, .slicer");
      const focused = document.activeElement;
      if (wasClicked || focused === document.body || focused?.matches(":disabled")) this.focus();
    });
  }

  /** @param {number[]} size */
  resize(size) {
    this.view.size = size;
    const [width, height] = size.map((length) => `${length}px`);
    Object.assign(this.canvas.style, { width, height });
  }

  repaint() {
    if (this.#frame) return;
    this.#frame = requestAnimationFrame(() => {
      this.#frame = 0;
      this.#paintNow();
    });
  }

  #paintNow() {
    const { canvas, view } = this;
    const context = canvas.getContext("2d");
    if (!context || !this.scene || !view.size[0]) return;
    const [width, height] = view.size.map((length) => Math.round(length * devicePixelRatio));
    if (canvas.width !== width || canvas.height !== height)
      Object.assign(canvas, { width, height });
    context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    this.paint(context, this.scene);
    this.handlers.onPaint?.(this.scene, this.lastCell, view.counter);
  }
}
