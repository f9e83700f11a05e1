// A Pen draws the few shapes that make up a board.

import { halvesOf } from "../model/palette.js";

/**
 * Return a rectangle's corners, clockwise from the top left.
 * @param {number} left @param {number} top @param {number} width @param {number} height
 */
export const cornersOf = (left, top, width, height) => [
  [left, top],
  [left + width, top],
  [left + width, top + height],
  [left, top + height],
];

export class Pen {
  /** @param {CanvasRenderingContext2D} context */
  constructor(context) {
    this.context = context;
    context.textAlign = "center";
    context.textBaseline = "middle";
  }

  /** @param {string} rgb @param {number} left @param {number} top @param {number} width @param {number} height */
  box(rgb, left, top, width, height) {
    this.context.fillStyle = rgb;
    this.context.fillRect(left, top, width, height);
  }

  /**
   * Fill a rectangle with an ink, which may be a triangle.
   * @param {string} rgb @param {number} left @param {number} top @param {number} width
   * @param {number} height
   */
  swatch(rgb, left, top, width, height) {
    const [leftRgb, diagonal, rightRgb] = halvesOf(rgb) ?? [rgb];
    if (!diagonal) return this.box(rgb, left, top, width, height);
    const corners = cornersOf(left, top, width, height);
    const [leftCorner, rightCorner] = diagonal === "/" ? [0, 2] : [3, 1];
    this.polygon(leftRgb, corners.toSpliced(rightCorner, 1));
    this.polygon(rightRgb, corners.toSpliced(leftCorner, 1));
  }

  /**
   * Draw a line along the inside of a polygon's edge.
   * @param {string} rgb @param {number[][]} corners @param {number} weight
   */
  rim(rgb, corners, weight) {
    this.context.save();
    this.#trace(corners);
    this.context.clip();
    this.outline(rgb, corners, 2 * weight);
    this.context.restore();
  }

  /**
   * Draw a polygon's edge, or a straight line if it has two corners.
   * @param {string} rgb @param {number[][]} corners @param {number} weight
   */
  outline(rgb, corners, weight) {
    Object.assign(this.context, { strokeStyle: rgb, lineWidth: weight, lineJoin: "round" });
    this.#trace(corners);
    this.context.stroke();
  }

  /**
   * Draw a line along the inside of a square's edge.
   * @param {string} rgb @param {number} left @param {number} top @param {number} side
   * @param {number} weight
   */
  frame(rgb, left, top, side, weight) {
    Object.assign(this.context, { strokeStyle: rgb, lineWidth: weight });
    this.context.strokeRect(left + weight / 2, top + weight / 2, side - weight, side - weight);
  }

  /**
   * Draw a disc, or a ring if a line weight is given.
   * @param {string} rgb @param {number} x @param {number} y @param {number} radius
   */
  circle(rgb, x, y, radius, weight = 0) {
    const { context } = this;
    Object.assign(context, { fillStyle: rgb, strokeStyle: rgb, lineWidth: weight });
    context.beginPath();
    context.arc(x, y, radius, 0, 2 * Math.PI);
    if (weight) context.stroke();
    else context.fill();
  }

  /** @param {string} rgb @param {number} x @param {number} y @param {number} reach @param {number} weight */
  cross(rgb, x, y, reach, weight) {
    const { context } = this;
    Object.assign(context, { strokeStyle: rgb, lineWidth: weight });
    context.beginPath();
    for (const slope of [1, -1]) {
      context.moveTo(x - reach, y - slope * reach);
      context.lineTo(x + reach, y + slope * reach);
    }
    context.stroke();
  }

  /** @param {string} rgb @param {number[][]} corners */
  polygon(rgb, corners) {
    this.context.fillStyle = rgb;
    this.#trace(corners);
    this.context.fill();
  }

  /** @param {number[][]} corners */
  #trace(corners) {
    this.context.beginPath();
    for (const [x, y] of corners) this.context.lineTo(x, y);
    if (corners.length > 2) this.context.closePath();
  }

  /** @param {string} rgb @param {string} text @param {number} x @param {number} y @param {number} size @param {number} [room] */
  text(rgb, text, x, y, size, room) {
    this.context.font = `600 ${size.toFixed(1)}px system-ui, sans-serif`;
    this.context.fillStyle = rgb;
    this.context.fillText(text, x, y + size * 0.06, room);
  }

  /**
   * Draw black text with a white edge, which shows on a ground of two colours.
   * @param {string} text @param {number} x @param {number} y @param {number} size
   * @param {number} [room]
   */
  edgedText(text, x, y, size, room) {
    const { context } = this;
    this.text("#000000", text, x, y, size, room);
    Object.assign(context, { strokeStyle: "#ffffff", lineWidth: size / 4.5, lineJoin: "round" });
    context.strokeText(text, x, y + size * 0.06, room);
    this.text("#000000", text, x, y, size, room);
  }

  /**
   * Call a drawing function, and clip it to the area right of and below a point.
   * @param {number} left @param {number} top @param {() => void} draw
   */
  beyond(left, top, draw) {
    const { context } = this;
    context.save();
    context.beginPath();
    context.rect(left, top, context.canvas.clientWidth, context.canvas.clientHeight);
    context.clip();
    draw();
    context.restore();
  }
}
