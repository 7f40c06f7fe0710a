// Imports modules through the page's downloads, so that they too have progress and Retry.
// That also serves where they are labelled as plain text, which browsers refuse to import.
// Python's http.server does so on Windows, where another program may have changed the label.

/* exported damagedScript, moduleImporter */

const IMPORT = /^(import \{[^}]*\} from )"(.+?)"/gm;

function damagedScript(name, cause) {
  return `${name} is truncated or damaged (${cause}). Copy it to the server again.`;
}

/** A function like `import`, for names that start from the folder `page`. */
function moduleImporter(page, downloads) {
  const copies = new Map();
  // Each module's address and its copy's, after those of all that it imports.
  const made = [];
  const nameOf = (url) => url.replace(page.href, "");

  /** The address of a copy in memory, which imports other such copies. */
  function copied(name, importer) {
    const url = new URL(name, importer).href;
    if (!copies.has(url)) copies.set(url, copy(url));
    return copies.get(url);
  }

  async function copy(url) {
    const source = await downloads.get(url, { name: nameOf(url), read: script });
    const urls = await Promise.all([...source.matchAll(IMPORT)].map((found) => copied(found[2], url)));
    const text = source.replace(IMPORT, (_, start) => `${start}"${urls.shift()}"`);
    // The comment gives the copy its own name in errors and in the debugger.
    const named = [text, `\n//# sourceURL=${url}`];
    made.push([url, URL.createObjectURL(new Blob(named, { type: "text/javascript" }))]);
    return made.at(-1)[1];
  }

  /** Some hosts answer for any missing file with a page. */
  async function script(content) {
    const source = await content.text();
    if (/^\s*(<|$)/.test(source)) throw new Error("is not a script. Copy it to the server again.");
    return source;
  }

  /**
   * A broken module spoils all that import it, so the first that fails is to blame, unless
   * its error names another: one that was cut between two statements only lacks an export.
   */
  async function blame() {
    for (const [url, copy] of made) {
      await import(copy).catch((cause) => {
        const [named] = made.find(([, other]) => other !== copy && String(cause).includes(other)) ?? [url];
        throw new Error(damagedScript(nameOf(named), cause));
      });
    }
  }

  return async (name) => import(await copied(name, page)).catch(blame);
}
