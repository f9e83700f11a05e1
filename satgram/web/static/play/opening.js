// This module opens a file on the Play screen, whether it is chosen, dropped or pasted.

import { openInSolve } from "../solve/opener.js";
import { gameKey, openGame } from "../storage/games.js";
import { load, save } from "../storage/store.js";
import { Asker, inStudioWords } from "../ui/api.js";
import { encodedUnlessBackup } from "../ui/backup-dialog.js";
import { receiveFiles } from "../ui/files.js";
import { addressOf, go } from "../ui/navigation.js";
import { notify } from "../ui/notices.js";

/**
 * Take the files that are dropped on the page, and return the function that opens a file. A lone
 * puzzle is played at once, and several join “Your files” for as long as the page lasts.
 * @param {import("../ui/api.js").Library} library @param {AbortSignal} signal
 */
export function acceptFiles(library, signal) {
  const asker = new Asker(signal);

  /** @param {File} file */
  async function open(file) {
    const data = await encodedUnlessBackup(file);
    if (data === null) return;
    const answer = await asker.get(`Reading ${file.name}`, "read", { data, name: file.name });
    if (!answer) return;
    /** @type {import("../ui/api.js").Listed[]} */
    const [first, ...others] = answer.puzzles;
    if (others.length) {
      const names = new Set([first, ...others].map(({ name }) => name));
      library.opened = [first, ...others, ...library.opened.filter(({ name }) => !names.has(name))];
      go("play");
      const text = `${file.name} holds ${others.length + 1} puzzles, listed under Your files.`;
      return notify(text, { calm: true });
    }
    // What was read from an image must be looked over first.
    if (!first.puzzle || first.scan) return openInSolve(first, asker);
    const key = gameKey(first.puzzle);
    if (!load(key)) save(key, openGame(key, first.name, first.puzzle).value);
    go(addressOf(key));
    if (first.warning) notify(inStudioWords(first.warning));
  }

  receiveFiles(open, signal);
  return open;
}
