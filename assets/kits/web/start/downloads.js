// Fetches files, and shows how far they have come. A file that stalls or fails is named, and waits
// for Retry while the others carry on.

/* exported Downloads */

const MOST_AT_ONCE = 6;
// Counted in ticks and not by the clock, so that a page that was busy or asleep blames no file.
const TICK_MILLISECONDS = 1000;
const STALL_TICKS = 8;
const MISSING = "Copy the whole web folder to the server.";

class Downloads {
  #files = new Map();
  #idleTicks = 0;
  #show;

  /** `show` takes the bytes that have `arrived`, their `total`, and a list of `problems`. */
  constructor(show) {
    this.#show = show;
    setInterval(() => {
      if (this.#running().length && ++this.#idleTicks === STALL_TICKS) this.#update();
    }, TICK_MILLISECONDS);
  }

  /** Counts a file in the total before it is asked for. */
  expect(name, size) {
    this.#files.set(name, { name, size, arrived: 0 });
  }

  /** What `read` makes of a file's bytes. If that throws, the file has failed too. */
  get(url, { name, read }) {
    return new Promise((resolve) => {
      const file = { size: 0, ...this.#files.get(name), name, url, read, resolve };
      this.#files.set(name, Object.assign(file, { arrived: 0, state: "waiting" }));
      this.#update();
    });
  }

  /** Asks again for what has failed or stalled, and for nothing else. */
  retry() {
    const isStalled = this.#idleTicks >= STALL_TICKS;
    for (const file of this.#files.values()) {
      if (file.state !== "failed" && !(isStalled && file.state === "running")) continue;
      file.attempt.abort();
      // The browser may have kept a damaged copy.
      Object.assign(file, { arrived: 0, state: "waiting", cache: "reload" });
    }
    this.#update();
  }

  /** Gives up a file that is no longer wanted. Its promise never resolves. */
  forget(name) {
    this.#files.get(name)?.attempt?.abort();
    this.#files.delete(name);
    this.#update();
  }

  #running() {
    return [...this.#files.values()].filter(({ state }) => state === "running");
  }

  #update() {
    const files = [...this.#files.values()];
    const waiting = files.filter(({ state }) => state === "waiting");
    for (const file of waiting.slice(0, MOST_AT_ONCE - this.#running().length)) this.#attempt(file);
    const stalled = this.#idleTicks >= STALL_TICKS ? this.#running() : [];
    this.#show({
      arrived: files.reduce((sum, { arrived }) => sum + arrived, 0),
      total: files.reduce((sum, { size, arrived }) => sum + Math.max(size, arrived), 0),
      problems: [
        ...files.filter(({ state }) => state === "failed").map(({ problem }) => problem),
        ...stalled.map(({ name }) => `${name} has stalled: the server has stopped sending it.`),
      ],
    });
  }

  async #attempt(file) {
    const { signal } = (file.attempt = new AbortController());
    file.state = "running";
    this.#idleTicks = 0;
    try {
      const content = await this.#fetch(file, signal);
      file.state = "reading";
      file.resolve(await file.read(content));
      file.state = "done";
    } catch (error) {
      if (signal.aborted) return;
      Object.assign(file, { state: "failed", problem: `${file.name} ${error.message}` });
    }
    this.#update();
  }

  async #fetch(file, signal) {
    const blame = (cause) => () => Promise.reject(new Error(cause));
    // Without asking the server first, the browser would mix the files of two exports.
    const response = await fetch(file.url, { cache: file.cache ?? "no-cache", signal }).catch(
      blame("did not load: the server did not answer. Check the connection."),
    );
    if (!response.ok) {
      const advice = response.status === 404 ? MISSING : "The server refused to send it.";
      throw new Error(`did not load (${response.status}). ${advice}`);
    }
    file.size ||= Number(response.headers.get("Content-Length"));
    const reader = response.body.getReader();
    const chunks = [];
    for (;;) {
      const { value } = await reader.read().catch(blame("was cut off. Check the connection."));
      if (!value) return new Blob(chunks);
      chunks.push(value);
      file.arrived += value.length;
      this.#idleTicks = 0;
      this.#update();
    }
  }
}
