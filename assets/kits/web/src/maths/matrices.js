// 4×4 matrices as arrays of 16 numbers, column after column, as WebGL and WebXR have them.
// No function changes its arguments.

import { UP, cross, scaled, unit } from "./vectors.js";

export const IDENTITY = scaling([1, 1, 1]);

export function fromAxes(x, y, z, origin = [0, 0, 0]) {
  return [...x, 0, ...y, 0, ...z, 0, ...origin, 1];
}

/** Scales, and then moves. */
export function scaling([x, y, z], shift) {
  return fromAxes([x, 0, 0], [0, y, 0], [0, 0, z], shift);
}

export function turnAboutZ(angle, shift) {
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  return fromAxes([cos, sin, 0], [-sin, cos, 0], UP, shift);
}

/** A camera at `eye`, whose −Z is `forward` and whose X is level. */
export function looking(eye, forward) {
  const back = unit(scaled(forward, -1));
  const right = back[0] || back[1] ? unit(cross(UP, back)) : [1, 0, 0];
  return fromAxes(right, cross(back, right), back, eye);
}

/** The sides of the view are given as tangents. */
export function perspective({ left, right, bottom, top }, near, far) {
  const [width, height, depth] = [right - left, top - bottom, near - far];
  return [
    ...[2 / width, 0, 0, 0],
    ...[0, 2 / height, 0, 0],
    ...[(right + left) / width, (top + bottom) / height, (far + near) / depth, -1],
    ...[0, 0, (2 * far * near) / depth, 0],
  ];
}

/** The sides that `perspective` was given. */
export function tangentsOf(m) {
  const [left, right] = [(m[8] - 1) / m[0], (m[8] + 1) / m[0]];
  return { left, right, bottom: (m[9] - 1) / m[5], top: (m[9] + 1) / m[5] };
}

export const axisOf = (m, axis) => [m[4 * axis], m[4 * axis + 1], m[4 * axis + 2]];
export const originOf = (m) => axisOf(m, 3);
export const rowOf = (m, row) => [m[row], m[row + 4], m[row + 8], m[row + 12]];
export const transposed = (m) => [0, 1, 2, 3].flatMap((row) => rowOf(m, row));

/** Without its scale, and without a reflection. */
export function rigid(m) {
  const back = unit(axisOf(m, 2));
  const right = unit(cross(axisOf(m, 1), back));
  return fromAxes(right, cross(back, right), back, originOf(m));
}

/** All four numbers of the result. A point needs no fourth. */
export function applied(m, [x, y, z, w = 1]) {
  return [0, 1, 2, 3].map((row) => m[row] * x + m[row + 4] * y + m[row + 8] * z + m[row + 12] * w);
}

/** Where a matrix takes a point. */
export function moved(m, point) {
  const [x, y, z, w] = applied(m, point);
  return [x / w, y / w, z / w];
}

/** The last one acts first. */
export function product(...matrices) {
  return matrices.reduce((a, b) => [0, 4, 8, 12].flatMap((at) => applied(a, b.slice(at, at + 4))));
}

/** By Gauss and Jordan's elimination, on the columns. */
export function inverse(m) {
  const columns = [0, 4, 8, 12].map((at) => [...m.slice(at, at + 4), ...IDENTITY.slice(at, at + 4)]);
  for (let row = 0; row < 4; row++) {
    let best = row;
    for (let other = row + 1; other < 4; other++) {
      if (Math.abs(columns[other][row]) > Math.abs(columns[best][row])) best = other;
    }
    const pivot = scaled(columns[best], 1 / columns[best][row]);
    columns[best] = columns[row];
    columns.forEach((column, at) => {
      columns[at] = at === row ? pivot : column.map((value, i) => value - pivot[i] * column[row]);
    });
  }
  return columns.flatMap((column) => column.slice(4));
}

/** A camera has a `matrix`, which leads to glade space, and a `projection`. */
export function clipMatrix({ matrix, projection }) {
  return product(projection, inverse(matrix));
}
