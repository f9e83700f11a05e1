// Three things that version 1 may hold outside any document. Drafts and games need no change.

import { clueSetOf } from "../model/clue-set.js";
import { gameKey, newGame } from "../model/game.js";
import { newKey } from "./documents.js";
import { forget, load, save } from "./store.js";

/** Each is removed only once its new form is stored. */
export function migrate() {
  const solving = load("solving");
  if (solving && save(newKey("clues"), clueSetOf("Your clues", solving))) forget("solving");

  const playing = load("playing");
  if (playing) {
    const key = gameKey(playing.puzzle);
    if (load(key) || save(key, newGame(playing.name, playing.puzzle))) forget("playing");
  }

  const designing = load("designing");
  if (designing && save("latest/draft", designing)) forget("designing");
}
