// Help toward a unique puzzle: ranked edits of one cell, or a whole repair.

import { Asker } from "./api.js";
import { box, button, fill, plural, remark } from "./dom.js";
import { imagesOf, lockOf, toPuzzle } from "./drawing.js";
import { BLANK, cellAt, cellsOf, colourOf } from "./puzzle.js";

/**
 * @typedef {import("./drawing.js").Drawing} Drawing
 * @typedef {object} Desk what the mender needs of the designer
 * @property {() => Drawing} drawing
 * @property {() => string} symmetry
 * @property {(cells: Uint8Array) => void} apply
 * @property {(cells: number[]) => void} point outlines cells
 */

export class Mender {
  /** @param {Desk} desk @param {AbortSignal} signal */
  constructor(desk, signal) {
    this.desk = desk;
    this.asker = new Asker(signal);
    this.buttons = box(
      "row",
      button("Make it unique", () => this.#repair(), { className: "primary" }),
      button("Suggest edits", () => this.#suggest()),
    );
    this.said = box("stack choices");
    this.element = box("stack", this.buttons, this.asker.element, this.said);
  }

  /** The drawing has changed. */
  reset() {
    this.asker.forget();
    fill(this.said);
  }

  #request() {
    const drawing = this.desk.drawing();
    return {
      puzzle: toPuzzle(drawing),
      lock: lockOf(drawing),
      symmetry: this.desk.symmetry(),
      seconds: 120,
    };
  }

  async #repair() {
    const made = await this.asker.get("repair", this.#request());
    if (!made) return;
    const drawing = this.desk.drawing();
    if (made.changed.length) this.desk.apply(cellsOf(made.goal, drawing.palette));
    this.desk.point(
      made.changed.map((/** @type {[number, number]} */ place) => cellAt(drawing, place)),
    );
    fill(
      this.said,
      remark(
        made.changed.length
          ? `Changed ${plural(made.changed.length, "cell")}, outlined.`
          : "Nothing had to change.",
      ),
    );
  }

  async #suggest() {
    const answer = await this.asker.get("suggest", this.#request());
    if (!answer) return;
    const drawing = this.desk.drawing();
    /** @type {{cell: [number, number], symbol: string, open: number}[]} */
    const edits = answer.suggestions;
    const choices = edits.map(({ cell, symbol, open }) => {
      const colour = colourOf(drawing.palette, symbol);
      const cells = imagesOf(drawing, this.desk.symmetry(), cellAt(drawing, cell));
      const verb =
        colour === BLANK ? "Clear" : drawing.palette.length > 2 ? `Ink ${symbol} in` : "Fill";
      const outcome = open ? `${open} left open` : "solves it";
      const point = () => this.desk.point(cells);
      const apply = () =>
        this.desk.apply(drawing.cells.map((old, at) => (cells.includes(at) ? colour : old)));
      return button(`${verb} row ${cell[0]}, column ${cell[1]}: ${outcome}`, apply, {
        onmouseenter: point,
        onfocus: point,
      });
    });
    this.desk.point(edits.map(({ cell }) => cellAt(drawing, cell)));
    fill(this.said, ...choices, !choices.length && remark("No single edit helps line logic."));
  }
}
