// This module says under which key a puzzle's game is kept, and begins that game.

import { newGame, withScannedMarks } from "../model/game.js";
import { axesOf, fromNative, hashOf, markCount } from "../model/puzzle.js";
import { openDocument, same } from "./documents.js";
import { load } from "./store.js";

/** @typedef {import("../model/puzzle.js").Native} Native */

/**
 * Return the start of every key of a puzzle's games, which depends only on its clues and given
 * cells.
 * @param {Native} native
 */
export function keyOfClues(native) {
  const { given = null, sides = [] } = native;
  return `play/${hashOf([...axesOf(native), given, ...sides])}`;
}

/**
 * Return a puzzle's kind of clue and its palette. Marks mean the same in two puzzles only if these
 * are equal.
 * @param {Native} native
 */
function kindAndInks(native) {
  const { kind, palette } = fromNative(native);
  return [kind.name, palette];
}

/**
 * Return the key under which a puzzle's game is stored. Two puzzles share a game only if a player
 * could not tell them apart. Storage of version 1 may also hold a game under the key of its clues
 * alone, and that game goes on if its inks are the same.
 * @param {Native} native
 */
export function gameKey(native) {
  const { title, author, copyright, reveal, marks, reading } = native;
  const details = [title, author, copyright, reveal, marks, reading].map((field) => field || null);
  const shortKey = keyOfClues(native);
  const key = `${shortKey}-${hashOf([kindAndInks(native), details])}`;
  const kept = !load(key) && load(shortKey);
  return kept && same(kindAndInks(kept.puzzle), kindAndInks(native)) ? shortKey : key;
}

/**
 * Open the game with a key, or begin it. A new game takes over the puzzle's marks as an edit, so
 * that Undo takes them back.
 * @param {string} key @param {string} name @param {Native} puzzle @param {string} [from]
 */
export function openGame(key, name, puzzle, from) {
  const isNew = !load(key);
  /** @type {import("../model/game.js").GameValue} */
  const blank = { ...newGame(name, puzzle), from };
  const work = openDocument(key, blank);
  if (isNew && markCount(puzzle)) work.edit(withScannedMarks);
  return work;
}
