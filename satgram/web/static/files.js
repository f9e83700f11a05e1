// Files coming in from the user, and going out to them.

import { labelled, make, notify } from "./dom.js";

const LARGEST_FILE = 20 * 2 ** 20;

/** The contents in base64, or null if it is too large. @param {Blob} file @returns {Promise<string | null>} */
export function encoded(file) {
  if (file.size > LARGEST_FILE)
    notify(`The studio opens files of up to ${LARGEST_FILE / 2 ** 20} MiB.`);
  return new Promise((resolve) => {
    if (file.size > LARGEST_FILE) return resolve(null);
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split(",")[1] ?? "");
    reader.onerror = () => {
      notify("That file could not be read.");
      resolve(null);
    };
    reader.readAsDataURL(file);
  });
}

/**
 * A file may be chosen here, or dropped or pasted anywhere on the page.
 * @param {string} label @param {(file: File) => unknown} take @param {AbortSignal} signal
 */
export function fileField(label, take, signal) {
  const input = make("input", {
    type: "file",
    onchange: () => input.files?.[0] && take(input.files[0]),
  });
  /** @param {Event} event @param {DataTransfer | null} carried */
  const receive = (event, carried) => {
    if (!carried?.files.length) return;
    event.preventDefault();
    take(carried.files[0]);
  };
  addEventListener("dragover", (event) => event.preventDefault(), { signal });
  addEventListener("drop", (event) => receive(event, event.dataTransfer), { signal });
  addEventListener("paste", (event) => receive(event, event.clipboardData), { signal });
  return labelled(label, input);
}

/**
 * @param {import("./api.js").Asker} asker @param {import("./puzzle.js").Native} puzzle
 * @param {string} format @param {string} suffix
 */
export async function download(asker, puzzle, format, suffix) {
  // Native JSON needs no server, so work can be saved even when that has stopped.
  const file =
    format === "json" ? null : await asker.get("export", { puzzle, format, seconds: 120 });
  if (format !== "json" && !file) return;
  const contents = file
    ? Uint8Array.from(atob(file.data), (char) => char.charCodeAt(0))
    : `${JSON.stringify(puzzle)}\n`;
  const href = URL.createObjectURL(new Blob([contents], { type: "application/octet-stream" }));
  make("a", { href, download: (puzzle.title || "puzzle").slice(0, 60) + suffix }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
  if (file?.dropped.length) notify(`The ${format} format cannot hold: ${file.dropped.join(", ")}.`);
}
