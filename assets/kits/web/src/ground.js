// The height of the land, which cameras stay above and a headset stands on.

import { clamp, lerp } from "./maths/vectors.js";

/** One map of the whole land, and on a large one the finer maps of the resident cells. */
export class Ground {
  #entry;
  #whole;
  #pieces = new Map();

  constructor(folder) {
    const read = ({ samples, table }) => ({ samples, heights: folder.numbers(table) });
    this.#entry = folder.index.ground;
    this.#whole = read(this.#entry);
    folder.cells.hosts.ground = (piece) => {
      const key = [piece.column, piece.row].join();
      this.#pieces.set(key, read(piece));
      return () => this.#pieces.delete(key);
    };
  }

  /** Whether the map reaches a point. */
  holds(point) {
    const { low, high } = this.#entry;
    return low.every((from, axis) => from <= point[axis] && point[axis] <= high[axis]);
  }

  /** Beyond the map, the height at its edge. */
  heightAt(point) {
    const { low, high, across } = this.#entry;
    const shares = low.map((from, axis) => clamp((point[axis] - from) / (high[axis] - from), 0, 1 - 1e-6));
    const piece = this.#pieces.get(shares.map((share) => Math.floor(share * across)).join());
    const { samples, heights } = piece ?? this.#whole;
    const [x, y] = shares.map((share) => (piece ? (share * across) % 1 : share) * (samples - 1));
    const corner = Math.floor(y) * samples + Math.floor(x);
    const along = (at) => lerp(heights[at], heights[at + 1], x % 1);
    return lerp(along(corner), along(corner + samples), y % 1);
  }
}
