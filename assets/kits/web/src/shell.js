// The GLSL round the export's shaders. All but display.frag is shared with the OpenGL player.

import { GLSL3, RawShaderMaterial } from "three";

const PRECISION = ["float", "int", "sampler2D", "usampler2D", "sampler2DShadow"]
  .map((type) => `precision highp ${type};`)
  .join("\n");

/** Each stage is a list of texts. It takes no name, which three.js would write into the shader. */
export function shaderMaterial(vertex, fragment, options) {
  return new RawShaderMaterial({
    glslVersion: GLSL3,
    vertexShader: [PRECISION, ...vertex].join("\n"),
    fragmentShader: [PRECISION, ...fragment].join("\n"),
    ...options,
  });
}

export function uniformsOf(values) {
  return Object.fromEntries(Object.entries(values).map(([name, value]) => [name, { value }]));
}

/** Defines for the flags that are set. */
export function definesOf(flags) {
  const names = Object.keys(flags).filter((name) => flags[name]);
  return Object.fromEntries(names.map((name) => [name, 1]));
}
