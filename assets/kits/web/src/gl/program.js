// A pair of shaders, and their uniforms.

import { Resource } from "./resource.js";

const GL = WebGL2RenderingContext;
const SAMPLERS = [GL.SAMPLER_2D, GL.SAMPLER_2D_SHADOW, GL.SAMPLER_2D_ARRAY, GL.UNSIGNED_INT_SAMPLER_2D];
const SETTERS = {
  [GL.BOOL]: (gl, at, value) => gl.uniform1i(at, value),
  [GL.INT]: (gl, at, value) => gl.uniform1i(at, value),
  [GL.FLOAT]: (gl, at, value) => gl.uniform1f(at, value),
  [GL.FLOAT_VEC2]: (gl, at, value) => gl.uniform2fv(at, value),
  [GL.FLOAT_VEC3]: (gl, at, value) => gl.uniform3fv(at, value),
  [GL.FLOAT_VEC4]: (gl, at, value) => gl.uniform4fv(at, value),
  [GL.FLOAT_MAT3]: (gl, at, value) => gl.uniformMatrix3fv(at, false, value),
  [GL.FLOAT_MAT4]: (gl, at, value) => gl.uniformMatrix4fv(at, false, value),
};

export class Program extends Resource {
  #sources;

  constructor(vertex, fragment) {
    super();
    this.#sources = { VERTEX_SHADER: vertex, FRAGMENT_SHADER: fragment };
  }

  /** It asks nothing of the result, so that the browser may compile many at once. */
  create({ gl }) {
    const program = gl.createProgram();
    const shaders = Object.entries(this.#sources).map(([stage, source]) => {
      const shader = gl.createShader(GL[stage]);
      gl.shaderSource(shader, source);
      gl.compileShader(shader);
      gl.attachShader(program, shader);
      return shader;
    });
    gl.linkProgram(program);
    return { program, shaders, uniforms: null };
  }

  destroy(gl, { program, shaders }) {
    gl.deleteProgram(program);
    for (const shader of shaders) gl.deleteShader(shader);
  }

  /** `values` has the uniforms by name. An array is sent again only if it is another array. */
  bind(device, values) {
    const { gl } = device;
    const linked = this.on(device);
    linked.uniforms ??= uniformsOf(gl, linked);
    gl.useProgram(linked.program);
    for (const uniform of linked.uniforms) {
      const value = values[uniform.name];
      if (uniform.unit !== undefined) {
        gl.activeTexture(GL.TEXTURE0 + uniform.unit);
        (value ?? device.blank).bind(device);
      } else if (value !== uniform.value) {
        uniform.set(gl, uniform.location, (uniform.value = value));
      }
    }
  }
}

/** Those outside a block. Each sampler gets a `unit` of its own. */
function uniformsOf(gl, { program, shaders }) {
  if (!gl.getProgramParameter(program, GL.LINK_STATUS)) {
    if (gl.isContextLost()) return [];
    const logs = shaders.map((shader) => gl.getShaderInfoLog(shader)).join("");
    throw new Error(`A shader does not compile: ${logs || gl.getProgramInfoLog(program)}`);
  }
  gl.useProgram(program);
  const uniforms = [];
  let units = 0;
  for (let number = 0; number < gl.getProgramParameter(program, GL.ACTIVE_UNIFORMS); number++) {
    const { name = "", type } = gl.getActiveUniform(program, number) ?? {};
    const location = gl.getUniformLocation(program, name);
    if (!location) continue;
    const unit = SAMPLERS.includes(type) ? units++ : undefined;
    if (unit !== undefined) gl.uniform1i(location, unit);
    uniforms.push({ name: name.replace("[0]", ""), location, unit, set: SETTERS[type] });
  }
  return uniforms;
}
