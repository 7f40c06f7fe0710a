// An export's folder on a server. Nothing is fetched from outside it.

const INDEX_FILE = "glade.json";
const FORMAT = 2;
const AGAIN = "Export the glade again.";

export class Folder {
  static async open(url) {
    const response = await download(url, INDEX_FILE);
    const index = await response.json().catch(() => {
      throw new Error(`${INDEX_FILE} is truncated or damaged. ${AGAIN}`);
    });
    if (index?.generator !== "Glade") throw new Error(`${INDEX_FILE} was not written by Glade.`);
    if (index.format > FORMAT) {
      throw new Error(
        `${INDEX_FILE} has format ${index.format}, and this page reads up to ${FORMAT}. ` +
          "Use the web folder that came with it.",
      );
    }
    return new Folder(url, index);
  }

  constructor(url, index) {
    this.url = url;
    this.index = index;
  }

  /** A file that the index lists, which must be as long as it says. */
  async bytes(path) {
    return this.#whole(path, await (await download(this.url, path)).arrayBuffer());
  }

  /** Git may have given it Windows line ends. */
  async text(path) {
    const text = (await (await download(this.url, path)).text()).replaceAll("\r\n", "\n");
    this.#whole(path, new TextEncoder().encode(text));
    return text;
  }

  #whole(path, content) {
    if (content.byteLength !== this.index.files[path]?.bytes) {
      throw new Error(`${path} is truncated or changed. ${AGAIN}`);
    }
    return content;
  }
}

async function download(folder, path) {
  const url = new URL(path.split("/").map(encodeURIComponent).join("/"), folder);
  if (!url.href.startsWith(folder.href)) {
    throw new Error(`The export's file "${path}" lies outside its folder.`);
  }
  // Or the browser would mix the files of two exports.
  const response = await fetch(url, { cache: "no-cache" });
  if (response.ok) return response;
  throw new Error(
    `${path} did not load (${response.status}). Serve the whole folder that Glade exported.`,
  );
}
