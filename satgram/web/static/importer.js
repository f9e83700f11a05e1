// Starting a design from a picture, with controls that act at once.

import { Asker } from "./api.js";
import { box, checkbox, fill, folded, labelled, make, remark } from "./dom.js";
import { encoded, fileField } from "./files.js";

/**
 * @param {(puzzle: import("./puzzle.js").Native) => void} onPuzzle
 * @param {AbortSignal} signal
 */
export function importer(onPuzzle, signal) {
  const said = box("stack");
  const asker = new Asker(signal, (message) =>
    fill(said, make("p", { className: "bad" }, message)),
  );
  let [data, name, invert] = ["", "", false];

  /** @param {string} label @param {number} min @param {number} max @param {number} value @param {string} [atZero] */
  function slider(label, min, max, value, atZero) {
    const input = make("input", {
      type: "range",
      min: String(min),
      max: String(max),
      value: String(value),
      ariaLabel: label,
    });
    const caption = document.createTextNode("");
    const describe = () => (caption.data = `${label}: ${Number(input.value) || atZero}`);
    input.oninput = () => describe() && trace();
    describe();
    const element = labelled("", input);
    element.prepend(caption);
    return { input, element };
  }
  const [size, inks, threshold] = [
    slider("Width", 5, 100, 25),
    slider("Inks", 1, 8, 1),
    slider("Threshold", 0, 255, 0, "automatic"),
  ];
  const inverter = checkbox("Invert", false, (on) => {
    invert = on;
    trace();
  });
  const oneInkOnly = box("stack", threshold.element, inverter);
  const controls = box("stack", size.element, inks.element, oneInkOnly);
  controls.hidden = true;

  async function trace() {
    const colors = inks.input.valueAsNumber;
    oneInkOnly.hidden = colors > 1;
    const oneInk = colors === 1 && { invert, threshold: threshold.input.valueAsNumber || null };
    const made = await asker.get("trace", {
      data,
      size: size.input.valueAsNumber,
      colors,
      ...oneInk,
      seconds: 60,
    });
    if (!made) return;
    fill(said, made.warning && remark(made.warning.replaceAll("`", "")));
    onPuzzle({ ...made, title: made.title || name });
  }

  /** @param {File} file */
  async function take(file) {
    const contents = await encoded(file);
    if (contents === null) return;
    [data, name] = [contents, file.name.replace(/\.\w+$/, "")];
    element.open = true;
    controls.hidden = false;
    await trace();
  }

  const element = folded(
    "From a picture",
    fileField("Choose, drop or paste an image", take, signal),
    controls,
    asker.element,
    said,
  );
  return { element, forget: () => asker.forget() };
}
