// The shelf lists all that there is to play, in sections.

import { isBegun } from "../model/game.js";
import { hasTriangles } from "../model/palette.js";
import { fromNative } from "../model/puzzle.js";
import { documentsOf } from "../storage/documents.js";
import { gameKey } from "../storage/games.js";
import { inThisTab, load } from "../storage/store.js";
import { inStudioWords } from "../ui/api.js";
import { box, button, fill, make, press, remark } from "../ui/dom.js";
import { fileButton } from "../ui/files.js";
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
const [ALL, ORDINARY] = ["All", "Ordinary"];
/** A puzzle is of the last of these kinds that applies. @type {Record<string, (puzzle: import("../model/puzzle.js").Puzzle) => boolean>} */
const KINDS = {
  [ORDINARY]: () => true,
  Colour: ({ palette }) => palette.length > 2,
  Blots: ({ kind }) => kind.name === "blots",
  Triangles: ({ palette }) => hasTriangles(palette),
  Triddlers: ({ geometry }) => !geometry.isRectangle,
  "3D": ({ geometry }) => geometry.isSolid,
};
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

/**
 * @param {import("../ui/api.js").Library} library @param {(file: File) => unknown} openFile
 * @param {AbortSignal} signal
 */
export function shelf(library, openFile, signal) {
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
  const sections = box("sections stack");
  const filters = [ALL, ...Object.keys(KINDS)];
  const buttons = filters.map((kind) => button(kind, () => showKind(kind)));

  /** @param {string} kind */
  function showKind(kind) {
    inThisTab.save("shelf", kind);
    press(buttons, filters.indexOf(kind));
    const ofKind = (/** @type {Entry[]} */ entries) =>
      entries.filter((entry) => [ALL, kindOf(entry)].includes(kind));
    const shown = ofKind(gallery);
    const titles = [...SIZES.map(([, title]) => title), ...Object.keys(KINDS)];
    fill(
      sections,
      section("Carry on", ofKind(toCarryOn)),
      section("Your puzzles", ofKind(ownEntries)),
      section("Your files", ofKind(opened)),
      ...troubles.map((trouble) => trouble && remark(inStudioWords(trouble))),
      ...titles.map((title) =>
        section(
          title,
          shown.filter((one) => sectionOf(one) === title),
        ),
      ),
    );
  }

  showKind(inThisTab.load("shelf") ?? ALL);
  const filter = make(
    "div",
    { className: "row", role: "group", ariaLabel: "Filter the shelf" },
    ...buttons,
  );
  return box(
    "shelf stack",
    generator(library.offers, signal),
    box("row apart", filter, fileButton("Open a file", openFile)),
    sections,
    remark(CREDIT),
  );
}

/** @param {Entry} entry */
function kindOf({ puzzle }) {
  const read = fromNative(puzzle);
  return Object.keys(KINDS).findLast((kind) => KINDS[kind](read));
}

/**
 * Return the title of the section in which a puzzle of the gallery belongs.
 * @param {Entry} entry
 */
function sectionOf(entry) {
  const kind = kindOf(entry);
  if (kind !== ORDINARY) return kind;
  const side = Math.max(...fromNative(entry.puzzle).geometry.extent);
  return SIZES.find(([most]) => side <= most)?.[1];
}

/** @param {string} title @param {Entry[]} entries */
function section(title, entries) {
  const solved = entries.filter(({ key }) => load(key)?.won).length;
  const score = solved > 0 && remark(`${solved} of ${entries.length} solved`);
  const heading = box("row", make("h2", {}, title), score);
  return entries.length > 0 && make("section", { className: "stack" }, heading, tiles(entries));
}
