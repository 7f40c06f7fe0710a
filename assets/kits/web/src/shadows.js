// The key light's shadows: one depth map of the land ahead of the camera.

import {
  DepthTexture,
  LessEqualCompare,
  LinearFilter,
  Matrix4,
  OrthographicCamera,
  RedFormat,
  Vector3,
  WebGLRenderTarget,
} from "three";
import { clipMatrix } from "./frame.js";
import { Scenery } from "./scenery.js";

// Metres: how far above and below its centre the map holds receivers, and how deep it is each way.
const HEIGHT = 14;
const DEPTH = 400;
// Metres that a receiver counts as nearer to the light.
const BIAS = 0.04;
const CLIP_TO_MAP = new Matrix4()
  .makeScale(0.5, 0.5, 0.5)
  .setPosition(0.5, 0.5, 0.5 - BIAS / (2 * DEPTH));
// Radians by which ripples, or a turn of the head, widen the view.
const WIDER = 0.15;
// Under a lower light, shadows come from anywhere.
const LOWEST_LIGHT = 0.05;
const PASS = {
  wants: (entry) => entry.casts_shadow,
  flags: { CASTING: true },
  scale: 0,
};

/**
 * A test of whether a box may shade a view above the height `lowest`. The view counts as the upright
 * wedge round it, which also holds all that it sees in a mirror.
 */
function mayShade(camera, eye, toLight, lowest) {
  const corner = (x, y) => new Vector3(x, y, 0).unproject(camera).sub(eye);
  const rays = [corner(-1, -1), corner(-1, 1), corner(1, -1), corner(1, 1)];
  const { x, y } = rays.reduce((sum, ray) => sum.add(ray), new Vector3());
  const angles = rays.map((ray) => Math.atan2(x * ray.y - y * ray.x, x * ray.x + y * ray.y));
  const square = Math.PI / 2 - WIDER;
  if (Math.hypot(x, y) < 1e-6 || angles.some((angle) => Math.abs(angle) > square)) return;
  if (toLight.z < LOWEST_LIGHT) return;
  const sides = [Math.min(...angles) + square, Math.max(...angles) - square].map((angle) => {
    const inward = Math.atan2(y, x) + angle;
    const [east, north] = [Math.cos(inward), Math.sin(inward)];
    // How far a shadow reaches into the wedge for each metre of its caster's height.
    const slant = Math.max(-east * toLight.x - north * toLight.y, 0) / toLight.z;
    return ({ min, max }) =>
      east * ((east > 0 ? max : min).x - eye.x) + north * ((north > 0 ? max : min).y - eye.y) >=
      slant * (lowest - max.z);
  });
  return (box) => sides[0](box) && sides[1](box);
}

export class Shadows {
  #light = new OrthographicCamera();
  #target;
  #block;
  #ground;
  #radius;

  constructor(contents, { index, ground }) {
    const { shadow_size: texels, shadow_distance: distance } = index.quality;
    const depthTexture = Object.assign(new DepthTexture(texels, texels), {
      compareFunction: LessEqualCompare,
      minFilter: LinearFilter,
      magFilter: LinearFilter,
    });
    this.scenery = new Scenery(contents, { ...PASS, furthest: index.quality.caster_distance });
    this.#target = new WebGLRenderTarget(texels, texels, { format: RedFormat, depthTexture });
    this.#ground = ground;
    this.#radius = 0.65 * distance;
    this.#light.up.set(0, 0, 1);
    this.#block = contents.materials.block;
    this.#block.uniforms.shadowTexel.value = (2 * this.#radius) / texels;
    this.#block.uniforms.shadowStep.value = 1 / texels;
    contents.materials.shared.shadow_map.value = depthTexture;
  }

  draw(webgl, moment, camera) {
    const ahead = new Vector3(0, 0, -0.5 * this.#radius).applyMatrix4(camera.matrixWorld);
    ahead.z = (this.#ground?.heightAt(ahead) ?? 0) + HEIGHT / 3;
    const toLight = new Vector3(...moment.uniforms.light_direction).normalize();
    this.#aim(toLight, ahead);
    clipMatrix(this.#light, this.#block.uniforms.toShadowMap.value).premultiply(CLIP_TO_MAP);
    webgl.setRenderTarget(this.#target);
    const eye = new Vector3().setFromMatrixPosition(camera.matrixWorld);
    const lowest = (this.#ground?.heightAt(eye) ?? 0) - HEIGHT;
    this.scenery.draw(webgl, this.#light, mayShade(camera, eye, toLight, lowest));
  }

  /** Looks along the light at a disc. It moves by whole texels, so that edges do not crawl. */
  #aim(toLight, centre) {
    const light = this.#light;
    const right = this.#radius;
    const top = right * Math.abs(toLight.z) + HEIGHT * Math.hypot(toLight.x, toLight.y);
    Object.assign(light, { left: -right, right, bottom: -top, top, near: 0, far: 2 * DEPTH });
    light.updateProjectionMatrix();
    light.position.copy(toLight);
    light.lookAt(0, 0, 0);

    const texel = new Vector3(right, top, 1).divideScalar(this.#target.width / 2);
    const local = centre.applyQuaternion(light.quaternion.clone().invert());
    local.divide(texel).round().multiply(texel).z += DEPTH;
    light.position.copy(local.applyQuaternion(light.quaternion));
    light.updateMatrixWorld();
  }
}
