// This module makes the fields for a draft's title, author and size. Each key that is typed is an
// edit at once.

import { resized } from "../model/resizing.js";
import { box, labelled, make, showIn } from "../ui/dom.js";

/** @typedef {import("../model/drawing.js").Drawing} Drawing */

const LARGEST_SIDE = 200;

/** @param {Drawing} drawing */
const sidesOf = ({ geometry }) => geometry.extent;

/** @param {(change: (drawing: Drawing) => Drawing, field: string) => void} edit @param {() => Drawing} current */
export function draftFields(edit, current) {
  const [title, author] = /** @type {const} */ (["title", "author"]).map((name) => {
    const input = make("input", { maxLength: 200 });
    input.oninput = () =>
      edit((drawing) => ({ ...drawing, source: { ...drawing.source, [name]: input.value } }), name);
    return input;
  });
  const sides = ["width", "height"].map((name, side) => {
    const input = make("input", { type: "number", min: 1, max: LARGEST_SIDE, required: true });
    const resize = (/** @type {Drawing} */ drawing) => {
      const [width, height] = sidesOf(drawing).with(side, input.valueAsNumber);
      return resized(drawing, width, height);
    };
    input.oninput = () => input.validity.valid && edit(resize, name);
    input.onblur = show;
    return input;
  });

  function show() {
    const drawing = current();
    showIn(title, drawing.source.title ?? "");
    showIn(author, drawing.source.author ?? "");
    sidesOf(drawing).forEach((length, side) => {
      const isHalfTyped = sides[side] === document.activeElement && !sides[side].validity.valid;
      if (!isHalfTyped) showIn(sides[side], String(length));
    });
  }

  const element = box(
    "stack",
    box("row", labelled("Title", title), labelled("Author", author)),
    box("row", labelled(`Width, to ${LARGEST_SIDE}`, sides[0]), labelled("Height", sides[1])),
  );
  return { element, show };
}
