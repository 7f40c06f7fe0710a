// A scatter's rows, widened so that a shader can place each one without knowing its tile.

import { DataUtils, Matrix4, Quaternion, Vector3 } from "three";
import { Arena } from "./arena.js";
import { Table } from "./textures.js";

/** Two texels, as tables.glsl reads them: origin, turn, size, rank and data. */
export const ROW_WORDS = 8;
const COLUMNS = 17;
const STEPS = 65535;

/** The rows of all scatters, as far as they are resident. */
export class Rows extends Table {
  #arena = new Arena();

  constructor(count) {
    super(Uint32Array, count * ROW_WORDS);
  }

  /** Takes the rows of a scatter or of a piece of one, and returns where the first lies. */
  add(piece, numbers) {
    const first = this.#arena.claim(piece.count);
    const [start, stop] = [first, first + piece.count].map((row) => row * ROW_WORDS);
    this.fit(stop);
    widenRows(piece, numbers, this.data.subarray(start, stop));
    this.touch(start, stop);
    return first;
  }

  remove(first, count) {
    this.#arena.free(first, count);
  }
}

/** Fills `words` from the numbers of a scatter or a piece of one, and shuffles each tile. */
function widenRows({ tiles, rank }, numbers, words) {
  const floats = new Float32Array(words.buffer, words.byteOffset, words.length);
  const shorts = new Uint16Array(words.buffer, words.byteOffset, 2 * words.length);
  const bytes = new Uint8Array(words.buffer, words.byteOffset, 4 * words.length);
  for (const { first, count, stride } of tiles) {
    for (let within = 0; within < count; within++) {
      const from = COLUMNS * (first + (((within + 1) * stride) % count));
      const to = ROW_WORDS * (first + within);
      for (let i = 0; i < 3; i++) floats[to + i] = numbers[from + i];
      for (let i = 0; i < 4; i++) bytes[4 * to + 12 + i] = numbers[from + 6 + i];
      for (let i = 0; i < 3; i++) shorts[2 * to + 8 + i] = numbers[from + 3 + i];
      shorts[2 * to + 11] = Math.round((rank ?? (within + 0.5) / count) * STEPS);
      for (let i = 0; i < 7; i++) bytes[4 * to + 24 + i] = numbers[from + 10 + i];
    }
  }
}

export function rowMatrix(words, row) {
  const bytes = new DataView(words.buffer, words.byteOffset + 4 * ROW_WORDS * row);
  const origin = [0, 4, 8].map((at) => bytes.getFloat32(at, true));
  const turn = [12, 13, 14, 15].map((at) => bytes.getInt8(at));
  const size = [16, 18, 20].map((at) => DataUtils.fromHalfFloat(bytes.getUint16(at, true)));
  const rotation = new Quaternion(...turn).normalize();
  return new Matrix4().compose(new Vector3(...origin), rotation, new Vector3(...size));
}
