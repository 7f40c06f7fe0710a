// All that the export has to draw. The passes share it.

import { SLOT_FLOATS } from "./glade.js";
import { Materials } from "./materials.js";
import { objectDraw, objectGroups } from "./objects.js";
import { Planting } from "./plantings.js";
import { ROW_WORDS } from "./rows.js";
import { Table } from "./textures.js";

export class Contents {
  plantings = [];
  /** The draw calls of the objects that have arrived. */
  objects = [];
  #folder;
  #groups;
  #uniforms;
  #hiddenRoles;

  constructor(folder, shaders) {
    const { index } = folder;
    this.#folder = folder;
    this.materials = new Materials(index, shaders);
    this.slots = new Table(Float32Array, index.poses.slots * SLOT_FLOATS);
    this.#groups = objectGroups(index).map((members) => ({ members }));

    const count = index.scatters.reduce((sum, entry) => sum + entry.count, 0);
    this.rows = new Table(Uint32Array, count * ROW_WORDS);
    let firstRow = 0;
    for (const entry of index.scatters) {
      const rows = this.rows.data.subarray(firstRow * ROW_WORDS);
      this.plantings.push(new Planting(entry, index, rows, firstRow));
      firstRow += entry.count;
    }
    this.takeArrivals();
  }

  /** Adds what the folder has received since the last time. */
  takeArrivals() {
    const folder = this.#folder;
    this.materials.takeArrivals(folder);
    for (const planting of this.plantings) {
      if (planting.takeArrivals(folder)) this.rows.texture.needsUpdate = true;
    }
    for (const group of this.#groups) group.draw = objectDraw(group.members, folder, group.draw);
    this.objects = this.#groups.map(({ draw }) => draw).filter(Boolean);
  }

  /** `viewer` is the point by whose distance every pass thins the plants. */
  startFrame({ uniforms, slots, lamps }, viewer, hiddenRoles) {
    this.#uniforms = uniforms;
    this.#hiddenRoles = hiddenRoles;
    this.materials.follow(uniforms);
    this.materials.block.viewer.copy(viewer);
    this.materials.block.setLamps(lamps);
    this.slots.data.set(slots);
    for (const { entries, part } of this.objects) {
      part.morph(entries[0].shapes.map((name) => uniforms[name][0]));
    }
    // An object may share its draw call with others, so it hides by having no size.
    for (const { role, first, count } of this.objects.flatMap((draw) => draw.entries)) {
      if (hiddenRoles.has(role)) {
        this.slots.data.fill(0, first * SLOT_FLOATS, (first + count) * SLOT_FLOATS);
      }
    }
    this.slots.upload(slots.length);
  }

  /** Whether an object or a scatter is drawn in this frame. */
  shows({ role, needs, shown }) {
    if (shown && this.#uniforms[shown][0] < 0.5) return false;
    return !this.#hiddenRoles.has(role) && (!needs || this.#uniforms[needs].some(Boolean));
  }
}
