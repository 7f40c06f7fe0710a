// All the land that a camera must stay above: the square, and the hills round it.

import { matrixOf } from "../glade.js";
import { moved } from "../maths/matrices.js";
import { Triangles } from "../maths/triangles.js";
import { hasPart, readPart } from "../parts.js";

export class Relief {
  #glade;
  /** Where the export has the hills as objects: each part, with its `triangles` once needed. */
  #hills;

  constructor(glade) {
    const { objects, models } = glade.index;
    this.#glade = glade;
    this.#hills = objects
      .filter(({ role }) => role === "hills")
      .flatMap((entry) => models[entry.model].lods[0].parts.map((part) => ({ entry, part })));
  }

  /** The `low` and `high` corners of the square, if there is any ground. */
  get square() {
    return this.#glade.index.ground;
  }

  heightAt(point) {
    const { ground, land } = this.#glade;
    const near = ground?.heightAt(point) ?? -Infinity;
    if (ground?.holds(point)) return near;
    if (land) return Math.max(land.heightAt(point), near);
    return Math.max(near, ...this.#hills.flatMap((hill) => this.#trianglesOf(hill)?.heightsAt(point) ?? []));
  }

  #trianglesOf(hill) {
    const { folder } = this.#glade;
    if (!hill.triangles && hasPart(hill.part, folder)) {
      const { floats, stride, indices } = readPart(hill.part, folder);
      const matrix = matrixOf(this.#glade.moment(0).slots, hill.entry.first);
      const points = [];
      for (let at = 0; at < floats.length; at += stride) points.push(...moved(matrix, floats.slice(at, at + 3)));
      hill.triangles = new Triangles(points, indices);
    }
    return hill.triangles;
  }
}
