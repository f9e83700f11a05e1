// This module makes the row of buttons with which an ink is chosen.

import { button, press } from "./dom.js";
import { contrasting } from "../model/colours.js";
import { halvesOf, shapeOf } from "../model/palette.js";

/**
 * Give an element the background of an ink, which may be a triangle, and text that shows on it.
 * @param {HTMLElement} element @param {string} rgb
 */
export function showInk(element, rgb) {
  const [left, diagonal, right] = halvesOf(rgb) ?? [];
  const toward = diagonal === "/" ? "bottom right" : "top right";
  element.style.background = diagonal
    ? `linear-gradient(to ${toward}, ${left} 49%, ${right} 51%) no-repeat`
    : rgb;
  if (diagonal) element.classList.add("on-triangle");
  else element.style.color = contrasting(rgb);
}

/**
 * Return a button for each ink of a puzzle, with the chosen one pressed. Where clues name their
 * inks, each button shows its letter too, for those who cannot tell the colours apart.
 * @param {Pick<import("../model/puzzle.js").Puzzle, "palette" | "kind">} puzzle
 * @param {number} chosen @param {(ink: number) => void} choose
 */
export function inkButtons({ palette, kind }, chosen, choose) {
  const buttons = palette.slice(1).map(({ symbol, rgb }, index) => {
    const swatch = button(kind.namesInks(palette) ? symbol : "", () => choose(index + 1), {
      className: "swatch",
      ariaLabel: `Ink ${symbol} ${shapeOf(palette, index + 1)}`.trim(),
    });
    showInk(swatch, rgb);
    // Without paper around it, a black triangle on a dark page looks like the opposite white one.
    if (!kind.namesInks(palette)) swatch.style.border = `6px solid ${palette[0].rgb}`;
    return swatch;
  });
  press(buttons, chosen - 1);
  return buttons;
}
