// The values that all materials share in one pass: the block in frame.glsl.

import { DynamicDrawUsage, Matrix4, Uniform, UniformsGroup, Vector3, Vector4 } from "three";
import { MOST_IMAGES } from "./mirror_choice.js";

export const MIRROR_FLOATS = 28;
const MOST_LAMPS = 32;
const LAMP_FLOATS = 8;

export function clipMatrix(camera, result = new Matrix4()) {
  return result.multiplyMatrices(camera.projectionMatrix, camera.matrixWorldInverse);
}

export class FrameBlock {
  /** In the order of the block. */
  uniforms = {
    toClip: new Uniform(new Matrix4()),
    toShadowMap: new Uniform(new Matrix4()),
    mirrors: new Uniform(new Float32Array(MOST_IMAGES * MIRROR_FLOATS)),
    eye: new Uniform(new Vector3()),
    mirrored: new Uniform(0),
    viewer: new Uniform(new Vector3()),
    distanceScale: new Uniform(1),
    lampSphere: new Uniform(new Vector4()),
    lampCount: new Uniform(0),
    shadowTexel: new Uniform(0),
    shadowStep: new Uniform(0),
    lamps: new Uniform(new Float32Array(MOST_LAMPS * LAMP_FLOATS)),
  };

  /** Every material has this very list as its `uniformsGroups`. */
  groups = [];
  #groupsByCamera = new Map();

  get viewer() {
    return this.uniforms.viewer.value;
  }

  /** Of too many lamps, those whose light comes nearest to the viewer are kept. */
  setLamps(lamps) {
    const away = (lamp, point) => new Vector3(...lamp.place).distanceTo(point);
    const gap = (lamp) => away(lamp, this.viewer) - lamp.reach;
    const lit = lamps
      .filter((lamp) => lamp.colour.some(Boolean))
      .sort((a, b) => gap(a) - gap(b))
      .slice(0, MOST_LAMPS);
    this.uniforms.lampCount.value = lit.length;
    if (!lit.length) return;
    lit.forEach(({ place, reach, colour, radius }, number) => {
      this.uniforms.lamps.value.set([...place, reach, ...colour, radius], number * LAMP_FLOATS);
    });
    const centre = new Vector3(...lit.reduce((a, b) => (b.reach > a.reach ? b : a)).place);
    const radius = Math.max(...lit.map((lamp) => away(lamp, centre) + lamp.reach));
    this.uniforms.lampSphere.value.set(...centre, radius ** 2);
  }

  /** three.js uploads a group once in a render, and a stereo render has two cameras: one each. */
  use(camera) {
    if (!this.#groupsByCamera.has(camera)) {
      const group = new UniformsGroup().setName("Frame").setUsage(DynamicDrawUsage);
      for (const uniform of Object.values(this.uniforms)) group.add(uniform);
      this.#groupsByCamera.set(camera, group);
    }
    this.groups[0] = this.#groupsByCamera.get(camera);
    clipMatrix(camera, this.uniforms.toClip.value);
    this.uniforms.eye.value.setFromMatrixPosition(camera.matrixWorld);
  }
}
