// A scatter's rows, widened so that a shader can place each one without knowing its tile.

import { Arena } from "./arena.js";
import { unit } from "./maths/vectors.js";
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

/** The three rows of the matrix that places a plant. */
export function rowMatrix(words, row) {
  const bytes = new DataView(words.buffer, words.byteOffset + 4 * ROW_WORDS * row);
  const [x, y, z, w] = unit([12, 13, 14, 15].map((at) => bytes.getInt8(at)));
  const size = [16, 18, 20].map((at) => fromHalf(bytes.getUint16(at, true)));
  const turn = [
    [0.5 - y * y - z * z, x * y - z * w, x * z + y * w],
    [x * y + z * w, 0.5 - x * x - z * z, y * z - x * w],
    [x * z - y * w, y * z + x * w, 0.5 - x * x - y * y],
  ];
  return turn.flatMap((halves, axis) => [
    ...halves.map((half, from) => 2 * half * size[from]),
    bytes.getFloat32(4 * axis, true),
  ]);
}

function fromHalf(bits) {
  const [exponent, fraction] = [(bits >> 10) & 31, (bits & 1023) / 1024];
  const size = exponent ? (1 + fraction) * 2 ** (exponent - 15) : fraction * 2 ** -14;
  return bits >> 15 ? -size : size;
}
