// The export's textures, and the tables that shaders read as textures.

import {
  ClampToEdgeWrapping,
  DataTexture,
  FloatType,
  HalfFloatType,
  LinearFilter,
  LinearMipmapLinearFilter,
  NearestFilter,
  NearestMipmapNearestFilter,
  NoColorSpace,
  RepeatWrapping,
  RGBAFormat,
  RGBAIntegerFormat,
  SRGBColorSpace,
  UnsignedByteType,
  UnsignedIntType,
} from "three";
import { halved } from "./packs.js";

const FORMATS = {
  rgba8: [Uint8Array, UnsignedByteType, NoColorSpace],
  srgb8_alpha8: [Uint8Array, UnsignedByteType, SRGBColorSpace],
  rgba16f: [Uint16Array, HalfFloatType, NoColorSpace],
};
// Without mipmaps, and with them.
const FILTERS = {
  linear: [LinearFilter, LinearMipmapLinearFilter],
  nearest: [NearestFilter, NearestMipmapNearestFilter],
};
const WRAPS = { repeat: RepeatWrapping, clamp: ClampToEdgeWrapping };
// In texels, as in tables.glsl.
const TABLE_WIDTH = 4096;

/** One of the index's textures. It has only its small mipmaps until the others arrive. */
export class ArrivingTexture extends DataTexture {
  #entry;
  #firstLevel = Infinity;

  constructor(entry) {
    super();
    const [, type, colorSpace] = FORMATS[entry.format];
    this.#entry = entry;
    Object.assign(this, {
      type,
      colorSpace,
      magFilter: FILTERS[entry.filter][0],
      minFilter: FILTERS[entry.filter][Number(entry.levels > 1)],
      anisotropy: 4,
      wrapS: WRAPS[entry.wrap],
      wrapT: WRAPS[entry.wrap],
    });
  }

  takeArrivals(folder) {
    const { tables, preview, format, width, height } = this.#entry;
    const first = folder.has(...tables) ? 0 : preview;
    if (first === this.#firstLevel) return;
    this.#firstLevel = first;
    const mipmaps = [];
    for (let level = first; level < tables.length; level++) {
      const size = { width: Math.max(width >> level, 1), height: Math.max(height >> level, 1) };
      const data = tables[level] && folder.numbers(tables[level], FORMATS[format][0]);
      mipmaps.push(data ? { ...size, data } : halved(mipmaps.at(-1)));
    }
    // A texture on the GPU cannot change its size.
    this.dispose();
    Object.assign(this, { image: mipmaps[0], mipmaps, needsUpdate: true });
  }
}

/** Holds at least `length` numbers, four to a texel. `Numbers` is Float32Array or Uint32Array. */
export class Table {
  constructor(Numbers, length) {
    const height = Math.ceil(length / (4 * TABLE_WIDTH)) || 1;
    const kind =
      Numbers === Float32Array ? [RGBAFormat, FloatType] : [RGBAIntegerFormat, UnsignedIntType];
    this.data = new Numbers(4 * TABLE_WIDTH * height);
    this.texture = new DataTexture(this.data, TABLE_WIDTH, height, ...kind);
    this.texture.needsUpdate = true;
  }

  /** Grows if it must, and then has another `data`. */
  fit(length) {
    if (length <= this.data.length) return;
    const height = Math.ceil((1.5 * length) / (4 * TABLE_WIDTH));
    const data = new this.data.constructor(4 * TABLE_WIDTH * height);
    data.set(this.data);
    // A texture on the GPU cannot change its size.
    this.texture.dispose();
    this.texture.image = { data: (this.data = data), width: TABLE_WIDTH, height };
    this.upload(data.length);
  }

  /** Sends the first `length` numbers again. */
  upload(length) {
    this.texture.clearUpdateRanges();
    this.touch(0, length);
  }

  /** Sends these numbers too. A range may not cross the end of a row. */
  touch(start, stop) {
    for (let end; start < stop; start = end) {
      end = Math.min(start - (start % (4 * TABLE_WIDTH)) + 4 * TABLE_WIDTH, stop);
      this.texture.addUpdateRange(start, end - start);
    }
    this.texture.needsUpdate = true;
  }
}
