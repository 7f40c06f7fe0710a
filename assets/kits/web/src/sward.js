// The grass and flowers of a large land, which the vertex shader grows round the eye.

import { atDistance } from "./curves.js";
import { Texture } from "./gl/texture.js";
import { Box } from "./maths/boxes.js";
import { Part, hasPart, readPart } from "./parts.js";
import { levelRamp } from "./plantings.js";
import { Table } from "./textures.js";

// A mesh holds as many copies of its model as make about this many vertices.
const BATCH_VERTICES = 96;
// A level gives way to the next over this share of its distance, to either side.
const BLEND = 0.25;
// As in sward.glsl.
const LAYERS = 5;
// Nearer than any other plants, so that it hides them and they cost no shading.
const ORDER = -10;

export class Sward {
  /** All that it has made so far. */
  meshes = [];
  #folder;
  #contents;
  /** For each of the index's swards: its entry, and once they have arrived its `levels`. */
  #crops;
  #cells = new Set();
  #pattern;
  #runs = new Table(Float32Array, 0);
  #count = 0;

  constructor(folder, contents) {
    this.#folder = folder;
    this.#contents = contents;
    let rows = 0;
    this.#crops = folder.index.swards.map((entry) => {
      const { lods } = folder.index.models[entry.model];
      rows += entry.count;
      return { entry, lods, first: rows - entry.count, ramp: levelRamp(lods, BLEND) };
    });
    this.#pattern = new Table(Float32Array, 4 * rows);
    folder.cells.hosts.sward = (piece, isLate) => this.#host(piece, isLate);
  }

  takeArrivals() {
    const folder = this.#folder;
    for (const crop of this.#crops) {
      const hasParts = crop.lods.every(({ parts }) => parts.every((p) => hasPart(p, folder)));
      if (crop.levels || !hasParts || !folder.has(crop.entry.table)) continue;
      this.#pattern.data.set(folder.numbers(crop.entry.table), 4 * crop.first);
      this.#pattern.touch(4 * crop.first, 4 * (crop.first + crop.entry.count));
      crop.levels = crop.lods.map(({ parts }, level) => {
        const vertices = parts.reduce((sum, part) => sum + part.vertices, 0) || 1;
        const copies = Math.floor(BATCH_VERTICES / vertices) || 1;
        const made = parts.map((part) => new Part(readPart(part, folder), copies));
        return { level, copies, parts: made, batches: [] };
      });
      // So that its shaders are compiled before play.
      for (const level of crop.levels) this.#batch(crop, level, 0);
    }
  }

  /** Returns the meshes to draw. Distances are multiplied by `scale`. */
  arrange(sees, viewer, scale) {
    this.#count = 0;
    const shown = [];
    const away = ({ box }) => box.distanceTo(viewer);
    const cells = [...this.#cells].sort((a, b) => away(a) - away(b));
    this.#crops.forEach((crop, number) => {
      if (!crop.levels || !this.#contents.shows(crop.entry)) return;
      const reach = crop.entry.zones.at(-1)[0] / scale;
      const used = crop.levels.map(() => 0);
      for (const cell of cells.filter((each) => away(each) < reach)) {
        const seen = survey(cell.tiles[number], crop, sees, viewer, scale);
        for (const level of crop.levels) {
          const first = this.#count;
          for (const tile of seen) this.#addRuns(tile, level);
          if (this.#count === first) continue;
          for (const mesh of this.#batch(crop, level, used[level.level]++)) {
            const place = { sward_maps: cell.maps, sward_cell: cell.place };
            const growth = { sward_crop: [crop.first, crop.entry.layer, cell.grown()] };
            Object.assign(mesh.material.values, { first }, place, growth);
            shown.push(Object.assign(mesh, { copies: this.#count - first }));
          }
        }
      }
    });
    this.#runs.upload(4 * this.#count);
    return shown;
  }

  /** Between two levels, a tile's first plants have gone on to the coarser one. */
  #addRuns({ column, row, shown, level: between }, { level, copies }) {
    if (Math.abs(between - level) >= 1) return;
    const split = Math.round(shown * (between % 1));
    const [start, end] = between >= level ? [split, shown] : [0, split];
    for (let first = start; first < end; first += copies) {
      this.#runs.fit(4 * this.#count + 4);
      const { data } = this.#runs;
      const at = 4 * this.#count++;
      data[at] = column;
      data[at + 1] = row;
      data[at + 2] = first;
      data[at + 3] = Math.min(first + copies, end) - 1;
    }
  }

  /** The meshes that draw one level for the nth cell that shows any of it. */
  #batch({ entry }, { level, parts, batches }, nth) {
    const { materials } = this.#contents;
    batches[nth] ??= parts.map((part) => {
      const { low, high } = part.bounds();
      const material = materials.surface(
        part.material,
        { SWARD: true, CULLED: true, BY_VERTEX: level > 0 },
        {
          stride: part.vertices,
          extent: high.map((most, axis) => Math.max(most, -low[axis])),
          sward_pattern: this.#pattern.texture,
          sward_runs: this.#runs.texture,
        },
      );
      const mesh = { entry, material, geometry: part.geometry, order: ORDER + level + nth / 1000 };
      this.meshes.push(mesh);
      return mesh;
    });
    return batches[nth];
  }

  #host(piece, isLate) {
    const tiles = tilesOf(piece, this.#crops, this.#folder.numbers(piece.tile_table));
    const cell = {
      tiles,
      box: tiles.flat().reduce((whole, { box }) => whole.addBox(box), new Box()),
      maps: mapsOf(piece.samples, this.#folder.numbers(piece.map_table)),
      place: [...piece.low, piece.base, (piece.samples - 1) / piece.size],
      grown: this.#folder.cells.growth(isLate),
    };
    this.#cells.add(cell);
    return () => {
      this.#cells.delete(cell);
      cell.maps.dispose();
    };
  }
}

/** The tiles that show, from near to far. */
function survey(tiles, { entry, ramp }, sees, viewer, scale) {
  const seen = [];
  for (const { column, row, count, roots, box } of tiles) {
    const away = roots.distanceTo(viewer) * scale;
    const shown = Math.round(count * atDistance(entry.zones, away));
    if (shown && sees(box)) {
      seen.push({ column, row, shown, away, level: atDistance(ramp, away) });
    }
  }
  return seen.sort((a, b) => a.away - b.away);
}

/** For each crop, the tiles of a piece in which anything grows. */
function tilesOf({ low, size }, crops, numbers) {
  let at = 0;
  return crops.map(({ entry: { tile: side } }) => {
    const across = Math.round(size / side);
    const tiles = [];
    for (let number = 0; number < across ** 2; number++, at += 4) {
      const [count, lowest, highest, margin] = numbers.subarray(at, at + 4);
      if (!count) continue;
      const column = low[0] / side + (number % across);
      const row = low[1] / side + Math.floor(number / across);
      const roots = new Box(
        [column * side, row * side, lowest],
        [(column + 1) * side, (row + 1) * side, highest],
      );
      tiles.push({ column, row, count, roots, box: roots.widened(margin) });
    }
    return tiles;
  });
}

/** A texture with the layers one above another. Float16, since any GPU interpolates that. */
function mapsOf(side, numbers) {
  const area = side * side;
  const texels = new Float32Array(numbers.length);
  for (let layer = 0, to = 0; layer < LAYERS; layer++) {
    for (let texel = 0; texel < area; texel++) {
      for (let i = 0; i < 4; i++) texels[to++] = numbers[4 * (LAYERS * texel + layer) + i];
    }
  }
  const size = { width: side, height: LAYERS * side };
  return new Texture({ format: "RGBA16F", ...size, images: [texels], filter: "LINEAR" });
}
