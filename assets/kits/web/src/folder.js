// The page's folder on a server, and the tables that have arrived from it. Nothing is fetched from
// outside it.

import { Cells } from "./cells.js";
import { inflated, numbersOf, readCell, readPack } from "./packs.js";

// The paths in the index start from DATA.
const DATA = "data/";
const INDEX_FILE = `${DATA}glade.json`;
const SHELL_FILE = "shell.json";
const FORMAT = 2;
const AGAIN = "Export the glade again.";

export class Folder {
  cells = new Cells(this);
  #url;
  #downloads;
  #blocks = new Map();

  /** `url` has a slash at the end. */
  static async open(url, downloads) {
    const folder = new Folder();
    folder.#url = url;
    folder.#downloads = downloads;
    const index = await folder.#json(INDEX_FILE);
    if (index?.generator !== "Glade") throw new Error(`${INDEX_FILE} was not written by Glade.`);
    if (index.format > FORMAT) {
      throw new Error(
        `${INDEX_FILE} has format ${index.format}, and this page reads up to ${FORMAT}. ` +
          "Use the web folder that came with it.",
      );
    }
    if (!index.packs) throw new Error(`${INDEX_FILE} was not written for this page. ${AGAIN}`);
    for (const { file } of index.packs) downloads.expect(DATA + file, index.files[file]?.bytes ?? 0);
    return Object.assign(folder, { index });
  }

  /** The materials' `sources` by path, and the `shell` round them by name. */
  async shaders() {
    const parsed = (bytes) => JSON.parse(new TextDecoder().decode(bytes));
    const [sources, shell] = await Promise.all([
      this.#deflated(this.index.shader_bundle, parsed),
      this.#json(SHELL_FILE),
    ]);
    return { sources, shell };
  }

  /** Fetches one of the index's packs. */
  async unpack({ file }) {
    this.hold(await this.#deflated(file, readPack));
  }

  /** The `blocks` and the `pieces` of one of the index's cells. */
  fetchCell({ file }) {
    this.#downloads.expect(DATA + file, this.index.files[file]?.bytes ?? 0);
    return this.#deflated(file, readCell);
  }

  /** Stops fetching a cell, and naming it if it has failed. */
  forget({ file }) {
    this.#downloads.forget(DATA + file);
  }

  /** Keeps blocks, until the function that it returns is called. */
  hold(blocks) {
    for (const block of blocks) this.#blocks.set(block.number, block);
    return () => blocks.forEach(({ number }) => this.#blocks.delete(number));
  }

  /** Whether all of these tables have arrived. One that is null needs nothing. */
  has(...tables) {
    return tables.every((table) => (table ?? []).every((number) => this.#blocks.has(number)));
  }

  /** A table's rows, in a typed array of the class `Numbers`. */
  numbers(table, Numbers = Float32Array) {
    const blocks = table.map((number) => this.#blocks.get(number));
    return numbersOf(blocks, Numbers);
  }

  #deflated(path, read) {
    return this.#get(DATA + path, async (content) => {
      if (content.size !== this.index.files[path]?.bytes) throw new WrongSize();
      return read(await inflated(content));
    });
  }

  #json(path) {
    return this.#get(path, async (content) => JSON.parse(await content.text()));
  }

  #get(path, read) {
    const url = new URL(path.split("/").map(encodeURIComponent).join("/"), this.#url);
    if (!url.href.startsWith(this.#url.href)) {
      throw new Error(`The export's file "${path}" lies outside its folder.`);
    }
    const blame = (error) => {
      const fault = error instanceof WrongSize ? "changed" : "damaged";
      throw new Error(`is truncated or ${fault}. ${AGAIN}`);
    };
    const checked = (content) => read(content).catch(blame);
    return this.#downloads.get(url, { name: path, read: checked });
  }
}

class WrongSize extends Error {}
