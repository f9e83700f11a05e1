// What the browser keeps. Every value carries a version, and no failure is silent.

import { notify } from "../ui/notices.js";

export const VERSION = 1;
export const PREFIX = "satgram/";
const NOT_SAVED =
  "Your browser could not store this, perhaps because its storage is full. " +
  "Your work stays only while this tab is open, so save a backup.";
const TOO_NEW =
  "This was stored by a newer satgram, so it is left as it is, and changes are not stored.";

/** @typedef {{version: number, value: any}} Entry */

/** Values that could not be stored, so that they at least outlast a change of screen. */
const unsaved = new Map();
addEventListener("beforeunload", (event) => unsaved.size && event.preventDefault());

/** @param {string} key @returns {Entry | null} */
export function entryAt(key) {
  return unsaved.has(key) ? { version: VERSION, value: unsaved.get(key) } : stored(key);
}

/** @param {string} key @returns {Entry | null} */
function stored(key) {
  try {
    return JSON.parse(localStorage.getItem(PREFIX + key) ?? "null");
  } catch {
    return null;
  }
}

/** @param {string} key @returns {any} */
export function load(key) {
  const entry = entryAt(key);
  return entry?.version === VERSION ? entry.value : undefined;
}

/** @param {string} key @param {unknown} value @returns {boolean} whether it will outlast the tab */
export function save(key, value, quietly = false) {
  const isNewer = (stored(key)?.version ?? 0) > VERSION;
  if (!isNewer && wasWritten(key, value)) {
    unsaved.delete(key);
    return true;
  }
  unsaved.set(key, value);
  if (!quietly) notify(isNewer ? TOO_NEW : NOT_SAVED, { lasting: true });
  return false;
}

/** @param {string} key @param {unknown} value */
function wasWritten(key, value) {
  try {
    localStorage.setItem(PREFIX + key, JSON.stringify({ version: VERSION, value }));
    return true;
  } catch {
    return false;
  }
}

/** @param {string} key */
export function forget(key) {
  unsaved.delete(key);
  if (stored(key)) localStorage.removeItem(PREFIX + key);
}

/** @param {string} start */
export function keysFrom(start) {
  const keys = new Set(unsaved.keys());
  try {
    for (const key of Object.keys(localStorage))
      if (key.startsWith(PREFIX)) keys.add(key.slice(PREFIX.length));
  } catch {
    // Storage is switched off, which `save` reports.
  }
  return [...keys].filter((key) => key.startsWith(start)).sort();
}

/** What only this tab needs, and can do without. It outlasts a reload. */
export const inThisTab = {
  /** @param {string} key @returns {any} */
  load(key) {
    try {
      return JSON.parse(sessionStorage.getItem(PREFIX + key) ?? "null") ?? undefined;
    } catch {
      return undefined;
    }
  },
  /** @param {string} key @param {unknown} value */
  save(key, value) {
    try {
      sessionStorage.setItem(PREFIX + key, JSON.stringify(value));
    } catch {
      // No work is lost with it.
    }
  },
};
