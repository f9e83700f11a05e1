// This module finds the faces of cubes that are turned to the player and not covered by a
// neighbour.

import { AXES } from "../model/cuboid.js";

/**
 * @typedef {import("../model/cuboid.js").Cuboid} Cuboid
 * @typedef {import("./camera.js").Camera} Camera
 * @typedef {{axis: number, position: number}} Slice
 *   A Slice opens the cuboid down to a position on an axis.
 * @typedef {{cell: number, axis: number, middle: number[], size: number}} Face
 *   A Face is one side of a cube, whose `size` is in edges.
 */

const LEAST_FACING = 0.15; // A face that is turned further away is only a sliver.

export class Faces {
  /**
   * The faces are listed from far to near, so that each may be painted over those before it.
   * @type {Face[]}
   */
  list = [];

  /**
   * List the faces that a camera sees. `sizeOf` gives 1 for a whole cube, and 0 for none.
   * @param {Cuboid} geometry @param {Camera} camera @param {Slice | null} slice
   * @param {(cell: number) => number} sizeOf
   */
  constructor(geometry, camera, slice, sizeOf) {
    const { edge, directions } = camera;
    this.edges = AXES.map((axis) =>
      camera.edgesOf(axis).map((side) => side.map((part) => part * edge)),
    );
    /** The faces across each axis are turned this far to the player, from 0 for edge-on to 1. */
    this.facing = directions.map(([, , away]) => Math.abs(away));
    const inward = AXES.map((axis) => camera.inward(axis));
    const [xs, ys, zs] = geometry.shape.map((side, axis) => {
      const positions = [...Array(side).keys()].filter(
        (at) => slice?.axis !== axis || (at - slice.position) * inward[axis] >= 0,
      );
      return inward[axis] > 0 ? positions.reverse() : positions;
    });
    const nearest = [xs, ys, zs].map((positions) => positions.at(-1));

    /** @param {number[]} place */
    const addCube = (place) => {
      const cell = place[0] + place[1] * geometry.steps[1] + place[2] * geometry.steps[2];
      const size = sizeOf(cell);
      if (!size) return;
      for (const axis of AXES) {
        const neighbour = cell - inward[axis] * geometry.steps[axis];
        if (size === 1 && place[axis] !== nearest[axis] && sizeOf(neighbour) === 1) continue;
        const middle = camera.project(place.with(axis, place[axis] - (inward[axis] * size) / 2));
        this.list.push({ cell, axis, middle, size });
      }
    };
    for (const z of zs) for (const y of ys) for (const x of xs) addCube([x, y, z]);
  }

  /** Return the nearest face at a point of the canvas, if there is one. @param {number[]} point */
  at([x, y]) {
    return this.list.findLast(({ axis, middle, size }) => {
      const [right, down] = this.edges[axis];
      const [dx, dy] = [x - middle[0], y - middle[1]];
      const half = (size * (right[0] * down[1] - right[1] * down[0])) / 2;
      return (
        Math.abs(dx * down[1] - dy * down[0]) <= half &&
        Math.abs(dx * right[1] - dy * right[0]) <= half
      );
    });
  }

  /**
   * Return those faces of some cubes whose middles can be seen, the broadest first.
   * @param {Iterable<number>} cells
   */
  inSight(cells) {
    const wanted = new Set(cells);
    return this.list
      .filter(({ cell, axis }) => wanted.has(cell) && this.facing[axis] > LEAST_FACING)
      .filter((face) => this.at(face.middle) === face)
      .sort((one, other) => this.facing[other.axis] - this.facing[one.axis]);
  }
}
