// All that the export has to draw. The passes share it.

import { SLOT_FLOATS } from "./glade.js";
import { Materials } from "./materials.js";
import { objectDraws } from "./objects.js";
import { MESH_FILE } from "./parts.js";
import { Planting } from "./plantings.js";
import { ROW_WORDS, widenRows } from "./rows.js";
import { Table } from "./textures.js";

export class Contents {
  plantings = [];
  #uniforms;
  #hiddenRoles;

  static async load(folder) {
    const loaded = await Promise.all([
      Materials.load(folder),
      folder.bytes(MESH_FILE),
      Promise.all(folder.index.scatters.map((entry) => folder.bytes(entry.file))),
    ]);
    return new Contents(folder.index, ...loaded);
  }

  constructor(index, materials, meshes, scatterFiles) {
    this.materials = materials;
    this.slots = new Table(Float32Array, index.poses.slots * SLOT_FLOATS);
    this.objects = objectDraws(index, meshes);

    const count = index.scatters.reduce((sum, entry) => sum + entry.count, 0);
    this.rows = new Table(Uint32Array, count * ROW_WORDS);
    let firstRow = 0;
    index.scatters.forEach((entry, number) => {
      const rows = this.rows.data.subarray(firstRow * ROW_WORDS);
      widenRows(entry, scatterFiles[number], rows);
      this.plantings.push(new Planting(entry, index, meshes, rows, firstRow));
      firstRow += entry.count;
    });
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
