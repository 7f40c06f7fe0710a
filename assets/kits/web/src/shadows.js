// The key light's shadows: one depth map of the land ahead of the camera.

import { Target } from "./gl/target.js";
import { clipMatrix, inverse, looking, moved, originOf, product, scaling } from "./maths/matrices.js";
import { minus, plus, scaled, unit } from "./maths/vectors.js";
import { Scenery } from "./scenery.js";

// Metres: how far above and below its centre the map holds receivers, and how deep it is each way.
const HEIGHT = 14;
const DEPTH = 400;
// Metres that a receiver counts as nearer to the light.
const BIAS = 0.04;
const CLIP_TO_MAP = scaling([0.5, 0.5, 0.5], [0.5, 0.5, 0.5 - BIAS / (2 * DEPTH)]);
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
  const fromClip = inverse(clipMatrix(camera));
  const corner = (x, y) => minus(moved(fromClip, [x, y, 0]), eye);
  const rays = [corner(-1, -1), corner(-1, 1), corner(1, -1), corner(1, 1)];
  const [x, y] = rays.reduce((sum, ray) => plus(sum, ray));
  const angles = rays.map((ray) => Math.atan2(x * ray[1] - y * ray[0], x * ray[0] + y * ray[1]));
  const square = Math.PI / 2 - WIDER;
  if (Math.hypot(x, y) < 1e-6 || angles.some((angle) => Math.abs(angle) > square)) return;
  if (toLight[2] < LOWEST_LIGHT) return;
  const sides = [Math.min(...angles) + square, Math.max(...angles) - square].map((angle) => {
    const inward = Math.atan2(y, x) + angle;
    const [east, north] = [Math.cos(inward), Math.sin(inward)];
    // How far a shadow reaches into the wedge for each metre of its caster's height.
    const slant = Math.max(-east * toLight[0] - north * toLight[1], 0) / toLight[2];
    return ({ low, high }) =>
      east * ((east > 0 ? high : low)[0] - eye[0]) + north * ((north > 0 ? high : low)[1] - eye[1]) >=
      slant * (lowest - high[2]);
  });
  return (box) => sides[0](box) && sides[1](box);
}

export class Shadows {
  #target = new Target({ onlyDepth: true });
  #block;
  #ground;
  #radius;

  constructor(contents, { index, ground }) {
    const { shadow_size: texels, shadow_distance: distance } = index.quality;
    this.scenery = new Scenery(contents, { ...PASS, furthest: index.quality.caster_distance });
    this.#target.resize(texels, texels);
    this.#ground = ground;
    this.#radius = 0.65 * distance;
    this.#block = contents.materials.block;
    this.#block.set({ shadowTexel: (2 * this.#radius) / texels, shadowStep: 1 / texels });
    contents.materials.shared.shadow_map = this.#target.texture;
  }

  draw(device, moment, camera) {
    const ahead = moved(camera.matrix, [0, 0, -0.5 * this.#radius]);
    ahead[2] = (this.#ground?.heightAt(ahead) ?? 0) + HEIGHT / 3;
    const { light_direction: direction } = moment.uniforms;
    const toLight = direction.some(Boolean) ? unit(direction) : [0, 0, 1];
    const light = this.#aimed(toLight, ahead);
    this.#block.set({ toShadowMap: product(CLIP_TO_MAP, clipMatrix(light)) });
    const eye = originOf(camera.matrix);
    const lowest = (this.#ground?.heightAt(eye) ?? 0) - HEIGHT;
    this.scenery.draw(device, this.#target, [light], mayShade(camera, eye, toLight, lowest));
  }

  /** A camera that looks along the light at a disc. It moves by whole texels, so no edge crawls. */
  #aimed(toLight, centre) {
    const right = this.#radius;
    const top = right * Math.abs(toLight[2]) + HEIGHT * Math.hypot(toLight[0], toLight[1]);
    const turn = looking([0, 0, 0], scaled(toLight, -1));
    const texel = scaled([right, top, 1], 2 / this.#target.width);
    const [x, y, z] = moved(inverse(turn), centre).map((at, axis) => Math.round(at / texel[axis]) * texel[axis]);
    return {
      matrix: product(turn, scaling([1, 1, 1], [x, y, z + DEPTH])),
      projection: scaling([1 / right, 1 / top, -1 / DEPTH], [0, 0, -1]),
    };
  }
}
