// All work is kept as documents, each of which is a draft, a game or a set of clues. A document's
// key is its type and its id, and its value is plain JSON that is never changed in place.

import { notify } from "../ui/notices.js";
import { PREFIX, forget, inThisTab, keysFrom, load, save, saveRoutinely } from "./store.js";

const MOST_STEPS = 500;
const CHARACTERS_KEPT_OVER_A_RELOAD = 300_000; // The limit applies to each document's history.
const FOLLOWED = "Another tab changed this, and this tab has followed it. Undo takes that back.";
const HISTORY_LOST = "Your browser had no room to keep the undo history over the reload.";
const REMOVED = "Another tab removed this. If you change it here, it is kept again.";

/** Tell whether two values give the same JSON. @param {unknown} one @param {unknown} other */
export const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);

/**
 * A Work is an open document with its undo history. It stores each edit, and follows other tabs.
 * @template T
 */
export class Work {
  /** @type {T[]} */ #past = [];
  /** @type {T[]} */ #future = [];
  /** @type {Set<() => void>} */ #listeners = new Set();
  #lastField = "";

  /**
   * Open the document with a key. It has the value `blank` until it is first stored.
   * @param {string} key @param {T} blank
   */
  constructor(key, blank) {
    this.key = key;
    /** @type {T} */
    this.value = load(key) ?? blank;
    const before = inThisTab.load(`history/${key}`);
    if (before?.isLost) {
      notify(HISTORY_LOST);
      inThisTab.save(`history/${key}`, null);
    } else if (before && same(before.value, this.value))
      [this.#past, this.#future] = [before.past, before.future];
  }

  get canUndo() {
    return this.#past.length > 0;
  }

  get canRedo() {
    return this.#future.length > 0;
  }

  get isShown() {
    return this.#listeners.size > 0;
  }

  /** @param {() => void} listener @param {AbortSignal} signal */
  onChange(listener, signal) {
    this.#listeners.add(listener);
    signal.addEventListener("abort", () => this.#listeners.delete(listener));
  }

  /**
   * Apply a change to the document's latest value, and store the result. Successive edits from the
   * same named field are undone as one step.
   * @param {(value: T) => T} change @param {string} field
   */
  edit(change, field = "") {
    this.catchUp();
    const value = change(this.value);
    if (same(value, this.value)) return;
    if (!field || field !== this.#lastField) this.#beginStep();
    this.#lastField = field;
    this.#store(value);
  }

  undo() {
    this.#move(() => [this.#past, this.#future]);
  }

  redo() {
    this.#move(() => [this.#future, this.#past]);
  }

  /** Take over the value that another tab has stored, as a step that can be undone. */
  catchUp() {
    const value = load(this.key);
    if (value === undefined || same(value, this.value)) return;
    this.#beginStep();
    this.#set(value);
    if (this.isShown) notify(FOLLOWED);
  }

  keepHistoryOverAReload() {
    const steps = Math.floor(CHARACTERS_KEPT_OVER_A_RELOAD / JSON.stringify(this.value).length) + 1;
    const [past, future] = [this.#past.slice(-steps), this.#future.slice(-steps)];
    const key = `history/${this.key}`;
    // The page is closing, so only the next one can report a failure.
    if (!inThisTab.save(key, { value: this.value, past, future }) && (this.canUndo || this.canRedo))
      inThisTab.save(key, { isLost: true });
  }

  #beginStep() {
    this.#past = [...this.#past.slice(-MOST_STEPS), this.value];
    this.#future = [];
    this.#lastField = "";
  }

  /**
   * Undo or redo one step. The function gives the stack to take a value from, and the stack that
   * receives the present value.
   * @param {() => T[][]} stacks
   */
  #move(stacks) {
    this.catchUp();
    const [from, to] = stacks();
    const value = from.pop();
    if (value === undefined) return;
    to.push(this.value);
    this.#lastField = "";
    this.#store(value);
  }

  /** @param {T} value */
  #store(value) {
    save(this.key, value);
    this.#set(value);
  }

  /** @param {T} value */
  #set(value) {
    this.value = value;
    for (const listener of this.#listeners) listener();
  }
}

/**
 * The documents that this tab has shown stay here, so that their histories outlast a change of
 * screen.
 * @type {Map<string, Work<any>>}
 */
const opened = new Map();

addEventListener("storage", ({ key, newValue }) => {
  const work = opened.get(key?.slice(PREFIX.length) ?? "");
  if (!work) return;
  if (newValue !== null) work.catchUp();
  else if (work.isShown) notify(REMOVED);
  else opened.delete(work.key);
});
addEventListener("pagehide", () => opened.forEach((work) => work.keepHistoryOverAReload()));

/** @template T @param {string} key @param {T} blank @returns {Work<T>} */
export function openDocument(key, blank) {
  const work = opened.get(key) ?? new Work(key, blank);
  opened.set(key, work);
  work.catchUp();
  return work;
}

/**
 * Return a new key for a document of the given type. The keys of one type sort by age.
 * @param {string} type
 */
export const newKey = (type) => `${type}/${Date.now()}-${Math.random().toString(36).slice(2, 6)}`;

/**
 * Store a value as a new document of the given type, and return its key.
 * @param {string} type @param {unknown} value @returns {string}
 */
export function createDocument(type, value) {
  const key = newKey(type);
  save(key, value);
  return key;
}

/** @param {string} key */
export function removeDocument(key) {
  opened.delete(key);
  forget(key);
  forget(`timer/${key}`);
}

/**
 * Return the stored documents of one type, in descending order of their keys, which puts the newest
 * draft or clues first.
 * @param {string} type @returns {{key: string, value: any}[]}
 */
export const documentsOf = (type) =>
  keysFrom(`${type}/`)
    .reverse()
    .map((key) => ({ key, value: load(key) }))
    .filter(({ value }) => value);

/**
 * Return the key of the document of a type that this tab last showed, or else that any tab did.
 * Failing that, return the newest document's key, or a new key.
 * @param {string} type @returns {string}
 */
export function latestKey(type) {
  const shown = [inThisTab.load(`latest/${type}`), load(`latest/${type}`)];
  const existing = shown.find((key) => key && (opened.has(key) || load(key)));
  return existing ?? documentsOf(type)[0]?.key ?? newKey(type);
}

/** @param {string} type @param {string} key */
export function rememberAsLatest(type, key) {
  inThisTab.save(`latest/${type}`, key);
  if (load(key) && load(`latest/${type}`) !== key) saveRoutinely(`latest/${type}`, key);
}
