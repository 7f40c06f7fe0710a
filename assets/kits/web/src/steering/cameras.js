// The camera on a screen. It follows an exported one until the visitor takes over.

import { matrixOf } from "../glade.js";
import { looking, perspective, rigid } from "../maths/matrices.js";
import { Orbit } from "./orbit.js";
import { Relief } from "./relief.js";

const PLAIN_LENS = { fov: 1.2, near: 0.1, far: 2500 };

export class Cameras {
  /** Its `matrix` and its `projection`, as of the last update. */
  camera = { matrix: looking([0, -18, 4], [0, 18, -4]) };
  /** One of the index's cameras, or null while the visitor steers. */
  followed;
  /** The angle is across the picture's longer side. */
  lens;
  #steered;

  constructor(glade) {
    const { cameras, camera } = glade.index;
    this.relief = new Relief(glade);
    this.followed = cameras[camera] ?? null;
    this.lens = this.followed ?? PLAIN_LENS;
  }

  /** What the visitor steers, or null. */
  get steered() {
    if (this.followed) return null;
    return (this.#steered ??= Orbit.from(this.relief, this.camera.matrix));
  }

  set steered(steered) {
    this.followed = null;
    this.#steered = steered;
  }

  /** Circles the `target` from the `eye`, or with neither goes on from the present view. */
  orbit(eye, target) {
    const { relief, camera } = this;
    this.steered = eye ? new Orbit(relief, eye, target) : Orbit.from(relief, camera.matrix);
  }

  /** Returns what the visitor steers, and lets go of an exported camera if it must. */
  takeOver() {
    if (this.followed) this.orbit();
    return this.steered;
  }

  /** `seconds` have passed since the last time. */
  update({ uniforms, slots }, aspect, seconds) {
    const { followed } = this;
    if (followed?.lens) {
      const [fov, near, far] = uniforms[followed.lens];
      this.lens = { fov, near, far };
    } else if (followed) this.lens = followed;
    const matrix = followed ? rigid(matrixOf(slots, followed.slot)) : this.steered.update(seconds);
    const { fov, near, far } = this.lens;
    const top = Math.tan(fov / 2) / Math.max(aspect, 1);
    const sides = { left: -top * aspect, right: top * aspect, bottom: -top, top };
    this.camera = { matrix, projection: perspective(sides, near, far) };
  }
}
