// Which of the export's cells are in memory: those near the eye. No frame waits for one.

// In metres beyond its reach: a cell is fetched from LEAD on, and dropped from LAG on.
const LEAD = 48;
const LAG = 64;
// The cells are looked through again once the eye has moved so many metres.
const STEP = 8;
// Pieces are taken in for this long, and then the browser may draw a frame.
const SLICE_MILLISECONDS = 2;
const GROWTH_MILLISECONDS = 700;

export class Cells {
  /**
   * By the kind of a piece, a function that takes one in and returns what lets go of it. The
   * folder has the piece's tables until then. Its second argument tells whether the piece is late:
   * it may be in view already, and so should fade or grow in, by `growth`.
   */
  hosts = {};
  /** It is called after any piece has come or gone. */
  onChange = () => {};
  #folder;
  /** By the index's entry: each cell that is in memory, or on its way. */
  #visits = new Map();
  #surveyed = [Infinity, Infinity];
  #open;
  /** When the last late piece came, and until when all that came counts as grown. */
  #lastLate = -Infinity;
  #grownUntil = -Infinity;
  /** Cells are taken in one after another, and none before the hosts are there. */
  #turn = new Promise((resolve) => (this.#open = resolve));

  constructor(folder) {
    this.#folder = folder;
  }

  /** The cells that are in memory, or on their way. */
  get files() {
    return [...this.#visits.keys()].map(({ file }) => file).sort();
  }

  /** Fetches the cells that are resident from anywhere. */
  start() {
    for (const cell of this.#folder.index.cells) if (cell.reach === null) this.#visit(cell);
  }

  /** Resolves once all that has been asked for is in, or is no longer wanted. */
  async settled() {
    this.#open();
    await Promise.all([...this.#visits.values()].map(({ ended }) => ended));
  }

  /** A function that tells how far a piece that comes now has grown in, from 0 to 1. */
  growth(isLate) {
    const born = isLate ? (this.#lastLate = performance.now()) : -Infinity;
    return () => this.#grown(born);
  }

  get isGrowing() {
    return this.#grown(this.#lastLate) < 1;
  }

  finishGrowing() {
    this.#grownUntil = performance.now();
  }

  #grown(born) {
    if (born <= this.#grownUntil) return 1;
    return Math.min((performance.now() - born) / GROWTH_MILLISECONDS, 1);
  }

  /** Call it before each frame. */
  follow([x, y]) {
    if (Math.hypot(x - this.#surveyed[0], y - this.#surveyed[1]) < STEP) return;
    this.#surveyed = [x, y];
    for (const cell of this.#visits.keys()) if (this.#beyond(cell) > LAG) this.#release(cell);
    const near = this.#folder.index.cells.filter((cell) => this.#beyond(cell) <= LEAD);
    near.sort((a, b) => this.#away(a) - this.#away(b));
    for (const cell of near) if (!this.#visits.has(cell)) this.#visit(cell);
  }

  #away({ low, high }) {
    const [x, y] = this.#surveyed;
    return Math.hypot(Math.max(low[0] - x, x - high[0], 0), Math.max(low[1] - y, y - high[1], 0));
  }

  #beyond(cell) {
    return cell.reach === null ? -Infinity : this.#away(cell) - cell.reach;
  }

  #visit(cell) {
    const visit = { releases: [] };
    visit.ended = new Promise((resolve) => (visit.end = resolve));
    this.#visits.set(cell, visit);
    this.#folder.fetchCell(cell).then((content) => {
      this.#turn = this.#turn.then(() => this.#takeIn(cell, visit, content)).catch(reportError);
    });
  }

  async #takeIn(cell, visit, { blocks, pieces }) {
    const isWanted = () => this.#visits.get(cell) === visit;
    if (isWanted()) visit.releases.push(this.#folder.hold(blocks));
    while (pieces.length && isWanted()) {
      const until = performance.now() + SLICE_MILLISECONDS;
      do {
        const piece = pieces.shift();
        const release = this.hosts[piece.kind]?.(piece, this.#beyond(cell) <= STEP);
        if (release) visit.releases.push(release);
      } while (pieces.length && performance.now() < until);
      this.onChange();
      await nextTask();
    }
    visit.end();
  }

  #release(cell) {
    const { releases, end } = this.#visits.get(cell);
    this.#visits.delete(cell);
    this.#folder.forget(cell);
    for (const release of releases.reverse()) release();
    end();
    this.onChange();
  }
}

/** Unlike a timeout, it is not slowed in a hidden tab. */
function nextTask() {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.onmessage = () => resolve(port1.close());
    port2.postMessage(null);
  });
}
