// Which plants a view shows, and at which level of detail. They go into a table of runs, so that
// one draw call serves all the tiles of a level.

import { atDistance } from "./curves.js";
import { Table } from "./textures.js";

// The steps of a cross-fade, as in tables.glsl.
const FADE_STEPS = 255;
// A large land's far plants widen beyond their boxes, by up to this share of their distance.
const SLACK = 0.025;

/** A run is a first row, a count of rows, and the two ends of a cross-fade. */
export class Plan {
  #detail;
  #runs = 0;

  /**
   * Distances are multiplied by `scale`. Levels are chosen as if `coarser` times as far, and
   * `setback` metres further off. Of a large land's plants, none is drawn beyond `furthest`.
   */
  constructor({ scale = 1, coarser = 1, setback = 0, furthest = Infinity }) {
    this.#detail = { scale, coarser, setback, furthest };
    this.table = new Table(Uint32Array, 0);
  }

  clear() {
    this.#runs = 0;
  }

  /** For each level: its `first` run, its `count` of runs, and how far `away` the nearest is. */
  add(planting, sees, viewer) {
    const seen = this.#survey(planting, sees, viewer);
    return planting.levels.map(({ copies }, level) => {
      const first = this.#runs;
      const cells = seen.filter((cell) => Math.abs(cell.level - level) < 1);
      for (const cell of cells) {
        if (planting.crowd) this.#addTile(cell, cell.level >= level, copies);
        else this.#addSingle(cell, cell.level >= level);
      }
      return { first, count: this.#runs - first, away: cells[0]?.away ?? 0 };
    });
  }

  upload() {
    this.table.upload(4 * this.#runs);
  }

  /** From near to far, since what is hidden costs no shading. */
  #survey({ stands, zones, ramp, crowd }, sees, viewer) {
    const { scale, coarser, setback, furthest } = this.#detail;
    const seen = [];
    for (const stand of stands) {
      // A pass that thins nothing still has no use for what is out of range.
      const until = stand.piece.until ? Math.min(stand.piece.until / (scale || 1), furthest) : Infinity;
      const slack = stand.piece.rank < 1 ? SLACK : 0;
      const shows = (box, away) => away < until && sees(slack ? box.widened(slack * away) : box);
      if (!stand.cells.length || !shows(stand.box, stand.box.distanceTo(viewer))) continue;
      const grown = stand.grown();
      for (const { first, count, box } of stand.cells) {
        const away = box.distanceTo(viewer);
        if (!shows(box, away)) continue;
        const shown = Math.ceil(count * atDistance(zones, away * scale) * (crowd ? grown : 1));
        const level = atDistance(ramp, away * scale * coarser + setback);
        if (shown) seen.push({ first, shown, away, level, grown });
      }
    }
    return seen.sort((a, b) => a.away - b.away);
  }

  /** Between two levels, the first rows have gone on to the coarser one. */
  #addTile({ first, shown, level }, finer, copies) {
    const split = first + Math.round(shown * (level % 1));
    const end = finer ? first + shown : split;
    for (let row = finer ? split : first; row < end; row += copies) {
      this.#addRun(row, Math.min(copies, end - row), 0, FADE_STEPS);
    }
  }

  #addSingle({ first, level, grown }, finer) {
    const end = Math.round(FADE_STEPS * grown);
    const split = Math.round(end * (level % 1));
    this.#addRun(first, 1, finer ? split : 0, finer ? end : split);
  }

  #addRun(row, count, fadeFrom, fadeTo) {
    const at = 4 * this.#runs++;
    this.table.fit(at + 4);
    const { data } = this.table;
    data[at] = row;
    data[at + 1] = count;
    data[at + 2] = fadeFrom;
    data[at + 3] = fadeTo;
  }
}
