// This module arranges and paints a board of square cells. The clues lie in two bands, which stay
// in view while the cells scroll.

import { BLANK, OPEN } from "../model/palette.js";
import { LARGEST_FONT, LEGIBLE_FONT, isLettered, numberText, textLength } from "./sizing.js";
import { BOLD_EVERY, BOLD_RULE, Painter, RIM, STRIPE, THIN_RULE } from "./paint.js";
import { cornersOf } from "./pen.js";

/**
 * @typedef {import("./sizing.js").Arrangement} Arrangement
 * @typedef {(along: number, length: number) => [number, number, number, number]} Area
 *   An Area gives the rectangle of part of a clue.
 */

const MOST_FOR_CLUES = 0.42; // The clues take at most this share of the room.
const STEADY_SHARE = 0.24;
const BAND_MARGIN = 5;
// A cap and its margin are measured in font sizes. The margin keeps a cap from the next block.
const [CAP, CAP_MARGIN] = [0.7, 0.28];

/** @param {number | undefined} cap */
const capLength = (cap) => (cap ? CAP + CAP_MARGIN : 0);

/** @type {Arrangement["slotLength"]} */
function slotLength(puzzle, block, axis, lettered) {
  const text = block ? numberText(puzzle, block, lettered) : puzzle.kind.hiddenLabel;
  const number = axis ? 1.2 : textLength(text.length);
  return capLength(block?.start) + number + capLength(block?.end);
}

/** @type {Arrangement["sizesAt"]} */
function sizesAt(request, cell) {
  const { puzzle, lengths, room, steady } = request;
  const sides = puzzle.geometry.extent;
  const font = Math.min(LARGEST_FONT, Math.max(Math.min(LEGIBLE_FONT, cell), cell * 0.58));
  const lettered = isLettered(request);
  const needed = lengths[Number(lettered)].map(
    (ofAxis) => Math.ceil(Math.max(...ofAxis) * font) + BAND_MARGIN,
  );
  const bands = needed.map((length, side) => {
    const usual = (1.3 * font * (sides[side] + 6)) / 4;
    return Math.ceil(
      steady
        ? Math.min(usual, STEADY_SHARE * room[side])
        : Math.min(length, MOST_FOR_CLUES * room[side]),
    );
  });
  const whole = bands.map((band, side) => band + sides[side] * cell);
  return { cell, font, lettered, needed, bands, origin: bands, whole };
}

class SquarePainter extends Painter {
  paintBoard() {
    const { pen, view, theme } = this;
    const [left, top] = view.bands;
    pen.beyond(left, top, () => this.#grid());
    pen.beyond(0, top, () => this.#clues(0));
    pen.beyond(left, 0, () => this.#clues(1));
    pen.text(theme.accent, view.counter, left / 2, top / 2, Math.min(30, left / 1.6, top * 0.8));
  }

  /**
   * Return where a column's left edge (side 0) or a row's top (side 1) lies on the canvas.
   * @param {number} side @param {number} index
   */
  #edge(side, index) {
    return this.view.bands[side] + index * this.view.cell - this.view.scroll[side];
  }

  /**
   * Return the indices of the columns (side 0) or rows (side 1) that are in view.
   * @param {number} side
   */
  #visible(side) {
    const { cell, scroll, size, bands } = this.view;
    const count = this.scene.puzzle.geometry.extent[side];
    const first = Math.max(0, Math.floor(scroll[side] / cell));
    const end = Math.min(count, Math.ceil((scroll[side] + size[side] - bands[side]) / cell));
    return Array.from({ length: Math.max(0, end - first) }, (_, offset) => first + offset);
  }

  /**
   * Return the square that a cell takes on the canvas, inside the grid's rules.
   * @param {number} cell @returns {import("./marks.js").Spot}
   */
  #spot(cell) {
    const [x, y] = this.scene.puzzle.geometry.placeInBox(cell);
    const [left, top] = [this.#edge(0, x), this.#edge(1, y)];
    const side = this.view.cell - Number(this.view.cell >= 10);
    return { left, top, side, corners: cornersOf(left, top, side, side) };
  }

  #grid() {
    const { pen, scene, view } = this;
    const { width, height } = scene.puzzle.geometry;
    const [columns, rows] = [this.#visible(0), this.#visible(1)];
    pen.box(this.rgbs[BLANK], 0, 0, view.size[0], view.size[1]);
    if (!scene.revealed) this.#tintLines(columns, rows);
    for (const y of rows) for (const x of columns) this.#cell(y * width + x);
    if (scene.revealed) return;
    this.#rules(0, columns, width);
    this.#rules(1, rows, height);
    this.marks((cell) => this.#spot(cell));
  }

  /** @param {number} cell */
  #cell(cell) {
    const { pen, scene, view } = this;
    const colour = scene.cells[cell];
    if (colour === OPEN || (colour === BLANK && !scene.crosses)) return;
    const spot = this.#spot(cell);
    if (colour !== BLANK) pen.swatch(this.rgbs[colour], spot.left, spot.top, view.cell, view.cell);
    this.sign(colour, spot);
  }

  /** @param {number[]} columns @param {number[]} rows */
  #tintLines(columns, rows) {
    const { cell, size } = this.view;
    for (const y of rows)
      for (const rgb of this.tintsOf([0, y])) this.pen.box(rgb, 0, this.#edge(1, y), size[0], cell);
    for (const x of columns)
      for (const rgb of this.tintsOf([1, x])) this.pen.box(rgb, this.#edge(0, x), 0, cell, size[1]);
  }

  /**
   * Draw the rules between the visible columns (side 0) or rows (side 1).
   * @param {number} side @param {number[]} visible @param {number} count
   */
  #rules(side, visible, count) {
    const { cell, size } = this.view;
    for (const index of [...visible, count]) {
      const bold = index % BOLD_EVERY === 0 || index === count;
      if (!bold && cell < 6) continue;
      const thickness = bold && cell >= 12 ? 2 : 1;
      const rgb = bold ? BOLD_RULE : THIN_RULE;
      const at = this.#edge(side, index) - (index ? thickness : 0);
      if (side) this.pen.box(rgb, 0, at, size[0], thickness);
      else this.pen.box(rgb, at, 0, thickness, size[1]);
    }
  }

  /**
   * Draw the band of the rows' clues (axis 0) or the columns' clues (axis 1).
   * @param {number} axis
   */
  #clues(axis) {
    const { pen, view } = this;
    const band = view.bands[axis];
    for (const index of this.#visible(1 - axis)) {
      const across = this.#edge(1 - axis, index);
      /** @type {Area} */
      const area = (along, length) =>
        axis ? [across, along, view.cell, length] : [along, across, length, view.cell];
      if (index % 2) pen.box(STRIPE, ...area(0, band));
      for (const rgb of this.tintsOf([axis, index])) pen.box(rgb, ...area(0, band));
      if (this.standsOut([axis, index])) pen.box(this.bar, ...area(band - 3, 3));
      this.targets.push({ line: [axis, index], corners: cornersOf(...area(0, band)) });
      this.#clue([axis, index], area);
    }
  }

