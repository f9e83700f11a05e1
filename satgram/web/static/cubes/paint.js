// This module paints a 3D puzzle's faces, their numbers and their marks. Each face is drawn as a
// flat square about the origin, which the canvas then slants into place.

import { MARKS, stepNumber, tentative } from "../board/marks.js";
import { THEMES } from "../board/paint.js";
import { Pen, cornersOf } from "../board/pen.js";
import { contrasting, mixed } from "../model/colours.js";
import { CIRCLED, SQUARED } from "../model/counts.js";
import { AXES } from "../model/cuboid.js";
import { BLANK, OPEN, mainRgb } from "../model/palette.js";
import { isDark } from "../ui/theme.js";

/**
 * @typedef {import("../board/paint.js").Scene} Scene
 * @typedef {import("../model/puzzle.js").Puzzle} Puzzle
 * @typedef {import("../model/clue-kind.js").Block} Block
 * @typedef {import("./faces.js").Face} Face
 * @typedef {import("./faces.js").Faces} Faces
 * @typedef {import("./camera.js").Camera} Camera
 */

const SIDE = 40; // A face is drawn with this side before it is slanted.
const HALF = SIDE / 2;
const SPOT = { left: -HALF, top: -HALF, side: SIDE, corners: cornersOf(-HALF, -HALF, SIDE, SIDE) };
/** Small marks keep to a corner, clear of the number. */
const CORNER = { ...SPOT, left: HALF - 19, top: HALF - 19, side: 20 };
export const STONE = "#fbf5e6";
const [KEPT, CHIPPED, STANDING_OUT, PENCIL] = ["#2f62d6", "#f2a9a0", "#ffb400", "#1746b0"];
/**
 * A face is darker by these shares in the shade and at its edges. A puzzle has less shade than a
 * finished object, since its numbers need the light.
 */
const AS_PUZZLE = { shading: 0.26, edging: 0.45 };
export const AS_OBJECT = { shading: 0.48, edging: 0.12 };
const DIMMED = 0.68; // A dimmed number moves this far toward its face's colour.

/**
 * Return the colour in which a cube is painted. A single black ink is shown as blue, since black
 * would hide the cube's edges.
 * @param {Puzzle} puzzle @param {number} colour
 */
export function cubeRgb({ palette }, colour) {
  if (colour === OPEN || colour === BLANK) return colour === OPEN ? STONE : CHIPPED;
  const rgb = mainRgb(palette, colour);
  return palette.length === 2 && rgb === "#000000" ? KEPT : rgb;
}

/**
 * Paint the faces of cubes from far to near, shaded and edged, and call `decorate` on each.
 * @param {Pen} pen @param {Faces} faces @param {Camera} camera
 * @param {(face: Face) => string} rgbOf @param {typeof AS_PUZZLE} finish
 * @param {(face: Face, rgb: string) => void} [decorate]
 */
export function paintFaces(pen, faces, camera, rgbOf, { shading, edging }, decorate) {
  const { context } = pen;
  const base = context.getTransform();
  // The light comes from above, and from the right.
  const shades = AXES.map((axis) => {
    const [right, down, away] = camera.directions[axis].map((part) => part * camera.inward(axis));
    return shading * (1 - Math.max(0, -0.42 * right + 0.66 * down + 0.62 * away));
  });
  const shadedRgbs = AXES.map(() => /** @type {Map<string, string[]>} */ (new Map()));
  for (const face of faces.list) {
    const { axis, middle, size } = face;
    const rgb = rgbOf(face);
    if (!shadedRgbs[axis].has(rgb)) {
      const lit = mixed(rgb, "#101425", shades[axis]);
      shadedRgbs[axis].set(rgb, [lit, mixed(lit, "#000000", edging)]);
    }
    const [lit, edge] = shadedRgbs[axis].get(rgb) ?? [];
    const [[a, b], [c, d]] = faces.edges[axis];
    const scale = (base.a * size) / SIDE;
    const [x, y] = [base.a * middle[0], base.a * middle[1]];
    context.setTransform(a * scale, b * scale, c * scale, d * scale, x, y);
    // The edge overlaps the next face, to leave no seam.
    pen.box(edge, -HALF - 0.3, -HALF - 0.3, SIDE + 0.6, SIDE + 0.6);
    pen.box(lit, -HALF + 0.8, -HALF + 0.8, SIDE - 1.6, SIDE - 1.6);
    decorate?.(face, lit);
  }
  context.setTransform(base);
}

export class CubePainter {
  /**
   * The ticks of each line are remembered here, by axis and index.
   * @type {Map<number, boolean[]>[]}
   */
  #ticks = AXES.map(() => new Map());

  /** @param {CanvasRenderingContext2D} context @param {Scene} scene @param {Camera} camera @param {number | null} cursor */
  constructor(context, scene, camera, cursor) {
    this.pen = new Pen(context);
    this.scene = scene;
    this.camera = camera;
    const { lines } = scene.puzzle.geometry;
    this.standingOut = new Set(scene.lines?.flatMap(([axis, index]) => lines[axis][index]));
    this.flags = Object.entries({ ...scene.flags, cursor: cursor === null ? [] : [cursor] }).map(
      ([flag, cells]) => ({ flag: /** @type {keyof MARKS} */ (flag), cells: new Set(cells) }),
    );
  }

