// Runs in the page. Reads back the plants that the draw calls of an all-seeing pass would draw.

/** By what they count as: how many there are, and the mean of their origins. */
export function census({ renderer: { scenery, contents } }) {
  const everything = new scenery.constructor(contents, { scale: 0 });
  everything.arrange({ intersectsBox: () => true });
  const runs = everything.plan.table.data;
  const floats = new Float32Array(contents.rows.data.buffer);
  const drawn = {};
  for (const { visible, userData, geometry, material } of everything.scene.children) {
    if (!visible || !userData.counted_as) continue;
    const { first, stride } = material.uniforms;
    const copies = geometry.attributes.position.count / stride.value;
    const rows = (drawn[userData.counted_as] ??= new Set());
    for (let run = first.value; run < first.value + geometry.instanceCount; run++) {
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
    pass.arrange({ intersectsBox: (box) => box.max.x > x });
    const drawn = pass.scene.children.filter(({ visible, userData }) => visible && "skinned" in userData);
    return drawn.reduce((sum, { geometry }) => sum + geometry.drawRange.count * geometry.instanceCount, 0);
  });
}