  /**
   * Draw a line's clue, from the cells outward. Dots stand for the numbers that do not fit.
   * @param {import("../model/geometry.js").Line} line @param {Area} area
   */
  #clue(line, area) {
    const { scene, view } = this;
    const [axis] = line;
    const slots = this.slotsOf(line);
    const lengths = slots.map(
      ({ block }) => slotLength(scene.puzzle, block, axis, view.lettered) * view.font,
    );
    const inner = view.bands[axis] - BAND_MARGIN + 2;
    const overflow = Math.max(0, lengths.reduce((sum, length) => sum + length) - inner);
    const pulled = Math.min(overflow, view.clueScroll[axis]);
    const dots = view.font * 0.8;
    const [from, to] = [pulled < overflow ? dots : 0, pulled > 0 ? inner - dots : inner];
    let end = inner + pulled;
    for (let place = slots.length - 1; place >= 0; end -= lengths[place--]) {
      const start = end - lengths[place];
      if (start < from - 0.5 || end > to + 0.5) continue;
      this.#slot(slots[place], axis, area, start, end);
      const corners = cornersOf(...area(start, lengths[place]));
      if (slots[place].block) this.targets.push({ line, block: place, corners });
    }
    const more = { block: null, text: "…", ticked: false };
    if (from) this.#slot(more, axis, area, 0, dots);
    if (to < inner) this.#slot(more, axis, area, to, to + dots);
  }

  /**
   * Draw one number of a clue with its ground and its caps, between two distances along the band.
   * @param {Parameters<Painter["numeral"]>[0]} slot @param {number} axis @param {Area} area
   * @param {number} start @param {number} end
   */
  #slot(slot, axis, area, start, end) {
    const { pen } = this;
    const { font } = this.view;
    const { block, ticked } = slot;
    const [from, to] = [start + capLength(block?.start) * font, end - capLength(block?.end) * font];
    const [left, top, width, height] = area(from, to - from);
    const ground = this.groundOf(slot);
    if (ground) {
      pen.box(RIM, left, top, width, height); // The rim keeps a dark ink apart from a dark page.
      pen.swatch(ground, left + 0.5, top + 0.5, width - 1, height - 1);
    }
    // The number is narrower than its slot, so that neighbours do not run together.
    this.numeral(slot, [left + width / 2, top + height / 2], width * 0.86);
    // A cap moves up to its own number. In a row there is more room for that.
    const closer = ground ? 0 : (axis ? 0.06 : 0.16) * font;
    if (block?.start) this.#cap(block.start, area(from - CAP * font + closer, CAP * font), ticked);
    if (block?.end) this.#cap(block.end, area(to - closer, CAP * font), ticked);
  }

  /** @param {number} ink @param {ReturnType<Area>} area @param {boolean} ticked */
  #cap(ink, [left, top, width, height], ticked) {
    const { pen } = this;
    const side = CAP * this.view.font;
    const [x, y] = [left + (width - side) / 2, top + (height - side) / 2];
    pen.context.globalAlpha = ticked ? 0.45 : 1;
    // A cap keeps its paper even on a dark band, where it would otherwise look like its opposite.
    pen.box(this.rgbs[BLANK], x - 1, y - 1, side + 2, side + 2);
    pen.swatch(this.rgbs[ink], x, y, side, side);
    pen.context.globalAlpha = 1;
  }
}

/** @type {Arrangement} */
export const SQUARES = {
  slotLength,
  sizesAt,
  leastCellToPlay: [11, 14],
  scrollingCell: 20,
  Painter: SquarePainter,
};
