// What stops and carries a walker, and the water, as far as their cells are resident.
// A solid is the `corners` of its top, and a `depth`, which is 0 for a triangle.

import { Faces, trianglesOf } from "../maths/faces.js";

const PRISM_COLUMNS = 11;
const WATER_COLUMNS = 4;
const RECTANGLE = [[1, 1], [-1, 1], [-1, -1], [1, -1]];
const SIDES = 16;
const ELLIPSE = Array.from({ length: SIDES }, (_, side) => {
  const angle = (2 * Math.PI * side) / SIDES;
  return [Math.cos(angle), Math.sin(angle)];
});

export class Solids {
  /** How many pieces have come so far. */
  arrivals = 0;
  #folder;
  /** By piece, its faces or its numbers. They are read once somebody walks there. */
  #solids = new Map();
  #waters = new Map();

  constructor(folder) {
    const keep = (pieces, piece) => {
      this.arrivals++;
      pieces.set(piece, null);
      return () => pieces.delete(piece);
    };
    this.#folder = folder;
    folder.cells.hosts.solids = (piece) => keep(this.#solids, piece);
    folder.cells.hosts.footing = (piece) => piece.water_table && keep(this.#waters, piece);
  }

  /** All the solids within so many metres of a point, and some more. */
  near(point, metres) {
    const isNear = ({ low, high }) =>
      [0, 1].every((axis) => point[axis] >= low[axis] - metres && point[axis] <= high[axis] + metres);
    return [...this.#solids.keys()].filter(isNear).flatMap((piece) => {
      if (!this.#solids.get(piece)) this.#solids.set(piece, new Faces(this.#read(piece)));
      return this.#solids.get(piece).near(point, metres);
    });
  }

  /** The water's level, which goes on a little under its banks. It is -Infinity on dry land. */
  waterAt(point) {
    for (const piece of this.#waters.keys()) {
      const { low, size, samples } = piece;
      const [column, row] = low.map((from, axis) => Math.floor(((point[axis] - from) / size) * samples));
      if (Math.min(column, row) < 0 || Math.max(column, row) >= samples) continue;
      if (!this.#waters.get(piece)) this.#waters.set(piece, this.#folder.numbers(piece.water_table));
      const [isWet, level] = this.#waters.get(piece).subarray(WATER_COLUMNS * (row * samples + column));
      if (isWet) return level;
    }
    return -Infinity;
  }

  #read(piece) {
    const folder = this.#folder;
    if (!piece.prism_table) {
      const indices = folder.numbers(piece.triangle_table, Uint32Array);
      return trianglesOf(folder.numbers(piece.vertex_table), 3, indices).map((corners) => ({ corners, depth: 0 }));
    }
    const rows = folder.numbers(piece.prism_table);
    return Array.from({ length: rows.length / PRISM_COLUMNS }, (_, row) => prismOf(rows.subarray(row * PRISM_COLUMNS)));
  }
}

function prismOf([x, y, top, a, b, turn, east, north, depth, isRound]) {
  const [cos, sin] = [Math.cos(turn), Math.sin(turn)];
  const corners = (isRound ? ELLIPSE : RECTANGLE).map(([u, v]) => {
    const [dx, dy] = [a * u * cos - b * v * sin, a * u * sin + b * v * cos];
    return [x + dx, y + dy, top + east * dx + north * dy];
  });
  return { corners, depth };
}
