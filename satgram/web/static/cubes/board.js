// A CubeBoard shows a 3D puzzle as a cuboid that can be turned and sliced open.

import { Surface } from "../board/surface.js";
import { AXES } from "../model/cuboid.js";
import { BLANK } from "../model/palette.js";
import { Camera } from "./camera.js";
import { Faces } from "./faces.js";
import { listenToCubeKeys } from "./keys.js";
import { CubePainter } from "./paint.js";
import { listenToCubePointers } from "./pointers.js";
import { Slicer } from "./slicer.js";

/**
 * @typedef {import("../board/paint.js").Scene} Scene
 * @typedef {import("./faces.js").Slice} Slice
 */

const HELP =
  "Arrow keys move, and with Shift turn the block. Page Down and Page Up go in and out. " +
  "X chips and K keeps; hold either to drag. Plus and minus zoom.";
// A chipped cube that is shown has one of these sizes, in edges.
const [CHIPPED_SIZE, FLAGGED_SIZE] = [0.45, 0.7];
const TURN_SECONDS = 9; // The finished object turns once in this time, and shows its front first.

export class CubeBoard extends Surface {
  /** @type {Slice | null} */ slice = null;
  /** While the keys lead the cursor, it also shows where there is no cube. */
  followsKeys = false;
  /** Mend offers these chipped cubes while no slice is open. @type {Set<number>} */
  #offered = new Set();
  /**
   * The finished object last turned by itself at this time, which is null while it rests.
   * @type {number | null}
   */
  #lastTurned = null;

