// This module reads and writes the browser's storage. Every value carries a version, and no failure
// is silent.

import { notify } from "../ui/notices.js";

const VERSION = 1;
export const PREFIX = "satgram/";
const NOT_SAVED =
  "Your browser could not store this, perhaps because its storage is full. " +
  "Your work stays only while this tab is open, so save a backup.";
const TOO_NEW =
  "This was stored by a newer satgram, so it is left as it is, and changes are not stored.";

/** @typedef {{version: number, value: any}} Entry */

/** Values that could not be stored stay here, so that they at least outlast a change of screen. */
const unsaved = new Map();
addEventListener("beforeunload", (event) => unsaved.size && event.preventDefault());

/**
 * Return the value under a key with its version, even if only this tab holds it.
 * @param {string} key @returns {Entry | null}
 */
export function entryAt(key) {
  return unsaved.has(key) ? { version: VERSION, value: unsaved.get(key) } : stored(key);
}

/**
 * Return the JSON under a key in one of the browser's stores, or null if it cannot be read. The
 * store is passed by name, since merely reaching it throws when storage is switched off.
 * @param {"localStorage" | "sessionStorage"} store @param {string} key @returns {any}
 */
function read(store, key) {
  try {
    return JSON.parse(window[store].getItem(PREFIX + key) ?? "null");
  } catch {
    return null;
  }
}

/**
 * Write a value as JSON to one of the browser's stores, and return whether that succeeded.
 * @param {"localStorage" | "sessionStorage"} store @param {string} key @param {unknown} value
 */
function write(store, key, value) {
  try {
    window[store].setItem(PREFIX + key, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

/** @param {string} key @returns {Entry | null} */
const stored = (key) => read("localStorage", key);

/**
 * Return the value under a key, or undefined if there is none of this version.
 * @param {string} key @returns {any}
 */
export const load = (key) => valueOf(entryAt(key));

/** Return an entry's value if it has this version. @param {Entry | null | undefined} entry */
export const valueOf = (entry) => (entry?.version === VERSION ? entry.value : undefined);

/** @param {string} key */
const isTooNew = (key) => (stored(key)?.version ?? 0) > VERSION;

/** Tell whether the value under a key is held only by this tab. @param {string} key */
export const isUnsaved = (key) => unsaved.has(key);

/**
 * Store a value, and return whether it will outlast the tab. A failure shows a notice.
 * @param {string} key @param {unknown} value @returns {boolean}
 */
export function save(key, value) {
  const isStored = tryToSave(key, value);
  if (!isStored) notify(isTooNew(key) ? TOO_NEW : NOT_SAVED, { lasting: true });
  return isStored;
}

/**
 * Store a value that changes by itself, such as a timer, and report only its first failure.
 * @param {string} key @param {unknown} value
 */
export const saveRoutinely = (key, value) => (isUnsaved(key) ? tryToSave : save)(key, value);

/**
 * Store a value, or else hold it in this tab and return false. The caller must report a failure.
 * @param {string} key @param {unknown} value
 */
export function tryToSave(key, value) {
  const isStored = !isTooNew(key) && write("localStorage", key, { version: VERSION, value });
  if (isStored) unsaved.delete(key);
  else unsaved.set(key, value);
  return isStored;
}

/** @param {string} key */
export function forget(key) {
  unsaved.delete(key);
  if (stored(key)) localStorage.removeItem(PREFIX + key);
}

/**
 * Return the sorted keys that begin with the given text, whether stored or only held by this tab.
 * @param {string} start
 */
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

/** This store holds what only this tab needs and can do without. It outlasts a reload. */
export const inThisTab = {
  /** @param {string} key @returns {any} */
  load: (key) => read("sessionStorage", key) ?? undefined,
  /** Store a value, and return whether that succeeded. @param {string} key @param {unknown} value */
  save: (key, value) => write("sessionStorage", key, value),
};
