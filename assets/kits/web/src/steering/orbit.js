// A camera that circles a point on or above the land. Neither goes under it.

import { axisOf, looking, originOf } from "../maths/matrices.js";
import { UP, anglesOf, clamp, directionOf, distance, minus, plus, unit } from "../maths/vectors.js";

// In metres.
const CLEARANCE = 0.3;
const NEAREST_PIVOT = 2;
const USUAL_PIVOT = 18;
const FARTHEST = 150;
// In radians: the turn for a drag across the picture's height, and the steepest look up or down.
const TURN = 4;
const STEEPEST = 1.55;

export class Orbit {
  #relief;

  constructor(relief, eye, target) {
    this.#relief = relief;
    this.eye = eye;
    this.target = this.#above(target, 0);
  }

  /** From where a camera is, round the ground in the middle of its picture. */
  static from(relief, matrix) {
    const [eye, back] = [originOf(matrix), axisOf(matrix, 2)];
    const height = eye[2] - relief.heightAt(eye);
    const farthest = Number.isFinite(height) ? Math.max(USUAL_PIVOT, 4 * height) : USUAL_PIVOT;
    let target = plus(eye, back, -NEAREST_PIVOT);
    for (let away = NEAREST_PIVOT; away <= farthest; away *= 1.02) {
      const next = plus(eye, back, -away);
      if (next[2] < relief.heightAt(next)) break;
      target = next;
    }
    return new Orbit(relief, eye, target);
  }

  /** The camera's matrix. Finer land may have arrived since the last time. */
  update() {
    this.eye = this.#above(this.eye, CLEARANCE);
    return looking(this.eye, minus(this.target, this.eye));
  }

  /** A drag is to the right and down, in heights of the picture. */
  drag(across, down) {
    const [heading, pitch] = anglesOf(minus(this.target, this.eye));
    const forward = directionOf(heading - TURN * across, clamp(pitch - TURN * down, -STEEPEST, STEEPEST));
    this.eye = this.#above(plus(this.target, forward, -this.#away), CLEARANCE);
  }

  pan(across, down) {
    const matrix = this.update();
    const [right, up] = [axisOf(matrix, 0), axisOf(matrix, 1)];
    const shift = plus(plus([0, 0, 0], right, -across), up, down);
    this.#shift(shift, Math.max(this.#away, 2 * NEAREST_PIVOT));
  }

  /** Multiplies the distance. Close up it pushes the pivot ahead, so that it never sticks. */
  zoom(factor) {
    const forward = unit(minus(this.target, this.eye));
    const { low, high } = this.#relief.square ?? { low: [0], high: [0] };
    const farthest = Math.max(FARTHEST, high[0] - low[0], this.#away);
    const wanted = Math.min(this.#away * factor, farthest);
    this.eye = this.#above(plus(this.target, forward, -Math.max(wanted, NEAREST_PIVOT)), CLEARANCE);
    if (wanted < NEAREST_PIVOT) this.#shift(forward, 2 * (NEAREST_PIVOT - wanted));
  }

  get #away() {
    return distance(this.eye, this.target);
  }

  /** Moves both. The pivot slides over the ground, and goes no further out than the square. */
  #shift(direction, metres) {
    const wanted = plus(this.target, direction, metres);
    const { square } = this.#relief;
    for (const axis of square ? [0, 1] : []) {
      const now = this.target[axis];
      wanted[axis] = clamp(wanted[axis], Math.min(square.low[axis], now), Math.max(square.high[axis], now));
    }
    const target = this.#above(wanted, 0);
    this.eye = this.#above(plus(this.eye, minus(target, this.target)), CLEARANCE);
    this.target = target;
  }

  #above(point, clearance) {
    return plus(point, UP, Math.max(this.#relief.heightAt(point) + clearance - point[2], 0));
  }
}
