// A Slicer has a slider for each axis, which takes layers off the side that faces the player.

import { AXES } from "../model/cuboid.js";
import { box, make } from "../ui/dom.js";

/** Each axis begins at the first of these sides, and ends at the second. */
const SIDES = [
  ["left", "right"],
  ["top", "bottom"],
  ["front", "back"],
];

export class Slicer {
  /** @param {import("./board.js").CubeBoard} board */
  constructor(board) {
    this.board = board;
    const { shape, sliceNames } = board.geometry;
    this.names = AXES.map(() => make("span"));
    this.sliders = AXES.map((axis) =>
      make("input", {
        ...{ type: "range", min: 0, max: shape[axis] - 1, value: 0, disabled: shape[axis] < 2 },
        ariaLabel: `Slice off ${sliceNames[axis].toLowerCase()}s`,
        oninput: () =>
          board.sliceAt(axis, this.#fromNearSide(axis, this.sliders[axis].valueAsNumber)),
      }),
    );
    this.element = box(
      "slicer",
      ...AXES.map((axis) => make("label", {}, this.names[axis], this.sliders[axis])),
    );
  }

  show() {
    const { slice, geometry, camera } = this.board;
    for (const axis of AXES) {
      const position = slice?.axis === axis ? slice.position : null;
      const text =
        position === null
          ? `Slice ${SIDES[axis][Number(camera.inward(axis) < 0)]}`
          : `${geometry.sliceNames[axis]} ${position + 1} of ${geometry.shape[axis]}`;
      const value = String(position === null ? 0 : this.#fromNearSide(axis, position));
      if (this.names[axis].textContent !== text) this.names[axis].textContent = text;
      if (this.sliders[axis].value !== value) this.sliders[axis].value = value;
      this.names[axis].classList.toggle("good", position !== null);
    }
  }

  /**
   * Convert a position on an axis to the number of layers taken off the near side, or the reverse.
   * @param {number} axis @param {number} count
   */
  #fromNearSide(axis, count) {
    const { camera } = this.board;
    return camera.inward(axis) > 0 ? count : camera.shape[axis] - 1 - count;
  }
}
