// The camera on a screen. It follows an exported one until the visitor takes over.

import { matrixOf } from "../glade.js";
import { axisOf, looking, originOf, perspective, rigid } from "../maths/matrices.js";
import { anglesOf, scaled } from "../maths/vectors.js";
import { Body } from "./body.js";
import { Orbit } from "./orbit.js";
import { Relief } from "./relief.js";
import { Solids } from "./solids.js";
import { Walker } from "./walker.js";

const PLAIN_LENS = { fov: 1.35, near: 0.1, far: 2500 };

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
    this.solids = new Solids(glade.folder);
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

  /** Null unless the visitor walks. */
  get walker() {
    return this.steered instanceof Walker ? this.steered : null;
  }

  /** Walks from below an eye. With no arguments, it goes on from the present view, and looks level. */
  walk(eye = originOf(this.camera.matrix), heading = this.#heading, pitch = 0) {
    this.steered = new Walker(new Body(this.relief, this.solids), eye, heading, pitch);
    this.lens = { ...PLAIN_LENS, far: Math.max(this.lens.far, PLAIN_LENS.far) };
  }

  get #heading() {
    return anglesOf(scaled(axisOf(this.camera.matrix, 2), -1))[0];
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
  update({ uniforms, slots }, aspect, seconds = 0) {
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
