// This module draws a small picture of a 3D puzzle, as it is first seen.

import { Pen } from "../board/pen.js";
import { make } from "../ui/dom.js";
import { Camera } from "./camera.js";
import { Faces } from "./faces.js";
import { AS_OBJECT, paintFaces } from "./paint.js";

/**
 * Return a square canvas, `side` pixels wide, that shows the cubes for which `isThere` is true.
 * @param {import("../model/cuboid.js").Cuboid} geometry @param {number} side
 * @param {(cell: number) => boolean} isThere
 * @param {(face: import("./faces.js").Face) => string} rgbOf
 */
export function cubesThumbnail(geometry, side, isThere, rgbOf) {
  const canvas = make("canvas", { width: side, height: side, className: "smooth" });
  const context = canvas.getContext("2d");
  const camera = new Camera(geometry.shape);
  camera.size = [side, side];
  camera.frame(geometry.placesWhere(isThere));
  const faces = new Faces(geometry, camera, null, (cell) => Number(isThere(cell)));
  if (context) paintFaces(new Pen(context), faces, camera, rgbOf, AS_OBJECT);
  return canvas;
}
