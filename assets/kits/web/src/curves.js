// Tables that the export sampled along the time or along a control.

import { clamp, lerp, wrapped } from "./maths/vectors.js";

/** How far along its axis a value is, from 0 to 1. */
export function shareOf(value, { low, high, wraps }) {
  const share = (value - low) / (high - low);
  if (share >= 0 && share <= 1) return share;
  return wraps ? wrapped(share, 1) : clamp(share, 0, 1);
}

/** Fills `result` from rows that are evenly spaced along the axis `by`. */
export function sample({ by, values }, shares, result = []) {
  const place = shares[by] * (values.length - 1);
  const before = values[Math.floor(place)];
  const after = values[Math.ceil(place)];
  for (let i = 0; i < before.length; i++) {
    result[i] = lerp(before[i], after[i], place % 1);
  }
  return result;
}

/** The largest of several curves, component by component. */
export function sampleChannel(curves, shares) {
  return curves
    .map((curve) => sample(curve, shares))
    .reduce((most, row) => most.map((value, i) => Math.max(value, row[i])));
}

/** Interpolates rows of distance and value. The first and the last hold beyond the ends. */
export function atDistance(rows, distance) {
  let next = 0;
  while (next < rows.length && rows[next][0] <= distance) next++;
  if (next === 0) return rows[0][1];
  if (next === rows.length) return rows[next - 1][1];
  const near = rows[next - 1];
  const far = rows[next];
  return lerp(near[1], far[1], (distance - near[0]) / (far[0] - near[0]));
}
