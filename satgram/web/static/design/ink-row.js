// An InkRow lets the designer choose, colour, add and remove a draft's inks.

import {
  missingTriangles,
  wholeInks,
  withAnotherInk,
  withRgb,
  withTriangles,
  withoutInks,
} from "../model/inks.js";
import { halvesOf, inksOf } from "../model/palette.js";
import { box, button, fill, make } from "../ui/dom.js";
import { inkButtons } from "../ui/inks.js";
import { notify } from "../ui/notices.js";

/** @typedef {import("../model/drawing.js").Drawing} Drawing */

const NOT_GLUED = "Glued triangles cannot take blots, so these triangles are inks of their own.";

export class InkRow {
  ink = 1;

  /** @param {(change: (drawing: Drawing) => Drawing, field?: string) => void} edit @param {() => Drawing} current */
  constructor(edit, current) {
    this.edit = edit;
    this.current = current;
    this.swatches = box("swatches");
    this.pickers = ["Colour of this ink", "Colour of its right half"].map((ariaLabel) =>
      make("input", { type: "color", ariaLabel, oninput: () => this.#recolour() }),
    );
    this.triangleAdder = button("Add triangles", () => this.#addTriangles());
    this.remover = button("", () => edit((drawing) => withoutInks(drawing, this.#toRemove())));
    const adder = button("Add ink", () => this.#add(withAnotherInk));
    this.parts = [this.swatches, ...this.pickers, adder, this.triangleAdder, this.remover];
  }

  /** Choose an ink, by default the same one again, and show the palette as it is now. */
  choose(ink = this.ink) {
    const drawing = this.current();
    const { palette } = drawing;
    const hadFocus = this.swatches.contains(document.activeElement);
    this.ink = Math.min(ink, palette.length - 1);
    const buttons = inkButtons(drawing, this.ink, (other) => this.choose(other));
    fill(this.swatches, ...buttons);
    const { rgb } = palette[this.ink];
    const [left, diagonal, right] = halvesOf(rgb) ?? [rgb, "", rgb];
    this.swatches.hidden = palette.length === 2;
    this.remover.hidden = palette.length === 2 || (!diagonal && wholeInks(palette).length === 1);
    this.remover.textContent = this.#isCap() ? "Remove triangles" : "Remove ink";
    this.triangleAdder.hidden = Boolean(diagonal) || !missingTriangles(palette, this.ink).length;
    Object.assign(this.pickers[0], { value: left, hidden: this.#isCap() });
    Object.assign(this.pickers[1], { value: right, hidden: this.#isCap() || !diagonal });
    if (hadFocus) buttons[this.ink - 1].focus();
  }

  /**
   * Tell whether the chosen ink is a cap, which has its block's colour and is removed only with the
   * other caps.
   */
  #isCap() {
    const { kind, palette } = this.current();
    return kind.hasCaps && Boolean(halvesOf(palette[this.ink].rgb));
  }

  #toRemove() {
    const { palette } = this.current();
    return this.#isCap() ? inksOf(palette).filter((ink) => halvesOf(palette[ink].rgb)) : [this.ink];
  }

  #recolour() {
    const [left, right] = this.pickers.map(({ value }) => value);
    const diagonal = halvesOf(this.current().palette[this.ink].rgb)?.[1];
    const rgb = diagonal ? left + diagonal + right : left;
    this.edit((drawing) => withRgb(drawing, this.ink, rgb), `ink ${this.ink}`);
  }

  /** @param {(drawing: Drawing) => Drawing} change */
  #add(change) {
    const first = this.current().palette.length;
    this.edit(change);
    this.choose(first);
  }

  #addTriangles() {
    this.#add((drawing) => withTriangles(drawing, this.ink));
    const { palette, blots } = this.current();
    if (wholeInks(palette).length === 1 && blots.some(Boolean)) notify(NOT_GLUED, { calm: true });
  }
}
