// The land: one small grid, drawn for each quarter of a patch. The patches are layers of a texture.

import {
  Box3,
  BufferAttribute,
  DataArrayTexture,
  FloatType,
  InstancedBufferAttribute,
  InstancedBufferGeometry,
  Mesh,
  Sphere,
  Uniform,
  Vector3,
} from "three";

const FIRST_LAYERS = 128;
// Every graphics card with WebGL 2 that a page is likely to meet has this many.
const MOST_LAYERS = 2048;
const NO_WOODS = { from: 1, to: 2, data: Array(16).fill(0), mask: Array(16).fill(0) };

/** The patches that are resident. */
export class Land {
  layers = new Uniform();
  #patches = new Map();
  #free = [];
  #size;
  #isFresh = false;

  constructor(folder) {
    const { land, materials } = folder.index;
    this.entry = land;
    this.#size = [(land.side + 1) * (2 + materials[land.material].channels), land.side + 1];
    this.#grow();
    folder.cells.hosts.land = (piece, isLate) =>
      this.#add(piece, folder.numbers(piece.table), folder.cells.growth(isLate));
  }

  /** The quarters that tile the land, as far as the `frustum` shows them, from near to far. */
  drawn(viewer, frustum) {
    const found = [];
    const visit = ({ layer, quarters }, grown) => {
      for (const { box, bounds, finer, before } of quarters) {
        if (!frustum.intersectsBox(bounds)) continue;
        const [away, patch] = [box.distanceToPoint(viewer), this.#patches.get(finer)];
        const share = patch ? Math.min(patch.growth(), grown) : 0;
        if (share && away < patch.range * share) visit(patch, share);
        else found.push({ away, instance: [layer, ...before, grown] });
      }
    };
    const root = this.#patches.get([this.entry.top, 0, 0].join());
    if (root) visit(root, 1);
    return found.sort((a, b) => a.away - b.away);
  }

  #add({ level, column, row, range, boxes }, rows, growth) {
    if (!this.#free.length) this.#grow();
    if (!this.#free.length) return undefined;
    const [layer, texture, half] = [this.#free.pop(), this.layers.value, this.entry.side / 2];
    texture.image.data.set(rows, layer * 4 * this.#size[0] * this.#size[1]);
    // A new texture must go up whole.
    if (!this.#isFresh) texture.addLayerUpdate(layer);
    texture.needsUpdate = true;
    const quarters = boxes.flatMap((corners, quarter) => {
      if (!corners) return [];
      const [east, north] = [quarter % 2, quarter >> 1];
      const box = new Box3(new Vector3().fromArray(corners), new Vector3().fromArray(corners, 3));
      const finer = [level - 1, 2 * column + east, 2 * row + north].join();
      const bounds = box.clone().expandByScalar(this.entry.sway);
      return { box, bounds, finer, before: [east * half, north * half] };
    });
    const key = [level, column, row].join();
    this.#patches.set(key, { layer, range, quarters, growth });
    return () => {
      this.#patches.delete(key);
      this.#free.push(layer);
    };
  }

  #grow() {
    const last = this.layers.value;
    const held = last?.image.depth ?? 0;
    const layers = Math.min(Math.max(2 * held, FIRST_LAYERS), MOST_LAYERS);
    if (layers === held) return;
    const data = new Float32Array(4 * this.#size[0] * this.#size[1] * layers);
    if (last) data.set(last.image.data);
    last?.dispose();
    const onUpdate = () => (this.#isFresh = false);
    const texture = new DataArrayTexture(data, ...this.#size, layers);
    this.layers.value = Object.assign(texture, { type: FloatType, needsUpdate: true, onUpdate });
    this.#isFresh = true;
    for (let layer = layers - 1; layer >= held; layer--) this.#free.push(layer);
  }

  /** After the graphics were lost, every layer must go up again. */
  restore() {
    this.layers.value.clearLayerUpdates();
    this.#isFresh = true;
  }
}

/** The grid of a quarter, with the instances of one pass. A `setback` lifts its viewer. */
export class LandMesh extends Mesh {
  #land;
  #lift;

  constructor(land, materials, { flags, setback = 0 }) {
    const { name, material, side, woods } = land.entry;
    const { from, to, data, mask } = woods ?? NO_WOODS;
    const values = { land_lift: setback, land_woods: [from, to], land_wood_data: data, land_wood_mask: mask };
    super(gridOf(side / 2), materials.surface(material, { LAND: true, ...flags }, values));
    this.material.uniforms.land = land.layers;
    this.#land = land;
    this.#lift = new Vector3(0, 0, setback);
    Object.assign(this, { name, userData: land.entry, frustumCulled: false });
    this.onBeforeRender = (_renderer, _scene, camera) => materials.block.use(camera);
  }

  arrange(frustum, viewer, isShown) {
    const quarters = isShown ? this.#land.drawn(viewer.clone().add(this.#lift), frustum) : [];
    const { joints } = this.geometry.attributes;
    quarters.forEach(({ instance }, number) => joints.set(instance, 4 * number));
    joints.clearUpdateRanges();
    joints.addUpdateRange(0, 4 * quarters.length);
    joints.needsUpdate = true;
    this.geometry.instanceCount = quarters.length;
    this.visible = quarters.length > 0;
  }
}

function gridOf(half) {
  const [corners, indices] = [[], []];
  for (let row = 0; row <= half; row++) {
    for (let column = 0; column <= half; column++) {
      const at = corners.push(column, row, 0) / 3 - 1;
      if (row < half && column < half) {
        indices.push(at, at + 1, at + half + 2, at, at + half + 2, at + half + 1);
      }
    }
  }
  const geometry = new InstancedBufferGeometry().setIndex(indices);
  geometry.setAttribute("position", new BufferAttribute(new Float32Array(corners), 3));
  const instances = new Float32Array(4 * 4 * MOST_LAYERS);
  geometry.setAttribute("joints", new InstancedBufferAttribute(instances, 4));
  geometry.boundingSphere = new Sphere();
  return geometry;
}
