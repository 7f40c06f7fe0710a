// What one pass draws: its share of the plants and the objects, and the sky.
// A mesh is what Device.draw takes, with its `entry` of the index and its `order`.

import { LandMesh } from "./land.js";
import { planesOf, reachesInside } from "./maths/boxes.js";
import { axisOf, clipMatrix, fromAxes, inverse, originOf, rowOf, transposed } from "./maths/matrices.js";
import { Plan } from "./plan.js";
import { seenCorners } from "./spans.js";

// Plants come first, in the order of their distance in metres.
const OBJECT_ORDER = 1e6;
const SKY_ORDER = 2e6;

export class Scenery {
  #contents;
  #pass;
  #wanted;
  #land;
  #sky = [];
  /** By planting, its meshes for each level. By draw call of objects, its mesh. */
  #plants = new Map();
  #objects = new Map();

  /**
   * A pass draws the entries of the index that it `wants`, with the shell's `flags`. It may be
   * `mirrored`, and have the `scale` and `setback` of a Plan.
   */
  constructor(contents, pass = {}) {
    this.#contents = contents;
    this.#pass = pass;
    this.#wanted = pass.wants ?? (() => true);
    const plantings = contents.plantings.filter(({ entry }) => this.#wanted(entry));
    this.plan = new Plan(pass);
    for (const planting of plantings) this.#plants.set(pass.flags?.CASTING ? planting.caster : planting, []);
    if (!pass.flags?.CASTING) this.#sky.push({ material: contents.materials.sky(), order: SKY_ORDER });
    if (contents.land && this.#wanted(contents.land.entry)) {
      this.#land = new LandMesh(contents.land, contents.materials, pass);
      this.#land.order = OBJECT_ORDER + 1;
    }
    this.takeArrivals();
  }

  /** Gives a mesh to all that has arrived, in place of what stood in for it. */
  takeArrivals() {
    for (const [planting, levels] of this.#plants) {
      planting.levels.forEach(({ parts }, level) => {
        if (levels[level]?.parts === parts) return;
        levels[level] = { parts, meshes: this.#levelMeshes(planting, level) };
      });
    }
    const draws = this.#contents.objects.filter(({ entries }) => entries.every(this.#wanted));
    const earlier = this.#objects;
    this.#objects = new Map(draws.map((draw) => [draw, earlier.get(draw) ?? this.#objectMesh(draw)]));
    for (const [draw, mesh] of earlier) if (!this.#objects.has(draw)) mesh.geometry.dispose();
  }

  /** Starts on every shader of what has arrived, so that play never stalls for one. */
  compile(device) {
    const plants = [...this.#plants.values()].flat().flatMap(({ meshes }) => meshes);
    const others = [this.#land ?? [], this.#sky, this.#sward?.meshes ?? [], [...this.#objects.values()]];
    for (const { material } of [...others.flat(), ...plants]) material.program.on(device);
  }

  /**
   * Clears a target, and draws each camera's view into its `viewport`, or into all of it. A
   * headset has one for each eye. Only that whose box `matters` is drawn.
   */
  draw(device, target, cameras, matters = () => true) {
    const { block, shared } = this.#contents.materials;
    const clips = cameras.map(clipMatrix);
    const views = clips.map(planesOf);
    const meshes = this.arrange((box) => matters(box) && views.some((view) => reachesInside(view, box)));
    block.set({ mirrored: Number(this.#pass.mirrored ?? false), distanceScale: this.#pass.scale ?? 1 });
    device.aim(target);
    device.clear();
    cameras.forEach(({ matrix, viewport }, number) => {
      if (viewport) device.gl.viewport(...viewport);
      block.set({ toClip: clips[number], eye: originOf(matrix) });
      shared.to_direction = toDirection(clips[number]);
      device.setBlock(block.floats);
      for (const mesh of meshes) device.draw(mesh);
    });
    target.finish(device);
  }

  /** The meshes for a view that `sees` certain boxes, in the order in which to draw them. */
  arrange(sees) {
    const contents = this.#contents;
    const { viewer } = contents.materials.block;
    const shown = [...this.#sky, ...(this.#sward?.arrange(sees, viewer, this.#pass.scale ?? 1) ?? [])];
    this.plan.clear();
    for (const [planting, levels] of this.#plants) {
      if (!contents.shows(planting.entry)) continue;
      this.plan.add(planting, sees, viewer).forEach(({ first, count, away }, level) => {
        for (const mesh of count ? levels[level].meshes : []) {
          mesh.material.values.first = first;
          shown.push(Object.assign(mesh, { order: away, copies: count }));
        }
      });
    }
    this.plan.upload();
    if (this.#land && contents.shows(this.#land.entry) && this.#land.arrange(sees, viewer)) {
      shown.push(this.#land);
    }
    for (const [{ entries, spans }, mesh] of this.#objects) {
      [mesh.start, mesh.count] = seenCorners(spans, sees);
      if (mesh.count && mesh.copies && entries.some((entry) => contents.shows(entry))) shown.push(mesh);
    }
    const isBlended = ({ material }) => Boolean(material.blend);
    return shown.sort((a, b) => isBlended(a) - isBlended(b) || a.order - b.order);
  }

  /** It casts no shadow, and no water mirrors it. */
  get #sward() {
    return this.#pass.wants ? null : this.#contents.sward;
  }

  #levelMeshes({ entry, levels, crowd }, level) {
    const tables = { rows: this.#contents.rows.texture, runs: this.plan.table.texture };
    const flags = {
      SCATTERED: true,
      CROSS_FADE: !crowd && (levels.length > 1 || !entry.table.length),
      BY_VERTEX: level > 0 && !this.#pass.flags?.CASTING,
    };
    const values = (part) => ({ ...tables, first: 0, stride: part.vertices });
    return levels[level].parts.map((part) => this.#mesh(entry, part, flags, values(part)));
  }

  #objectMesh({ entries: [entry], part, flags, copies }) {
    const values = { slots: this.#contents.slots.texture, first: entry.first };
    return { ...this.#mesh(entry, part, flags, values), copies, order: OBJECT_ORDER };
  }

  #mesh(entry, part, flags, values) {
    const { materials } = this.#contents;
    const material = materials.surface(part.material, { ...flags, ...this.#pass.flags }, values);
    return { entry, material, geometry: part.geometry };
  }
}

/** The 3×3 matrix from a place (x, y, 1) in the picture to the direction that it shows. */
function toDirection(toClip) {
  const rows = [0, 1, 3].map((row) => rowOf(toClip, row).slice(0, 3));
  const back = inverse(transposed(fromAxes(...rows)));
  return [0, 1, 2].flatMap((axis) => axisOf(back, axis));
}
