// Room in an array for runs that come and go.

/** Hands out the lowest free run, so that an array stays as short as what it holds allows. */
export class Arena {
  /** Nothing from here on is in use. */
  end = 0;
  #gaps = [];

  /** Returns where the run starts. */
  claim(count) {
    const gap = this.#gaps.find(({ start, stop }) => stop - start >= count);
    if (!gap) return (this.end += count) - count;
    gap.start += count;
    if (gap.start === gap.stop) this.#gaps.splice(this.#gaps.indexOf(gap), 1);
    return gap.start - count;
  }

  free(first, count) {
    const run = { start: first, stop: first + count };
    this.#gaps = this.#gaps.filter(({ start, stop }) => {
      if (stop === first) run.start = start;
      else if (start === first + count) run.stop = stop;
      else return true;
    });
    if (run.stop === this.end) this.end = run.start;
    else this.#gaps = [...this.#gaps, run].sort((a, b) => a.start - b.start);
  }
}
