// The one board that every screen uses: its size, its scrolling, and strokes by any device.

import { box, button, make } from "./dom.js";
import { Painter } from "./paint.js";
import { BLANK, OPEN, clueText } from "./puzzle.js";

/**
 * @typedef {import("./paint.js").Scene} Scene
 * @typedef {object} Stroke one drag, or one press of a key
 * @property {(cell: number) => string | void} reach may return a count to show in the corner
 * @property {() => void} finish
 * @property {() => void} abandon
 * @typedef {object} Handlers
 * @property {(cell: number, secondary: boolean) => Stroke | null} [begin] without it, dragging scrolls
 * @property {(digit: number) => void} [onDigit]
 * @property {(axis: number, index: number) => void} [onClue]
 */

const [SMALLEST_CELL, LARGEST_FITTED_CELL, LARGEST_CELL] = [3, 52, 80];
const ZOOM_STEP = 1.25;
const MOST_FOR_CLUES = 0.42; // of the board's room
/** @type {Record<string, number[]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export class Board {
  /** @type {import("./paint.js").View} */
  view = {
    cell: 24,
    bands: [0, 0],
    steps: [0, 0],
    scroll: [0, 0],
    size: [0, 0],
    cursor: null,
    counter: "",
  };
  /** @type {Scene | null} */ scene = null;
  /** @type {Stroke | null} */ #stroke = null;
  /** @type {number | null} */ #chosenCell = null; // its side; null while the board fits its room
  /** @type {Map<number, number[]>} */ #pointers = new Map();
  #mostBlocks = [1, 1];
  #frame = 0;
  #pinch = 1; // how far two fingers have spread since the last zoom
  leastBlocks = 1; // room for this many numbers a clue is kept from the start

  /**
   * @param {Handlers} handlers
   * @param {AbortSignal} signal ends the board's life
   * @param {number} readableCell it scrolls rather than begin with smaller cells
   */
  constructor(handlers, signal, readableCell = SMALLEST_CELL) {
    this.handlers = handlers;
    this.readableCell = readableCell;
    const help =
      "Arrow keys move, Space marks and X crosses; hold either to drag. Plus and minus zoom.";
    this.canvas = make("canvas", { tabIndex: 0, role: "application", ariaLabel: `Board. ${help}` });
    this.sheet = box("", this.canvas);
    this.scroller = make(
      "div",
      { className: "board", tabIndex: -1, onscroll: () => this.repaint() },
      this.sheet,
    );
    this.spoken = make("p", { className: "unseen", ariaLive: "polite" });
    this.element = box("frame", this.scroller, this.spoken);
    this.zoomButtons = [
      button("−", () => this.zoom(1 / ZOOM_STEP), { ariaLabel: "Zoom out" }),
      button("+", () => this.zoom(ZOOM_STEP), { ariaLabel: "Zoom in" }),
      button("Fit", () => this.fit()),
    ];
    this.#listen(signal);
  }

  /** @param {Scene} scene */
  show(scene) {
    const before = this.scene?.puzzle;
    const most = scene.puzzle.clues.map((clues) =>
      Math.max(1, ...clues.map((clue) => clue?.length ?? 1)),
    );
    const resized = before?.width !== scene.puzzle.width || before.height !== scene.puzzle.height;
    this.scene = scene;
    if (resized) {
      this.#mostBlocks = most;
      this.view.cursor = this.#chosenCell = null;
    }
    // The clues' room never shrinks, and never grows during a stroke: the cells would slip away.
    if (!this.#stroke)
      this.#mostBlocks = most.map((count, axis) =>
        Math.max(count, this.#mostBlocks[axis], this.leastBlocks),
      );
    this.#layOut();
  }

  /** @param {number} factor */
  zoom(factor) {
    const { cell, size, bands } = this.view;
    const wanted = factor > 1 ? Math.ceil(cell * factor) : Math.floor(cell * factor);
    this.#chosenCell = Math.min(LARGEST_CELL, Math.max(SMALLEST_CELL, wanted));
    const [x, y] = [0, 1].map((side) => (size[side] - bands[side]) / 2);
    const middle = [(this.scroller.scrollLeft + x) / cell, (this.scroller.scrollTop + y) / cell];
    this.#layOut();
    this.scroller.scrollTo(middle[0] * this.view.cell - x, middle[1] * this.view.cell - y);
  }

  fit() {
    this.#chosenCell = null;
    this.readableCell = SMALLEST_CELL;
    this.#layOut();
  }

  /** Scroll until a cell is in view. @param {number} cell */
  reveal(cell) {
    const { cell: side, size, bands } = this.view;
    const [x, y] = this.#xy(cell).map((index) => index * side);
    const within = (
      /** @type {number} */ scroll,
      /** @type {number} */ at,
      /** @type {number} */ axis,
    ) => Math.min(at, Math.max(scroll, at + side + bands[axis] - size[axis]));
    this.scroller.scrollTo(
      within(this.scroller.scrollLeft, x, 0),
      within(this.scroller.scrollTop, y, 1),
    );
  }

  repaint() {
    if (this.#frame) return;
    this.#frame = requestAnimationFrame(() => {
      this.#frame = 0;
      this.#paint();
    });
  }

  #paint() {
    const { canvas, scroller, view } = this;
    const pen = canvas.getContext("2d");
    if (!pen || !this.scene) return;
    view.scroll = [Math.round(scroller.scrollLeft), Math.round(scroller.scrollTop)];
    view.size = [scroller.clientWidth, scroller.clientHeight];
    const [width, height] = view.size.map((length) => Math.round(length * devicePixelRatio));
    if (canvas.width !== width || canvas.height !== height)
      Object.assign(canvas, { width, height });
    Object.assign(canvas.style, { width: `${view.size[0]}px`, height: `${view.size[1]}px` });
    // Where the cells lie, for whatever drives the page from outside.
    canvas.dataset.geometry = [
      view.bands[0] - view.scroll[0],
      view.bands[1] - view.scroll[1],
      view.cell,
    ].join();
    pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    new Painter(pen, this.scene, view).paint();
  }

  #layOut() {
    if (!this.scene || !this.element.isConnected) return;
    const { width, height } = this.scene.puzzle;
    const room = [this.element.clientWidth, parseFloat(getComputedStyle(this.scroller).maxHeight)];
    const measured = (/** @type {number} */ cell) => {
      const steps = this.#mostBlocks.map((count, axis) =>
        Math.min(28, cell * (axis ? 0.9 : 1.1), (MOST_FOR_CLUES * room[axis]) / count),
      );
      const bands = steps.map((step, axis) => Math.ceil(step * this.#mostBlocks[axis]) + 6);
      return { cell, steps, bands, whole: [bands[0] + width * cell, bands[1] + height * cell] };
    };
    let cell = this.#chosenCell ?? LARGEST_FITTED_CELL;
    const overflows = () => measured(cell).whole.some((length, side) => length > room[side]);
    while (this.#chosenCell === null && cell > this.readableCell && overflows()) cell -= 1;
    const { whole, ...sizes } = measured(cell);
    Object.assign(this.view, sizes);
    Object.assign(this.sheet.style, { width: `${whole[0]}px`, height: `${whole[1]}px` });
    this.canvas.style.maxWidth = `${whole[0]}px`;
    this.canvas.style.maxHeight = `${whole[1]}px`;
    this.repaint();
  }

  /** @param {AbortSignal} signal */
  #listen(signal) {
    const { canvas } = this;
    canvas.onpointerdown = (event) => this.#onPointerDown(event);
    canvas.onpointermove = (event) => this.#onPointerMove(event);
    canvas.onpointerup = canvas.onpointercancel = (event) => {
      this.#pointers.delete(event.pointerId);
      this.#endStroke(event.type === "pointerup");
    };
    canvas.onpointerleave = () => canvas.matches(":focus-visible") || this.#moveCursor(null);
    canvas.oncontextmenu = (event) => event.preventDefault();
    canvas.onkeydown = (event) => this.#onKey(event);
    canvas.onkeyup = (event) => this.#pointers.size || event.key in ARROWS || this.#endStroke(true);
    canvas.onfocus = () =>
      canvas.matches(":focus-visible") && this.#moveCursor(this.view.cursor ?? 0);
    canvas.onblur = () => this.#endStroke(true);
    const observer = new ResizeObserver(() => requestAnimationFrame(() => this.#layOut()));
    observer.observe(this.element);
    signal.addEventListener("abort", () => observer.disconnect());
    addEventListener("resize", () => this.#layOut(), { signal });
    addEventListener("themechange", () => this.repaint(), { signal });
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => this.repaint(), {
      signal,
    });
  }

  /** @param {PointerEvent} event */
  #onPointerDown(event) {
    this.canvas.setPointerCapture(event.pointerId);
    this.#pointers.set(event.pointerId, [event.clientX, event.clientY]);
    // A second finger means scrolling, so what the first one began was not meant.
    if (this.#pointers.size > 1) return this.#endStroke(false);
    const [onRowClues, onColumnClues] = [
      event.offsetX < this.view.bands[0],
      event.offsetY < this.view.bands[1],
    ];
    const cell = this.#cellUnder(event);
    if (onRowClues !== onColumnClues)
      this.handlers.onClue?.(Number(onColumnClues), this.#xy(cell)[Number(onRowClues)]);
    if (onRowClues || onColumnClues || event.button === 1) return;
    this.#beginStroke(cell, event.button === 2 || event.shiftKey);
  }

  /** @param {PointerEvent} event */
  #onPointerMove(event) {
    const before = this.#pointers.get(event.pointerId);
    if (!before || this.#stroke) return this.#moveCursor(this.#cellUnder(event));
    const now = [event.clientX, event.clientY];
    const [other] = [...this.#pointers]
      .filter(([id]) => id !== event.pointerId)
      .map(([, place]) => place);
    this.#pointers.set(event.pointerId, now);
    this.scroller.scrollBy(
      (before[0] - now[0]) / this.#pointers.size,
      (before[1] - now[1]) / this.#pointers.size,
    );
    if (!other) return;
    const apart = (/** @type {number[]} */ place) =>
      Math.hypot(place[0] - other[0], place[1] - other[1]) || 1;
    this.#pinch *= apart(now) / apart(before);
    if (Math.abs(Math.log(this.#pinch)) > 0.15) {
      this.zoom(this.#pinch);
      this.#pinch = 1;
    }
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    if (!this.scene || event.ctrlKey || event.metaKey || event.altKey) return;
    const { key } = event;
    const cursor = this.view.cursor ?? 0;
    if (key in ARROWS) {
      const [x, y] = this.#xy(cursor).map((index, side) => index + ARROWS[key][side]);
      this.#moveCursor(this.#clamped(x, y));
      this.reveal(this.#clamped(x, y));
    } else if ([" ", "Enter", "x", "X"].includes(key)) {
      if (!this.#stroke) this.#beginStroke(cursor, key.toLowerCase() === "x");
    } else if (/^[1-9]$/.test(key)) this.handlers.onDigit?.(Number(key));
    else if (["+", "=", "-"].includes(key)) this.zoom(key === "-" ? 1 / ZOOM_STEP : ZOOM_STEP);
    else return;
    event.preventDefault();
    this.#speak(this.scene);
  }

  /** @param {Scene} scene */
  #speak({ puzzle, cells }) {
    const cursor = this.view.cursor ?? 0;
    const [x, y] = this.#xy(cursor);
    const [row, column] = [puzzle.clues[0][y], puzzle.clues[1][x]].map((clue) =>
      clueText(clue, puzzle.palette),
    );
    const ink =
      puzzle.palette.length > 2 ? `ink ${puzzle.palette[cells[cursor]]?.symbol}` : "filled";
    const state = { [OPEN]: "open", [BLANK]: "blank" }[cells[cursor]] ?? ink;
    this.spoken.textContent = `Row ${y + 1}, column ${x + 1}: ${state}. Row clue ${row}. Column clue ${column}.`;
  }

  /** @param {number} cell @param {boolean} secondary */
  #beginStroke(cell, secondary) {
    this.#stroke = this.handlers.begin?.(cell, secondary) ?? null;
    this.view.cursor = null;
    this.#moveCursor(cell);
  }

  /** @param {boolean} meant */
  #endStroke(meant) {
    const stroke = this.#stroke;
    this.#stroke = null;
    this.view.counter = "";
    if (meant) stroke?.finish();
    else stroke?.abandon();
    this.repaint();
  }

  /** @param {number | null} cell */
  #moveCursor(cell) {
    if (cell === this.view.cursor) return;
    this.view.cursor = cell;
    if (cell !== null) this.view.counter = this.#stroke?.reach(cell) || "";
    this.repaint();
  }

  /** @param {PointerEvent} event */
  #cellUnder(event) {
    const { bands, scroll, cell } = this.view;
    const [x, y] = [event.offsetX, event.offsetY].map((at, side) =>
      Math.floor((at - bands[side] + scroll[side]) / cell),
    );
    return this.#clamped(x, y);
  }

  /** @param {number} x @param {number} y */
  #clamped(x, y) {
    const { width = 1, height = 1 } = this.scene?.puzzle ?? {};
    return Math.min(height - 1, Math.max(0, y)) * width + Math.min(width - 1, Math.max(0, x));
  }

  /** @param {number} cell */
  #xy(cell) {
    const width = this.scene?.puzzle.width ?? 1;
    return [cell % width, Math.floor(cell / width)];
  }
}
