// What a pass draws into: a texture, or the display.

import { Resource } from "./resource.js";
import { Texture } from "./texture.js";

const GL = WebGL2RenderingContext;
const DEPTH = "DEPTH_COMPONENT24";
const LIGHT = "RGBA16F";

/** The canvas, or a headset's layer. */
export class Display {
  constructor(width, height, framebuffer = null) {
    Object.assign(this, { width, height, framebuffer });
  }

  bind({ gl }) {
    gl.bindFramebuffer(GL.FRAMEBUFFER, this.framebuffer);
  }

  finish() {}
}

/** Its `texture` holds linear light, or with `onlyDepth` a shadow map. */
export class Target extends Resource {
  width = 1;
  height = 1;
  #options;

  constructor({ onlyDepth = false, hasDepth = false, hasMipmaps = false, samples = 0 } = {}) {
    super();
    this.#options = { onlyDepth, hasDepth, hasMipmaps, samples };
    this.texture = new Texture({
      format: onlyDepth ? DEPTH : LIGHT,
      width: 1,
      height: 1,
      filter: "LINEAR",
      minFilter: hasMipmaps ? "LINEAR_MIPMAP_NEAREST" : "LINEAR",
    });
  }

  resize(width, height) {
    if (width === this.width && height === this.height) return;
    this.dispose();
    Object.assign(this, { width, height });
    const levels = this.#options.hasMipmaps ? Math.floor(Math.log2(Math.max(width, height))) + 1 : 1;
    this.texture.redefine({ width, height, levels });
  }

  /** With several samples, one framebuffer is `drawn` into, and is then `resolved` into another. */
  create(device) {
    const { gl } = device;
    const { onlyDepth, hasDepth, samples } = this.#options;
    const resolved = gl.createFramebuffer();
    const drawn = samples ? gl.createFramebuffer() : resolved;
    const attachment = onlyDepth ? GL.DEPTH_ATTACHMENT : GL.COLOR_ATTACHMENT0;
    gl.bindFramebuffer(GL.FRAMEBUFFER, resolved);
    gl.framebufferTexture2D(GL.FRAMEBUFFER, attachment, GL.TEXTURE_2D, this.texture.on(device), 0);
    if (onlyDepth) gl.drawBuffers([GL.NONE]);
    gl.bindFramebuffer(GL.FRAMEBUFFER, drawn);
    const buffers = [];
    if (samples) buffers.push(this.#attached(gl, LIGHT, GL.COLOR_ATTACHMENT0));
    if (hasDepth) buffers.push(this.#attached(gl, DEPTH, GL.DEPTH_ATTACHMENT));
    return { drawn, resolved, buffers };
  }

  #attached(gl, format, attachment) {
    const buffer = gl.createRenderbuffer();
    const { samples } = this.#options;
    gl.bindRenderbuffer(GL.RENDERBUFFER, buffer);
    gl.renderbufferStorageMultisample(GL.RENDERBUFFER, samples, GL[format], this.width, this.height);
    gl.framebufferRenderbuffer(GL.FRAMEBUFFER, attachment, GL.RENDERBUFFER, buffer);
    return buffer;
  }

  destroy(gl, { drawn, resolved, buffers }) {
    for (const framebuffer of new Set([drawn, resolved])) gl.deleteFramebuffer(framebuffer);
    for (const buffer of buffers) gl.deleteRenderbuffer(buffer);
  }

  bind(device) {
    device.gl.bindFramebuffer(GL.FRAMEBUFFER, this.on(device).drawn);
  }

  /** Brings the texture up to date with what was drawn. */
  finish(device) {
    const { gl } = device;
    if (this.#options.samples) {
      const whole = [0, 0, this.width, this.height];
      gl.bindFramebuffer(GL.DRAW_FRAMEBUFFER, this.on(device).resolved);
      gl.blitFramebuffer(...whole, ...whole, GL.COLOR_BUFFER_BIT, GL.NEAREST);
    }
    if (this.#options.hasMipmaps) {
      this.texture.bind(device);
      gl.generateMipmap(GL.TEXTURE_2D);
    }
  }
}
