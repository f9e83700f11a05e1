// All stored work as one file, and back. Restoring adds, and never replaces.

import { isClueSet } from "../model/clue-set.js";
import { isDraft } from "../model/drawing.js";
import { isGame } from "../model/game.js";
import { documentsOf, newKey, same } from "./documents.js";
import { VERSION, entryAt, keysFrom, load, save } from "./store.js";

const MARK = "satgram backup";
/** @type {Record<string, (value: any) => boolean>} */
const IS_SOUND = { draft: isDraft, play: isGame, clues: isClueSet };
const SETTINGS = ["theme", "letters", "generator", "pasted", "hides timer"];

export function backupText() {
  const entries = Object.fromEntries(keysFrom("").map((key) => [key, entryAt(key)]));
  return `${JSON.stringify({ [MARK]: 1, entries })}\n`;
}

/** @param {string} text */
export const isBackup = (text) => text.slice(0, 100).includes(`"${MARK}"`);

/** Throws if it is no backup. @param {string} text @returns {{added: number, present: number, unreadable: number}} */
export function restore(text) {
  const entries = entriesIn(text);
  const counts = { added: 0, present: 0, unreadable: 0 };
  for (const [key, entry] of Object.entries(entries)) {
    const [kind] = key.split("/");
    const value = entry?.version === VERSION ? entry.value : undefined;
    if (SETTINGS.includes(key) && value !== undefined && !entryAt(key)) save(key, value);
    if (!Object.hasOwn(IS_SOUND, kind)) continue;
    if (!value || !IS_SOUND[kind](value)) counts.unreadable += 1;
    else if (isKept(key, value, entries)) counts.present += 1;
    else {
      const place = entryAt(key) ? newKey(kind) : key;
      save(place, value);
      const seconds = entries[`timer/${key}`]?.value;
      if (typeof seconds === "number") save(`timer/${place}`, seconds);
      counts.added += 1;
    }
  }
  return counts;
}

/** Under its own key, or under one that an earlier restore gave it.
 * @param {string} key @param {unknown} value @param {object} backedUp */
function isKept(key, value, backedUp) {
  const others = documentsOf(key.split("/")[0]).filter((kept) => !(kept.key in backedUp));
  return same(load(key), value) || others.some((kept) => same(kept.value, value));
}

/** @param {string} text @returns {Record<string, import("./store.js").Entry | null>} */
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
