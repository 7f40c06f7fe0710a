// The mirror images of the nearest water. Only the part of the picture that it covers is drawn.

import {
  Box2,
  Box3,
  Camera,
  Frustum,
  HalfFloatType,
  Matrix4,
  Vector2,
  Vector3,
  Vector4,
  WebGLRenderTarget,
} from "three";
import { MIRROR_FLOATS, clipMatrix } from "./frame.js";
import { MOST_IMAGES, mirrorShares } from "./mirror_choice.js";
import { Scenery } from "./scenery.js";

// Ripples look this share of the picture beyond the water's outline.
const MARGIN = 0.06;
// What is mirrored has the detail of so many times its distance, and so many metres more.
const COARSER = 2;
const SETBACK = 45;
// Both eyes share the left one's image, which is this much wider so that it serves the right.
const STEREO_OVERSCAN = 1.5;
// A second reflection, from left to right, keeps front faces anticlockwise.
const SWAP_SIDES = new Matrix4().makeScale(-1, 1, 1);
const WHOLE = new Box2(new Vector2(0, 0), new Vector2(1, 1));

export class Mirror {
  #targets = Array.from(
    { length: MOST_IMAGES },
    () => new WebGLRenderTarget(1, 1, { type: HalfFloatType }),
  );
  #camera = Object.assign(new Camera(), { matrixAutoUpdate: false });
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
      contents.materials.shared[`mirror_image_${number}`].value = texture;
    });
  }

  draw(webgl, camera) {
    const overscan = webgl.xr.isPresenting ? STEREO_OVERSCAN : 1;
    const mirrors = this.#block.uniforms.mirrors.value.fill(0);
    const chosen = mirrorShares(this.#levels, sidesOf(camera, overscan), [...this.#block.viewer]);
    chosen.forEach(({ level, share }, number) => {
      const { height, low, high } = this.#levels[level];
      const water = new Box3(new Vector3(...low), new Vector3(...high));
      this.#reflect(camera, height, overscan);
      const toImage = clipMatrix(this.#camera);
      const bounds = this.#drawImage(webgl, this.#targets[number], water, height);
      if (!bounds) return;
      mirrors.set([...toImage.elements, ...bounds, ...low, share, ...high], number * MIRROR_FLOATS);
    });
  }

  /** Returns the corners of the part that it drew, if any. */
  #drawImage(webgl, target, water, height) {
    const size = webgl.getDrawingBufferSize(new Vector2()).multiplyScalar(this.#scale).ceil();
    const covered = outline(water, clipMatrix(this.#camera));
    const { min, max } = covered.expandByScalar(MARGIN).intersect(WHOLE);
    const corner = min.multiply(size).floor();
    const extent = max.multiply(size).ceil().sub(corner);
    if (!(extent.x > 0 && extent.y > 0)) return undefined;

    this.#clipBelowWater(height);
    this.#camera.projectionMatrix.premultiply(cropMatrix(corner, extent, size));
    target.setSize(...size);
    target.viewport.set(...corner, ...extent);
    webgl.setRenderTarget(target);
    this.scenery.draw(webgl, this.#camera);
    const low = corner.clone().addScalar(0.5).divide(size);
    return [...low, ...corner.add(extent).subScalar(0.5).divide(size)];
  }

  #reflect({ matrixWorld, projectionMatrix }, height, overscan) {
    const camera = this.#camera;
    camera.matrix.makeScale(1, 1, -1).setPosition(0, 0, 2 * height);
    camera.matrix.multiply(matrixWorld).multiply(SWAP_SIDES);
    camera.updateMatrixWorld(true);
    camera.projectionMatrix.makeScale(-1 / overscan, 1 / overscan, 1);
    camera.projectionMatrix.multiply(projectionMatrix).multiply(SWAP_SIDES);
  }

  /** Makes the water the near plane, and tilts the far plane through the farthest corner. */
  #clipBelowWater(height) {
    const toPlanes = clipMatrix(this.#camera).invert().transpose();
    const plane = new Vector4(0, 0, 1, -height).applyMatrix4(toPlanes);
    const farthest = new Vector4(Math.sign(plane.x), Math.sign(plane.y), 1, 1);
    const { x, y, z, w } = plane.multiplyScalar(2 / plane.dot(farthest));
    const oblique = new Matrix4().set(1, 0, 0, 0, 0, 1, 0, 0, x, y, z, w - 1, 0, 0, 0, 1);
    this.#camera.projectionMatrix.premultiply(oblique);
  }
}

/** The four planes round what a camera sees, each as [x, y, z, d]. */
function sidesOf({ matrixWorld, projectionMatrix }, overscan) {
  const toClip = new Matrix4().makeScale(1 / overscan, 1 / overscan, 1).multiply(projectionMatrix);
  toClip.multiply(matrixWorld.clone().invert());
  const { planes } = new Frustum().setFromProjectionMatrix(toClip);
  return planes.slice(0, 4).map(({ normal, constant }) => [...normal, constant]);
}

/** The shares of the picture that a box covers: all of it, if a corner is behind the eye. */
function outline({ min, max }, toClip) {
  const covered = new Box2();
  for (let corner = 0; corner < 8; corner++) {
    const place = ["x", "y", "z"].map((axis, bit) => ((corner >> bit) & 1 ? max : min)[axis]);
    const { x, y, w } = new Vector4(...place, 1).applyMatrix4(toClip);
    if (w <= 0) return WHOLE.clone();
    covered.expandByPoint(new Vector2(x, y).divideScalar(2 * w).addScalar(0.5));
  }
  return covered;
}

/** After it, a rectangle of the picture fills the viewport. */
function cropMatrix(corner, extent, size) {
  const shift = size.clone().addScaledVector(corner, -2).divide(extent).subScalar(1);
  return new Matrix4().makeScale(...size.clone().divide(extent), 1).setPosition(...shift, 0);
}
