// Tables of numbers out of the export's packs, as the page on the export format describes them.

const WEIGHT_BITS = 8;
const MOST_PLANES = 4;

/** The bytes of a zlib stream. It throws if their checksum is wrong. */
export async function inflated(blob) {
  const stream = blob.stream().pipeThrough(new DecompressionStream("deflate"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

/** The blocks of an inflated pack, each with its `number`, its `rows` and its `width`. */
export function readPack(bytes) {
  return blocksAndTail(bytes)[0];
}

/** The `blocks` and the `pieces` of an inflated cell. */
export function readCell(bytes) {
  const [blocks, tail] = blocksAndTail(bytes);
  return { blocks, pieces: JSON.parse(new TextDecoder().decode(tail)) };
}

function blocksAndTail(bytes) {
  let at = 4 + new DataView(bytes.buffer).getUint32(0, true);
  const blocks = JSON.parse(new TextDecoder().decode(bytes.subarray(4, at))).map((header) => {
    const folds = Math.ceil(header.rows / header.fold);
    const planes = header.columns.map(() => []);
    for (let place = 0; place < MOST_PLANES; place++) {
      header.columns.forEach(([size], column) => {
        if (place < size) planes[column].push(bytes.subarray(at, (at += folds)));
      });
    }
    return { ...header, folds, planes, width: header.columns.length / header.fold };
  });
  return [blocks, bytes.subarray(at)];
}

/** The rows of some blocks, one after another, in a typed array of the class `Numbers`. */
export function numbersOf(blocks, Numbers) {
  const numbers = new Numbers(blocks.reduce((sum, { rows, width }) => sum + rows * width, 0));
  let at = 0;
  for (const block of blocks) fill(numbers.subarray(at, (at += block.rows * block.width)), block);
  return numbers;
}

function fill(numbers, { fold, folds, width, columns, planes }) {
  const mixedIn = new Set(columns.flatMap(([, , mix]) => mix.map(([earlier]) => earlier)));
  const differences = [];
  const wholes = new Int32Array(folds);
  columns.forEach(([, base, mix, lags, step], column) => {
    readMisses(wholes, planes[column], base);
    if (mix.length) addMix(wholes, mix, differences);
    if (mixedIn.has(column)) differences[column] = wholes.slice();
    for (const lag of lags) addUp(wholes, lag);
    const first = (column % fold) * width + Math.floor(column / fold);
    spread(wholes, step, numbers, first, fold * width);
  });
}

// Each loop has a function of its own, which the browser then compiles early.

function readMisses(wholes, planes, base) {
  wholes.fill(0);
  planes.forEach((plane, place) => {
    for (let i = 0; i < plane.length; i++) wholes[i] |= plane[i] << (8 * place);
  });
  for (let i = 0; i < wholes.length; i++) wholes[i] = ((wholes[i] >>> 1) ^ -(wholes[i] & 1)) + base;
}

function addMix(wholes, mix, differences) {
  const sums = new Int32Array(wholes.length);
  for (const [earlier, weight] of mix) {
    const other = differences[earlier];
    for (let i = 0; i < sums.length; i++) sums[i] += weight * other[i];
  }
  for (let i = 0; i < sums.length; i++) wholes[i] += sums[i] >> WEIGHT_BITS;
}

function addUp(wholes, lag) {
  for (let i = lag; i < wholes.length; i++) wholes[i] += wholes[i - lag];
}

function spread(wholes, step, numbers, first, stride) {
  for (let i = 0, to = first; to < numbers.length; i++, to += stride) numbers[to] = wholes[i] * step;
}

/** The next mipmap of an image of RGBA bytes. */
export function halved({ width, height, data }) {
  const [columns, lines] = [width, height].map((side) => Math.max(side >> 1, 1));
  const [right, up] = [width > 1 ? 4 : 0, height > 1 ? 4 * width : 0];
  const next = new Uint8Array(4 * columns * lines);
  for (let y = 0, to = 0; y < lines; y++) {
    for (let i = 0; i < 4 * columns; i++) {
      const at = 2 * y * up + 2 * i - (i & 3);
      next[to++] = (data[at] + data[at + right] + data[at + up] + data[at + up + right] + 2) >> 2;
    }
  }
  return { width: columns, height: lines, data: next };
}
