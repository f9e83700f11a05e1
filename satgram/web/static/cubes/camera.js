// A Camera says from where a 3D puzzle is seen. There is no perspective, so all faces across one
// axis look alike.

import { AXES } from "../model/cuboid.js";
import { within } from "../model/geometry.js";

// At first the left, the top and the front are in view, where the lines begin.
const [FIRST_YAW, FIRST_PITCH] = [0.62, 0.52];
const STEEPEST = 1.5; // The pitch stops just short of straight down, so that up stays up.
const [LEAST_ZOOM, MOST_ZOOM] = [0.25, 8];
const LARGEST_FITTED_EDGE = 96;

export class Camera {
  yaw = FIRST_YAW;
  pitch = FIRST_PITCH;
  zoom = 1;
  /** The cuboid's middle lies this many pixels from the canvas's middle. */
  offset = [0, 0];
  size = [0, 0];
  /**
   * One step along each axis leads this far right, down, and away from the player.
   * @type {number[][]}
   */
  directions = [];

  /** @param {number[]} shape */
  constructor(shape) {
    this.shape = shape;
    /** The cuboid turns about this place. */
    this.centre = shape.map((side) => (side - 1) / 2);
    /** The camera fits a cuboid with these sides into the canvas. */
    this.framed = shape;
    this.turn(0, 0);
  }

  /**
   * Return the length of a cube's edge in pixels. Without zoom, all that is framed fits however it
   * is turned.
   */
  get edge() {
    const [width, height, depth] = this.framed;
    const [across, down] = this.size;
    const room = Math.min(
      across / Math.hypot(width, depth),
      down / Math.hypot(width, height, depth),
    );
    return this.zoom * Math.min(LARGEST_FITTED_EDGE, 0.98 * room);
  }

  /**
   * Centre the view on the cubes at some places, and fit them into the canvas.
   * @param {number[][]} places
   */
  frame(places) {
    if (!places.length) return;
    const [least, most] = [Math.min, Math.max].map((pick) =>
      AXES.map((axis) =>
        places.reduce((soFar, place) => pick(soFar, place[axis]), places[0][axis]),
      ),
    );
    this.centre = AXES.map((axis) => (least[axis] + most[axis]) / 2);
    this.framed = AXES.map((axis) => most[axis] - least[axis] + 1);
  }

  /** Tell whether the cube at a place is among those that are framed. @param {number[]} place */
  holds(place) {
    return AXES.every((axis) => Math.abs(place[axis] - this.centre[axis]) < this.framed[axis] / 2);
  }

  /** Return the axis that points most nearly away from the player. */
  get deepestAxis() {
    const depths = this.directions.map(([, , away]) => Math.abs(away));
    return depths.indexOf(Math.max(...depths));
  }

  /** Return 1 if an axis leads away from the player, or else -1. @param {number} axis */
  inward(axis) {
    return this.directions[axis][2] < 0 ? -1 : 1;
  }

  /**
   * Turn the view so that the near side moves right and down, by angles in radians.
   * @param {number} right @param {number} down
   */
  turn(right, down) {
    this.yaw += right;
    this.pitch = within(this.pitch + down, -STEEPEST, STEEPEST);
    const [sine, cosine] = [Math.sin(this.yaw), Math.cos(this.yaw)];
    const [tilt, level] = [Math.sin(this.pitch), Math.cos(this.pitch)];
    this.directions = [
      [cosine, -sine * tilt, sine * level],
      [0, level, tilt],
      [-sine, -cosine * tilt, cosine * level],
    ];
  }

  /**
   * Scale the view by a factor, keeping a point of the canvas in place, by default the middle.
   * @param {number} factor @param {number[]} [about]
   */
  zoomBy(factor, about) {
    const zoom = within(this.zoom * factor, LEAST_ZOOM, MOST_ZOOM);
    const fixed = this.size.map((length, side) => (about ? about[side] - length / 2 : 0));
    const moved = this.offset.map((at, side) => (at - fixed[side]) * (zoom / this.zoom - 1));
    this.zoom = zoom;
    this.pan(moved);
  }

  /**
   * Move the view by distances in pixels, but only as far as the cuboid overflows the canvas.
   * @param {number[]} distances
   */
  pan(distances) {
    const span = this.edge * Math.hypot(...this.shape);
    const most = Math.max(0, span - 0.98 * Math.min(...this.size)) / 2;
    this.offset = this.offset.map((at, side) => within(at + distances[side], -most, most));
  }

  /**
   * Return the point of the canvas at which a place in 3D lies. The middles of cubes are at whole
   * numbers.
   * @param {number[]} place
   */
  project(place) {
    const { edge, directions, centre } = this;
    const point = this.size.map((length, side) => length / 2 + this.offset[side]);
    for (const axis of AXES) {
      const distance = edge * (place[axis] - centre[axis]);
      point[0] += distance * directions[axis][0];
      point[1] += distance * directions[axis][1];
    }
    return point;
  }

  /**
   * Return the two edges of the faces across an axis as vectors on the canvas. They point rightward
   * and downward for someone who reads the face.
   * @param {number} axis
   */
  edgesOf(axis) {
    const [one, other] = AXES.filter((along) => along !== axis).map(
      (along) => this.directions[along],
    );
    const steepness = (/** @type {number[]} */ [x, y]) => Math.abs(y) / (Math.hypot(x, y) || 1);
    const [level, steep] = steepness(one) > steepness(other) ? [other, one] : [one, other];
    const down = steep.slice(0, 2).map((part) => part * (steep[1] < 0 ? -1 : 1));
    const isMirrored = level[0] * down[1] - level[1] * down[0] < 0;
    return [level.slice(0, 2).map((part) => (isMirrored ? -part : part)), down];
  }
}
