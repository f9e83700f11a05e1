// Drawing the visible part of a board. The clues stay in view while the cells scroll.

import { contrasting } from "../model/colours.js";
import { BLANK, OPEN } from "../model/puzzle.js";
import { isDark } from "../ui/theme.js";
import { BAND_MARGIN, slotLength } from "./geometry.js";
import { MARKS, tentative } from "./marks.js";
import { Pen } from "./pen.js";

/**
 * @typedef {import("../model/puzzle.js").Puzzle} Puzzle
 * @typedef {import("./marks.js").Flag} Flag
 * @typedef {object} Scene
 * @property {Puzzle} puzzle
 * @property {Uint8Array} cells
 * @property {boolean} [crosses] whether blank cells are crossed out
 * @property {boolean} [revealed] the picture alone, without lines
 * @property {boolean} [letters] whether inks carry their symbols
 * @property {(axis: number, index: number) => boolean[]} [ticks]
 * @property {Partial<Record<Flag, number[]>>} [flags] cells
 * @property {Map<number, number>} [supposed] supposed or pencilled colours, by cell
 * @property {[number, number][]} [lines] (axis, index) of lines that stand out
 * @typedef {object} Position
 * @property {number[]} size of the canvas
 * @property {number[]} scroll of the cells
 * @property {number[]} clueScroll how far clues that overflow their band are pulled toward the cells
 * @property {number | null} cursor
 * @property {string} counter
 * @typedef {import("./geometry.js").Geometry & Position} View
 */

const BOLD_EVERY = 5;
// The paper is light in both, or a picture would be its own negative.
export const THEMES = {
  light: {
    band: "#eef0f4",
    text: "#1d2330",
    muted: "#535b6b",
    accent: "#2557c9",
    paper: "#ffffff",
  },
  dark: { band: "#323a4b", text: "#f2f4f9", muted: "#d3d9e5", accent: "#9dbdff", paper: "#d4d8e0" },
};
const PLAIN_INK = "#161a24";
const [CURRENT, STANDING_OUT] = ["#5b8def30", "#ffb40038"];

/** @param {Puzzle} puzzle */
export const isPlain = ({ palette }) =>
  palette.length === 2 && palette[0].rgb === "#ffffff" && palette[1].rgb === "#000000";

export class Painter {
  /** @param {CanvasRenderingContext2D} context @param {Scene} scene @param {View} view */
  constructor(context, scene, view) {
    this.pen = new Pen(context);
    this.scene = scene;
    this.view = view;
    this.theme = THEMES[isDark() ? "dark" : "light"];
    this.plain = isPlain(scene.puzzle);
    this.rgbs = this.plain
      ? [this.theme.paper, PLAIN_INK]
      : scene.puzzle.palette.map(({ rgb }) => rgb);
    const isLight = contrasting(this.rgbs[BLANK]) === "#000000";
    this.onPaper = isLight ? "#4d5566" : "#e2e5ec";
    this.pencil = isLight ? "#1746b0" : "#c4d7ff";
  }

