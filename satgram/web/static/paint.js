// Drawing the visible part of a board. The clues stay in view while the cells scroll.

import { BLANK, OPEN, contrasting } from "./puzzle.js";

/**
 * @typedef {import("./puzzle.js").Puzzle} Puzzle
 * @typedef {"target" | "wrong" | "basis" | "varying" | "stalled" | "locked"} Flag
 *   Each has a shape of its own, so that none depends on colour.
 * @typedef {object} Scene
 * @property {Puzzle} puzzle
 * @property {Uint8Array} cells
 * @property {boolean} [crosses] whether blank cells are crossed out
 * @property {boolean} [revealed] the picture alone, without lines
 * @property {boolean} [letters] whether inks carry their symbols
 * @property {(axis: number, index: number) => boolean[]} [ticks]
 * @property {Partial<Record<Flag, number[]>>} [flags] cells
 * @property {Map<number, number>} [supposed] supposed colours, by cell
 * @property {[number, number][]} [lines] (axis, index) of lines that stand out
 * @typedef {object} View lengths in CSS pixels
 * @property {number} cell
 * @property {number[]} bands the room for row clues and for column clues
 * @property {number[]} steps the room for one number of each
 * @property {number[]} scroll
 * @property {number[]} size
 * @property {number | null} cursor
 * @property {string} counter
 */

const BOLD_EVERY = 5;
const HIGHLIGHT = "#e8730c";

export class Painter {
  /** @param {CanvasRenderingContext2D} pen @param {Scene} scene @param {View} view */
  constructor(pen, scene, view) {
    this.pen = pen;
    this.scene = scene;
    this.view = view;
    const style = getComputedStyle(pen.canvas);
    this.theme = (/** @type {string} */ name) => style.getPropertyValue(`--${name}`);
    const { palette } = scene.puzzle;
    this.plain =
      palette.length === 2 && palette[0].rgb === "#ffffff" && palette[1].rgb === "#000000";
    this.rgbs = this.plain
      ? [this.theme("paper"), this.theme("ink")]
      : palette.map(({ rgb }) => rgb);
    this.lettered = scene.letters && palette.length > 2 && view.cell >= 14 && !scene.revealed;
  }

  paint() {
    const { pen, view } = this;
    pen.textAlign = "center";
    pen.textBaseline = "middle";
    this.#fill(this.theme("band"), 0, 0, view.size[0], view.size[1]);
    this.#clipped(view.bands[0], view.bands[1], () => this.#grid());
    this.#clipped(0, view.bands[1], () => this.#clues(0));
    this.#clipped(view.bands[0], 0, () => this.#clues(1));
    const size = Math.min(22, view.bands[0] / 3, view.bands[1] * 0.7);
    this.#text(view.counter, view.bands[0] / 2, view.bands[1] / 2, size, this.theme("accent"));
  }

