// The shelf lists all that there is to play, in sections.

import { isBegun } from "../model/game.js";
import { fromNative, kindsOf } from "../model/puzzle.js";
import { documentsOf } from "../storage/documents.js";
import { gameKey } from "../storage/games.js";
import { load } from "../storage/store.js";
import { inStudioWords } from "../ui/api.js";
import { box, make, remark } from "../ui/dom.js";
import { addressOf, redraw } from "../ui/navigation.js";
import { generator } from "./generator.js";
import { tiles } from "./tiles.js";

/** @typedef {import("./tiles.js").Entry} Entry */

/** Each section of puzzles in one ink takes sides up to this length. @type {[number, string][]} */
const SIZES = [
  [5, "First steps · 5×5"],
  [10, "Small · 10×10"],
  [15, "Middling · 15×15"],
  [Infinity, "Large · 20×20 and up"],
];
const [COLOUR, OTHER_KINDS, SOLID] = ["In colour", "Blots, triangles and triddlers", "In 3D"];
const CREDIT =
  "Most of these pictures are adapted from Twemoji, © Twitter, Inc. and other contributors, CC BY 4.0. Each puzzle gives its own credit.";

/**
 * Return the shelf's entries for those of the listed puzzles that could be read.
 * @param {import("../ui/api.js").Listed[]} listed @returns {Entry[]}
 */
export const entriesOf = (listed) =>
  listed.flatMap(({ name, puzzle }) => {
    if (!puzzle) return [];
    const key = gameKey(puzzle);
    return [{ name: name.replace(/.*[/\\]/, ""), puzzle, key, address: addressOf(key) }];
  });

/** @param {import("../ui/api.js").Library} library @param {AbortSignal} signal */
export function shelf(library, signal) {
  const [opened, gallery] = [library.opened, library.gallery].map(entriesOf);
  const listed = new Map([...gallery, ...opened].map((entry) => [entry.key, entry]));
  const games = documentsOf("play").sort((one, other) => other.value.time - one.value.time);
  const own = games.filter(({ key, value }) => !listed.has(key) && (!value.from || isBegun(value)));
  const unfinished = games.filter(
    ({ key, value }) => listed.has(key) && isBegun(value) && !value.won,
  );
  const troubles = library.opened.map(
    ({ name, error, warning }) => error ?? (warning && `${name}: ${warning}`),
  );
  addEventListener("storage", ({ key }) => key?.startsWith("satgram/play/") && redraw(), {
    signal,
  });
  const toCarryOn = unfinished.flatMap(({ key }) => listed.get(key) ?? []);
  const ownEntries = own.map(({ key, value }) => ({
    ...value,
    key,
    address: addressOf(key),
    isOwn: true,
  }));
  const titles = [...SIZES.map(([, title]) => title), COLOUR, SOLID, OTHER_KINDS];
  const under = (/** @type {string} */ title) => gallery.filter((one) => sectionOf(one) === title);
  return box(
    "shelf stack",
    generator(library.themes, signal),
    section("Carry on", toCarryOn),
    section("Your puzzles", ownEntries),
    section("Your files", opened),
    ...troubles.map((trouble) => trouble && remark(inStudioWords(trouble))),
    ...titles.map((title) => section(title, under(title))),
    remark(CREDIT),
  );
}

/**
 * Return the title of the section in which a puzzle of the gallery belongs.
 * @param {Entry} entry
 */
function sectionOf({ puzzle }) {
  const read = fromNative(puzzle);
  if (read.geometry.isSolid) return SOLID;
  if (kindsOf(read).length) return OTHER_KINDS;
  if (read.palette.length > 2) return COLOUR;
  return SIZES.find(([most]) => Math.max(...read.geometry.extent) <= most)?.[1];
}

/** @param {string} title @param {Entry[]} entries */
function section(title, entries) {
  const solved = entries.filter(({ key }) => load(key)?.won).length;
  const score = solved > 0 && remark(`${solved} of ${entries.length} solved`);
  const heading = box("row", make("h2", {}, title), score);
  return entries.length > 0 && make("section", { className: "stack" }, heading, tiles(entries));
}