  paint() {
    const { pen, view, theme } = this;
    const [left, top] = view.bands;
    pen.box(theme.band, 0, 0, view.size[0], view.size[1]);
    pen.beyond(left, top, () => this.#grid());
    pen.beyond(0, top, () => this.#clues(0));
    pen.beyond(left, 0, () => this.#clues(1));
    pen.text(theme.accent, view.counter, left / 2, top / 2, Math.min(30, left / 1.6, top * 0.8));
    for (const side of [0, 1]) this.#signsOfMore(side);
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

  /** @param {number} cell @returns {[number, number, number]} its left, its top, and its side within the lines */
  #square(cell) {
    const { width } = this.scene.puzzle;
    const side = this.view.cell - Number(this.view.cell >= 10);
    return [this.#edge(0, cell % width), this.#edge(1, Math.floor(cell / width)), side];
  }

  #grid() {
    const { pen, scene, view } = this;
    const { width, height } = scene.puzzle;
    const [columns, rows] = [this.#visible(0), this.#visible(1)];
    pen.box(this.rgbs[BLANK], 0, 0, view.size[0], view.size[1]);
    if (!scene.revealed) this.#tintLines();
    for (const y of rows) for (const x of columns) this.#cell(y * width + x);
    if (scene.revealed) return;
    this.#rules(0, columns, width);
    this.#rules(1, rows, height);
    for (const [cell, colour] of scene.supposed ?? []) {
      const rgb = this.plain ? this.pencil : this.rgbs[colour];
      tentative(pen, ...this.#square(cell), colour === BLANK ? null : rgb, this.pencil);
    }
    const flags = { ...scene.flags, cursor: view.cursor === null ? [] : [view.cursor] };
    for (const [flag, cells] of Object.entries(flags))
      for (const cell of cells) MARKS[/** @type {Flag} */ (flag)](pen, ...this.#square(cell));
  }

  /** @param {number} cell */
  #cell(cell) {
    const { pen, scene, view } = this;
    const colour = scene.cells[cell];
    if (colour === OPEN || (colour === BLANK && (!scene.crosses || scene.revealed))) return;
    const [left, top, side] = this.#square(cell);
    const [x, y] = [left + side / 2, top + side / 2];
    if (colour === BLANK)
      return pen.cross(this.onPaper, x, y, side * 0.2, Math.max(1.2, side / 16));
    pen.box(this.rgbs[colour], left, top, view.cell, view.cell);
    if (view.lettered && !scene.revealed)
      pen.text(
        contrasting(this.rgbs[colour]),
        scene.puzzle.palette[colour].symbol,
        x,
        y,
        side * 0.42,
      );
  }

  #tintLines() {
    const { cell, size } = this.view;
    for (const [axis, index, rgb] of this.#tinted()) {
      if (axis) this.pen.box(rgb, this.#edge(0, index), 0, cell, size[1]);
      else this.pen.box(rgb, 0, this.#edge(1, index), size[0], cell);
    }
  }

  /** The cursor's lines and those that stand out. @returns {[number, number, string][]} */
  #tinted() {
    const { cursor } = this.view;
    const { puzzle, lines = [], revealed } = this.scene;
    /** @type {[number, number, string][]} */
    const tinted = lines.map(([axis, index]) => [axis, index, STANDING_OUT]);
    if (cursor !== null && !revealed)
      tinted.push(
        [0, Math.floor(cursor / puzzle.width), CURRENT],
        [1, cursor % puzzle.width, CURRENT],
      );
    return tinted;
  }

  /** @param {number} side @param {number[]} visible @param {number} count */
  #rules(side, visible, count) {
    const { cell, size } = this.view;
    for (const index of [...visible, count]) {
      const bold = index % BOLD_EVERY === 0 || index === count;
      if (!bold && cell < 6) continue;
      const thickness = bold && cell >= 12 ? 2 : 1;
      const rgb = bold ? "#6a7280" : "#79818f99";
      const at = this.#edge(side, index) - (index ? thickness : 0);
      if (side) this.pen.box(rgb, 0, at, size[0], thickness);
      else this.pen.box(rgb, at, 0, thickness, size[1]);
    }
  }

  /** @param {number} axis 0 for the rows' clues, 1 for the columns' */
  #clues(axis) {
    const { pen, scene, view } = this;
    const band = view.bands[axis];
    const tinted = this.#tinted().filter((line) => line[0] === axis);
    for (const index of this.#visible(1 - axis)) {
      const across = this.#edge(1 - axis, index);
      /** @type {(along: number, length: number) => [number, number, number, number]} */
      const area = (along, length) =>
        axis ? [across, along, view.cell, length] : [along, across, length, view.cell];
      if (index % 2) pen.box("#8a92a31c", ...area(0, band));
      for (const [, at, rgb] of tinted) if (at === index) pen.box(rgb, ...area(0, band));
      // A bar too, since a tint is faint.
      if (scene.lines?.some((line) => line[0] === axis && line[1] === index))
        pen.box(isDark() ? "#ffb400" : "#a84a00", ...area(band - 3, 3));
      this.#clue(axis, index, area);
    }
  }

  /**
   * From the cells outward. Dots stand for the numbers that do not fit.
   * @param {number} axis @param {number} index
   * @param {(along: number, length: number) => [number, number, number, number]} area
   */
  #clue(axis, index, area) {
    const { scene, view } = this;
    const clue = scene.puzzle.clues[axis][index];
    const blocks = clue?.length ? clue : [null];
    const ticks = scene.ticks?.(axis, index) ?? [];
    const texts = blocks.map((block) => {
      if (!block) return clue ? "0" : "?";
      return block.length + (view.lettered ? scene.puzzle.palette[block.ink].symbol : "");
    });
    const slots = texts.map((text) => slotLength(axis, text.length) * view.font);
    const inner = view.bands[axis] - BAND_MARGIN + 2;
    const overflow = Math.max(0, slots.reduce((sum, slot) => sum + slot) - inner);
    const pulled = Math.min(overflow, view.clueScroll[axis]);
    const dots = view.font * 0.8;
    const [from, to] = [pulled < overflow ? dots : 0, pulled > 0 ? inner - dots : inner];
    let end = inner + pulled;
    for (let place = blocks.length - 1; place >= 0; end -= slots[place--]) {
      const start = end - slots[place];
      if (start >= from - 0.5 && end <= to + 0.5)
        this.#number(blocks[place], texts[place], area(start, slots[place]), ticks[place]);
    }
    if (from) this.#number(null, "…", area(0, dots), false);
    if (to < inner) this.#number(null, "…", area(to, dots), false);
  }

  /**
   * @param {import("../model/puzzle.js").Block | null} block @param {string} text
   * @param {[number, number, number, number]} area @param {boolean} ticked
   */
  #number(block, text, [left, top, width, height], ticked) {
    const { pen, theme } = this;
    const { font } = this.view;
    const [x, y] = [left + width / 2, top + height / 2];
    let rgb = block && !ticked ? theme.text : theme.muted;
    if (block && !this.plain && !ticked) {
      pen.box("#8a92a3", left, top, width, height); // A rim keeps a dark ink apart from a dark page.
      pen.box(this.rgbs[block.ink], left + 0.5, top + 0.5, width - 1, height - 1);
      rgb = contrasting(this.rgbs[block.ink]);
    }
    pen.text(rgb, text, x, y, font, width * 0.86); // Neighbours must not run together.
    if (ticked) pen.box(rgb, x - font * 0.45, y - 0.5, font * 0.9, 1.3);
  }

  /** An arrow at each edge beyond which there are more cells, and a bar for the part in view. @param {number} side */
  #signsOfMore(side) {
    const { pen, view } = this;
    const [start, end] = [view.bands[side], view.size[side]];
    const hidden = view.whole[side] - end;
    if (hidden <= 0) return;
    const place = (/** @type {number} */ along, /** @type {number} */ across) =>
      side ? [across, along] : [along, across];
    const [shown, all, far] = [end - start, view.whole[side] - start, view.size[1 - side]];
    const [left, top] = place(start + (shown * view.scroll[side]) / all, far - 4);
    const [width, height] = place((shown * shown) / all, 4);
    pen.box(this.pencil, left, top, width, height);
    const middle = (view.bands[1 - side] + far) / 2;
    const arrows = [
      view.scroll[side] > 0 && [start + 2, 1],
      view.scroll[side] < hidden && [end - 2, -1],
    ];
    for (const [tip, inward] of arrows.filter((arrow) => arrow !== false)) {
      const triangle = (/** @type {number} */ from, /** @type {number} */ reach) => [
        place(tip + inward * from, middle),
        place(tip + inward * (from + reach), middle - reach),
        place(tip + inward * (from + reach), middle + reach),
      ];
      pen.polygon("#ffffff", triangle(0, 15));
      pen.polygon("#1746b0", triangle(3, 10));
    }
  }
}
