// What the browser keeps. Every value carries a version, and no failure is silent.

import { notify } from "./dom.js";

const VERSION = 1;
const PREFIX = "satgram/";
const NOT_SAVED =
  "Your browser could not store this, perhaps because its storage is full. " +
  "Your work stays only while this tab is open.";
const TOO_NEW =
  "This was stored by a newer satgram, so it is left as it is, and changes are not stored.";

/** Values that could not be stored, so that they at least outlast a change of screen. */
const unsaved = new Map();
addEventListener("beforeunload", (event) => unsaved.size && event.preventDefault());

/** @param {string} key @returns {{version: number, value: any} | null} */
function stored(key) {
  try {
    return JSON.parse(localStorage.getItem(PREFIX + key) ?? "null");
  } catch {
    return null;
  }
}

/** @param {string} key @returns {any} */
export function load(key) {
  const entry = stored(key);
  return unsaved.get(key) ?? (entry?.version === VERSION ? entry.value : undefined);
}

/** @param {string} key @param {unknown} value */
export function save(key, value) {
  unsaved.set(key, value);
  if ((stored(key)?.version ?? 0) > VERSION) return notify(TOO_NEW);
  try {
    localStorage.setItem(PREFIX + key, JSON.stringify({ version: VERSION, value }));
    unsaved.delete(key);
  } catch {
    notify(NOT_SAVED);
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
  return [...keys].filter((key) => key.startsWith(start) && load(key)).sort();
}

/**
 * Hear of another tab's changes, until `signal` aborts.
 * @param {string} key @param {(value: any) => unknown} adopt @param {AbortSignal} signal
 */
export function watch(key, adopt, signal) {
  const listener = (/** @type {StorageEvent} */ event) => {
    const entry = stored(key);
    if (event.key !== PREFIX + key || entry?.version !== VERSION) return;
    adopt(entry.value);
    notify(
      "Another tab changed this, and this tab has followed it. Undo brings back what was here.",
    );
  };
  addEventListener("storage", listener, { signal });
}
