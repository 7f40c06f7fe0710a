// A span is the triangles of one object in a draw call: the `end` of its corners, and its `box`.

import { Box3, Matrix4, Vector3 } from "three";
import { SLOT_FLOATS } from "./glade.js";

const MATRIX = new Matrix4();
const MOVED = new Box3();
const SKIN_FLOATS = 8;

/** The span of an entry of the index. One that may be anywhere has no box. */
export function objectSpan({ first, count, skinned, shapes, sway }, { floats, stride }, end) {
  if (sway === null || shapes.length) return { end };
  // By slot, a box round the points that it moves. A skin stays among its joints' boxes.
  const limbs = new Map();
  const [whole, point] = [new Box3(), new Vector3()];
  for (let at = 0; at < floats.length; at += stride) {
    whole.expandByPoint(point.fromArray(floats, at));
    for (let pull = 0, joints = at + stride - SKIN_FLOATS; skinned && pull < 4; pull++) {
      if (!floats[joints + 4 + pull]) continue;
      const slot = first + floats[joints + pull];
      if (!limbs.has(slot)) limbs.set(slot, new Box3());
      limbs.get(slot).expandByPoint(point);
    }
  }
  for (let copy = 0; !skinned && copy < count; copy++) limbs.set(first + copy, whole);
  return { end, box: new Box3(), limbs, sway };
}

/** Moves a span's box to where the `slots` have its object. */
export function placeSpan({ box, limbs, sway }, slots) {
  if (!limbs) return;
  box.makeEmpty();
  for (const [slot, resting] of limbs) {
    // A slot has three rows of a matrix, and a tint in place of the last.
    MATRIX.fromArray(slots, slot * SLOT_FLOATS).elements.fill(0, 12, 15)[15] = 1;
    box.union(MOVED.copy(resting).applyMatrix4(MATRIX.transpose()));
  }
  box.expandByScalar(sway);
}

/** The first corner and the count that cover all the spans in view. */
export function seenCorners(spans, frustum) {
  const isSeen = ({ box }) => !box || frustum.intersectsBox(box);
  const first = spans.findIndex(isSeen);
  const start = spans[first - 1]?.end ?? 0;
  return [start, first < 0 ? 0 : spans.findLast(isSeen).end - start];
}
