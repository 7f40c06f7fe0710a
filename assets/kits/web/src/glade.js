// An exported glade, and its state at any moment. Nothing here draws.

import { sample, sampleChannel, shareOf } from "./curves.js";
import { Ground } from "./ground.js";
import { Land } from "./land.js";
import { originOf, transposed } from "./maths/matrices.js";

/** Three rows of a matrix, and a tint. */
export const SLOT_FLOATS = 16;

export class Glade {
  /** The runs of slots that have arrived, by their block. The others have no size. */
  #clips = new Map();

  /** The folder's first pack has arrived. */
  constructor(folder) {
    const { ground, land } = folder.index;
    this.folder = folder;
    this.index = folder.index;
    this.land = land && new Land(folder);
    this.ground = ground && new Ground(folder);
    this.takeArrivals();
  }

  takeArrivals() {
    for (const { by, first, samples, runs, table } of this.index.poses.clips) {
      let slot = first;
      table.forEach((block, run) => {
        if (!this.#clips.has(block) && this.folder.has([block])) {
          const values = bySample(this.folder.numbers([block]), runs[run], samples);
          this.#clips.set(block, { by, first: slot, values });
        }
        slot += runs[run];
      });
    }
  }

  timeOf(frame) {
    return (frame - this.index.timeline.first_frame) / this.index.timeline.fps;
  }

  frameAt(time) {
    const { first_frame: first, fps, duration } = this.index.timeline;
    return first + fps * duration * shareOf(time, { low: 0, high: duration, wraps: true });
  }

  /** `taken` has the controls that no longer follow their exported curves. */
  moment(time, taken = {}) {
    const { index } = this;
    const shares = { time: shareOf(time, { low: 0, high: index.timeline.duration, wraps: true }) };
    const controls = {};
    for (const [name, control] of Object.entries(index.controls)) {
      controls[name] = taken[name] ?? sample(control.curve, shares)[0];
      shares[name] = shareOf(controls[name], control);
    }
    const uniforms = {};
    for (const [name, curves] of Object.entries(index.uniforms)) {
      uniforms[name] = sampleChannel(curves, shares);
    }
    const slots = new Float32Array(index.poses.slots * SLOT_FLOATS);
    for (const clip of this.#clips.values()) {
      sample(clip, shares, slots.subarray(clip.first * SLOT_FLOATS));
    }
    const lamps = index.lamps.map((lamp) => ({
      ...lamp,
      place: originOf(matrixOf(slots, lamp.slot)),
      colour: sampleChannel(lamp.colour, shares),
    }));
    return { controls, uniforms, slots, lamps };
  }
}

export function matrixOf(slots, slot) {
  const start = slot * SLOT_FLOATS;
  return transposed([...slots.subarray(start, start + 12), 0, 0, 0, 1]);
}

/** A row for each sample, from numbers that have each slot's samples in turn. */
function bySample(numbers, count, samples) {
  const floats = count * SLOT_FLOATS;
  const turned = new Float32Array(numbers.length);
  for (let slot = 0, from = 0; slot < count; slot++) {
    for (let to = slot * SLOT_FLOATS; to < turned.length; to += floats) {
      for (let i = 0; i < SLOT_FLOATS; i++) turned[to + i] = numbers[from++];
    }
  }
  return Array.from({ length: samples }, (_, at) => turned.subarray(at * floats, (at + 1) * floats));
}
