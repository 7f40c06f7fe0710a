// The camera on a screen. It follows an exported one until the user drags it, and then orbits.

import { MathUtils, PerspectiveCamera, Vector3 } from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";
import { matrixOf } from "./glade.js";

// In metres.
const CLEARANCE = 0.3;
const NEAREST_PIVOT = 2;
const FARTHEST_PIVOT = 18;
const FARTHEST_ORBIT = 150;

export class Cameras {
  camera = new PerspectiveCamera();
  /** One of the index's cameras, or null for the free orbit. */
  followed;
  #lens = { fov: 1.2, near: 0.1, far: 2500 };
  #ground;

  constructor(canvas, { index, ground }) {
    this.#ground = ground;
    this.followed = index.cameras[index.camera] ?? null;
    this.camera.up.set(0, 0, 1);
    this.camera.position.set(0, -FARTHEST_PIVOT, 4);
    this.orbit = new OrbitControls(this.camera, canvas);
    this.orbit.maxDistance = FARTHEST_ORBIT;
    this.orbit.addEventListener("start", () => this.release());
  }

  /** Orbits from here, round the ground that is in the middle of the picture. */
  release() {
    if (!this.followed) return;
    this.followed = null;
    const { target } = this.orbit;
    for (let away = NEAREST_PIVOT; away <= FARTHEST_PIVOT; away += 0.5) {
      this.camera.localToWorld(target.set(0, 0, -away));
      if (target.z < this.#floorAt(target)) break;
    }
  }

  update(moment, aspect) {
    const { camera } = this;
    if (this.followed) {
      const { lens } = this.followed;
      const [fov, near, far] = lens ? moment.uniforms[lens] : [];
      this.#lens = lens ? { fov, near, far } : this.followed;
      const matrix = matrixOf(moment.slots, this.followed.slot);
      matrix.decompose(camera.position, camera.quaternion, new Vector3());
      camera.quaternion.normalize();
    } else {
      camera.position.z = Math.max(camera.position.z, this.#floorAt(camera.position) + CLEARANCE);
      camera.lookAt(this.orbit.target);
    }
    // The export's angle is across the longer side, and three.js's across the height.
    const { fov, near, far } = this.#lens;
    const upright = 2 * Math.atan(Math.tan(fov / 2) / Math.max(aspect, 1));
    Object.assign(camera, { fov: MathUtils.radToDeg(upright), aspect, near, far });
    camera.updateProjectionMatrix();
    camera.updateMatrixWorld();
  }

  #floorAt(point) {
    return this.#ground?.heightAt(point) ?? -Infinity;
  }
}
