// A span is the triangles of one object in a draw call: the `end` of its corners, and its `box`.

import { SLOT_FLOATS } from "./glade.js";
import { Box } from "./maths/boxes.js";

const SKIN_FLOATS = 8;

/** The span of an entry of the index. One that may be anywhere has no box. */
export function objectSpan({ first, count, skinned, shapes, sway }, { floats, stride }, end) {
  if (sway === null || shapes.length) return { end };
  // By slot, a box round the points that it moves. A skin stays among its joints' boxes.
  const limbs = new Map();
  const whole = new Box();
  for (let at = 0; at < floats.length; at += stride) {
    whole.addPoint(floats, at);
    for (let pull = 0, joints = at + stride - SKIN_FLOATS; skinned && pull < 4; pull++) {
      if (!floats[joints + 4 + pull]) continue;
      const slot = first + floats[joints + pull];
      if (!limbs.has(slot)) limbs.set(slot, new Box());
      limbs.get(slot).addPoint(floats, at);
    }
  }
  for (let copy = 0; !skinned && copy < count; copy++) limbs.set(first + copy, whole);
  return { end, box: new Box(), limbs, sway };
}

/** Moves a span's box to where the `slots` have its object. */
export function placeSpan(span, slots) {
  if (!span.limbs) return;
  const box = new Box();
  for (const [slot, resting] of span.limbs) box.addMovedBox(resting, slots, slot * SLOT_FLOATS);
  span.box = box.widened(span.sway);
}

/** The first corner and the count that cover all the spans whose box a view `sees`. */
export function seenCorners(spans, sees) {
  const isSeen = ({ box }) => !box || sees(box);
  const first = spans.findIndex(isSeen);
  const start = spans[first - 1]?.end ?? 0;
  return [start, first < 0 ? 0 : spans.findLast(isSeen).end - start];
}
