// A scatter, ready to plan: its levels of detail, and its rows in cells that can be culled.

import { Box3, Vector3 } from "three";
import { Part, hasPart, readPart } from "./parts.js";
import { rowMatrix, widenRows } from "./rows.js";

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
  /** Empty until its rows have arrived, and a level to draw them with. */
  cells = [];
  #lods;
  #rows;
  #firstRow;
  /** The levels that have arrived, by their number. */
  #arrived = [];

  /** `rows` are the scatter's own, and `firstRow` is where they lie in the table of all rows. */
  constructor(entry, index, rows, firstRow) {
    this.#lods = index.models[entry.model].lods;
    this.#rows = rows;
    this.#firstRow = firstRow;
    this.entry = entry;
    this.crowd = Boolean(entry.zones);
    this.zones = entry.zones ?? [[0, 1]];
    this.levels = [];
    this.ramp = levelRamp(this.#lods, this.crowd ? CROWD_BLEND : SINGLE_BLEND);
  }

  /** Returns whether it has just filled its rows. A coarser level stands in for one to come. */
  takeArrivals(folder) {
    const isNew = ({ parts }, level) =>
      !this.#arrived[level] && parts.every((part) => hasPart(part, folder));
    if (!folder.has(this.entry.table) || !this.#lods.some(isNew)) return false;
    const isFirst = !this.levels.length;
    if (isFirst) widenRows(this.entry, folder.numbers(this.entry.table), this.#rows);
    this.#lods.forEach((lod, level) => {
      if (!isNew(lod, level)) return;
      const copies = this.#copies(lod);
      const parts = lod.parts.map((part) => new Part(readPart(part, folder), copies));
      this.#arrived[level] = { copies, parts };
    });
    this.levels = this.#lods.map(
      (_, level) => this.#arrived.slice(level).find(Boolean) ?? this.#arrived.at(-1),
    );
    this.cells = this.crowd ? this.entry.tiles.map(tileCell) : this.#singles(this.#rows);
    for (const cell of this.cells) cell.first += this.#firstRow;
    return isFirst;
  }

  /** The most that any view can need. */
  get mostRuns() {
    const copies = Math.min(...this.#lods.map((lod) => this.#copies(lod)));
    const { count, tiles } = this.entry;
    return Math.ceil(count / copies) + 2 * (this.crowd ? tiles.length : count);
  }

  #copies({ parts }) {
    const vertices = parts.reduce((sum, part) => sum + part.vertices, 0) || 1;
    return (this.crowd && Math.floor(BATCH_VERTICES / vertices)) || 1;
  }

  #singles(rows) {
    const bounds = new Box3();
    for (const part of this.levels.flatMap((level) => level.parts)) bounds.union(part.bounds());
    return Array.from({ length: this.entry.count }, (_, first) => {
      const box = bounds.clone().applyMatrix4(rowMatrix(rows, first));
      return { first, count: 1, box: box.expandByScalar(this.entry.sway) };
    });
  }
}

function tileCell({ first, count, low, high }) {
  return { first, count, box: new Box3(new Vector3(...low), new Vector3(...high)) };
}

/** Rows of distance and level. Between two levels, it is a fraction. */
function levelRamp(lods, blend) {
  const ramp = [[0, 0]];
  for (let level = 1; level < lods.length; level++) {
    const { from } = lods[level];
    const start = Math.max(from * (1 - blend), ramp.at(-1)[0]);
    ramp.push([start, level - 1], [from * (1 + blend), level]);
  }
  return ramp;
}
