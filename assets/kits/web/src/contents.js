// All that the export has to draw. The passes share it.

import { Features } from "./features.js";
import { SLOT_FLOATS } from "./glade.js";
import { Materials } from "./materials.js";
import { objectDraw, objectGroups } from "./objects.js";
import { Planting } from "./plantings.js";
import { Rows } from "./rows.js";
import { placeSpan } from "./spans.js";
import { Sward } from "./sward.js";
import { Table } from "./textures.js";

export class Contents {
  /** The draw calls of the objects that have arrived. */
  objects = [];
  #folder;
  #features;
  #groups;
  #uniforms;
  #hiddenRoles;

  constructor({ folder, land }, shaders) {
    const { index } = folder;
    this.#folder = folder;
    this.materials = new Materials(index, shaders);
    this.land = land;
    this.slots = new Table(Float32Array, index.poses.slots * SLOT_FLOATS);
    this.#features = new Features(folder, this.slots);
    this.#groups = objectGroups(index).map((members) => ({ members }));

    const whole = index.scatters.filter(({ table }) => table.length);
    this.rows = new Rows(whole.reduce((sum, { count }) => sum + count, 0));
    this.plantings = index.scatters.map((entry) => new Planting(entry, index, this.rows));
    folder.cells.hosts.plants = (piece, isLate) =>
      this.plantings[piece.scatter].add(piece, folder, folder.cells.growth(isLate));
    this.sward = new Sward(folder, this);
    this.takeArrivals();
  }

  /** Adds what the folder has received since the last time. */
  takeArrivals() {
    const folder = this.#folder;
    this.materials.takeArrivals(folder);
    for (const planting of this.plantings) planting.takeArrivals(folder);
    this.sward.takeArrivals();
    for (const group of this.#groups) group.draw = objectDraw(group.members, folder, group.draw);
    this.#listObjects();
  }

  /** Returns whether the `objects` have changed, as other features have come into range. */
  follow(viewer) {
    const hasChanged = this.#features.follow(viewer);
    if (hasChanged) this.#listObjects();
    return hasChanged;
  }

  #listObjects() {
    this.objects = [...this.#features.draws, ...this.#groups.map(({ draw }) => draw).filter(Boolean)];
  }

  /** `viewer` is the point by whose distance every pass thins the plants. */
  startFrame({ uniforms, slots, lamps }, viewer, hiddenRoles) {
    this.#uniforms = uniforms;
    this.#hiddenRoles = hiddenRoles;
    this.materials.follow(uniforms);
    this.materials.block.startFrame(viewer, lamps);
    this.slots.data.set(slots);
    for (const { entries, spans, part } of this.objects) {
      for (const span of spans) placeSpan(span, slots);
      part.morph(entries[0].shapes.map((name) => uniforms[name][0]));
    }
    // An object may share its draw call with others, so it hides by having no size.
    for (const { role, first, count } of this.objects.flatMap((draw) => draw.entries)) {
      if (hiddenRoles.has(role)) {
        this.slots.data.fill(0, first * SLOT_FLOATS, (first + count) * SLOT_FLOATS);
      }
    }
    this.slots.upload(this.#features.place());
  }

  /** Whether an object or a scatter is drawn in this frame. */
  shows({ role, needs, shown }) {
    if (shown && this.#uniforms[shown][0] < 0.5) return false;
    return !this.#hiddenRoles.has(role) && (!needs || this.#uniforms[needs].some(Boolean));
  }
}
