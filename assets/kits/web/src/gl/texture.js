// Images and arrays of images on the GPU.

import { Resource } from "./resource.js";

const GL = WebGL2RenderingContext;
const ANISOTROPY = 4;
// The type of an upload, by the class of its array.
const TYPES = new Map([
  [Uint8Array, GL.UNSIGNED_BYTE],
  [Uint16Array, GL.HALF_FLOAT],
  [Uint32Array, GL.UNSIGNED_INT],
  [Float32Array, GL.FLOAT],
]);

/**
 * Its description has a `format`, such as "RGBA8", a `width` and a `height`, and may have:
 * `layers`; `levels`, the number of mipmaps; `images`, a typed array for each of them; `filter`
 * and `minFilter`; and `wrap`. Formats, filters and wraps are named as in WebGL.
 */
export class Texture extends Resource {
  #changes = [];

  constructor(description) {
    super();
    this.description = { levels: 1, images: [], filter: "NEAREST", wrap: "CLAMP_TO_EDGE" };
    this.redefine(description);
  }

  /** A texture on the GPU cannot change its size, so another takes its place. */
  redefine(changes) {
    this.dispose();
    Object.assign(this.description, changes);
  }

  /** Sends a rectangle of the first image again. It is within one row, or of whole rows. */
  touch(rectangle) {
    if (this.isCreated) this.#changes.push(rectangle);
  }

  /** Drops the rectangles that have not been sent yet. */
  forgetChanges() {
    this.#changes = [];
  }

  get #kind() {
    return this.description.layers ? GL.TEXTURE_2D_ARRAY : GL.TEXTURE_2D;
  }

  create({ gl, anisotropy }) {
    const { format, width, height, layers, levels, images, filter, minFilter, wrap } = this.description;
    const texture = gl.createTexture();
    const set = (name, value) => gl.texParameteri(this.#kind, name, value);
    gl.bindTexture(this.#kind, texture);
    if (layers) gl.texStorage3D(this.#kind, levels, GL[format], width, height, layers);
    else gl.texStorage2D(this.#kind, levels, GL[format], width, height);
    set(GL.TEXTURE_MAG_FILTER, GL[filter]);
    set(GL.TEXTURE_MIN_FILTER, GL[minFilter ?? filter]);
    set(GL.TEXTURE_WRAP_S, GL[wrap]);
    set(GL.TEXTURE_WRAP_T, GL[wrap]);
    if (format.startsWith("DEPTH")) set(GL.TEXTURE_COMPARE_MODE, GL.COMPARE_REF_TO_TEXTURE);
    if (anisotropy && minFilter === "LINEAR_MIPMAP_LINEAR") {
      set(anisotropy.TEXTURE_MAX_ANISOTROPY_EXT, ANISOTROPY);
    }
    images.forEach((_, level) => {
      const size = { width: Math.max(width >> level, 1), height: Math.max(height >> level, 1) };
      this.#send(gl, { level, depth: layers, ...size });
    });
    this.forgetChanges();
    return texture;
  }

  destroy(gl, texture) {
    gl.deleteTexture(texture);
  }

  /** To the active unit. */
  bind(device) {
    device.gl.bindTexture(this.#kind, this.on(device));
    while (this.#changes.length) this.#send(device.gl, this.#changes.pop());
  }

  #send(gl, { level = 0, x = 0, y = 0, layer = 0, width, height = 1, depth = 1 }) {
    const whole = this.description;
    const image = whole.images[level];
    const channels = whole.format.endsWith("UI") ? GL.RGBA_INTEGER : GL.RGBA;
    const first = 4 * ((layer * whole.height + y) * whole.width + x);
    const source = [channels, TYPES.get(image.constructor), image, first];
    if (whole.layers) gl.texSubImage3D(this.#kind, level, x, y, layer, width, height, depth, ...source);
    else gl.texSubImage2D(this.#kind, level, x, y, width, height, ...source);
  }
}
