// A camera at the eyes of a visitor who walks. It takes the same gestures as an Orbit.

import { looking } from "../maths/matrices.js";
import { clamp, directionOf } from "../maths/vectors.js";
import { EYE_HEIGHT, stepOf } from "./body.js";

const METRES_A_SECOND = 2.2;
// In radians: the turn for a drag across the picture's height, for a second on a key, and the
// steepest look up or down.
const DRAG_TURN = 2.2;
const KEY_TURN = 1.7;
const STEEPEST = 1.45;
// The eye follows the feet up a step in about this many seconds, and falls no faster than this.
const EASING = 0.08;
const FASTEST_FALL = 9;
// The metres for a zoom that would halve an orbit's distance.
const ZOOM_STEP = 4;

export class Walker {
  /** How fast to go to the `right`, go `ahead`, and `turn` to the left. 1 is the usual pace. */
  pace = { right: 0, ahead: 0, turn: 0 };
  #body;
  #height;

  constructor(body, eye, heading, pitch) {
    body.standBelow(eye);
    this.#body = body;
    this.#height = body.feet[2];
    this.heading = heading;
    this.pitch = clamp(pitch, -STEEPEST, STEEPEST);
  }

  get eye() {
    const [x, y] = this.#body.feet;
    return [x, y, this.#height + EYE_HEIGHT];
  }

  get isMoving() {
    return Object.values(this.pace).some(Boolean) || this.#height !== this.#body.feet[2];
  }

  /** The camera's matrix, `seconds` after the last one. */
  update(seconds) {
    const { right, ahead, turn } = this.pace;
    if (this.#body.settle()) this.#height = this.#body.feet[2];
    this.heading += turn * KEY_TURN * seconds;
    this.#go(right * METRES_A_SECOND * seconds, ahead * METRES_A_SECOND * seconds);
    const floor = this.#body.feet[2];
    const rise = Math.max((floor - this.#height) * (1 - Math.exp(-seconds / EASING)), -FASTEST_FALL * seconds);
    this.#height = Math.abs(floor - this.#height - rise) < 1e-3 ? floor : this.#height + rise;
    return looking(this.eye, directionOf(this.heading, this.pitch));
  }

  drag(across, down) {
    this.heading -= DRAG_TURN * across;
    this.pitch = clamp(this.pitch - DRAG_TURN * down, -STEEPEST, STEEPEST);
  }

  pan(across, down) {
    this.drag(across, down);
  }

  zoom(factor) {
    this.#go(0, -ZOOM_STEP * Math.log2(factor));
  }

  #go(right, ahead) {
    this.#body.walk(stepOf(this.heading, right, ahead));
  }
}
