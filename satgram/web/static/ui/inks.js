// The row of ink buttons.

import { button, press } from "./dom.js";
import { contrasting } from "../model/colours.js";

/**
 * Each shows its letter too, for those who cannot tell the colours apart.
 * @param {import("../model/puzzle.js").Swatch[]} palette @param {number} chosen @param {(ink: number) => void} choose
 */
export function inkButtons(palette, chosen, choose) {
  const buttons = palette.slice(1).map(({ symbol, rgb }, index) => {
    const swatch = button(symbol, () => choose(index + 1), {
      className: "swatch",
      ariaLabel: `Ink ${symbol}`,
    });
    Object.assign(swatch.style, { background: rgb, color: contrasting(rgb) });
    return swatch;
  });
  press(buttons, chosen - 1);
  return buttons;
}
