// The land: one small grid, drawn for each quarter of a patch. The patches are layers of a texture.

import { Attributes, Geometry } from "./gl/geometry.js";
import { Texture } from "./gl/texture.js";
import { Box } from "./maths/boxes.js";
import { UP, clamp, lerp, plus } from "./maths/vectors.js";

const FIRST_LAYERS = 128;
// Every graphics card with WebGL 2 that a page is likely to meet has this many.
const MOST_LAYERS = 2048;
const NO_WOODS = { from: 1, to: 2, data: Array(16).fill(0), mask: Array(16).fill(0) };

/** The patches that are resident. */
export class Land {
  layers = new Texture({ format: "RGBA32F" });
  #floats = new Float32Array(0);
  #patches = new Map();
  #free = [];
  #size;

  constructor(folder) {
    const { land, materials } = folder.index;
    this.entry = land;
    this.#size = [(land.side + 1) * (2 + materials[land.material].channels), land.side + 1];
    this.#grow();
    folder.cells.hosts.land = (piece, isLate) =>
      this.#add(piece, folder.numbers(piece.table), folder.cells.growth(isLate));
  }

  /** The quarters that tile the land, as far as a view `sees` them, from near to far. */
  drawn(viewer, sees) {
    const found = [];
    const visit = ({ layer, quarters }, grown) => {
      for (const { box, bounds, finer, before } of quarters) {
        if (!sees(bounds)) continue;
        const [away, patch] = [box.distanceTo(viewer), this.#patches.get(finer)];
        const share = patch ? Math.min(patch.growth(), grown) : 0;
        if (share && away < patch.range * share) visit(patch, share);
        else found.push({ away, instance: [layer, ...before, grown] });
      }
    };
    if (this.#root) visit(this.#root, 1);
    return found.sort((a, b) => a.away - b.away);
  }

  get #root() {
    return this.#patches.get([this.entry.top, 0, 0].join());
  }

  /** By the finest patch that is resident there. Beyond the land, the height at its edge. */
  heightAt(point) {
    let patch;
    const away = ({ box }) => box.distanceTo([point[0], point[1], box.low[2]]);
    for (let finer = this.#root; finer?.quarters.length; ) {
      patch = finer;
      finer = this.#patches.get(patch.quarters.reduce((a, b) => (away(b) < away(a) ? b : a)).finer);
    }
    if (!patch) return -Infinity;
    const { side } = this.entry;
    const [width, height] = this.#size;
    const vertex = (x, y) => 4 * width * (patch.layer * height + y + x / (side + 1));
    const at = (x, y, axis) => this.#floats[Math.round(vertex(x, y)) + axis];
    // Lines of the grid that would lie off the land are all on its edge.
    const [[x, east], [y, north]] = [0, 1].map((axis) => {
      let line = 0;
      while (line < side - 1 && at(line + 1, line + 1, axis) < point[axis]) line++;
      const [from, to] = [at(line, line, axis), at(line + 1, line + 1, axis)];
      return [line, to > from ? clamp((point[axis] - from) / (to - from), 0, 1) : 0];
    });
    const along = (row) => lerp(at(x, row, 2), at(x + 1, row, 2), east);
    return lerp(along(y), along(y + 1), north);
  }

  #add({ level, column, row, range, boxes }, rows, growth) {
    if (!this.#free.length) this.#grow();
    if (!this.#free.length) return undefined;
    const [layer, half, [width, height]] = [this.#free.pop(), this.entry.side / 2, this.#size];
    this.#floats.set(rows, layer * 4 * width * height);
    this.layers.touch({ layer, width, height });
    const quarters = boxes.flatMap((corners, quarter) => {
      if (!corners) return [];
      const [east, north] = [quarter % 2, quarter >> 1];
      const box = new Box(corners, corners.slice(3));
      const finer = [level - 1, 2 * column + east, 2 * row + north].join();
      const bounds = box.widened(this.entry.sway);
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
    const [width, height] = this.#size;
    const held = this.#floats.length / (4 * width * height);
    const layers = clamp(2 * held, FIRST_LAYERS, MOST_LAYERS);
    if (layers === held) return;
    const floats = new Float32Array(4 * width * height * layers);
    floats.set(this.#floats);
    this.#floats = floats;
    this.layers.redefine({ width, height, layers, images: [floats] });
    for (let layer = layers - 1; layer >= held; layer--) this.#free.push(layer);
  }
}

/** The grid of a quarter, with the instances of one pass. A `setback` lifts its viewer. */
export class LandMesh {
  #land;
  #setback;
  #instances = new Attributes(new Float32Array(4 * 4 * MOST_LAYERS), { joints: 4 }, { byInstance: true });

  constructor(land, materials, { flags, setback = 0 }) {
    const { material, side, woods } = land.entry;
    const { from, to, data, mask } = woods ?? NO_WOODS;
    const values = { land_lift: setback, land_woods: [from, to], land_wood_data: data, land_wood_mask: mask };
    this.entry = land.entry;
    this.material = materials.surface(material, { LAND: true, ...flags }, { ...values, land: land.layers });
    this.geometry = new Geometry(...gridOf(side / 2), this.#instances);
    this.#land = land;
    this.#setback = setback;
  }

  /** Returns whether there is anything to draw. */
  arrange(sees, viewer) {
    const quarters = this.#land.drawn(plus(viewer, UP, this.#setback), sees);
    quarters.forEach(({ instance }, number) => this.#instances.floats.set(instance, 4 * number));
    this.#instances.touch(4 * quarters.length);
    this.copies = quarters.length;
    return this.copies > 0;
  }
}

/** Its indices, and its corners. */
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
  return [new Uint32Array(indices), new Attributes(new Float32Array(corners), { position: 3 })];
}
