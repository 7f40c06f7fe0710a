// Boxes along the axes, and whether a camera sees them. A frame tests thousands.

import { rowOf } from "./matrices.js";
import { plus, scaled } from "./vectors.js";

export class Box {
  /** With no corners, it is empty. */
  constructor(low = [Infinity, Infinity, Infinity], high = [-Infinity, -Infinity, -Infinity]) {
    this.low = [low[0], low[1], low[2]];
    this.high = [high[0], high[1], high[2]];
  }

  /** Grows to hold the point that starts `at` that place among the `numbers`. */
  addPoint(numbers, at = 0) {
    for (let axis = 0; axis < 3; axis++) {
      this.low[axis] = Math.min(this.low[axis], numbers[at + axis]);
      this.high[axis] = Math.max(this.high[axis], numbers[at + axis]);
    }
    return this;
  }

  addBox({ low, high }) {
    return low[0] > high[0] ? this : this.addPoint(low).addPoint(high);
  }

  /** Grows to hold a box that is moved by a 3×4 matrix, whose rows start `at` that place. */
  addMovedBox({ low, high }, rows, at = 0) {
    if (low[0] > high[0]) return this;
    for (let axis = 0; axis < 3; axis++, at += 4) {
      let least = rows[at + 3];
      let most = least;
      for (let from = 0; from < 3; from++) {
        least += Math.min(rows[at + from] * low[from], rows[at + from] * high[from]);
        most += Math.max(rows[at + from] * low[from], rows[at + from] * high[from]);
      }
      this.low[axis] = Math.min(this.low[axis], least);
      this.high[axis] = Math.max(this.high[axis], most);
    }
    return this;
  }

  widened(metres) {
    const box = new Box(this.low, this.high);
    for (let axis = 0; axis < 3; axis++) {
      box.low[axis] -= metres;
      box.high[axis] += metres;
    }
    return box;
  }

  distanceTo(point) {
    let sum = 0;
    for (let axis = 0; axis < 3; axis++) {
      sum += Math.max(this.low[axis] - point[axis], point[axis] - this.high[axis], 0) ** 2;
    }
    return Math.sqrt(sum);
  }
}

/** The planes round a view, each [x, y, z, d] with its normal pointing in. The sides come first. */
export function planesOf(toClip) {
  const planes = [0, 1, 2].flatMap((row) =>
    [1, -1].map((side) => plus(rowOf(toClip, 3), rowOf(toClip, row), side)),
  );
  return planes.map((plane) => scaled(plane, 1 / Math.hypot(...plane.slice(0, 3))));
}

/** False if a box lies wholly behind one of the planes. */
export function reachesInside(planes, { low, high }) {
  for (const plane of planes) {
    let deepest = plane[3];
    for (let axis = 0; axis < 3; axis++) deepest += plane[axis] * (plane[axis] > 0 ? high : low)[axis];
    if (deepest < 0) return false;
  }
  return true;
}
