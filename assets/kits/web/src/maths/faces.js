// Flat convex faces, mostly seen from above. A face is a list of corners, each [x, y, z].

import { Box } from "./boxes.js";
import { clamp, lerp } from "./vectors.js";

// About so many faces share a square.
const CROWD = 4;
// A point on an edge is on both faces, however it is rounded.
const SLACK = 1e-9;

/** Sorted into squares, so that those near a point are quick to find. */
export class Faces {
  #box = new Box();
  #across;
  #squares = [];

  /** Each of the `things` has its face in `corners`. */
  constructor(things) {
    const boxes = things.map(({ corners }) => corners.reduce((box, at) => box.addPoint(at), new Box()));
    for (const box of boxes) this.#box.addBox(box);
    this.#across = Math.ceil(Math.sqrt(things.length / CROWD));
    things.forEach((thing, number) => {
      for (const square of this.#under(boxes[number])) (this.#squares[square] ??= []).push(thing);
    });
  }

  /** All the things within so many metres of a point, and some more. */
  near(point, metres = 0) {
    const squares = this.#under(new Box(point, point).widened(metres));
    return [...new Set(squares.flatMap((square) => this.#squares[square] ?? []))];
  }

  #under({ low, high }) {
    const line = (point, axis) => {
      const share = (point[axis] - this.#box.low[axis]) / (this.#box.high[axis] - this.#box.low[axis] || 1);
      return clamp(Math.floor(share * this.#across), 0, this.#across - 1);
    };
    const squares = [];
    for (let row = line(low, 1); row <= line(high, 1); row++) {
      for (let column = line(low, 0); column <= line(high, 0); column++) squares.push(row * this.#across + column);
    }
    return squares;
  }
}

/** The faces of a mesh whose vertices each start with their position. */
export function trianglesOf(floats, stride, indices) {
  const position = (_, vertex) => [...floats.subarray(vertex * stride, vertex * stride + 3)];
  const points = Array.from({ length: floats.length / stride }, position);
  const triangle = (_, number) => [0, 1, 2].map((corner) => points[indices[3 * number + corner]]);
  return Array.from({ length: indices.length / 3 }, triangle);
}

/** The face's height over a point, or undefined if it is not over it. */
export function heightOver(corners, point) {
  for (let last = 2; last < corners.length; last++) {
    const [a, b, c] = [corners[0], corners[last - 1], corners[last]];
    const whole = areaOf(a, b, c);
    const shares = [areaOf(point, b, c), areaOf(a, point, c), areaOf(a, b, point)].map((area) => area / whole);
    if (Math.abs(whole) > SLACK && shares.every((share) => share > -SLACK)) {
      return shares[0] * a[2] + shares[1] * b[2] + shares[2] * c[2];
    }
  }
  return undefined;
}

/** The part of a face that is between two heights. It may have no corners. */
export function between(corners, low, high) {
  return cut(cut(corners, (z) => z - low), (z) => high - z);
}

/** The point of a face's outline that is nearest to another, as [x, y]. */
export function nearestOnOutline(corners, [x, y]) {
  const away = ([east, north]) => Math.hypot(east - x, north - y);
  const onEdges = corners.map(([fromX, fromY], at) => {
    const [toX, toY] = corners.at(at - 1);
    const [alongX, alongY] = [toX - fromX, toY - fromY];
    const share = clamp(((x - fromX) * alongX + (y - fromY) * alongY) / (alongX ** 2 + alongY ** 2 || 1), 0, 1);
    return [fromX + share * alongX, fromY + share * alongY];
  });
  return onEdges.reduce((a, b) => (away(b) < away(a) ? b : a));
}

/** Keeps the part whose height has a positive `margin`. */
function cut(corners, margin) {
  return corners.flatMap((corner, at) => {
    const before = corners.at(at - 1);
    const [from, to] = [margin(before[2]), margin(corner[2])];
    const kept = to > 0 ? [corner] : [];
    if (from > 0 === to > 0) return kept;
    return [before.map((value, axis) => lerp(value, corner[axis], from / (from - to))), ...kept];
  });
}

/** Twice a triangle's area. It is negative if the corners run clockwise. */
function areaOf(a, b, c) {
  return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]);
}
