// Choosing, colouring, adding and removing a draft's inks.

import { withAnotherInk, withoutInk } from "../model/drawing.js";
import { box, button, fill, make } from "../ui/dom.js";
import { inkButtons } from "../ui/inks.js";

/** @typedef {import("../model/drawing.js").Drawing} Drawing */

export class InkRow {
  ink = 1;

  /** @param {(change: (drawing: Drawing) => Drawing, field?: string) => void} edit @param {() => Drawing} current */
  constructor(edit, current) {
    this.current = current;
    this.swatches = box("swatches");
    this.picker = make("input", { type: "color", ariaLabel: "Colour of this ink" });
    const recoloured = (/** @type {Drawing} */ drawing) => {
      const swatch = { ...drawing.palette[this.ink], rgb: this.picker.value };
      return { ...drawing, palette: drawing.palette.with(this.ink, swatch) };
    };
    this.picker.oninput = () => edit(recoloured, `ink ${this.ink}`);
    const add = () => {
      edit(withAnotherInk);
      this.choose(current().palette.length - 1);
    };
    this.remover = button("Remove ink", () => edit((drawing) => withoutInk(drawing, this.ink)));
    this.parts = [this.swatches, this.picker, button("Add ink", add), this.remover];
  }

  /** It also shows the palette as it is now. */
  choose(ink = this.ink) {
    const { palette } = this.current();
    const hadFocus = this.swatches.contains(document.activeElement);
    this.ink = Math.min(ink, palette.length - 1);
    const buttons = inkButtons(palette, this.ink, (other) => this.choose(other));
    fill(this.swatches, ...buttons);
    this.swatches.hidden = this.remover.hidden = palette.length === 2;
    this.picker.value = palette[this.ink].rgb;
    if (hadFocus) buttons[this.ink - 1].focus();
  }
}
