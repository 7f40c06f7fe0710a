// Imports modules through the page's downloads, so that they too have progress and Retry.
// That also serves where they are labelled as plain text, which browsers refuse to import.
// Python's http.server does so on Windows, where another program may have changed the label.

const IMPORT =
  /(?<=^|;)((?:import|export)\s*(?:\{[^}]*\}|\*\s*(?:as \w+)?|\w+)\s*from\s*)(["'])(.+?)\2/gm;

/** A function like `import`. Relative names, and the import map's, start from the folder `page`. */
function moduleImporter(page, downloads) {
  const { imports } = JSON.parse(document.querySelector("script[type=importmap]").textContent);
  const exportFolder = new URL("../", page).href;
  const copies = new Map();
  // Each module's address and its copy's, after those of all that it imports.
  const made = [];

  function resolved(name, importer) {
    const matches = (key) => (key.endsWith("/") ? name.startsWith(key) : name === key);
    const key = Object.keys(imports).find(matches);
    const url = key ? imports[key] + name.slice(key.length) : name;
    return new URL(url, key ? page : importer).href;
  }

  /** The address of a copy in memory, which imports other such copies. */
  function copied(url) {
    if (!copies.has(url)) copies.set(url, copy(url));
    return copies.get(url);
  }

  async function copy(url) {
    const source = await downloads.get(url, {
      name: url.replace(exportFolder, ""),
      read: script,
      missing: url.includes("/node_modules/")
        ? "Run npm install in the export's web folder."
        : "Serve the whole folder that Glade exported.",
    });
    const names = [...source.matchAll(IMPORT)].map((found) => found[3]);
    const urls = await Promise.all(names.map((name) => copied(resolved(name, url))));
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

  /** A broken module spoils all that import it, so the first that fails is to blame. */
  async function blame() {
    for (const [url, copy] of made) {
      await import(copy).catch((error) => {
        const name = url.replace(exportFolder, "");
        throw new Error(`${name} is truncated or damaged (${error}). Copy it to the server again.`);
      });
    }
  }

  return async (name) => import(await copied(resolved(name, page))).catch(blame);
}
