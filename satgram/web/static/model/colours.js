// This module mixes colours, and finds out which of them can be told apart.

import { inksIn } from "./clue-kind.js";
import { BLANK, halvesOf } from "./palette.js";

// Two colours look alike if they lie closer than this, over their three channels of 0 to 255.
const LEAST_DISTANCE = 24;

/** @param {string} rgb */
const channelsOf = (rgb) => [1, 3, 5].map((at) => parseInt(rgb.slice(at, at + 2), 16));

/**
 * Return a colour with the given share of another colour mixed into it.
 * @param {string} rgb @param {string} other @param {number} share
 */
export function mixed(rgb, other, share) {
  const others = channelsOf(other);
  const levels = channelsOf(rgb).map((level, at) =>
    Math.round(level + share * (others[at] - level)),
  );
  return `#${levels.map((level) => level.toString(16).padStart(2, "0")).join("")}`;
}

/**
 * Return black or white, whichever has more contrast with a colour. The contrast is always 4.5 to 1
 * or more.
 * @param {string} rgb
 */
export function contrasting(rgb) {
  const [red, green, blue] = channelsOf(rgb).map((level) =>
    level <= 10 ? level / 3294.6 : ((level / 255 + 0.055) / 1.055) ** 2.4,
  );
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue > 0.179 ? "#000000" : "#ffffff";
}

/**
 * Return the colours at the left, top, right and bottom of a cell in an ink, which may be a
 * triangle.
 * @param {string} rgb
 */
function quartersOf(rgb) {
  const [left, diagonal, right] = halvesOf(rgb) ?? [rgb, "/", rgb];
  return diagonal === "/" ? [left, left, right, right] : [left, right, right, left];
}

/** @param {string} one @param {string} other */
function looksAlike(one, other) {
  const others = quartersOf(other).map(channelsOf);
  return quartersOf(one).every((rgb, quarter) => {
    const gaps = channelsOf(rgb).map((level, at) => level - others[quarter][at]);
    return Math.hypot(...gaps) < LEAST_DISTANCE;
  });
}

/**
 * Return a sentence that names two of a puzzle's colours that look the same, or "" if none do.
 * @param {import("./puzzle.js").Puzzle} puzzle
 */
export function lookalikes({ clues, palette }) {
  const used = [...new Set([BLANK, ...inksIn(clues)])].map((colour) => palette[colour]);
  for (const [place, one] of used.entries()) {
    for (const other of used.slice(place + 1)) {
      if (!looksAlike(one.rgb, other.rgb)) continue;
      return place
        ? `Inks ${one.symbol} and ${other.symbol} look the same`
        : `Ink ${other.symbol} looks like the paper`;
    }
  }
  return "";
}
