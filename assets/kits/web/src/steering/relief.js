// All the land that a camera must stay above: the square, and the hills round it.

import { matrixOf } from "../glade.js";
import { Faces, heightOver, trianglesOf } from "../maths/faces.js";
import { moved } from "../maths/matrices.js";
import { hasPart, readPart } from "../parts.js";

export class Relief {
  #glade;
  /** Where the export has the hills as objects: each part, with its `faces` once needed. */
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
    const faces = this.#hills.flatMap((hill) => this.#facesOf(hill)?.near(point) ?? []);
    return Math.max(near, ...faces.map(({ corners }) => heightOver(corners, point) ?? -Infinity));
  }

  #facesOf(hill) {
    const { folder } = this.#glade;
    if (!hill.faces && hasPart(hill.part, folder)) {
      const { floats, stride, indices } = readPart(hill.part, folder);
      const matrix = matrixOf(this.#glade.moment(0).slots, hill.entry.first);
      for (let at = 0; at < floats.length; at += stride) floats.set(moved(matrix, floats.subarray(at)), at);
      hill.faces = new Faces(trianglesOf(floats, stride, indices).map((corners) => ({ corners })));
    }
    return hill.faces;
  }
}