  /** The left edge of a column (side 0) or the top of a row (side 1). @param {number} side @param {number} index */
  #edge(side, index) {
    return this.view.bands[side] + index * this.view.cell - this.view.scroll[side];
  }

  /** The columns (side 0) or rows (side 1) in view. @param {number} side */
  #visible(side) {
    const { cell, scroll, size, bands } = this.view;
    const count = side ? this.scene.puzzle.height : this.scene.puzzle.width;
    const first = Math.max(0, Math.floor(scroll[side] / cell));
    const end = Math.min(count, Math.ceil((scroll[side] + size[side] - bands[side]) / cell));
    return Array.from({ length: Math.max(0, end - first) }, (_, offset) => first + offset);
  }

  #grid() {
    const { scene, view } = this;
    const { width, height, palette } = scene.puzzle;
    const [columns, rows] = [this.#visible(0), this.#visible(1)];
    this.#fill(
      this.rgbs[BLANK],
      this.#edge(0, 0),
      this.#edge(1, 0),
      width * view.cell,
      height * view.cell,
    );
    for (const y of rows) {
      for (const x of columns) {
        const colour = scene.cells[y * width + x];
        const [left, top] = [this.#edge(0, x), this.#edge(1, y)];
        if (colour === BLANK && scene.crosses && !scene.revealed) this.#cross(left, top, "#8a92a3");
        if (colour === BLANK || colour === OPEN) continue;
        this.#fill(this.rgbs[colour], left, top, view.cell, view.cell);
        if (this.lettered)
          this.#inCell(
            palette[colour].symbol,
            left,
            top,
            0.42,
            `${contrasting(this.rgbs[colour])}99`,
          );
      }
    }
    if (scene.revealed) return;
    for (const [axis, index] of this.#cursorLines()) this.#band(axis, index, "#5b8def26");
    for (const [axis, index] of scene.lines ?? []) this.#band(axis, index, `${HIGHLIGHT}30`);
    this.#rules(0, columns, width);
    this.#rules(1, rows, height);
    for (const [cell, colour] of scene.supposed ?? []) this.#supposedCell(cell, colour);
    for (const [flag, cells] of Object.entries(scene.flags ?? {}))
      cells.forEach((cell) => this.#flag(flag, cell));
    if (view.cursor !== null) this.#outline(...this.#corner(view.cursor), "#4a80f0", 2);
  }

  /** @param {number} side @param {number[]} visible @param {number} count */
  #rules(side, visible, count) {
    const { cell, size } = this.view;
    for (const index of [...visible, count]) {
      const bold = index % BOLD_EVERY === 0 || index === count;
      if (!bold && cell < 6) continue;
      const thickness = bold && cell >= 12 ? 2 : 1;
      const [rgb, at] = [
        bold ? "#79818f" : "#8a92a366",
        this.#edge(side, index) - thickness + (index ? 0 : thickness),
      ];
      if (side) this.#fill(rgb, 0, at, size[0], thickness);
      else this.#fill(rgb, at, 0, thickness, size[1]);
    }
  }

  /** @param {number} axis 0 for the rows' clues, 1 for the columns' */
  #clues(axis) {
    const { scene, view } = this;
    const step = view.steps[axis];
    const isCurrent = (/** @type {[number, number][]} */ lines, /** @type {number} */ index) =>
      lines.some((line) => line[0] === axis && line[1] === index);
    for (const index of this.#visible(1 - axis)) {
      const across = this.#edge(1 - axis, index);
      /** @type {(along: number, length: number) => [number, number, number, number]} */
      const area = (along, length) =>
        axis ? [across, along, view.cell, length] : [along, across, length, view.cell];
      if (index % 2) this.#fill("#8a92a31c", ...area(0, view.bands[axis]));
      if (isCurrent(this.#cursorLines(), index))
        this.#fill("#5b8def40", ...area(0, view.bands[axis]));
      if (isCurrent(scene.lines ?? [], index))
        this.#fill(`${HIGHLIGHT}55`, ...area(0, view.bands[axis]));
      const clue = scene.puzzle.clues[axis][index];
      const blocks = clue?.length ? clue : [null];
      const ticks = scene.ticks?.(axis, index) ?? [];
      blocks.forEach((block, n) => {
        const start = view.bands[axis] - (blocks.length - n) * step - 2;
        this.#number(block, clue ? "0" : "?", area(start, step), ticks[n]);
      });
    }
  }

  /**
   * @param {import("./puzzle.js").Block | null} block @param {string} otherwise
   * @param {[number, number, number, number]} area @param {boolean} ticked
   */
  #number(block, otherwise, [left, top, width, height], ticked) {
    const text = block ? String(block.length) : otherwise;
    const inked = block && !this.plain;
    const rgb = inked ? contrasting(this.rgbs[block.ink]) : this.theme(block ? "text" : "muted");
    const size = Math.min(18, height * 0.78, (width * 1.5) / Math.max(2, text.length));
    const [x, y] = [left + width / 2, top + height / 2];
    this.pen.globalAlpha = ticked ? 0.42 : 1;
    // A pale rim keeps a dark ink apart from a dark page.
    if (inked) this.#fill("#8a92a3", left, top, width, height);
    if (inked) this.#fill(this.rgbs[block.ink], left + 0.5, top + 0.5, width - 1, height - 1);
    if (inked && this.lettered) {
      const { symbol } = this.scene.puzzle.palette[block.ink];
      this.#text(text + symbol, x, y, size * 0.85, rgb, width - 2);
    } else this.#text(text, x, y, size, rgb, width * 0.8);
    if (ticked) this.#fill(rgb, x - size * 0.5, y - 0.5, size, 1.5);
    this.pen.globalAlpha = 1;
  }

  /** @returns {[number, number][]} */
  #cursorLines() {
    const { cursor } = this.view;
    const { width } = this.scene.puzzle;
    return cursor === null || this.scene.revealed
      ? []
      : [
          [0, Math.floor(cursor / width)],
          [1, cursor % width],
        ];
  }

  /** @param {number} axis @param {number} index @param {string} rgb */
  #band(axis, index, rgb) {
    const { cell, size } = this.view;
    if (axis) this.#fill(rgb, this.#edge(0, index), 0, cell, size[1]);
    else this.#fill(rgb, 0, this.#edge(1, index), size[0], cell);
  }

  /** @param {number} cell @returns {[number, number]} */
  #corner(cell) {
    const { width } = this.scene.puzzle;
    return [this.#edge(0, cell % width), this.#edge(1, Math.floor(cell / width))];
  }

  /** @param {number} cell @param {number} colour */
  #supposedCell(cell, colour) {
    const [left, top] = this.#corner(cell);
    const side = this.view.cell;
    if (colour === BLANK) this.#cross(left, top, HIGHLIGHT);
    else
      this.#fill(
        this.plain ? HIGHLIGHT : this.rgbs[colour],
        left + side / 4,
        top + side / 4,
        side / 2,
        side / 2,
      );
  }

  /** @param {string} flag @param {number} cell */
  #flag(flag, cell) {
    const [left, top] = this.#corner(cell);
    const { pen } = this;
    const side = this.view.cell;
    if (flag === "target" || flag === "wrong")
      this.#outline(left, top, HIGHLIGHT, Math.max(2, side / 9));
    if (flag === "wrong") this.#inCell("!", left, top, 0.8, HIGHLIGHT);
    if (flag === "varying") {
      this.#fill(`${HIGHLIGHT}99`, left, top, side - 1, side - 1);
      if (side >= 10) this.#inCell("?", left, top, 0.7, "#ffffff");
    }
    pen.fillStyle = pen.strokeStyle = "#4a80f0";
    pen.lineWidth = Math.max(1.5, side / 11);
    pen.beginPath();
    if (flag === "basis") pen.arc(left + side / 2, top + side / 2, side * 0.32, 0, 2 * Math.PI);
    pen.stroke();
    pen.beginPath();
    if (flag === "stalled")
      pen.arc(left + side / 2, top + side / 2, Math.max(1, side / 9), 0, 2 * Math.PI);
    if (flag === "locked") {
      pen.moveTo(left, top);
      pen.lineTo(left + side * 0.55, top);
      pen.lineTo(left, top + side * 0.55);
    }
    pen.fill();
  }

  /** @param {number} left @param {number} top @param {string} rgb */
  #cross(left, top, rgb) {
    const { pen } = this;
    const [near, far] = [this.view.cell * 0.3 - 0.5, this.view.cell * 0.7 - 0.5];
    pen.strokeStyle = rgb;
    pen.lineWidth = Math.max(1, this.view.cell / 16);
    pen.beginPath();
    pen.moveTo(left + near, top + near);
    pen.lineTo(left + far, top + far);
    pen.moveTo(left + far, top + near);
    pen.lineTo(left + near, top + far);
    pen.stroke();
  }

  /** @param {number} left @param {number} top @param {string} rgb @param {number} weight */
  #outline(left, top, rgb, weight) {
    this.pen.strokeStyle = rgb;
    this.pen.lineWidth = weight;
    const side = this.view.cell - 1 - weight;
    this.pen.strokeRect(left + weight / 2, top + weight / 2, side, side);
  }

  /** @param {string} text @param {number} left @param {number} top @param {number} share @param {string} rgb */
  #inCell(text, left, top, share, rgb) {
    const side = this.view.cell;
    this.#text(text, left + side / 2 - 0.5, top + side / 2 - 0.5, side * share, rgb);
  }

  /** @param {string} text @param {number} x @param {number} y @param {number} size @param {string} rgb @param {number} [room] */
  #text(text, x, y, size, rgb, room) {
    this.pen.font = `600 ${size.toFixed(1)}px system-ui, sans-serif`;
    this.pen.fillStyle = rgb;
    this.pen.fillText(text, x, y + size * 0.06, room);
  }

  /** @param {string} rgb @param {number} left @param {number} top @param {number} width @param {number} height */
  #fill(rgb, left, top, width, height) {
    this.pen.fillStyle = rgb;
    this.pen.fillRect(left, top, width, height);
  }

  /** @param {number} left @param {number} top @param {() => void} draw */
  #clipped(left, top, draw) {
    const { pen, view } = this;
    pen.save();
    pen.beginPath();
    pen.rect(left, top, view.size[0], view.size[1]);
    pen.clip();
    draw();
    pen.restore();
  }
}
