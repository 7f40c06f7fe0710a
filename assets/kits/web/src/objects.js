// The objects. Those that are drawn alike become one mesh, whose vertices each name their slot.

import { Part, readPart, readShapes } from "./parts.js";

// An object with more vertices than this, in all its copies, is drawn alone.
const MOST_BATCHED = 100_000;

/** For each draw call: its `part`, the index's `entries` that it draws, and the shell's `flags`. */
export function objectDraws(index, meshes) {
  const alike = new Map();
  for (const entry of index.objects) {
    for (const part of index.models[entry.model].lods[0].parts) {
      const isDeformed = entry.skinned || entry.shapes.length;
      const isAlone = isDeformed || entry.count * part.vertices > MOST_BATCHED;
      const way = [part.material, entry.casts_shadow, entry.in_mirror, entry.needs, entry.shown];
      const key = isAlone ? Symbol() : way.join();
      alike.set(key, [...(alike.get(key) ?? []), { entry, part }]);
    }
  }
  const read = (part) => readPart(part, index.materials, meshes);
  return [...alike.values()].map((members) => {
    const [{ entry, part }] = members;
    const entries = members.map((member) => member.entry);
    if (members.length > 1) {
      const shape = batched(members.map((member) => [member.entry, read(member.part)]));
      return { entries, part: new Part(shape), flags: { BATCHED: true }, copies: 1 };
    }
    const copies = entry.skinned ? 1 : entry.count;
    const alone = new Part({ ...read(part), shapes: readShapes(part, entry.shapes.length, meshes) });
    return { entries, part: alone, flags: { SKINNED: entry.skinned }, copies };
  });
}

function batched(members) {
  const [[, { material, fields, stride }]] = members;
  const total = (key) =>
    members.reduce((sum, [entry, shape]) => sum + entry.count * shape[key].length, 0);
  const floats = new Float32Array((total("floats") / stride) * (stride + 1));
  const indices = new Uint32Array(total("indices"));
  let vertex = 0;
  let corner = 0;
  for (const [{ first, count }, shape] of members) {
    for (let slot = first; slot < first + count; slot++) {
      for (const index of shape.indices) indices[corner++] = vertex + index;
      for (let from = 0; from < shape.floats.length; from += stride, vertex++) {
        floats.set(shape.floats.subarray(from, from + stride), vertex * (stride + 1));
        floats[vertex * (stride + 1) + stride] = slot;
      }
    }
  }
  return { material, fields: { ...fields, joints: 1 }, stride: stride + 1, floats, indices };
}