  /**
   * @param {import("../board/surface.js").Handlers} handlers
   * @param {import("../model/cuboid.js").Cuboid} geometry @param {AbortSignal} signal
   */
  constructor(handlers, geometry, signal) {
    super(handlers, HELP, signal);
    this.geometry = geometry;
    this.camera = new Camera(geometry.shape);
    this.slicer = new Slicer(this);
    this.element.classList.add("cubes");
    this.element.append(this.slicer.element);
    listenToCubePointers(this);
    listenToCubeKeys(this, signal);
    signal.addEventListener("abort", () => this.rest());
    // Tests and other scripts ask the canvas where a cube lies.
    Object.assign(this.canvas, { pointOf: this.#pointOf.bind(this) });
  }

  /** @param {Scene} scene */
  show(scene) {
    const wasRevealed = this.scene?.revealed;
    this.scene = scene;
    this.#offered = new Set(scene.showsChipped ? this.#likelySlips(scene) : []);
    // Cubes that come back may lie beyond those on which the camera has closed in.
    const standing = this.#standing();
    if (!standing.every((place) => this.camera.holds(place))) this.camera.frame(standing);
    if (!scene.revealed) this.rest();
    else if (!wasRevealed) this.#present();
    this.repaint();
  }

  /**
   * Return the faces that are turned to the player when the given slice is open.
   * @param {Slice | null} slice
   */
  faces(slice = this.slice) {
    const { cells = [], flags = {}, showsChipped } = this.scene ?? {};
    const { cursor } = this.view;
    const flagged = new Set([...(flags.wrong ?? []), ...(flags.varying ?? [])]);
    const noted = new Set(flags.basis);
    if (this.followsKeys && cursor !== null && !this.scene?.revealed) flagged.add(cursor);
    /** @param {number} cell */
    const sizeOf = (cell) => {
      if (cells[cell] !== BLANK) return 1;
      if (flagged.has(cell)) return FLAGGED_SIZE;
      const isOffered = slice
        ? showsChipped && this.geometry.placeInBox(cell)[slice.axis] === slice.position
        : this.#offered.has(cell);
      return isOffered || noted.has(cell) ? CHIPPED_SIZE : 0;
    };
    return new Faces(this.geometry, this.camera, slice, sizeOf);
  }

  /**
   * Open the cuboid down to a position on an axis. At the side that faces the player, it is whole
   * again.
   * @param {number} axis @param {number} position
   */
  sliceAt(axis, position) {
    const outermost = this.camera.inward(axis) > 0 ? 0 : this.geometry.shape[axis] - 1;
    this.slice = position === outermost ? null : { axis, position };
    this.lastCell = this.geometry.movedTo(this.lastCell, axis, position);
    if (!this.followsKeys) this.moveCursor(null);
    else if (this.view.cursor !== null) this.moveCursor(this.lastCell);
    this.repaint();
  }

  /**
   * Slice and move the view so that the cubes of which a hint speaks are in sight, above all the
   * given one.
   * @param {number} [cell]
   */
  pointOut(cell) {
    const { flags = {}, lines = [], supposed } = this.scene ?? {};
    const inLine = lines.slice(0, 1).flatMap(([axis, index]) => this.geometry.lines[axis][index]);
    const named =
      flags.wrong ?? flags.target ?? (inLine.length ? inLine : [...(supposed?.keys() ?? [])]);
    if (!named.length) return;
    this.moveCursor(null);
    this.reveal(cell ?? named[0], named);
  }

  /**
   * Slice and move the view so that one cube is in sight, with as many as possible of some others.
   * @param {number} cell @param {number[]} [others]
   */
  reveal(cell, others = []) {
    const { camera } = this;
    const place = this.geometry.placeInBox(cell);
    const axes = new Set([this.slice?.axis ?? camera.deepestAxis, camera.deepestAxis, ...AXES]);
    const throughCell = [...axes].map((axis) => ({ axis, position: place[axis] }));
    const slices = [this.slice, null, ...throughCell];
    const scores = slices.map((slice) => {
      const inSight = this.faces(slice).inSight([cell, ...others]);
      const seen = new Set(inSight.map((face) => face.cell));
      return seen.size + (seen.has(cell) ? others.length : 0);
    });
    const best = slices[scores.indexOf(Math.max(...scores))];
    this.lastCell = cell;
    if (best && best !== this.slice) this.sliceAt(best.axis, best.position);
    else this.slice = best;
    const margin = camera.edge;
    camera.pan(
      camera
        .project(place)
        .map((at, side) => Math.max(0, margin - at) + Math.min(0, camera.size[side] - margin - at)),
    );
    this.repaint();
  }

  /**
   * Turn the cuboid to the right and downward, by angles in radians.
   * @param {number} right @param {number} down
   */
  turn(right, down) {
    this.rest();
    this.camera.turn(right, down);
    this.repaint();
  }

  /** Stop the finished object from turning by itself. */
  rest() {
    this.#lastTurned = null;
  }

  /** @param {number} factor @param {number[]} [about] */
  zoom(factor, about) {
    this.camera.zoomBy(factor, about);
    this.repaint();
  }

  /** Go back to the first view, closed in on the cubes that are left. */
  fit() {
    this.camera = new Camera(this.geometry.shape);
    this.camera.frame(this.#standing());
    this.slice = null;
    this.layOut();
  }

  layOut() {
    const { clientWidth, clientHeight } = this.element;
    this.resize([clientWidth, Math.max(0, clientHeight - this.slicer.element.offsetHeight)]);
    this.camera.size = this.view.size;
    this.repaint();
  }

  /** @param {CanvasRenderingContext2D} context @param {Scene} scene */
  paint(context, scene) {
    if (this.#lastTurned !== null) {
      const now = performance.now();
      this.camera.turn((-2 * Math.PI * (now - this.#lastTurned)) / (1000 * TURN_SECONDS), 0);
      this.#lastTurned = now;
      this.repaint();
    }
    new CubePainter(context, scene, this.camera, this.view.cursor).paint(this.faces());
    this.slicer.show();
  }

  /** Tell whether the lines of an axis are seen from their far ends. @param {number} axis */
  isReversed(axis) {
    return this.camera.inward(axis) < 0;
  }

  /**
   * Return the chipped cubes that touch a standing one and lie in no line with a 0. Mend offers
   * only these, since all the chipped cubes would hide each other.
   * @param {Scene} scene
   */
  #likelySlips({ cells, puzzle: { clues } }) {
    const { geometry } = this;
    return [...cells.keys()].filter(
      (cell) =>
        cells[cell] === BLANK &&
        geometry.linesThrough(cell).every(([axis, index]) => clues[axis][index]?.length !== 0) &&
        geometry.neighbours(cell).some((other) => cells[other] !== BLANK),
    );
  }

  /** Return the places of the cubes that have not been chipped. */
  #standing() {
    return this.geometry.placesWhere((cell) => this.scene?.cells[cell] !== BLANK);
  }

  /** Fit the finished object into view, and set it turning unless the user prefers less motion. */
  #present() {
    this.fit();
    if (!matchMedia("(prefers-reduced-motion: reduce)").matches)
      this.#lastTurned = performance.now();
  }

  /**
   * Return a point of the window at which a press reaches a cube, or null if the cube is out of
   * sight. The cube's layer, row and column count from 1.
   * @param {number[]} place
   */
  #pointOf(place) {
    const [face] = this.faces().inSight([this.geometry.cellAt(place)]);
    const { left, top } = this.canvas.getBoundingClientRect();
    return face ? [left + face.middle[0], top + face.middle[1]] : null;
  }
}
