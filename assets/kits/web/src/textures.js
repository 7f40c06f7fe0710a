// The export's textures, and the tables that shaders read as textures.

import { Texture } from "./gl/texture.js";
import { halved } from "./packs.js";

// Without mipmaps, and with them.
const FILTERS = {
  linear: ["LINEAR", "LINEAR_MIPMAP_LINEAR"],
  nearest: ["NEAREST", "NEAREST_MIPMAP_NEAREST"],
};
const WRAPS = { repeat: "REPEAT", clamp: "CLAMP_TO_EDGE" };
// In texels, as in tables.glsl.
const TABLE_WIDTH = 4096;

/** One of the index's textures. It has only its small mipmaps until the others arrive. */
export class ArrivingTexture extends Texture {
  #entry;
  #firstLevel = Infinity;

  constructor(entry) {
    super({
      format: entry.format.toUpperCase(),
      filter: FILTERS[entry.filter][0],
      minFilter: FILTERS[entry.filter][Number(entry.levels > 1)],
      wrap: WRAPS[entry.wrap],
    });
    this.#entry = entry;
  }

  takeArrivals(folder) {
    const { tables, preview, format, width, height } = this.#entry;
    const first = folder.has(...tables) ? 0 : preview;
    if (first === this.#firstLevel) return;
    this.#firstLevel = first;
    const Numbers = format === "rgba16f" ? Uint16Array : Uint8Array;
    const mipmaps = [];
    for (let level = first; level < tables.length; level++) {
      const size = { width: Math.max(width >> level, 1), height: Math.max(height >> level, 1) };
      const data = tables[level] && folder.numbers(tables[level], Numbers);
      mipmaps.push(data ? { ...size, data } : halved(mipmaps.at(-1)));
    }
    const [largest] = mipmaps;
    const images = mipmaps.map(({ data }) => data);
    this.redefine({ width: largest.width, height: largest.height, levels: images.length, images });
  }
}

/** Holds at least `length` numbers, four to a texel. `Numbers` is Float32Array or Uint32Array. */
export class Table {
  constructor(Numbers, length) {
    const format = Numbers === Float32Array ? "RGBA32F" : "RGBA32UI";
    this.texture = new Texture({ format, width: TABLE_WIDTH });
    this.data = new Numbers(0);
    this.#resize(length);
  }

  /** Grows if it must, and then has another `data`. */
  fit(length) {
    if (length > this.data.length) this.#resize(1.5 * length);
  }

  #resize(length) {
    const height = Math.ceil(length / (4 * TABLE_WIDTH)) || 1;
    const data = new this.data.constructor(4 * TABLE_WIDTH * height);
    data.set(this.data);
    this.data = data;
    this.texture.redefine({ height, images: [data] });
  }

  /** Sends the first `length` numbers again. */
  upload(length) {
    this.texture.forgetChanges();
    this.touch(0, length);
  }

  /** Sends these numbers too. They are whole texels. */
  touch(start, stop) {
    for (let texel = start / 4; texel < stop / 4; ) {
      const x = texel % TABLE_WIDTH;
      const width = Math.min(TABLE_WIDTH - x, stop / 4 - texel);
      this.texture.touch({ x, y: Math.floor(texel / TABLE_WIDTH), width });
      texel += width;
    }
  }
}
