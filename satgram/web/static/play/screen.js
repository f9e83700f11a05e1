// The Play screen shows the shelf, or the game that the address names.

import { isBegun } from "../model/game.js";
import { fromNative, hashOf, isUnconfirmed, placeOf, rowsOf } from "../model/puzzle.js";
import { documentsOf, removeDocument, same } from "../storage/documents.js";
import { keyOfClues, openGame } from "../storage/games.js";
import { load, save } from "../storage/store.js";
import { Asker } from "../ui/api.js";
import { addressOf, go } from "../ui/navigation.js";
import { notify } from "../ui/notices.js";
import { Game } from "./game.js";
import { acceptFiles } from "./opening.js";
import { entriesOf, shelf } from "./shelf.js";

const MISREAD = "These clues were misread or misprinted. Solve can look for where.";

/**
 * Return the screen of the game with an id, or the shelf if the id is empty or unknown.
 * @param {import("../ui/api.js").Library} library @param {string} id @param {AbortSignal} signal
 */
export function playScreen(library, id, signal) {
  const key = `play/${id}`;
  /** @type {import("../model/game.js").GameValue | undefined} */
  const stored = load(key);
  const listed = id
    ? entriesOf([...library.opened, ...library.gallery]).find((one) => one.key === key)
    : undefined;
  const entry = listed ?? stored;
  if (id && !entry) notify("That game is not kept in this browser.");
  const openFile = acceptFiles(library, signal);
  if (!entry) return shelf(library, openFile, signal);
  const asker = new Asker(signal);
  const puzzle = fromNative(entry.puzzle);
  /** @type {import("./hint-panel.js").HintSource} */
  const hintSource = {
    async ask(marks, near) {
      const hint = await asker.ask("Looking for a hint", "hint", {
        puzzle: entry.puzzle,
        marks: rowsOf(marks, puzzle),
        near: near === undefined ? null : placeOf(puzzle, near),
      });
      const isInDoubt = hint?.verdict === "none" && isUnconfirmed(entry.puzzle);
      return isInDoubt ? { ...hint, reason: MISREAD } : hint;
    },
    forget: () => asker.forget(),
  };
  const from = stored?.from;
  const label = from ? (from.startsWith("draft") ? "Design" : "Solve") : "Puzzles";
  const back = { label, leave: () => go(from ? addressOf(from) : "play") };
  return new Game(openGame(key, entry.name, entry.puzzle), entry, hintSource, back, signal).element;
}

/**
 * Go to a game of the draft or the clues with the key `from`, as they are now. Games of their
 * earlier states stay only if they were begun.
 * @param {string} name @param {import("../model/puzzle.js").Native} puzzle @param {string} from
 */
export function tryOut(name, puzzle, from) {
  const key = `${keyOfClues(puzzle)}-${hashOf([from, puzzle.palette, puzzle.title])}`;
  for (const other of documentsOf("play"))
    if (other.value.from === from && other.key !== key && !isBegun(other.value))
      removeDocument(other.key);
  const begun = load(key);
  if (!begun) save(key, openGame(key, name, puzzle, from).value);
  // The clues are the same, but a field such as the author may have changed.
  else if (!same(begun.puzzle, puzzle)) save(key, { ...begun, puzzle });
  go(addressOf(key));
}
