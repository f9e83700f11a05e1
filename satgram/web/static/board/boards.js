// This module chooses the board that shows a puzzle.

import { CubeBoard } from "../cubes/board.js";
import { Cuboid } from "../model/cuboid.js";
import { Board } from "./board.js";

/**
 * Return a board of cubes for a 3D geometry, and a flat board for any other.
 * @param {import("../model/geometry.js").Geometry} geometry
 * @param {import("./surface.js").Handlers} handlers @param {"play" | "view"} purpose
 * @param {AbortSignal} signal
 */
export const boardFor = (geometry, handlers, purpose, signal) =>
  geometry instanceof Cuboid
    ? new CubeBoard(handlers, geometry, signal)
    : new Board(handlers, purpose, signal);
