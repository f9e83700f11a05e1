// This module writes all stored work to one backup file, and restores it from one. Restoring adds
// documents, and never loses any.

import { isClueSet } from "../model/clue-set.js";
import { isDraft } from "../model/draft.js";
import { isBegun, isGame } from "../model/game.js";
import { documentsOf, newKey, same } from "./documents.js";
import { withMarksInPuzzle } from "./migration.js";
import { entryAt, forget, isUnsaved, keysFrom, load, tryToSave, valueOf } from "./store.js";

/**
 * @typedef {object} Report
 * @property {string[]} stored The documents with these names were added.
 * @property {string[]} unstored The browser refused these documents, so only this tab holds them.
 * @property {number} present
 * @property {number} unreadable
 * @property {boolean} lacksSettings The browser refused a setting or a timer.
 */

const MARK = "satgram backup";
/** @type {Record<string, {noun: string, isSound: (value: any) => boolean}>} */
const DOCUMENT_TYPES = {
  draft: { noun: "draft", isSound: isDraft },
  play: { noun: "game", isSound: isGame },
  clues: { noun: "clues", isSound: isClueSet },
};
const [FROM_A_BACKUP, BEFORE_RESTORING] = ["older, from a backup", "older, before restoring"];
const SETTINGS = ["theme", "letters", "generator", "pasted", "hides timer", "known rules"];

export function backupText() {
  const entries = Object.fromEntries(keysFrom("").map((key) => [key, entryAt(key)]));
  return `${JSON.stringify({ [MARK]: 1, entries })}\n`;
}

/** Tell whether a file's text begins as a backup does. @param {string} text */
export const isBackup = (text) => text.slice(0, 100).includes(`"${MARK}"`);

/**
 * Add the documents and settings of a backup to the store, and return a report of what happened.
 * Throw an error if the text is no readable backup.
 * @param {string} text @returns {Report}
 */
export function restore(text) {
  const entries = entriesIn(text);
  /** @type {Report} */
  const report = { stored: [], unstored: [], present: 0, unreadable: 0, lacksSettings: false };
  /** @param {string} key @param {unknown} value */
  const restoreSetting = (key, value) => {
    const isWanted = value !== undefined && (!entryAt(key) || isUnsaved(key));
    if (isWanted && !tryToSave(key, load(key) ?? value)) report.lacksSettings = true;
  };
  for (const [key, entry] of Object.entries(entries)) {
    const [type] = key.split("/");
    if (!Object.hasOwn(DOCUMENT_TYPES, type)) continue;
    const found = valueOf(entry);
    const value = found && type === "clues" ? withMarksInPuzzle(found) : found;
    if (!value || !DOCUMENT_TYPES[type].isSound(value)) {
      report.unreadable += 1;
      continue;
    }
    const kept = keyOfCopy(key, value, entries);
    if (kept && !isUnsaved(kept)) {
      report.present += 1;
      continue;
    }
    const isTwin = !kept && type === "play" && load(key);
    const hasKey = !entryAt(key) || (isTwin && madeWayFor(key, value));
    const place = kept ?? (hasKey ? key : newKey(type));
    const labelled = type === "play" && place !== key ? { ...value, twin: FROM_A_BACKUP } : value;
    const name = `${DOCUMENT_TYPES[type].noun} “${value.name || value.title || "Untitled"}”`;
    (tryToSave(place, labelled) ? report.stored : report.unstored).push(name);
    const seconds = valueOf(entries[`timer/${key}`]);
    if (typeof seconds === "number") restoreSetting(`timer/${place}`, seconds);
  }
  // The settings come last, so that they take no room from a document.
  for (const key of SETTINGS) restoreSetting(key, valueOf(entries[key]));
  return report;
}

/**
 * Free a game's key for its state in a backup, if that is the later one or the only one begun, and
 * tell whether it is. The shelf shows what is under the key. A begun game moves to a key of its own.
 * @param {string} key @param {import("../model/game.js").GameValue} restored
 */
function madeWayFor(key, restored) {
  const [present, seconds] = [load(key), load(`timer/${key}`)];
  if (!isBegun(restored) || (isBegun(present) && present.time >= restored.time)) return false;
  if (isBegun(present)) {
    const aside = newKey("play");
    if (!tryToSave(aside, { ...present, twin: BEFORE_RESTORING })) {
      forget(aside);
      return false;
    }
    if (seconds) tryToSave(`timer/${aside}`, seconds);
  }
  forget(`timer/${key}`);
  return true;
}

/**
 * Return the key under which a backup's document is already stored, if it is. That may be its own
 * key, or one that an earlier restore gave it.
 * @param {string} key @param {object} value @param {object} backedUp
 */
function keyOfCopy(key, value, backedUp) {
  if (same(load(key), value)) return key;
  const others = documentsOf(key.split("/")[0]).filter((kept) => !(kept.key in backedUp));
  return others.find((kept) => same({ ...kept.value, twin: 0 }, { ...value, twin: 0 }))?.key;
}

/**
 * Return the entries in a backup's text, or throw an error that says why they cannot be read.
 * @param {string} text @returns {Record<string, import("./store.js").Entry | null>}
 */
function entriesIn(text) {
  if (!isBackup(text)) throw new Error("This file is not a backup of the studio.");
  let backup;
  try {
    backup = JSON.parse(text);
  } catch {
    throw new Error("This backup is damaged or cut short, so nothing was restored.");
  }
  if (backup[MARK] !== 1 || !backup.entries)
    throw new Error("This backup is from a newer satgram, so nothing was restored.");
  return backup.entries;
}
