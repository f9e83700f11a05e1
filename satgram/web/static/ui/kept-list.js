// This module makes the card that lists the stored documents of one type.

import { documentsOf, latestKey, newKey, removeDocument } from "../storage/documents.js";
import { box, button, choice, fill, labelled, make } from "./dom.js";
import { addressOf, go } from "./navigation.js";

/**
 * Return a card in which to choose another document of the same type as the one on screen, to begin
 * a new one, or to delete this one.
 * @template T @param {import("../storage/documents.js").Work<T>} work
 * @param {{list: string, begin: string}} labels @param {(value: T) => string} describe
 * @param {AbortSignal} signal
 */
export function keptList(work, labels, describe, signal) {
  const [type] = work.key.split("/");
  const select = choice(labels.list, {});
  select.onchange = () => go(addressOf(select.value));

  function list() {
    const kept = documentsOf(type);
    if (!kept.some(({ key }) => key === work.key)) kept.unshift(work);
    const options = kept.map(({ key, value }, place) =>
      make("option", { value: key }, `${kept.length - place}. ${describe(value)}`),
    );
    fill(select, ...options);
    select.value = work.key;
  }

  function remove() {
    if (!confirm(`Delete “${describe(work.value)}” for good?`)) return;
    removeDocument(work.key);
    go(addressOf(latestKey(type)));
  }

  list();
  // Listing reads every document, so it waits until a stroke's verdict is on its way.
  work.onChange(() => setTimeout(list, 50), signal);
  addEventListener("storage", ({ key }) => key?.includes(`/${type}/`) && list(), { signal });
  const buttons = box(
    "row",
    button(labels.begin, () => go(addressOf(newKey(type)))),
    button("Delete this one", remove),
  );
  return box("card stack", labelled(labels.list, select), buttons);
}
