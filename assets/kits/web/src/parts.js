// The triangles of one material, from the export's tables.

import { Attributes, Geometry } from "./gl/geometry.js";
import { Box } from "./maths/boxes.js";

const SHAPE_FLOATS = 6;

export function hasPart(entry, folder) {
  return folder.has(entry.vertex_table, entry.triangle_table, entry.shape_table);
}

/** `fields` has the width of each part of a vertex, and `stride` their sum. */
export function readPart(entry, folder) {
  const { materials } = folder.index;
  const fields = { position: 3, normal: 3 };
  for (let i = 0; i < materials[entry.material].channels; i++) fields[`data${i}`] = 4;
  if (entry.skinned) Object.assign(fields, { joints: 4, weights: 4 });
  const stride = Object.values(fields).reduce((sum, width) => sum + width);
  const floats = folder.numbers(entry.vertex_table);
  const indices = folder.numbers(entry.triangle_table, Uint32Array);
  return { material: entry.material, fields, stride, floats, indices };
}

/** For each of `count` shape keys, what it adds to the position and the normal of each vertex. */
export function readShapes(entry, count, folder) {
  const length = SHAPE_FLOATS * entry.vertices;
  const keys = folder.numbers(entry.shape_table ?? []);
  const shape = (_, key) => keys.subarray(length * key, length * (key + 1));
  return Array.from({ length: count }, shape);
}

/** It holds `copies` of itself, since instances of a few vertices each would idle the GPU. */
export class Part {
  #attributes;
  #rest;
  #shapes;
  #weights = [];

  constructor({ material, fields, stride, floats, indices, shapes = [] }, copies = 1) {
    this.#rest = shapes.length ? floats.slice() : null;
    this.#shapes = shapes;
    this.material = material;
    this.vertices = floats.length / stride;
    this.#attributes = new Attributes(repeated(floats, copies, 0), fields);
    this.geometry = new Geometry(repeated(indices, copies, this.vertices), this.#attributes);
  }

  /** Takes a weight for each of its shape keys. */
  morph(weights) {
    if (weights.every((weight, key) => weight === this.#weights[key])) return;
    this.#weights = weights;
    const { floats, stride } = this.#attributes;
    floats.set(this.#rest);
    this.#shapes.forEach((shape, key) => {
      if (!weights[key]) return;
      for (let from = 0, to = 0; from < shape.length; from += SHAPE_FLOATS, to += stride) {
        for (let i = 0; i < SHAPE_FLOATS; i++) floats[to + i] += weights[key] * shape[from + i];
      }
    });
    this.#attributes.touch();
  }

  bounds() {
    const { floats, stride } = this.#attributes;
    const box = new Box();
    for (let vertex = 0; vertex < this.vertices; vertex++) box.addPoint(floats, vertex * stride);
    return box;
  }
}

/** Each copy's numbers are `step` higher than the last one's. */
function repeated(numbers, copies, step) {
  if (copies === 1) return numbers;
  const { length } = numbers;
  const copied = (_, i) => numbers[i % length] + step * Math.floor(i / length);
  return numbers.constructor.from({ length: copies * length }, copied);
}
