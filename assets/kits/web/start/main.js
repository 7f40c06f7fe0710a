// Starts the page, or says why it cannot. The export writes this folder's files into index.html,
// so that no file can fail before there is something to name it.

/* global Downloads, damagedScript, moduleImporter */

const AS_A_FILE =
  "A browser cannot play this page from a file. Put its folder on a web host, or run " +
  "python3 -m http.server in that folder and open http://localhost:8000/.";
const LOST = "The browser has stopped the graphics. If they do not come back, press Retry.";
const canvas = document.querySelector("canvas");
const box = document.querySelector("#loading");
const message = document.querySelector("#status");
const meter = document.querySelector("#meter");
const retry = document.querySelector("#retry");
// Some hosts drop the slash after a folder's name.
const folderPath = location.pathname.replace(/\/(index(\.html)?)?$|\/[^/]*\.html$|$/, "/");
const downloads = new Downloads(showProgress);
let hasFailed = false;
// From then on, cells come and go unseen unless one fails.
let hasLoaded = false;
let hasLostGraphics = false;
let progress;

function showProgress(latest = progress) {
  const { arrived, total, problems } = (progress = latest);
  if (hasFailed) return;
  const megabytes = (bytes) => (bytes / 1e6).toFixed(1);
  Object.assign(meter.querySelector("progress"), { max: total || 1, value: arrived });
  meter.querySelector("output").value = `${megabytes(arrived)} of ${megabytes(total)} MB`;
  say(hasLostGraphics ? LOST : problems.join("\n") || (hasLoaded ? "" : "Loading…"));
  meter.hidden = hasLoaded;
  retry.hidden = !problems.length && !hasLostGraphics;
}

/** A screen reader would read out an equal text again. */
function say(text) {
  if (message.textContent !== text) message.textContent = text;
  box.hidden = !text;
}

function explanationOf(error) {
  if (error.constructor === Error) return error.message;
  // A script that has lost its last functions still loads, and fails where it calls one.
  const script = error instanceof ReferenceError && error.stack.match(/\/(src\/[\w/]+\.js):/)?.[1];
  return script ? damagedScript(script, error) : `The export could not be played (${error}).`;
}

function report(error) {
  say(explanationOf(error));
  hasFailed = true;
  meter.hidden = true;
  retry.hidden = false;
}

/** The canvas's WebGL context, if the browser has all that the page needs. */
function checkedContext() {
  const gl = canvas.getContext("webgl2", { alpha: true, powerPreference: "high-performance" });
  if (!gl) throw new Error("This browser has no WebGL 2, or has it turned off.");
  if (gl.isContextLost()) throw new Error(LOST);
  if (!window.DecompressionStream) throw new Error("This browser is too old to unpack the glade.");
  for (const type of ["webglcontextlost", "webglcontextrestored"]) {
    canvas.addEventListener(type, (event) => {
      // Or the browser would never bring it back.
      event.preventDefault();
      hasLostGraphics = type === "webglcontextlost";
      showProgress();
    });
  }
  return gl;
}

async function start() {
  say("Loading…");
  const gl = checkedContext();
  const page = new URL(location.origin + folderPath);
  const load = moduleImporter(page, downloads);
  const loadAll = (...names) => Promise.all(names.map((name) => load(`src/${name}.js`)));
  const [{ Folder }, { readAddress, keepAddress }, { coverIfEmbedded }] = await loadAll(
    "folder",
    "page/address",
    "page/embedding",
  );
  const folder = await Folder.open(page, downloads);
  const followAddress = readAddress(folder.index, new URLSearchParams(location.search));
  const [first, ...later] = folder.index.packs;
  folder.cells.start();
  const [[{ Glade }, { Viewer }, { addPanel }], shaders] = await Promise.all([
    loadAll("glade", "viewer", "page/panel"),
    folder.shaders(),
    folder.unpack(first),
  ]);
  const viewer = new Viewer(gl, new Glade(folder), shaders);
  coverIfEmbedded();
  await folder.cells.settled();
  followAddress(viewer);
  keepAddress(viewer);
  addPanel(viewer);
  // For the console, and for scripts.
  window.viewer = viewer;
  viewer.draw();
  viewer.start();

  box.classList.add("aside");
  await Promise.all(later.map((pack) => folder.unpack(pack).then(() => viewer.takeArrivals())));
  await folder.cells.settled();
  hasLoaded = true;
  showProgress();
}

retry.addEventListener("click", () => (hasFailed || hasLostGraphics ? location.reload() : downloads.retry()));
addEventListener("error", (event) => report(event.error ?? event.message));
if (location.protocol === "file:") say(AS_A_FILE);
else start().catch(report);