  /** @param {Faces} faces */
  paint(faces) {
    const { pen, scene, camera } = this;
    pen.context.clearRect(0, 0, camera.size[0], camera.size[1]);
    const rgbOf = (/** @type {Face} */ { cell }) => this.#rgbOf(cell);
    if (scene.revealed) return paintFaces(pen, faces, camera, rgbOf, AS_OBJECT);
    this.#farWalls();
    paintFaces(pen, faces, camera, rgbOf, AS_PUZZLE, (face, rgb) => this.#decorate(face, rgb));
  }

  /** @param {number} cell */
  #rgbOf(cell) {
    const { puzzle, cells, colours } = this.scene;
    const rgb = colours?.[cell] || cubeRgb(puzzle, cells[cell]);
    if (!this.standingOut.has(cell)) return rgb;
    return mixed(rgb, STANDING_OUT, cells[cell] === OPEN ? 0.6 : 0.2);
  }

  /** Draw the three far walls, which show where the whole cuboid stood. */
  #farWalls() {
    const { camera, pen } = this;
    const { band, muted } = THEMES[isDark() ? "dark" : "light"];
    const [far, near] = [1, -1].map((way) =>
      camera.shape.map((side, axis) => (camera.inward(axis) === way ? side - 0.5 : -0.5)),
    );
    for (const across of AXES) {
      const [one, other] = AXES.filter((axis) => axis !== across);
      const corners = [[], [one], [one, other], [other]].map((nearAlong) =>
        camera.project(AXES.map((axis) => (nearAlong.includes(axis) ? near : far)[axis])),
      );
      pen.polygon(`${band}80`, corners);
      pen.outline(`${muted}50`, corners, 1);
    }
  }

  /** Draw a face's clue, its ink's letter and its marks. @param {Face} face @param {string} rgb */
  #decorate({ cell, axis }, rgb) {
    const { pen, scene } = this;
    const { puzzle } = scene;
    const colour = scene.cells[cell];
    if (colour === BLANK) pen.cross("#5c1a14", 0, 0, 10, 4);
    else this.#clue(puzzle.geometry.linesThrough(cell)[axis], rgb);
    const isPainted = colour !== BLANK && colour !== OPEN;
    if (isPainted && scene.letters && puzzle.kind.namesInks(puzzle.palette))
      pen.text(contrasting(rgb), puzzle.palette[colour].symbol, HALF - 5, HALF - 6, 11);
    if (isPainted && this.standingOut.has(cell)) pen.frame(STANDING_OUT, -HALF, -HALF, SIDE, 2);
    const supposed = scene.supposed?.get(cell);
    if (supposed !== undefined) this.#supposition(supposed);
    const step = scene.steps?.get(cell);
    if (step) stepNumber(pen, { ...SPOT, side: SPOT.side * 0.7 }, step);
    for (const { flag, cells } of this.flags)
      if (cells.has(cell)) MARKS[flag](pen, flag === "basis" && isPainted ? CORNER : SPOT);
  }

  /** @param {number} colour */
  #supposition(colour) {
    const { pen, scene } = this;
    const spot = { ...SPOT, left: HALF - 23, top: HALF - 23, side: 28 };
    pen.circle("#ffffff", HALF - 9, HALF - 9, 8);
    tentative(pen, spot, colour === BLANK ? null : cubeRgb(scene.puzzle, colour), PENCIL);
  }

  /** @param {import("../model/geometry.js").Line} line @param {string} ground */
  #clue([axis, index], ground) {
    const { scene } = this;
    const clue = scene.puzzle.clues[axis][index];
    if (!clue) return;
    if (!clue.length) return this.pen.text(contrasting(ground), "0", 0, 0, 27);
    if (!this.#ticks[axis].has(index))
      this.#ticks[axis].set(index, scene.ticks?.([axis, index]) ?? []);
    const isDone = Boolean(this.#ticks[axis].get(index)?.[0]);
    const rgb = isDone ? mixed(contrasting(ground), ground, DIMMED) : contrasting(ground);
    if (!scene.puzzle.kind.tellsEachBlock) this.#count(clue[0], rgb);
    else this.#blocks(this.camera.inward(axis) > 0 ? clue : clue.toReversed(), rgb, isDone);
  }

  /**
   * Draw a count, circled for two groups and squared for more.
   * @param {Block} block @param {string} rgb
   */
  #count({ length, groups }, rgb) {
    const { pen } = this;
    if (groups === CIRCLED) pen.circle(rgb, 0, 0, 15.5, 2);
    if (groups === SQUARED) pen.frame(rgb, -15, -15, 30, 2.2);
    const isRinged = groups === CIRCLED || groups === SQUARED;
    pen.text(rgb, String(length), 0, 0, isRinged ? 23 : 27, isRinged ? 23 : 32);
  }

  /**
   * Draw the blocks of a clue on a face, in rows, as text is read.
   * @param {Block[]} blocks @param {string} rgb @param {boolean} isDone
   */
  #blocks(blocks, rgb, isDone) {
    const { pen } = this;
    const { puzzle, letters } = this.scene;
    const columns = Math.ceil(Math.sqrt(blocks.length));
    const rows = Math.ceil(blocks.length / columns);
    const width = (SIDE - 6) / columns;
    const size = Math.min(27, (SIDE - 6) / rows, width * 1.3);
    blocks.forEach((block, at) => {
      const x = ((at % columns) - (columns - 1) / 2) * width;
      const y = (Math.floor(at / columns) - (rows - 1) / 2) * size;
      const text = puzzle.kind.label(letters ? block : { ...block, ink: BLANK }, puzzle.palette);
      const isInked = !isDone && puzzle.kind.namesInks(puzzle.palette);
      // Each number has a ground of its own, or 1 1 would be read as eleven.
      const ground = isInked ? cubeRgb(puzzle, block.ink) : blocks.length > 1 && `${rgb}28`;
      if (ground) pen.box(ground, x - width * 0.42, y - size * 0.45, width * 0.84, size * 0.9);
      const ink = ground && isInked ? contrasting(ground) : rgb;
      pen.text(ink, text, x, y, ground ? size * 0.8 : size, width * 0.78);
    });
  }
}
