// This module starts the page that `render` writes. It has the studio's game, with hints worked out
// in the browser.

import { offlineHint } from "./play/offline-hints.js";
import { Game } from "./play/game.js";
import { tiles } from "./play/tiles.js";
import { gameKey, openGame } from "./storage/games.js";
import { box, make } from "./ui/dom.js";
import { go, showScreens } from "./ui/navigation.js";
import { followTheme } from "./ui/theme.js";

/** @type {import("./model/puzzle.js").Native[]} */
const puzzles = JSON.parse(document.getElementById("puzzles")?.textContent ?? "[]");
const entries = puzzles.map((puzzle, index) => ({
  name: `Puzzle ${index + 1}`,
  puzzle,
  key: gameKey(puzzle),
  address: String(index + 1),
}));

followTheme();
showScreens((address, signal) => {
  const entry = entries.length === 1 ? entries[0] : entries[Number(address) - 1];
  if (!entry) return box("shelf stack", make("h1", {}, document.title), tiles(entries));
  const hintSource = {
    ask: async (/** @type {Uint8Array} */ marks) => offlineHint(entry.puzzle, marks),
    forget() {},
  };
  const back = entries.length > 1 ? { label: "Puzzles", leave: () => go("") } : null;
  const work = openGame(entry.key, entry.name, entry.puzzle);
  return new Game(work, entry, hintSource, back, signal).element;
});
