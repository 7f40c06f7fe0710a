// Which water gets a true mirror image, by the rule in the export format. It keeps no state, and
// its shares never jump, so nothing flickers as the camera moves.

export const MOST_IMAGES = 2;
// Water counts in full once it reaches this share of its distance into the view, and the eye is
// this share of that distance above it.
const FULLY_INSIDE = 0.15;
const FULLY_ABOVE = 0.01;
// Water gives up its image over this share of a nearer water's distance.
const HANDOVER = 0.15;
// An image fades out as the first level with none comes within this share of its weight.
const CROWDED = 0.25;
const LEAST_DISTANCE = 0.01;

const saturate = (value) => Math.min(Math.max(value, 0), 1);

/**
 * Each `level` of the index's `mirrors` that gets an image, and the image's `share`. The sky has
 * the rest. `sides` are the view's four planes, each [x, y, z, d] with its normal pointing in.
 */
export function mirrorShares(mirrors, sides, eye) {
  const tiles = tilesInView(mirrors, sides, eye);
  const weights = mirrors.map((_, level) => ({ level, weight: 0 }));
  for (const { level, distance, presence } of tiles) {
    let outranked = 0;
    for (const other of tiles) {
      const behind = saturate((distance / other.distance - 1) / HANDOVER);
      if (other.level !== level) outranked = Math.max(outranked, behind * other.presence);
    }
    weights[level].weight = Math.max(weights[level].weight, presence * (1 - outranked));
  }
  weights.sort((a, b) => b.weight - a.weight);
  const leftOut = weights[MOST_IMAGES]?.weight ?? 0;
  return weights
    .filter(({ weight }) => weight > leftOut)
    .map(({ level, weight }) => {
      return { level, share: Math.min((weight - leftOut) / CROWDED, weight) / weights[0].weight };
    });
}

function tilesInView(mirrors, sides, eye) {
  const found = [];
  // Tiles beyond this can change nothing.
  let furthest = Infinity;
  mirrors.forEach(({ height, tiles }, level) => {
    for (const { low, high } of tiles) {
      const gaps = eye.map((at, axis) => Math.max(low[axis] - at, at - high[axis], 0));
      const distance = Math.max(Math.hypot(...gaps), LEAST_DISTANCE);
      const deepest = (side) =>
        low.reduce((sum, at, axis) => sum + side[axis] * (side[axis] > 0 ? high[axis] : at), side[3]);
      const inside = Math.min(...sides.map(deepest)) / FULLY_INSIDE;
      const presence = saturate(Math.min(inside, (eye[2] - height) / FULLY_ABOVE) / distance);
      if (presence > 0) found.push({ level, distance, presence });
      if (presence === 1) furthest = Math.min(furthest, (1 + HANDOVER) * distance);
    }
  });
  return found.filter(({ distance }) => distance <= furthest);
}
