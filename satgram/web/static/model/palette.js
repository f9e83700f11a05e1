// This module says how colours are written and shown. An `rgb` is "#rrggbb". For a triangle it is
// two of those, the left one first, with the diagonal between them.

export const BLANK = 0;
export const OPEN = 255;

/**
 * A Swatch is one colour of a palette, with the symbol that stands for it.
 * @typedef {{symbol: string, rgb: string}} Swatch
 */

/** @param {string} rgb */
export const isRgb = (rgb) => /^#[0-9a-f]{6}([/\\]#[0-9a-f]{6})?$/i.test(rgb);

/**
 * Return a triangle's left colour, its diagonal and its right colour, or null for a whole colour.
 * @param {string} rgb
 */
export const halvesOf = (rgb) => (rgb[8] === "#" ? [rgb.slice(0, 7), rgb[7], rgb.slice(8)] : null);

/**
 * Return a colour, or both colours of a triangle, changed by a function.
 * @param {string} rgb @param {(half: string) => string} change
 */
export const recoloured = (rgb, change) => rgb.replace(/#\w{6}/g, change);

/** @param {Swatch[]} palette */
export const hasTriangles = (palette) => palette.some(({ rgb }) => halvesOf(rgb));

/**
 * Return a shape such as ◢ if an ink fills half a cell and leaves the rest blank, or else "".
 * @param {Swatch[]} palette @param {number} ink
 */
export function shapeOf(palette, ink) {
  const [left, diagonal, right] = halvesOf(palette[ink].rgb) ?? [];
  const paper = palette[BLANK].rgb;
  if ((left === paper) === (right === paper)) return "";
  return (diagonal === "/" ? "◤◢" : "◣◥")[Number(left === paper)];
}

/** @param {Swatch[]} palette */
export const inksOf = (palette) => [...palette.keys()].slice(1);

/**
 * Return the text that names an ink: its symbol, or a triangle's shape, or both if that shape comes
 * in several inks.
 * @param {Swatch[]} palette @param {number} ink
 */
export function signOf(palette, ink) {
  const shape = shapeOf(palette, ink);
  const isSole =
    shape && inksOf(palette).filter((one) => shapeOf(palette, one) === shape).length < 2;
  return isSole ? shape : shape + palette[ink].symbol;
}

/**
 * Return one colour to stand for an ink. For a triangle it is a half that differs from the paper.
 * @param {Swatch[]} palette @param {number} ink
 */
export function mainRgb(palette, ink) {
  const [left, , right] = halvesOf(palette[ink].rgb) ?? [];
  return (left === palette[BLANK].rgb ? right : left) ?? palette[ink].rgb;
}

/**
 * Return the number of the colour that has a symbol, or OPEN if the palette lacks the symbol.
 * @param {Swatch[]} palette @param {string} symbol
 */
export function colourOf(palette, symbol) {
  const colour = palette.findIndex((swatch) => swatch.symbol === symbol);
  return colour < 0 ? OPEN : colour;
}
