// The values that all materials share in one pass: the block in frame.glsl.

import { distance } from "./maths/vectors.js";

export const MIRROR_FLOATS = 28;
const MOST_LAMPS = 32;
const LAMP_FLOATS = 8;
// Where each member starts, in floats, by the rules of std140.
const OFFSETS = {
  toClip: 0,
  toShadowMap: 16,
  mirrors: 32,
  eye: 88,
  mirrored: 91,
  viewer: 92,
  distanceScale: 95,
  lampSphere: 96,
  lampCount: 100,
  shadowTexel: 101,
  shadowStep: 102,
  lamps: 104,
};

export class FrameBlock {
  floats = new Float32Array(OFFSETS.lamps + MOST_LAMPS * LAMP_FLOATS);
  /** The point by whose distance every pass thins the plants. */
  viewer = [0, 0, 0];

  /** Takes a number or an array for each member that it is to change. */
  set(members) {
    for (const name in members) this.floats.set([members[name]].flat(), OFFSETS[name]);
  }

  /** Of too many lamps, those whose light comes nearest to the viewer are kept. */
  startFrame(viewer, lamps) {
    const gap = (lamp) => distance(lamp.place, viewer) - lamp.reach;
    const lit = lamps
      .filter((lamp) => lamp.colour.some(Boolean))
      .sort((a, b) => gap(a) - gap(b))
      .slice(0, MOST_LAMPS);
    this.viewer = viewer;
    this.set({ viewer, lampCount: lit.length });
    if (!lit.length) return;
    const centre = lit.reduce((a, b) => (b.reach > a.reach ? b : a)).place;
    const farthest = Math.max(...lit.map((lamp) => distance(lamp.place, centre) + lamp.reach));
    this.set({
      lampSphere: [...centre, farthest ** 2],
      lamps: lit.flatMap(({ place, reach, colour, radius }) => [...place, reach, ...colour, radius]),
    });
  }
}
