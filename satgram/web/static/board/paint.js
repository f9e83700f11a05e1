// This module paints what the flat boards share: colours, the marks on cells, and the numbers of
// clues.

import { contrasting } from "../model/colours.js";
import { encloses } from "../model/geometry.js";
import { BLANK, OPEN, halvesOf, recoloured } from "../model/palette.js";
import { isDark } from "../ui/theme.js";
import { numberText } from "./sizing.js";
import { MARKS, stepNumber, tentative } from "./marks.js";
import { Pen } from "./pen.js";

/**
 * @typedef {import("../model/puzzle.js").Puzzle} Puzzle
 * @typedef {import("./marks.js").Flag} Flag
 * @typedef {import("./marks.js").Spot} Spot
 * @typedef {import("../model/geometry.js").Line} Line
 * @typedef {import("../model/clue-kind.js").Block} Block
 * @typedef {{line: Line, block?: number, corners: number[][]}} Target
 *   A Target is the area of a clue, or of one of its numbers.
 * @typedef {{side: number, direction: number, corners: number[][]}} Arrow
 *   An Arrow is the area in which a press scrolls across (side 0) or down (side 1).
 * @typedef {object} Scene
 * @property {Puzzle} puzzle
 * @property {Uint8Array} cells
 * @property {boolean} [crosses] Blank cells are crossed out if this is true.
 * @property {boolean} [revealed] The picture is shown alone, without lines, if this is true.
 * @property {string[]} [colours]
 *   Each cube of a finished object has this colour, or its ink's if the entry is empty.
 * @property {boolean} [showsChipped] Chipped cubes are offered to be put back if this is true.
 * @property {boolean} [letters] Inks carry their symbols if this is true.
 * @property {(line: Line) => boolean[]} [ticks]
 * @property {Partial<Record<Flag, number[]>>} [flags] Each flag lists the cells that carry it.
 * @property {Map<number, number>} [supposed] These cells have a supposed or pencilled colour.
 * @property {Map<number, number>} [steps] These cells carry the number of a hint's step.
 * @property {Line[]} [lines] These lines stand out.
 * @typedef {object} Position
 * @property {number[]} size The canvas has this size.
 * @property {number[]} scroll The cells are scrolled this far.
 * @property {number[]} clueScroll
 *   Clues that overflow their band are pulled this far toward the cells.
 * @property {number | null} cursor
 * @property {string} counter
 * @typedef {import("./sizing.js").Sizes & Position} View
 */

export const BOLD_EVERY = 5;
export const [BOLD_RULE, THIN_RULE, STRIPE, RIM] = ["#6a7280", "#79818f99", "#8a92a31c", "#8a92a3"];
// The paper is light in both themes, or a picture would be its own negative.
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
const ARROW_REACH = 18; // A press within so many pixels of an arrow's tip is meant for the arrow.
const LEAST_LETTERED_SIDE = 8;
const PLAIN_INK = "#161a24";
const [CURRENT, STANDING_OUT] = ["#5b8def30", "#ffb40038"];

/**
 * Tell whether a puzzle has only one black ink on white paper, apart from any caps.
 * @param {Puzzle} puzzle
 */
