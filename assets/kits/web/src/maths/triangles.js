// Triangles, sorted into squares so that those over a point are quick to find.

import { Box } from "./boxes.js";
import { clamp } from "./vectors.js";

// About so many triangles share a square.
const CROWD = 8;
// A point on an edge is on both triangles, however it is rounded.
const SLACK = 1e-6;

export class Triangles {
  #points;
  #indices;
  #across;
  #squares = [];

  /** `points` has three numbers for each vertex, and `indices` three for each triangle. */
  constructor(points, indices) {
    this.#points = points;
    this.#indices = indices;
    this.#across = Math.ceil(Math.sqrt(indices.length / 3 / CROWD));
    this.box = new Box();
    for (let at = 0; at < points.length; at += 3) this.box.addPoint(points, at);
    for (let corner = 0; corner < indices.length; corner += 3) {
      const { low, high } = this.#corners(corner).reduce((box, point) => box.addPoint(point), new Box());
      for (let row = this.#line(low, 1); row <= this.#line(high, 1); row++) {
        for (let column = this.#line(low, 0); column <= this.#line(high, 0); column++) {
          (this.#squares[row * this.#across + column] ??= []).push(corner);
        }
      }
    }
  }

  /** The heights at which an upright line through a point meets them. */
  heightsAt(point) {
    const square = this.#squares[this.#line(point, 1) * this.#across + this.#line(point, 0)];
    return (square ?? []).flatMap((corner) => {
      const corners = this.#corners(corner);
      const areas = corners.map((_, at) => areaOf(point, corners[(at + 1) % 3], corners[(at + 2) % 3]));
      const whole = areas[0] + areas[1] + areas[2];
      if (!whole || areas.some((area) => area / whole < -SLACK)) return [];
      return corners.reduce((height, [, , z], at) => height + (z * areas[at]) / whole, 0);
    });
  }

  #corners(first) {
    const starts = [0, 1, 2].map((at) => 3 * this.#indices[first + at]);
    return starts.map((start) => this.#points.slice(start, start + 3));
  }

  #line(point, axis) {
    const { low, high } = this.box;
    const share = (point[axis] - low[axis]) / (high[axis] - low[axis] || 1);
    return clamp(Math.floor(share * this.#across), 0, this.#across - 1);
  }
}

/** Twice a triangle's area, seen from above. It is negative if the corners run clockwise. */
function areaOf(a, b, c) {
  return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]);
}
