// A visitor's body: an upright cylinder that climbs steps, wades, and slides along what is in its way.

import { between, heightOver, nearestOnOutline } from "../maths/faces.js";
import { UP, clamp, directionOf, plus, scaled } from "../maths/vectors.js";

// In metres.
export const EYE_HEIGHT = 1.6;
const HEIGHT = 1.75;
const RADIUS = 0.22;
const STEP = 0.4;
const DEEPEST_WATER = 1.2;
// A move is cut into strides that are too short to cross a wall.
const STRIDE = 0.1;
// Ground that is higher than this, so far ahead, is too steep.
const [STEEPEST_RISE, AHEAD] = [0.9, 0.6];
// The share of its speed that it keeps in the deepest water.
const WADING = 0.4;
// Radians by which it turns aside, to follow a steep bank or the rim of deep water.
const SWERVES = [0, 0.5, -0.5, 1, -1];
// In a corner, one push leads to the next.
const PUSHES = 4;
// A free place is sought along a spiral, at so many points. The nth is n × SPREAD metres out.
const [TRIES, SPREAD] = [2000, 0.15];
const GOLDEN_ANGLE = 2.39996;

export class Body {
  feet = [0, 0, 0];
  #relief;
  #solids;
  /** Until its first step, the eye that it stands below. Solids may still be on their way. */
  #wish = null;
  #arrivals;

  constructor(relief, solids) {
    this.#relief = relief;
    this.#solids = solids;
  }

  /** Stands below an eye, or at the nearest place where there is room and no deep water. */
  standBelow(eye) {
    this.#wish = eye;
    this.#arrivals = this.#solids.arrivals;
    const middle = this.#onTheLand(eye);
    for (let number = 0; number < TRIES; number++) {
      const place = this.#onTheLand(plus(middle, directionOf(number * GOLDEN_ANGLE), number * SPREAD));
      // An eye just over a bridge stands on it, but one in the air does not stand on a roof.
      const below = this.#floored(plus(place, UP, -EYE_HEIGHT));
      const ground = this.#relief.heightAt(place);
      const isOnIt = eye[2] - below[2] < 2 * EYE_HEIGHT || ground === -Infinity;
      this.feet = isOnIt ? below : this.#floored([place[0], place[1], ground]);
      if (this.#hasRoom(this.feet)) return;
    }
    this.feet = plus(middle, UP, -EYE_HEIGHT);
    const floored = this.#floored(this.feet);
    if (floored[2] > -Infinity) this.feet = floored;
  }

  /** Stands anew if more solids have come before its first step. Returns whether it did. */
  settle() {
    const isDue = Boolean(this.#wish) && this.#arrivals !== this.#solids.arrivals;
    if (isDue) this.standBelow(this.#wish);
    return isDue;
  }

  /** Walks by a level shift, as far as it can. */
  walk(shift) {
    const strides = Math.ceil(Math.hypot(...shift) / STRIDE);
    for (let count = 0; count < strides; count++) {
      const pace = 1 - (1 - WADING) * clamp(this.#depthAt(this.feet) / DEEPEST_WATER, 0, 1);
      this.#wish = null;
      this.#stride(scaled(shift, pace / strides));
    }
  }

  /** Moves through anything, as a headset must when its wearer steps across the room. */
  carry(shift) {
    const place = plus(this.feet, shift);
    const floored = this.#floored(place);
    this.feet = floored[2] > -Infinity ? floored : place;
  }

  #stride([x, y]) {
    for (const angle of SWERVES) {
      const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
      const shift = scaled([x * cos - y * sin, x * sin + y * cos, 0], cos);
      const place = this.#pushedClear(this.#onTheLand(plus(this.feet, shift)));
      if (!place) return;
      const feet = this.#floored(place);
      const ahead = plus(this.feet, shift, AHEAD / Math.hypot(...shift));
      const isSteep = this.#relief.heightAt(ahead) > this.feet[2] + STEEPEST_RISE;
      const isDeep = this.#depthAt(feet) > Math.max(DEEPEST_WATER, this.#depthAt(this.feet));
      if (feet[2] === -Infinity || isSteep || isDeep) continue;
      this.feet = feet;
      return;
    }
  }

  /** The nearest place that touches nothing, or null in a gap that is too narrow. */
  #pushedClear(place) {
    // It may walk out of what it is in already.
    const outlines = this.#obstacles(place).filter((each) => heightOver(each, this.feet) === undefined);
    const nearest = (from) => outlines.reduce((most, each) => Math.min(most, gapTo(each, from)), RADIUS);
    for (let push = 0; push < PUSHES; push++) {
      for (const outline of outlines) {
        const [x, y] = nearestOnOutline(outline, place);
        const away = [place[0] - x, place[1] - y, 0];
        const gap = Math.hypot(...away);
        if (gap < RADIUS) place = this.#onTheLand(plus(place, away, RADIUS / (gap || 1) - 1));
      }
      const hasEntered = outlines.some((each) => heightOver(each, place) !== undefined);
      if (!hasEntered && nearest(place) >= Math.min(0.99 * RADIUS, nearest(this.feet))) return place;
    }
    return null;
  }

  /** The outlines of what is near, from a step above the feet to the head. */
  #obstacles(feet) {
    const inTheWay = ({ corners, depth }) => between(corners, feet[2] + STEP, feet[2] + HEIGHT + depth);
    return this.#solids.near(feet, 2 * RADIUS).map(inTheWay).filter((outline) => outline.length);
  }

  /** On the highest floor that is no more than a step above a place. With none, its z is -Infinity. */
  #floored(place) {
    const tops = this.#solids.near(place, 0).map(({ corners }) => heightOver(corners, place));
    const reached = tops.filter((top) => top <= place[2] + STEP);
    return [place[0], place[1], Math.max(this.#relief.heightAt(place), ...reached)];
  }

  #hasRoom(feet) {
    const touches = (outline) => heightOver(outline, feet) !== undefined || gapTo(outline, feet) < 0.9 * RADIUS;
    return feet[2] > -Infinity && this.#depthAt(feet) <= DEEPEST_WATER && !this.#obstacles(feet).some(touches);
  }

  #depthAt(feet) {
    return this.#solids.waterAt(feet) - feet[2];
  }

  #onTheLand([x, y, z]) {
    const { square } = this.#relief;
    const within = (at, axis) => clamp(at, square.low[axis] + RADIUS, square.high[axis] - RADIUS);
    return square ? [within(x, 0), within(y, 1), z] : [x, y, z];
  }
}

/** So far to the right and ahead, for one who faces a heading. */
export function stepOf(heading, right, ahead) {
  return plus(scaled(directionOf(heading), ahead), directionOf(heading - Math.PI / 2), right);
}

function gapTo(outline, point) {
  const [x, y] = nearestOnOutline(outline, point);
  return Math.hypot(point[0] - x, point[1] - y);
}
