// The objects. Those that are drawn alike become one mesh, whose vertices each name their slot.

import { Part, hasPart, readPart, readShapes } from "./parts.js";
import { objectSpan } from "./spans.js";

// An object with more vertices than this, in all its copies, is drawn alone.
const MOST_BATCHED = 100_000;

/** For each draw call, its members: an `entry` of the index with one `part` of its model. */
export function objectGroups(index) {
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
  return [...alike.values()];
}

/**
 * A draw call for those of a group's `members` that have arrived: its `part`, the index's `entries`
 * that it draws, their `spans`, and the shell's `flags`. It is the `last` one for as long as no more
 * arrive.
 */
export function objectDraw(members, folder, last) {
  const arrived = members.filter(({ part }) => hasPart(part, folder));
  if (arrived.length === (last?.entries.length ?? 0)) return last;
  const [{ entry, part }] = arrived;
  const entries = arrived.map((member) => member.entry);
  if (members.length > 1) {
    const read = arrived.map((member) => [member.entry, readPart(member.part, folder)]);
    let end = 0;
    const spans = read.map(([own, shape]) => objectSpan(own, shape, (end += own.count * shape.indices.length)));
    return { entries, spans, part: new Part(batched(read)), flags: { BATCHED: true }, copies: 1 };
  }
  const copies = entry.skinned ? 1 : entry.count;
  const shapes = readShapes(part, entry.shapes.length, folder);
  const shape = readPart(part, folder);
  const spans = [objectSpan(entry, shape, shape.indices.length)];
  return { entries, spans, part: new Part({ ...shape, shapes }), flags: { SKINNED: entry.skinned }, copies };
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
