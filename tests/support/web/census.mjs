// Runs in the page. Reads back the plants that the draw calls of an all-seeing pass would draw.

/** By what they count as: how many there are, and the mean of their origins. */
export function census({ renderer: { scenery, contents } }) {
  const everything = new scenery.constructor(contents, { scale: 0 });
  const meshes = everything.arrange(() => true);
  const runs = everything.plan.table.data;
  const floats = new Float32Array(contents.rows.data.buffer);
  const drawn = {};
  for (const { entry, geometry, material, copies: instances } of meshes) {
    if (!entry?.counted_as) continue;
    const { first, stride } = material.values;
    const [vertices] = geometry.attributes;
    const copies = vertices.floats.length / vertices.stride / stride;
    const rows = (drawn[entry.counted_as] ??= new Set());
    for (let run = first; run < first + instances; run++) {
      const [row, count] = runs.subarray(4 * run);
      for (let copy = 0; copy < Math.min(count, copies); copy++) rows.add(row + copy);
    }
  }
  const summary = ([kind, rows]) => {
    const mean = (axis) =>
      [...rows].reduce((sum, row) => sum + floats[8 * row + axis], 0) / rows.size;
    return [kind, { count: rows.size, centre: [0, 1, 2].map(mean) }];
  };
  return Object.fromEntries(Object.entries(drawn).map(summary));
}

/** The corners of objects that a pass draws, if it sees all that is east of each `x`. */
export function objectCorners({ renderer: { scenery, contents } }, xs) {
  const pass = new scenery.constructor(contents, { scale: 0 });
  return xs.map((x) => {
    const drawn = pass.arrange((box) => box.high[0] > x).filter(({ entry }) => entry && "skinned" in entry);
    return drawn.reduce((sum, { count, copies }) => sum + count * copies, 0);
  });
}
