// A RepairPanel helps toward a unique puzzle, with ranked edits of one cell or a whole repair.

import { Asker } from "../ui/api.js";
import { box, button, fill, plural, remark } from "../ui/dom.js";
import { lockOf, toPuzzle } from "../model/draft.js";
import { imagesOf } from "../model/drawing.js";
import { BLANK, colourOf } from "../model/palette.js";
import { cellAt, cellsOf, fromNative, kindsOf } from "../model/puzzle.js";

/**
 * @typedef {import("../model/drawing.js").Drawing} Drawing
 * @typedef {object} Editor An Editor gives the panel what it needs of the Design screen.
 * @property {() => Drawing} drawing
 * @property {() => string} symmetry
 * @property {(cells: Uint8Array) => void} apply
 * @property {(cells: number[]) => void} point It outlines some cells.
 */

export class RepairPanel {
  /** @param {Editor} editor @param {AbortSignal} signal */
  constructor(editor, signal) {
    this.editor = editor;
    this.asker = new Asker(signal);
    this.buttons = box(
      "row",
      button("Make it unique", () => this.#repair(), { className: "primary" }),
      button("Suggest edits", () => this.#suggest()),
    );
    this.said = box("stack choices");
    this.element = box("stack", this.buttons, this.said);
  }

  /** Drop the suggested edits and any request under way, because the drawing has changed. */
  reset() {
    this.asker.forget();
    fill(this.said);
  }

  /** Show the buttons for repair once line logic has stalled, or say why this kind has none. */
  offer() {
    const kinds = kindsOf(fromNative(toPuzzle(this.editor.drawing())));
    this.buttons.hidden = kinds.length > 0;
    if (kinds.length)
      fill(this.said, remark(`Repair and suggested edits cannot take ${kinds.join(" or ")}.`));
  }

  #request() {
    const drawing = this.editor.drawing();
    return {
      puzzle: toPuzzle(drawing),
      lock: lockOf(drawing),
      symmetry: this.editor.symmetry(),
      seconds: 120,
    };
  }

  async #repair() {
    const made = await this.asker.get("Making it unique", "repair", this.#request());
    if (!made) return;
    const drawing = this.editor.drawing();
    /** @type {[number, number][]} */
    const changed = made.changed;
    if (changed.length) this.editor.apply(cellsOf(made.goal, drawing.palette));
    this.editor.point(changed.map((place) => cellAt(drawing, place)));
    const report = `Changed ${plural(changed.length, "cell")}, outlined.`;
    fill(this.said, remark(changed.length ? report : "Nothing had to change."));
  }

  async #suggest() {
    const answer = await this.asker.get("Looking for edits", "suggest", this.#request());
    if (!answer) return;
    const drawing = this.editor.drawing();
    /** @type {{cell: [number, number], symbol: string, open: number}[]} */
    const edits = answer.suggestions;
    const choices = edits.map(({ cell, symbol, open }) => {
      const colour = colourOf(drawing.palette, symbol);
      const images = imagesOf(drawing, this.editor.symmetry(), cellAt(drawing, cell), colour);
      const cells = [...images.keys()];
      const verb =
        colour === BLANK ? "Clear" : drawing.palette.length > 2 ? `Ink ${symbol} in` : "Fill";
      const outcome = open ? `${open} left open` : "solves it";
      const point = () => this.editor.point(cells);
      const apply = () =>
        this.editor.apply(drawing.cells.map((old, at) => (cells.includes(at) ? colour : old)));
      return button(`${verb} row ${cell[0]}, column ${cell[1]}: ${outcome}`, apply, {
        onmouseenter: point,
        onfocus: point,
      });
    });
    this.editor.point(edits.map(({ cell }) => cellAt(drawing, cell)));
    if (choices.length) fill(this.said, ...choices);
    else fill(this.said, remark("None of the single edits that were tried helps."));
    this.said.scrollIntoView({ block: "nearest" });
  }
}
