// Numbers, and vectors as plain arrays. No function changes its arguments.

export const UP = [0, 0, 1];

export const clamp = (value, low, high) => Math.min(Math.max(value, low), high);
export const lerp = (from, to, share) => from + (to - from) * share;
/** Unlike %, it is never negative. */
export const wrapped = (value, period) => value - Math.floor(value / period) * period;

/** `a` and so many `times` `b`. */
export const plus = (a, b, times = 1) => a.map((value, axis) => value + b[axis] * times);
export const minus = (a, b) => plus(a, b, -1);
export const scaled = (a, factor) => a.map((value) => value * factor);
export const dot = (a, b) => a.reduce((sum, value, axis) => sum + value * b[axis], 0);
export const distance = (a, b) => Math.hypot(...minus(a, b));
export const unit = (a) => scaled(a, 1 / (Math.hypot(...a) || 1));

export function cross([ax, ay, az], [bx, by, bz]) {
  return [ay * bz - az * by, az * bx - ax * bz, ax * by - ay * bx];
}

/** A `heading` is anticlockwise from +Y, and a `pitch` is upward. Both are in radians. */
export function directionOf(heading, pitch = 0) {
  const level = Math.cos(pitch);
  return [-Math.sin(heading) * level, Math.cos(heading) * level, Math.sin(pitch)];
}

/** The heading and the pitch of a direction. */
export function anglesOf([x, y, z]) {
  return [Math.atan2(-x, y), Math.atan2(z, Math.hypot(x, y))];
}
