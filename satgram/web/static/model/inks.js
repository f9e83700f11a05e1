// This module changes a drawing's inks, both whole ones and triangles.

import { GLUED } from "./glued.js";
import { PLAIN } from "./clue-kind.js";
import { BLANK, halvesOf, inksOf, mainRgb, recoloured, shapeOf } from "./palette.js";

/**
 * @typedef {import("./drawing.js").Drawing} Drawing
 * @typedef {import("./palette.js").Swatch} Swatch
 */

const SYMBOLS = [..."abcdefghijklmnopqrstuvwyz"];
// There is a colour for each symbol. The first eight suit most colour-blind people.
const NEW_INKS = `#d55e00 #0072b2 #e69f00 #009e73 #cc79a7 #56b4e9 #f0e442 #7a4a21 #888888 #6a3d9a
  #a6d854 #e7003f #00306b #ffc8a8 #00542f #ff5cf4 #00e0d0 #800020 #c9b8ff #808000 #d0d0d0 #3c3cff
  #b5ffc8 #4a4a4a #c8a064`.split(/\s+/);

/** @param {Swatch[]} palette */
export const wholeInks = (palette) => inksOf(palette).filter((ink) => !halvesOf(palette[ink].rgb));

/**
 * Return the drawing with another palette, and with the kind of clue that suits it. One whole ink
 * and its caps make glued clues, unless there are blots to keep.
 * @param {Drawing} drawing @param {Swatch[]} palette @returns {Drawing}
 */
function withPalette(drawing, palette) {
  const [body, ...others] = wholeInks(palette);
  const caps = inksOf(palette).filter((ink) => ink !== body);
  const isCap = (/** @type {number} */ ink) =>
    shapeOf(palette, ink) && mainRgb(palette, ink) === palette[body].rgb;
  const isGlued =
    body && !others.length && caps.length && caps.every(isCap) && !drawing.blots.some(Boolean);
  return { ...drawing, palette, kind: isGlued ? GLUED : PLAIN };
}

/**
 * Return the palette with one more ink, which gets the wished symbol if that is free. The palette
 * is unchanged if the symbols have run out.
 * @param {Swatch[]} palette @param {string} rgb @param {string} [wish]
 */
function withSwatch(palette, rgb, wish = SYMBOLS[0]) {
  const symbol = [wish, ...SYMBOLS].find((letter) => palette.every((one) => one.symbol !== letter));
  return symbol ? [...palette, { symbol, rgb }] : palette;
}

/** @param {Drawing} drawing */
export function withAnotherInk(drawing) {
  const { palette } = drawing;
  const rgb = NEW_INKS.find((spare) => palette.every((one) => one.rgb !== spare)) ?? "#888888";
  return withPalette(drawing, withSwatch(palette, rgb));
}

/**
 * Return those of an ink's four triangles that the palette lacks. Each is a pair of the letter that
 * looks most like it and its colours.
 * @param {Swatch[]} palette @param {number} ink
 */
export function missingTriangles(palette, ink) {
  const [paper, rgb] = [palette[BLANK].rgb, mainRgb(palette, ink)];
  const triangles = {
    d: `${paper}/${rgb}`,
    b: `${rgb}\\${paper}`,
    p: `${rgb}/${paper}`,
    q: `${paper}\\${rgb}`,
  };
  return Object.entries(triangles).filter(
    ([, triangle]) => rgb !== paper && palette.every((one) => one.rgb !== triangle),
  );
}

/**
 * Return the drawing with an ink's four triangles in its palette.
 * @param {Drawing} drawing @param {number} ink
 */
export function withTriangles(drawing, ink) {
  let { palette } = drawing;
  for (const [symbol, rgb] of missingTriangles(palette, ink))
    palette = withSwatch(palette, rgb, symbol);
  return withPalette(drawing, palette);
}

/**
 * Return the drawing without some inks, whose cells become blank.
 * @param {Drawing} drawing @param {number[]} inks
 */
export function withoutInks(drawing, inks) {
  const kept = [...drawing.palette.keys()].filter((colour) => !inks.includes(colour));
  const cells = drawing.cells.map((colour) => Math.max(BLANK, kept.indexOf(colour)));
  const palette = kept.map((colour) => drawing.palette[colour]);
  return withPalette({ ...drawing, cells }, palette);
}

/**
 * Return the drawing with an ink recoloured, together with the triangles that use its colour. The
 * drawing is unchanged if a triangle would get the same colour in both halves.
 * @param {Drawing} drawing @param {number} ink @param {string} newRgb @returns {Drawing}
 */
export function withRgb(drawing, ink, newRgb) {
  const [paper, old] = [BLANK, ink].map((colour) => drawing.palette[colour].rgb);
  const follow = (/** @type {string} */ rgb) => (rgb === old && old !== paper ? newRgb : rgb);
  const palette = drawing.palette.map(({ symbol, rgb }, colour) => {
    if (colour === ink) return { symbol, rgb: newRgb };
    return { symbol, rgb: halvesOf(rgb) ? recoloured(rgb, follow) : rgb };
  });
  const isFlattened = palette.some(({ rgb }, colour) => {
    const [left, diagonal, right] = halvesOf(rgb) ?? [];
    return diagonal && left === right && rgb !== drawing.palette[colour].rgb;
  });
  return isFlattened ? drawing : { ...drawing, palette };
}

/**
 * Return the ink that is the mirror image of a triangle under flips across and down. A whole ink,
 * or one whose image the palette lacks, is returned as it is.
 * @param {Swatch[]} palette @param {number} ink @param {number[]} flips
 */
export function mirroredInk(palette, ink, [across, down]) {
  const [left, diagonal, right] = halvesOf(palette[ink].rgb) ?? [];
  if (!diagonal) return ink;
  const turned = across === down ? diagonal : { "/": "\\", "\\": "/" }[diagonal];
  const rgb = across ? right + turned + left : left + turned + right;
  return inksOf(palette).find((other) => palette[other].rgb === rgb) ?? ink;
}
