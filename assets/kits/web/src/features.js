// A large land's paths, streams and buildings: pieces of objects, which come with their cells.
// Those in range that are drawn alike become one mesh, whose vertices each name their piece's slot.

import { Arena } from "./arena.js";
import { SLOT_FLOATS } from "./glade.js";
import { Box } from "./maths/boxes.js";
import { Part, readPart } from "./parts.js";

// The pieces in range are chosen again once the eye has moved so many metres.
const STEP = 8;
// Pieces that show further than this are too many for one mesh, so each such square has its own.
const SQUARE = 256;
// The metres from which a late piece rises, and which of a slot's numbers is its height.
const DEPTH = 10;
const HEIGHT = 11;

export class Features {
  /** Draw calls, as `objectDraw` gives them. */
  draws = [];
  #folder;
  #slots;
  #arena = new Arena();
  #pieces = new Set();
  /** Draw calls of nothing, so that each shader is compiled before any piece needs it. */
  #empty = new Map();
  #batches = new Map();
  #chosenAt = null;

  /** Each piece gets a slot after the index's own, in the table `slots`. */
  constructor(folder, slots) {
    this.#folder = folder;
    this.#slots = slots;
    this.#arena.claim(folder.index.poses.slots);
    folder.cells.hosts.mesh = (piece, isLate) => this.#add(piece, folder.cells.growth(isLate));
    for (const entry of folder.index.objects) {
      for (const material of entry.materials_in_cells) {
        const shape = readPart({ material, vertex_table: [], triangle_table: [] }, folder);
        this.#empty.set(wayOf(entry, material), joined([{ entry, shape: withSlot(shape, 0) }]));
      }
    }
    this.draws = [...this.#empty.values()];
  }

  /** Returns whether the `draws` have changed. */
  follow([x, y]) {
    if (this.#chosenAt && Math.hypot(x - this.#chosenAt.x, y - this.#chosenAt.y) < STEP) return false;
    this.#chosenAt = { x, y };
    const alike = new Map();
    for (const each of this.#pieces) {
      const { low, high, until } = each.piece;
      const gaps = [x, y].map((at, axis) => Math.max(low[axis] - at, at - high[axis], 0));
      if (Math.hypot(...gaps) >= until + STEP) continue;
      if (!alike.has(each.key)) alike.set(each.key, []);
      alike.get(each.key).push(each);
    }
    const earlier = this.#batches;
    this.#batches = new Map();
    for (const [key, members] of [...alike].sort(([a], [b]) => (a < b ? -1 : 1))) {
      // In the same order however they came, so that a frame is the same every time.
      members.sort((a, b) => a.piece.vertex_table[0] - b.piece.vertex_table[0]);
      const last = earlier.get(key);
      const isSame = last?.members.length === members.length && members.every((m, at) => m === last.members[at]);
      this.#batches.set(key, isSame ? last : { members, draw: joined(members) });
    }
    const before = this.draws;
    this.draws = [...this.#empty.values(), ...[...this.#batches.values()].map(({ draw }) => draw)];
    return before.length !== this.draws.length || before.some((draw, at) => draw !== this.draws[at]);
  }

  /** Fills the pieces' slots from their objects', and returns how many numbers the table uses. */
  place() {
    const { data } = this.#slots;
    for (const { entry, slot, grown } of this.#pieces) {
      data.copyWithin(slot * SLOT_FLOATS, entry.first * SLOT_FLOATS, (entry.first + 1) * SLOT_FLOATS);
      data[slot * SLOT_FLOATS + HEIGHT] -= DEPTH * (1 - grown()) ** 3;
    }
    return this.#arena.end * SLOT_FLOATS;
  }

  #add(piece, grown) {
    const entry = this.#folder.index.objects[piece.object];
    const slot = this.#arena.claim(1);
    const square = piece.until > SQUARE ? piece.low.slice(0, 2).map((at) => Math.round(at / SQUARE)) : [];
    const key = [wayOf(entry, piece.material), ...square].join();
    const box = new Box(piece.low, piece.high).widened(entry.sway ?? 0);
    box.low[2] -= DEPTH;
    const added = { piece, entry, slot, grown, key, box, shape: withSlot(readPart(piece, this.#folder), slot) };
    this.#slots.fit(this.#arena.end * SLOT_FLOATS);
    this.#pieces.add(added);
    this.#chosenAt = null;
    return () => {
      this.#pieces.delete(added);
      this.#arena.free(slot, 1);
      this.#chosenAt = null;
    };
  }
}

function wayOf(entry, material) {
  return [material, entry.casts_shadow, entry.in_mirror].join();
}

function withSlot(shape, slot) {
  const { stride } = shape;
  const floats = new Float32Array((shape.floats.length / stride) * (stride + 1)).fill(slot);
  for (let from = 0; from < shape.floats.length; from++) {
    floats[from + Math.floor(from / stride)] = shape.floats[from];
  }
  return { ...shape, fields: { ...shape.fields, joints: 1 }, stride: stride + 1, floats };
}

function joined(members) {
  const total = (key) => members.reduce((sum, { shape }) => sum + shape[key].length, 0);
  const floats = new Float32Array(total("floats"));
  const indices = new Uint32Array(total("indices"));
  let vertex = 0;
  let corner = 0;
  const spans = [];
  for (const { shape, box } of members) {
    floats.set(shape.floats, vertex * shape.stride);
    for (let i = 0; i < shape.indices.length; i++) indices[corner++] = vertex + shape.indices[i];
    vertex += shape.floats.length / shape.stride;
    spans.push({ end: corner, box });
  }
  const part = new Part({ ...members[0].shape, floats, indices });
  const entries = [...new Set(members.map(({ entry }) => entry))];
  return { entries, spans, part, flags: { BATCHED: true }, copies: Math.min(corner, 1) };
}
