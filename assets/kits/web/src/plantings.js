// A scatter, ready to plan: its levels of detail, and its rows in cells that can be culled.

import { Box } from "./maths/boxes.js";
import { Part, hasPart, readPart } from "./parts.js";
import { rowMatrix } from "./rows.js";

// A crowd's mesh holds as many copies of its model as make about this many vertices.
const BATCH_VERTICES = 128;
// A level gives way to the next over this share of its distance, to either side.
const CROWD_BLEND = 0.25;
const SINGLE_BLEND = 0.06;
// Shadows are cast by the last mesh that starts within this many metres.
const CASTING_DISTANCE = 40;

/**
 * A crowd, such as grass, has a cell for each tile, and its plants change level one after another.
 * Other scatters have a cell for each plant, which cross-fades between two levels.
 */
export class Planting {
  /**
   * Its own rows, or the pieces that are resident. Each has its `piece`, `cells` within a `box`,
   * and a function that tells how far they have `grown`. The cells are empty until there is a level
   * to draw them with.
   */
  stands = new Set();
  #lods;
  #rows;
  #bounds = new Box();
  /** The levels that have arrived, by their number. */
  #arrived = [];
  /** The level that casts the shadows, and the parts that take its place once they have arrived. */
  #casting;
  #skin;

  constructor(entry, index, rows) {
    this.#lods = withSoftLevel(index.models[entry.model].lods, index);
    this.#skin = index.models[entry.shadow_model]?.lods[0].parts;
    const isImpostor = ({ material }) => index.materials[material].impostor;
    const casts = ({ from, parts }) => from <= CASTING_DISTANCE && !parts.some(isImpostor);
    this.#casting = this.#lods.findLastIndex(casts);
    this.#rows = rows;
    this.entry = entry;
    this.crowd = Boolean(entry.zones);
    this.zones = entry.zones ?? [[0, 1]];
    this.levels = [];
    this.ramp = levelRamp(this.#lods, this.crowd ? CROWD_BLEND : SINGLE_BLEND);
    /** As the shadow pass sees it: with one level, so that no shadow changes as the camera moves. */
    this.caster = { ...this, ramp: [[0, 0]], levels: [] };
  }

  takeArrivals(folder) {
    this.#takeLevels(folder);
    if (!this.levels.length || this.caster.isSkin) return;
    this.caster.isSkin = this.#skin?.every((part) => hasPart(part, folder));
    const skin = () => ({ copies: 1, parts: this.#skin.map((part) => new Part(readPart(part, folder))) });
    this.caster.levels = [this.caster.isSkin ? skin() : this.levels[this.#casting]];
  }

  /** A coarser level stands in for one to come. */
  #takeLevels(folder) {
    const isNew = ({ parts }, level) =>
      !this.#arrived[level] && parts.every((part) => hasPart(part, folder));
    if (!folder.has(this.entry.table) || !this.#lods.some(isNew)) return;
    if (!this.levels.length && this.entry.table.length) this.add(this.entry, folder, () => 1);
    this.#lods.forEach((lod, level) => {
      if (!isNew(lod, level)) return;
      const copies = this.#copies(lod);
      const same = this.#lods[level - 1]?.parts === lod.parts && this.#arrived[level - 1].parts;
      const parts = same || lod.parts.map((part) => new Part(readPart(part, folder), copies));
      this.#arrived[level] = { copies, parts };
    });
    this.levels = this.#lods.map(
      (_, level) => this.#arrived.slice(level).find(Boolean) ?? this.#arrived.at(-1),
    );
    for (const part of this.levels.flatMap((level) => level.parts)) this.#bounds.addBox(part.bounds());
    for (const stand of this.stands) this.#cut(stand);
  }

  /** Takes in a piece of the scatter, and returns what lets go of it. */
  add(piece, folder, grown) {
    const first = this.#rows.add(piece, folder.numbers(piece.table));
    const stand = { piece, first, grown, cells: [], box: new Box() };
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
      const box = new Box().addMovedBox(this.#bounds, rowMatrix(this.#rows.data, first + row));
      return { first: row, count: 1, box: box.widened(this.entry.sway) };
    };
    stand.cells = this.crowd ? piece.tiles.map(tileCell) : Array.from({ length: piece.count }, single);
    for (const cell of stand.cells) {
      cell.first += first;
      stand.box.addBox(cell.box);
    }
  }
}

/** All levels but the first are shaded by vertex. For a soft crown, that begins early. */
function withSoftLevel(lods, { materials, quality }) {
  const [first, ...rest] = lods;
  const isSoft = first.parts.every(({ material }) => materials[material].has_grain);
  if (!isSoft || !rest.length || !quality.fine_crowns) return lods;
  return [first, { ...first, from: quality.fine_crowns }, ...rest];
}

function tileCell({ first, count, low, high }) {
  return { first, count, box: new Box(low, high) };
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
