// How colours are written and shown. A look is "#rrggbb", or for a triangle two of those, the left
// one first, with its diagonal between them.

export const BLANK = 0;
export const OPEN = 255;

/** @typedef {{symbol: string, rgb: string}} Swatch `rgb` is a look */

/** @param {string} look */
export const isLook = (look) => /^#[0-9a-f]{6}([/\\]#[0-9a-f]{6})?$/i.test(look);

/** A triangle's left colour, its diagonal and its right colour. @param {string} look */
export const halvesOf = (look) =>
  look[8] === "#" ? [look.slice(0, 7), look[7], look.slice(8)] : null;

/** @param {string} look @param {(rgb: string) => string} change */
export const recoloured = (look, change) => look.replace(/#\w{6}/g, change);

/** @param {Swatch[]} palette */
export const hasTriangles = (palette) => palette.some(({ rgb }) => halvesOf(rgb));

/** Such as ◢, if the ink fills half a cell and leaves the rest blank. @param {Swatch[]} palette @param {number} ink */
export function shapeOf(palette, ink) {
  const [left, diagonal, right] = halvesOf(palette[ink].rgb) ?? [];
  const paper = palette[BLANK].rgb;
  if ((left === paper) === (right === paper)) return "";
  return (diagonal === "/" ? "◤◢" : "◣◥")[Number(left === paper)];
}

/** @param {Swatch[]} palette */
export const inksOf = (palette) => [...palette.keys()].slice(1);

/** Its symbol, or a triangle's shape; both where that shape comes in several inks. @param {Swatch[]} palette @param {number} ink */
export function signOf(palette, ink) {
  const shape = shapeOf(palette, ink);
  const isSole =
    shape && inksOf(palette).filter((one) => shapeOf(palette, one) === shape).length < 2;
  return isSole ? shape : shape + palette[ink].symbol;
}

/** One colour to stand for an ink. @param {Swatch[]} palette @param {number} ink */
export function mainRgb(palette, ink) {
  const [left, , right] = halvesOf(palette[ink].rgb) ?? [];
  return (left === palette[BLANK].rgb ? right : left) ?? palette[ink].rgb;
}

/** @param {Swatch[]} palette @param {string} symbol */
export function colourOf(palette, symbol) {
  const colour = palette.findIndex((swatch) => swatch.symbol === symbol);
  return colour < 0 ? OPEN : colour;
}
