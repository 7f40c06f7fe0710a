// The height of the land, which cameras stay above and a headset stands on.

import { MathUtils } from "three";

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

  /** Beyond the map, the height at its edge. */
  heightAt(point) {
    const { low, high, across } = this.#entry;
    const shares = [point.x, point.y].map((value, axis) =>
      MathUtils.clamp(MathUtils.inverseLerp(low[axis], high[axis], value), 0, 1 - 1e-6),
    );
    const piece = this.#pieces.get(shares.map((share) => Math.floor(share * across)).join());
    const { samples, heights } = piece ?? this.#whole;
    const [x, y] = shares.map((share) => (piece ? (share * across) % 1 : share) * (samples - 1));
    const corner = Math.floor(y) * samples + Math.floor(x);
    const along = (at) => MathUtils.lerp(heights[at], heights[at + 1], x % 1);
    return MathUtils.lerp(along(corner), along(corner + samples), y % 1);
  }
}
