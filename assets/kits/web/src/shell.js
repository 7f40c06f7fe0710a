// The GLSL round the export's shaders. All but display.frag is shared with the OpenGL player.

import { Program } from "./gl/program.js";

const PRECISION = ["float", "int", "sampler2D", "usampler2D", "sampler2DShadow"].map(
  (type) => `precision highp ${type};`,
);

/** Each stage is a list of texts. `defines` has numbers and flags, and a false flag is left out. */
export function programOf(vertex, fragment, defines = {}) {
  const head = ["#version 300 es", ...defineLines(defines), ...PRECISION];
  return new Program([...head, ...vertex].join("\n"), [...head, ...fragment].join("\n"));
}

export function defineLines(defines) {
  const set = Object.entries(defines).filter(([, value]) => value || value === 0);
  return set.map(([name, value]) => `#define ${name} ${Number(value)}`).sort();
}
