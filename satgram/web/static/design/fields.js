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
  const refusal = make("p", { className: "caution", role: "status", hidden: true });
  const sides = ["width", "height"].map((name, side) => {
    const input = make("input", { type: "number", min: 1, max: LARGEST_SIDE, required: true });
    let before = 0; // The side had this length when the typing began.
    const resizeTo = (/** @type {number} */ length) =>
      edit((drawing) => {
        const [width, height] = sidesOf(drawing).with(side, length);
        return resized(drawing, width, height);
      }, name);
    input.onfocus = () => (before = sidesOf(current())[side]);
    input.oninput = () => {
      refusal.hidden = input.validity.valid || !input.value;
      refusal.textContent = `A side is from 1 to ${LARGEST_SIDE} cells, so the ${name} stays ${before}.`;
      // On the way to 300, the field has held 30, which nobody wanted.
      if (input.value) resizeTo(input.validity.valid ? input.valueAsNumber : before);
    };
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
    refusal,
  );
  return { element, show };
}
