// The height of the land, which cameras stay above and a headset stands on.

import { MathUtils } from "three";

export class Ground {
  #entry;
  #heights;

  constructor(entry, heights) {
    this.#entry = entry;
    this.#heights = heights;
  }

  /** Beyond the map, the height at its edge. */
  heightAt(point) {
    const { samples, low, high } = this.#entry;
    const [x, y] = [point.x, point.y].map((value, axis) => {
      const place = MathUtils.mapLinear(value, low[axis], high[axis], 0, samples - 1);
      return MathUtils.clamp(place, 0, samples - 1.001);
    });
    const corner = Math.floor(y) * samples + Math.floor(x);
    const along = (at) => MathUtils.lerp(this.#heights[at], this.#heights[at + 1], x % 1);
    return MathUtils.lerp(along(corner), along(corner + samples), y % 1);
  }
}
