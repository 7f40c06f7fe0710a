// A scatter, ready to plan: its levels of detail, and its rows in cells that can be culled.

import { Box3, Vector3 } from "three";
import { Part, hasPart, readPart } from "./parts.js";
import { rowMatrix } from "./rows.js";

// A crowd's mesh holds as many copies of its model as make about this many vertices.
const BATCH_VERTICES = 128;
// A level gives way to the next over this share of its distance, to either side.
const CROWD_BLEND = 0.25;
const SINGLE_BLEND = 0.06;

/**
 * A crowd, such as grass, has a cell for each tile, and its plants change level one after another.
 * Other scatters have a cell for each plant, which cross-fades between two levels.
 */
export class Planting {
  /**
   * Its own rows, or the pieces that are resident. Each has `cells` within a `box`, the distance
   * `until` which they show, and a function that tells how far they have `grown`. The cells are
   * empty until there is a level to draw them with.
   */
  stands = new Set();
  #lods;
  #rows;
  #bounds = new Box3();
  /** The levels that have arrived, by their number. */
  #arrived = [];

  constructor(entry, index, rows) {
    this.#lods = index.models[entry.model].lods;
    this.#rows = rows;
    this.entry = entry;
    this.crowd = Boolean(entry.zones);
    this.zones = entry.zones ?? [[0, 1]];
    this.levels = [];
    this.ramp = levelRamp(this.#lods, this.crowd ? CROWD_BLEND : SINGLE_BLEND);
  }

  /** A coarser level stands in for one to come. */
  takeArrivals(folder) {
    const isNew = ({ parts }, level) =>
      !this.#arrived[level] && parts.every((part) => hasPart(part, folder));
    if (!folder.has(this.entry.table) || !this.#lods.some(isNew)) return;
    if (!this.levels.length && this.entry.table.length) this.add(this.entry, folder, () => 1);
    this.#lods.forEach((lod, level) => {
      if (!isNew(lod, level)) return;
      const copies = this.#copies(lod);
      const parts = lod.parts.map((part) => new Part(readPart(part, folder), copies));
      this.#arrived[level] = { copies, parts };
    });
    this.levels = this.#lods.map(
      (_, level) => this.#arrived.slice(level).find(Boolean) ?? this.#arrived.at(-1),
    );
    for (const part of this.levels.flatMap((level) => level.parts)) this.#bounds.union(part.bounds());
    for (const stand of this.stands) this.#cut(stand);
  }

  /** Takes in a piece of the scatter, and returns what lets go of it. */
  add(piece, folder, grown) {
    const first = this.#rows.add(piece, folder.numbers(piece.table));
    const stand = { piece, first, until: piece.until ?? Infinity, grown, cells: [], box: new Box3() };
    this.stands.add(stand);
    if (this.levels.length) this.#cut(stand);
    return () => {
      this.stands.delete(stand);
      this.#rows.remove(first, piece.count);
    };
  }

  #copies({ parts }) {
    const vertices = parts.reduce((sum, part) => sum + part.vertices, 0) || 1;
    return (this.crowd && Math.floor(BATCH_VERTICES / vertices)) || 1;
  }

  #cut(stand) {
    const { piece, first } = stand;
    const single = (_, row) => {
      const box = this.#bounds.clone().applyMatrix4(rowMatrix(this.#rows.data, first + row));
      return { first: row, count: 1, box: box.expandByScalar(this.entry.sway) };
    };
    stand.cells = this.crowd ? piece.tiles.map(tileCell) : Array.from({ length: piece.count }, single);
    for (const cell of stand.cells) {
      cell.first += first;
      stand.box.union(cell.box);
    }
  }
}

function tileCell({ first, count, low, high }) {
  return { first, count, box: new Box3(new Vector3(...low), new Vector3(...high)) };
}

/** Rows of distance and level. Between two levels, it is a fraction. */
export function levelRamp(lods, blend) {
  const ramp = [[0, 0]];
  for (let level = 1; level < lods.length; level++) {
    const { from } = lods[level];
    const start = Math.max(from * (1 - blend), ramp.at(-1)[0]);
    ramp.push([start, level - 1], [from * (1 + blend), level]);
  }
  return ramp;
}
