// Vertices and triangles on the GPU.

import { Resource } from "./resource.js";

// As in surface.vert.
const LOCATIONS = ["position", "normal", "data0", "data1", "data2", "data3", "joints", "weights"];

/** Interleaved floats. `fields` has the width of each attribute, by its name. */
export class Attributes extends Resource {
  #changed = 0;

  constructor(floats, fields, { byInstance = false } = {}) {
    super();
    Object.assign(this, { floats, fields, byInstance });
    this.stride = Object.values(fields).reduce((sum, width) => sum + width);
  }

  /** Sends the first `length` floats again, before the next draw. */
  touch(length = this.floats.length) {
    this.#changed = Math.max(this.#changed, length);
  }

  create({ gl }) {
    const buffer = gl.createBuffer();
    gl.bindBuffer(gl.ARRAY_BUFFER, buffer);
    gl.bufferData(gl.ARRAY_BUFFER, this.floats, this.#changed ? gl.DYNAMIC_DRAW : gl.STATIC_DRAW);
    return buffer;
  }

  destroy(gl, buffer) {
    gl.deleteBuffer(buffer);
  }

  /** Adds them to the vertex array that is bound. */
  attach(device) {
    const { gl } = device;
    gl.bindBuffer(gl.ARRAY_BUFFER, this.on(device));
    let offset = 0;
    for (const [name, width] of Object.entries(this.fields)) {
      const location = LOCATIONS.indexOf(name);
      gl.enableVertexAttribArray(location);
      gl.vertexAttribPointer(location, width, gl.FLOAT, false, 4 * this.stride, 4 * offset);
      gl.vertexAttribDivisor(location, Number(this.byInstance));
      offset += width;
    }
  }

  update(device) {
    if (!this.#changed) return;
    const { gl } = device;
    gl.bindBuffer(gl.ARRAY_BUFFER, this.on(device));
    gl.bufferSubData(gl.ARRAY_BUFFER, 0, this.floats, 0, this.#changed);
    this.#changed = 0;
  }
}

export class Geometry extends Resource {
  /** `indices` is a Uint32Array, with three for each triangle. */
  constructor(indices, ...attributes) {
    super();
    Object.assign(this, { indices, attributes });
  }

  create(device) {
    const { gl } = device;
    const [array, corners] = [gl.createVertexArray(), gl.createBuffer()];
    gl.bindVertexArray(array);
    gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, corners);
    gl.bufferData(gl.ELEMENT_ARRAY_BUFFER, this.indices, gl.STATIC_DRAW);
    for (const each of this.attributes) each.attach(device);
    return { array, corners };
  }

  destroy(gl, { array, corners }) {
    gl.deleteVertexArray(array);
    gl.deleteBuffer(corners);
    for (const each of this.attributes) each.dispose();
  }

  bind(device) {
    device.gl.bindVertexArray(this.on(device).array);
    for (const each of this.attributes) each.update(device);
  }
}
