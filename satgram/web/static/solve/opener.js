// This module opens clues from text, a file or an image. Each becomes a new document.

import { clueSetOf } from "../model/clue-set.js";
import { createDocument } from "../storage/documents.js";
import { inThisTab, load, save } from "../storage/store.js";
import { Asker, inStudioWords } from "../ui/api.js";
import { encodedUnlessBackup } from "../ui/backup-dialog.js";
import { box, button, choice, labelled, make, remark } from "../ui/dom.js";
import { cameraButton, fileButton, receiveFiles } from "../ui/files.js";
import { addressOf, go } from "../ui/navigation.js";
import { notify } from "../ui/notices.js";

/** @typedef {import("../ui/api.js").Listed} Listed */

const EXAMPLE = "Rows:\n1 1\n5\n5\n3\n1\nColumns:\n2\n4\n4\n4\n2";
const NO_ROOM_FOR_CROPS =
  "Your browser has no room for the crops of the image, so a reload loses them.";
const [USUAL_SECONDS, LONG_SECONDS] = [20, 120];

/** The puzzles of the last file stay here, if it had several. @type {Listed[]} */
let lastFile = [];
/** Crops are too large to keep with the work. @type {Map<string, string[][]>} */
const crops = new Map();

/**
 * Return the crops of the image from which a set of clues was scanned, if this tab still has them.
 * @param {string} key @returns {string[][] | undefined}
 */
export const cropsOf = (key) => crops.get(key) ?? inThisTab.load(`crops/${key}`);

/**
 * Return the card that opens clues. It also offers the files that the studio was started with.
 * @param {Listed[]} opened @param {AbortSignal} signal
 */
export function opener(opened, signal) {
  const asker = new Asker(signal);

  /** @param {File} file */
  async function read(file, seconds = USUAL_SECONDS) {
    const data = await encodedUnlessBackup(file);
    if (data === null) return;
    const tryLonger = seconds < LONG_SECONDS ? () => read(file, LONG_SECONDS) : undefined;
    const fields = { data, name: file.name, seconds };
    const answer = await asker.get(`Reading ${file.name}`, "read", fields, tryLonger);
    if (!answer) return;
    /** @type {Listed[]} */
    const puzzles = answer.puzzles;
    lastFile = puzzles.length > 1 ? puzzles : [];
    openInSolve(puzzles.find(({ puzzle }) => puzzle) ?? puzzles[0], asker);
    const faulty = lastFile.filter(({ error }) => error).length;
    const rest = faulty ? ` ${faulty} of them cannot be read.` : "";
    if (lastFile.length)
      notify(`${file.name} holds ${lastFile.length} puzzles, listed under Open clues.${rest}`, {
        calm: !faulty,
      });
  }

  const text = make("textarea", {
    rows: 4,
    placeholder: EXAMPLE,
    spellcheck: false,
    className: "own-undo",
    value: load("pasted") ?? "",
  });
  text.oninput = () => save("pasted", text.value);
  const readText = () =>
    text.value.trim()
      ? read(new File([text.value], "Typed clues"))
      : notify("Paste or type some clues first.");
  receiveFiles(read, signal);
  return box(
    "card stack",
    make("h2", {}, "Open clues"),
    labelled("Paste or type clues, a game ID or a puzz.link address", text),
    box(
      "row",
      button("Read them", readText),
      fileButton("Open a file or a photo", read),
      cameraButton(read),
    ),
    remark("Or drop or paste a file, a photograph or a screenshot."),
    lastFile.length > 0 && chooser("The last file's puzzles", lastFile, asker),
    opened.length > 0 && chooser("Your files", opened, asker),
  );
}

/** @param {string} label @param {Listed[]} listed @param {unknown} topic */
function chooser(label, listed, topic) {
  const names = Object.fromEntries(listed.map(({ name }, index) => [`#${index}`, name]));
  const select = choice(label, { "": "Choose one…", ...names });
  select.onchange = () => select.value && openInSolve(listed[Number(select.value.slice(1))], topic);
  return labelled(label, select);
}

/**
 * Open a listed puzzle as a new set of clues, or show its error in a notice on the given topic.
 * @param {Listed} listed @param {unknown} topic
 */
export function openInSolve({ name, puzzle, error = "", warning, scan }, topic) {
  if (!puzzle) return notify(inStudioWords(error), { topic });
  const set = clueSetOf(name.replace(/.*[/\\]/, ""), puzzle, scan?.message || warning, scan);
  const key = createDocument("clues", set);
  if (scan) crops.set(key, scan.crops);
  go(addressOf(key));
  if (scan && !inThisTab.save(`crops/${key}`, scan.crops)) notify(NO_ROOM_FOR_CROPS);
}
