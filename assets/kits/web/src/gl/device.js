// Draws with one WebGL 2 context, and counts what it draws. Once a lost context is back, another
// Device takes its place.

import { Texture } from "./texture.js";

const GL = WebGL2RenderingContext;
// What is kept of the colour behind. The shaders' colours are premultiplied.
const BLENDS = { over: GL.ONE_MINUS_SRC_ALPHA, add: GL.ONE };

export class Device {
  isLost = false;
  counts = { calls: 0, triangles: 0 };
  /** For a sampler that was given no texture. */
  blank = new Texture({ format: "RGBA8", width: 1, height: 1, images: [new Uint8Array(4)] });
  #block;

  constructor(gl) {
    this.gl = gl;
    // Either lets it draw into half floats. Some phones have only the second.
    for (const name of ["float", "half_float"]) gl.getExtension(`EXT_color_buffer_${name}`);
    this.anisotropy = gl.getExtension("EXT_texture_filter_anisotropic");
    this.#block = gl.createBuffer();
    gl.depthFunc(GL.LEQUAL);
    gl.clearColor(0, 0, 0, 1);
  }

  /** Makes a Target or a Display the one that is drawn into, whole. */
  aim(target) {
    target.bind(this);
    this.gl.viewport(0, 0, target.width, target.height);
  }

  clear() {
    this.gl.depthMask(true);
    this.gl.clear(GL.COLOR_BUFFER_BIT | GL.DEPTH_BUFFER_BIT);
  }

  /** Fills the shaders' one uniform block. */
  setBlock(floats) {
    this.gl.bindBufferBase(GL.UNIFORM_BUFFER, 0, this.#block);
    this.gl.bufferData(GL.UNIFORM_BUFFER, floats, GL.DYNAMIC_DRAW);
  }

  /**
   * Draws `copies` of `count` corners of a geometry, from `start` on. With no geometry, it draws
   * one triangle, which the shader must place. A material has a `program` and its `values`, and
   * may have a `blend`, and `culls`, `testsDepth` and `writesDepth`.
   */
  draw({ material, geometry, copies = 1, start = 0, count = geometry?.indices.length ?? 3 }) {
    const { gl } = this;
    const { program, values, blend, culls, testsDepth, writesDepth } = material;
    program.bind(this, values);
    this.#switch(GL.CULL_FACE, culls);
    this.#switch(GL.DEPTH_TEST, testsDepth);
    this.#switch(GL.BLEND, blend);
    if (blend) gl.blendFunc(GL.ONE, BLENDS[blend]);
    gl.depthMask(Boolean(writesDepth));
    if (geometry) {
      geometry.bind(this);
      gl.drawElementsInstanced(GL.TRIANGLES, count, GL.UNSIGNED_INT, 4 * start, copies);
    } else {
      gl.bindVertexArray(null);
      gl.drawArrays(GL.TRIANGLES, 0, count);
    }
    this.counts.calls++;
    this.counts.triangles += (copies * count) / 3;
  }

  #switch(capability, isOn) {
    if (isOn) this.gl.enable(capability);
    else this.gl.disable(capability);
  }
}
