// This module takes files from the user, and hands files to them.

import { box, button, make } from "./dom.js";
import { notify } from "./notices.js";

const LARGEST_FILE = 20 * 2 ** 20;

/**
 * Return a file's contents in base64, or show a notice and return null if it is too large or
 * unreadable.
 * @param {Blob} file @returns {Promise<string | null>}
 */
export async function encoded(file) {
  if (file.size > LARGEST_FILE) {
    notify(`The studio opens files of up to ${LARGEST_FILE / 2 ** 20} MiB.`);
    return null;
  }
  return new Promise((resolve) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split(",")[1] ?? "");
    reader.onerror = () => {
      notify("That file could not be read.");
      resolve(null);
    };
    reader.readAsDataURL(file);
  });
}

/** @param {string} label @param {(file: File) => unknown} take */
export function fileButton(label, take) {
  return pickerButton(label, take, make("input"));
}

/**
 * Return a button that opens the camera of a phone or a tablet, and is hidden elsewhere. A file
 * field does that even where the page is not secure.
 * @param {(file: File) => unknown} take
 */
export function cameraButton(take) {
  const input = make("input", { accept: "image/*" });
  input.setAttribute("capture", "environment");
  const element = pickerButton("Take a photo", take, input);
  element.classList.add("by-touch");
  return element;
}

/** @param {string} label @param {(file: File) => unknown} take @param {HTMLInputElement} input */
function pickerButton(label, take, input) {
  Object.assign(input, { type: "file", hidden: true, ariaLabel: label });
  input.onchange = () => {
    const [file] = input.files ?? [];
    input.value = ""; // Otherwise, choosing the same file again would be no change.
    if (file) take(file);
  };
  const opener = button(label, () => input.click());
  return box("row", opener, input);
}

/**
 * Hand any file that is dropped or pasted on the page to a function, until the signal aborts.
 * @param {(file: File) => unknown} take @param {AbortSignal} signal
 */
export function receiveFiles(take, signal) {
  /** @param {Event} event @param {DataTransfer | null} carried */
  const receive = (event, carried) => {
    // A spreadsheet copies its cells both as text and as an image.
    const isText =
      event.target instanceof HTMLTextAreaElement && carried?.types.includes("text/plain");
    if (!carried?.files.length || (isText && event.type === "paste")) return;
    event.preventDefault();
    take(carried.files[0]);
  };
  addEventListener("dragover", (event) => event.preventDefault(), { signal });
  addEventListener("drop", (event) => receive(event, event.dataTransfer), { signal });
  addEventListener("paste", (event) => receive(event, event.clipboardData), { signal });
}

/** @param {string} name @param {BlobPart} contents */
export function download(name, contents) {
  const href = URL.createObjectURL(new Blob([contents], { type: "application/octet-stream" }));
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
