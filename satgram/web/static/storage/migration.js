// Storage of version 1 may hold three values outside any document, and a scan's marks beside their
// puzzle. This module moves them. Drafts and games need no change.

import { clueSetOf } from "../model/clue-set.js";
import { newGame } from "../model/game.js";
import { documentsOf, newKey } from "./documents.js";
import { gameKey } from "./games.js";
import { forget, load, save } from "./store.js";

/**
 * Return a stored set of clues with any marks that lay beside its puzzle moved into the puzzle.
 * @param {any} set
 */
export const withMarksInPuzzle = ({ marks, ...set }) =>
  marks ? { ...set, puzzle: { ...set.puzzle, marks } } : set;

/**
 * Bring older stored values into their present form. Each is removed only once its new form is
 * stored.
 */
export function migrate() {
  const solving = load("solving");
  if (solving && save(newKey("clues"), clueSetOf("Your clues", solving))) forget("solving");

  const playing = load("playing");
  if (playing) {
    const key = gameKey(playing.puzzle);
    if (load(key) || save(key, newGame(playing.name, playing.puzzle))) forget("playing");
  }

  const designing = load("designing");
  if (designing && save("latest/draft", designing)) forget("designing");

  for (const { key, value } of documentsOf("clues"))
    if (value.marks) save(key, withMarksInPuzzle(value));
}
