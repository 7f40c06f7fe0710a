// Imports modules even from a server that labels them as plain text, which browsers refuse.
// Python's http.server does so on Windows, where another program may have changed the label.
// This is a classic script, because those are run whatever their label.

const IMPORT = /^((?:import|export)\s*(?:\{[^}]*\}|\*(?: as \w+)?|\w+)\s*from\s*)(["'])(.+?)\2/gm;

/** A function like `import`, whose relative names start from the script at `base`. */
async function moduleImporter(base) {
  const { headers } = await fetch(base, { method: "HEAD", cache: "no-cache" });
  const isLabelled = /(java|ecma)script/i.test(headers.get("Content-Type"));
  const { imports } = JSON.parse(document.querySelector("script[type=importmap]").textContent);
  const copies = new Map();

  function resolved(name, importer) {
    const matches = (key) => (key.endsWith("/") ? name.startsWith(key) : name === key);
    const key = Object.keys(imports).find(matches);
    const url = key ? imports[key] + name.slice(key.length) : name;
    return new URL(url, key ? document.baseURI : importer).href;
  }

  /** The address of a copy with the right label, which imports other such copies. */
  function relabelled(url) {
    if (!copies.has(url)) copies.set(url, copy(url));
    return copies.get(url);
  }

  async function copy(url) {
    const response = await fetch(url, { cache: "no-cache" });
    if (!response.ok) throw new Error(`${url} did not load (${response.status}).`);
    const source = await response.text();
    const names = [...source.matchAll(IMPORT)].map((found) => found[3]);
    const urls = await Promise.all(names.map((name) => relabelled(resolved(name, url))));
    const text = source.replace(IMPORT, (_, start) => `${start}"${urls.shift()}"`);
    return URL.createObjectURL(new Blob([text], { type: "text/javascript" }));
  }

  return async (name) => {
    const url = resolved(name, base);
    return import(isLabelled ? url : await relabelled(url));
  };
}
