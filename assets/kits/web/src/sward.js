// The grass and flowers of a large land, which the vertex shader grows round the eye.

import {
  Box3,
  DataTexture,
  FloatType,
  Group,
  LinearFilter,
  Mesh,
  RGBAFormat,
  Vector3,
  Vector4,
} from "three";
import { atDistance } from "./curves.js";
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

export class Sward extends Group {
  #folder;
  #contents;
  /** For each of the index's swards: its entry, and once they have arrived its `levels`. */
  #crops;
  #cells = new Set();
  #pattern;
  #runs = new Table(Float32Array, 0);
  #count = 0;

  constructor(folder, contents) {
    super();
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
      this.#pattern.texture.needsUpdate = true;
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

  /** Distances are multiplied by `scale`. */
  arrange(frustum, viewer, scale) {
    this.#count = 0;
    for (const mesh of this.children) mesh.visible = false;
    const away = ({ box }) => box.distanceToPoint(viewer);
    const cells = [...this.#cells].sort((a, b) => away(a) - away(b));
    this.#crops.forEach((crop, number) => {
      if (!crop.levels || !this.#contents.shows(crop.entry)) return;
      const reach = crop.entry.zones.at(-1)[0] / scale;
      const used = crop.levels.map(() => 0);
      for (const cell of cells.filter((each) => away(each) < reach)) {
        const seen = survey(cell.tiles[number], crop, frustum, viewer, scale);
        for (const level of crop.levels) {
          const first = this.#count;
          for (const tile of seen) this.#addRuns(tile, level);
          if (this.#count === first) continue;
          for (const mesh of this.#batch(crop, level, used[level.level]++)) {
            const { uniforms } = mesh.material;
            mesh.visible = true;
            mesh.geometry.instanceCount = this.#count - first;
            uniforms.first.value = first;
            uniforms.sward_maps.value = cell.maps;
            uniforms.sward_cell.value = cell.place;
            uniforms.sward_crop.value.z = cell.grown();
          }
        }
      }
    });
    for (const { material } of this.children) material.uniforms.sward_runs.value = this.#runs.texture;
    if (this.#count) this.#runs.upload(4 * this.#count);
  }

  /** Between two levels, a tile's first plants have gone on to the coarser one. */
  #addRuns({ column, row, shown, level: between }, { level, copies }) {
    if (Math.abs(between - level) >= 1) return;
    const split = Math.round(shown * (between % 1));
    const [start, end] = between >= level ? [split, shown] : [0, split];
    for (let first = start; first < end; first += copies) {
      if (4 * this.#count === this.#runs.data.length) this.#enlarge();
      const { data } = this.#runs;
      const at = 4 * this.#count++;
      data[at] = column;
      data[at + 1] = row;
      data[at + 2] = first;
      data[at + 3] = Math.min(first + copies, end) - 1;
    }
  }

  #enlarge() {
    const { data, texture } = this.#runs;
    texture.dispose();
    this.#runs = new Table(Float32Array, 2 * data.length);
    this.#runs.data.set(data);
  }

  /** The meshes that draw one level for the nth cell that shows any of it. */
  #batch({ entry, first }, { level, parts, batches }, nth) {
    const { materials } = this.#contents;
    batches[nth] ??= parts.map((part) => {
      const material = materials.surface(
        part.material,
        { SWARD: true, CULLED: true, BY_VERTEX: level > 0 },
        {
          first: 0,
          stride: part.vertices,
          extent: part.bounds().max.clone().max(part.bounds().min.clone().negate()),
          sward_pattern: this.#pattern.texture,
          sward_runs: this.#runs.texture,
          sward_maps: null,
          sward_cell: new Vector4(),
          sward_crop: new Vector3(first, entry.layer, 1),
        },
      );
      const mesh = Object.assign(new Mesh(part.geometry(), material), {
        name: entry.name,
        userData: entry,
        frustumCulled: false,
        renderOrder: ORDER + level + nth / 1000,
        onBeforeRender: (_renderer, _scene, camera) => materials.block.use(camera),
      });
      this.add(mesh);
      return mesh;
    });
    return batches[nth];
  }

  #host(piece, isLate) {
    const tiles = tilesOf(piece, this.#crops, this.#folder.numbers(piece.tile_table));
    const cell = {
      tiles,
      box: tiles.flat().reduce((whole, { box }) => whole.union(box), new Box3()),
      maps: mapsOf(piece.samples, this.#folder.numbers(piece.map_table)),
      place: new Vector4(...piece.low, piece.base, (piece.samples - 1) / piece.size),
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
function survey(tiles, { entry, ramp }, frustum, viewer, scale) {
  const seen = [];
  for (const { column, row, count, roots, box } of tiles) {
    const away = roots.distanceToPoint(viewer) * scale;
    const shown = Math.round(count * atDistance(entry.zones, away));
    if (shown && frustum.intersectsBox(box)) {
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
      const roots = new Box3(
        new Vector3(column * side, row * side, lowest),
        new Vector3((column + 1) * side, (row + 1) * side, highest),
      );
      tiles.push({ column, row, count, roots, box: roots.clone().expandByScalar(margin) });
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
  return Object.assign(new DataTexture(texels, side, LAYERS * side, RGBAFormat, FloatType), {
    internalFormat: "RGBA16F",
    minFilter: LinearFilter,
    magFilter: LinearFilter,
    needsUpdate: true,
  });
}
