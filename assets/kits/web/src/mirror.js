// The mirror images of the nearest water. Only the part of the picture that it covers is drawn.

import { MIRROR_FLOATS } from "./frame.js";
import { Target } from "./gl/target.js";
import { Box, planesOf } from "./maths/boxes.js";
import { applied, clipMatrix, inverse, product, scaling, transposed } from "./maths/matrices.js";
import { clamp, dot, scaled } from "./maths/vectors.js";
import { MOST_IMAGES, mirrorShares } from "./mirror_choice.js";
import { Scenery } from "./scenery.js";

// Ripples look this share of the picture beyond the water's outline.
const MARGIN = 0.06;
// What is mirrored has the detail of so many times its distance, and so many metres more.
const COARSER = 2;
const SETBACK = 45;
// Both eyes share the head's image, which is this much wider so that it serves each.
const STEREO_OVERSCAN = 1.5;
// A second reflection, from left to right, keeps front faces anticlockwise.
const SWAP_SIDES = scaling([-1, 1, 1]);

export class Mirror {
  #targets = Array.from({ length: MOST_IMAGES }, () => new Target({ hasDepth: true }));
  #block;
  #scale;
  #levels;

  constructor(contents, { mirrors, quality }) {
    const wants = (entry) => entry.in_mirror;
    const detail = { scale: 1 / quality.reach, coarser: COARSER, setback: SETBACK };
    const pass = { wants, flags: { MIRROR: false }, mirrored: true, ...detail };
    this.scenery = new Scenery(contents, pass);
    this.#block = contents.materials.block;
    this.#scale = quality.mirror_scale;
    this.#levels = mirrors;
    this.#targets.forEach(({ texture }, number) => {
      contents.materials.shared[`mirror_image_${number}`] = texture;
    });
  }

  draw(device, { matrix, projection }, display, isStereo) {
    const narrower = isStereo ? 1 / STEREO_OVERSCAN : 1;
    const camera = { matrix, projection: product(scaling([narrower, narrower, 1]), projection) };
    const sides = planesOf(clipMatrix(camera)).slice(0, 4);
    const size = [display.width, display.height].map((side) => Math.ceil(side * this.#scale));
    const mirrors = Array(MOST_IMAGES * MIRROR_FLOATS).fill(0);
    mirrorShares(this.#levels, sides, this.#block.viewer).forEach(({ level, share }, number) => {
      const water = this.#levels[level];
      const mirrored = reflected(camera, water.height);
      const bounds = this.#drawImage(device, this.#targets[number], size, mirrored, water);
      if (!bounds) return;
      const floats = [...clipMatrix(mirrored), ...bounds, ...water.low, share, ...water.high];
      mirrors.splice(number * MIRROR_FLOATS, floats.length, ...floats);
    });
    this.#block.set({ mirrors });
  }

  /** Returns the corners of the part that it drew, if any. */
  #drawImage(device, target, size, camera, water) {
    const { low, high } = outline(water, clipMatrix(camera)).widened(MARGIN);
    const corner = size.map((side, axis) => Math.floor(clamp(low[axis], 0, 1) * side));
    const extent = size.map((side, axis) => Math.ceil(clamp(high[axis], 0, 1) * side) - corner[axis]);
    if (!extent.every((side) => side > 0)) return undefined;

    const cuts = [cropMatrix(corner, extent, size), clipBelow(water.height, camera)];
    const projection = product(...cuts, camera.projection);
    target.resize(...size);
    this.scenery.draw(device, target, [{ ...camera, projection, viewport: [...corner, ...extent] }]);
    return [
      ...size.map((side, axis) => (corner[axis] + 0.5) / side),
      ...size.map((side, axis) => (corner[axis] + extent[axis] - 0.5) / side),
    ];
  }
}

function reflected({ matrix, projection }, height) {
  return {
    matrix: product(scaling([1, 1, -1], [0, 0, 2 * height]), matrix, SWAP_SIDES),
    projection: product(SWAP_SIDES, projection, SWAP_SIDES),
  };
}

/** After it, the water is the near plane, and the far plane is tilted through the farthest corner. */
function clipBelow(height, camera) {
  const plane = applied(transposed(inverse(clipMatrix(camera))), [0, 0, 1, -height]);
  const farthest = [Math.sign(plane[0]), Math.sign(plane[1]), 1, 1];
  const [x, y, z, w] = scaled(plane, 2 / dot(plane, farthest));
  return transposed([1, 0, 0, 0, 0, 1, 0, 0, x, y, z, w - 1, 0, 0, 0, 1]);
}

/** The shares of the picture that a box covers: all of it, if a corner is behind the eye. */
function outline({ low, high }, toClip) {
  const covered = new Box();
  for (let corner = 0; corner < 8; corner++) {
    const place = [0, 1, 2].map((axis) => ((corner >> axis) & 1 ? high : low)[axis]);
    const [x, y, , w] = applied(toClip, place);
    if (w <= 0) return new Box([0, 0, 0], [1, 1, 0]);
    covered.addPoint([x / (2 * w) + 0.5, y / (2 * w) + 0.5, 0]);
  }
  return covered;
}

/** After it, a rectangle of the picture fills the viewport. */
function cropMatrix(corner, extent, size) {
  const shift = size.map((side, axis) => (side - 2 * corner[axis]) / extent[axis] - 1);
  return scaling([size[0] / extent[0], size[1] / extent[1], 1], [...shift, 0]);
}