export const isPlain = ({ kind, palette }) =>
  !kind.namesInks(palette) &&
  palette[BLANK].rgb === "#ffffff" &&
  palette.slice(1).every(({ rgb }) => /^(#ffffff.)?#000000(.#ffffff)?$/.test(rgb));

/**
 * A Painter paints one frame of a flat board. Each arrangement has a subclass, which draws the
 * lines and places the clues.
 */
export class Painter {
  /** The clues and their numbers were drawn in these places. @type {Target[]} */
  targets = [];
  /** @type {Arrow[]} */ arrows = [];

  /** @param {CanvasRenderingContext2D} context @param {Scene} scene @param {View} view */
  constructor(context, scene, view) {
    this.pen = new Pen(context);
    this.scene = scene;
    this.view = view;
    this.theme = THEMES[isDark() ? "dark" : "light"];
    this.plain = isPlain(scene.puzzle);
    this.rgbs = this.rgbsWith(PLAIN_INK, this.theme.paper);
    const isLight = contrasting(this.rgbs[BLANK]) === "#000000";
    this.onPaper = isLight ? "#4d5566" : "#e2e5ec";
    this.pencil = isLight ? "#1746b0" : "#c4d7ff";
    // A line that stands out also gets a bar in this colour, since a tint is faint.
    this.bar = isDark() ? "#ffb400" : "#a84a00";
  }

  /**
   * Return the palette's colours, with black and white replaced by `ink` and `paper` if the puzzle
   * is plain.
   * @param {string} ink @param {string} paper
   */
  rgbsWith(ink, paper) {
    const replaced = (/** @type {string} */ rgb) => (rgb === "#000000" ? ink : paper);
    return this.scene.puzzle.palette.map(({ rgb }) =>
      this.plain ? recoloured(rgb, replaced) : rgb,
    );
  }

  paint() {
    this.pen.box(this.theme.band, 0, 0, this.view.size[0], this.view.size[1]);
    this.paintBoard();
    for (const side of [0, 1]) this.#signsOfMore(side);
  }

  paintBoard() {}

  /**
   * Return the number that was drawn at a point, or else the clue there, if there is one.
   * @param {number[]} point
   */
  targetAt(point) {
    return this.targets.findLast(({ corners }) => encloses(corners, point));
  }

  /**
   * Draw on a cell what its fill does not say: a blank's cross, or the ink's letter.
   * @param {number} colour @param {Spot} spot
   */
  sign(colour, { left, top, side }) {
    const { pen, scene, view } = this;
    const [x, y] = [left + side / 2, top + side / 2];
    if (scene.revealed || colour === OPEN) return;
    if (colour === BLANK && scene.crosses)
      pen.cross(this.onPaper, x, y, side * 0.2, Math.max(1.2, side / 16));
    if (colour === BLANK || !view.lettered || side < LEAST_LETTERED_SIDE) return;
    const [rgb, { symbol }] = [this.rgbs[colour], scene.puzzle.palette[colour]];
    const size = Math.max(side * 0.42, Math.min(9, side * 0.7));
    if (halvesOf(rgb)) pen.edgedText(symbol, x, y, size);
    else pen.text(contrasting(rgb), symbol, x, y, size);
  }

  /** Draw the pencil marks, the flags and the cursor. @param {(cell: number) => Spot} spotOf */
  marks(spotOf) {
    const { pen, scene, view } = this;
    const pencilled = this.rgbsWith(this.pencil, this.theme.paper);
    for (const [cell, colour] of scene.supposed ?? [])
      tentative(pen, spotOf(cell), colour === BLANK ? null : pencilled[colour], this.pencil);
    for (const [cell, step] of scene.steps ?? []) stepNumber(pen, spotOf(cell), step);
    const flags = { ...scene.flags, cursor: view.cursor === null ? [] : [view.cursor] };
    for (const [flag, cells] of Object.entries(flags))
      for (const cell of cells) MARKS[/** @type {Flag} */ (flag)](pen, spotOf(cell));
  }

  /**
   * Return the tints to lay over a line, because it stands out or passes through the cursor.
   * @param {Line} line
   */
  tintsOf([axis, index]) {
    const { cursor } = this.view;
    const { puzzle, revealed } = this.scene;
    const isCurrent =
      cursor !== null && !revealed && puzzle.geometry.linesThrough(cursor)[axis][1] === index;
    return [
      ...(this.standsOut([axis, index]) ? [STANDING_OUT] : []),
      ...(isCurrent ? [CURRENT] : []),
    ];
  }

  /** @param {Line} line */
  standsOut([axis, index]) {
    return this.scene.lines?.some((line) => line[0] === axis && line[1] === index);
  }

  /**
   * Return what stands in each slot of a line's clue. An empty or hidden clue has one slot, with no
   * block.
   * @param {Line} line
   */
  slotsOf(line) {
    const { puzzle, ticks } = this.scene;
    const clue = puzzle.clues[line[0]][line[1]];
    if (!clue?.length)
      return [{ block: null, text: clue ? "0" : puzzle.kind.hiddenLabel, ticked: false }];
    const ticked = ticks?.(line) ?? [];
    return clue.map((block, place) => ({
      block,
      text: numberText(puzzle, block, this.view.lettered),
      ticked: Boolean(ticked[place]),
    }));
  }

  /**
   * Return the ink's colour on which a number of a clue stands, or "" if it stands on the band.
   * @param {{block: Block | null, ticked: boolean}} slot
   */
  groundOf({ block, ticked }) {
    return block?.ink && !this.plain && !ticked ? this.rgbs[block.ink] : "";
  }

  /**
   * Draw one number of a clue around a point, and strike it through if it is ticked off.
   * @param {{block: Block | null, text: string, ticked: boolean}} slot @param {number[]} middle
   * @param {number} room
   */
  numeral(slot, [x, y], room) {
    const { pen, theme } = this;
    const { font } = this.view;
    const ground = this.groundOf(slot);
    if (halvesOf(ground)) return pen.edgedText(slot.text, x, y, font, room);
    const onBand = slot.block && !slot.ticked ? theme.text : theme.muted;
    pen.text(ground ? contrasting(ground) : onBand, slot.text, x, y, font, room);
    if (slot.ticked) pen.box(onBand, x - font * 0.45, y - 0.5, font * 0.9, 1.3);
  }

  /**
   * Show that a board scrolls across (side 0) or down (side 1). Draw an arrow at each edge beyond
   * which there are more cells, and a bar for the part in view.
   * @param {number} side
   */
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
      const [edge, inner] = [tip - 2 * inward, tip + ARROW_REACH * inward];
      const [before, after] = [middle - ARROW_REACH, middle + ARROW_REACH];
      const corners = [
        place(edge, before),
        place(inner, before),
        place(inner, after),
        place(edge, after),
      ];
      this.arrows.push({ side, direction: -inward, corners });
    }
  }
}
